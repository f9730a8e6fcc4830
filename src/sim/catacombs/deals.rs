//! The choices that the Catacombs put to the player.

use crate::dungeon::{Wave, level_of};
use crate::grid::Point;
use crate::rules::{CharmId, Prize, Stat, Word};
use crate::sim::command::Refusal;
use crate::sim::event::Event;
use crate::sim::waves::Stake;
use crate::sim::world::{Ending, Outcome, World};

/// A choice that is before the player. `Command::Choose` takes one of its deals, and walking away takes none.
#[derive(Clone, Debug)]
pub struct Dealing {
    pub occasion: Occasion,
    pub deals: Vec<Deal>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Occasion {
    Garrison { waves: Vec<Wave>, pay: i32 },
    Gate { is_a_win: bool },
    Sarcophagus { level: i32 },
    Camp,
    Tome { takes: Stat, grants: Vec<CharmId> },
    Gravekeeper { level: i32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deal {
    WaitForDawn,
    Fight,
    WalkOut,
    Open,
    Rest,
    Read,
    Train(Stat),
    /// A place in the Gravekeeper's list of wares.
    Buy(usize),
    Attack,
}

impl World {
    /// What the player stands on, or stands beside if it cannot be stood on.
    pub(super) fn prize_in_reach(&self) -> Option<(Point, Prize)> {
        let here = self.player().body.at;
        let is_in_reach = |at: Point| at == here || (at.steps_to(here) == 1 && self.is_solid(at));
        self.room.prizes.iter().copied().find(|&(at, prize)| is_in_reach(at) && prize.asks_a_question())
    }

    pub(in crate::sim) fn dealing(&self) -> Option<Dealing> {
        let plan = self.plan().filter(|_| !self.room.fight.is_on && self.offer().is_empty())?;
        let (occasion, deals) = match self.prize_in_reach() {
            Some((_, Prize::Gate)) => (Occasion::Gate { is_a_win: self.has_beaten_every_lord() }, vec![Deal::WalkOut]),
            Some((_, Prize::Sarcophagus)) => {
                (Occasion::Sarcophagus { level: level_of(&plan.hoard.guards)? }, vec![Deal::Open])
            }
            Some((_, Prize::Camp)) => (Occasion::Camp, vec![Deal::Rest]),
            Some((at, Prize::Tome)) => {
                // A stat that is at its least has nothing to give.
                let mut stats = Stat::ALL.to_vec();
                stats.retain(|&stat| stat == Stat::Health || self.player().stat(stat) > 1);
                let takes = *self.stream("tome", (at.x + 256 * at.y) as usize).pick(&stats)?;
                let grants = self.qualifying().take(self.rules.catacombs.finds.tome_charms.0 as usize).collect();
                (Occasion::Tome { takes, grants }, vec![Deal::Read])
            }
            Some((_, Prize::Gravekeeper)) => {
                let wares = (0..self.rules.catacombs.gravekeeper.wares.get_ref().len()).map(Deal::Buy);
                let deals = Stat::ALL.iter().copied().map(Deal::Train).chain(wares).chain([Deal::Attack]);
                (Occasion::Gravekeeper { level: self.gravekeeper_s_level() }, deals.collect())
            }
            _ => {
                let waves = self.barring_night().map(|_| self.garrison())?;
                (Occasion::Garrison { pay: self.pay_for(&waves), waves }, vec![Deal::WaitForDawn, Deal::Fight])
            }
        };
        Some(Dealing { occasion, deals })
    }

    pub(in crate::sim) fn has_beaten_every_lord(&self) -> bool {
        self.progress.as_ref().is_some_and(|progress| progress.splits.len() >= crate::rules::WINGS)
    }

    pub(in crate::sim) fn price(&self, deal: Deal) -> Result<i32, Refusal> {
        match deal {
            Deal::Train(stat) => self.price_of_training(stat),
            Deal::Buy(ware) => self.price_of_ware(ware),
            _ => Ok(0),
        }
    }

    pub(in crate::sim) fn check_deal(&self, choice: usize) -> Result<(), Refusal> {
        let deal = *self.dealing().ok_or(Refusal::NoOffer)?.deals.get(choice).ok_or(Refusal::NoOffer)?;
        let wares = self.rules.catacombs.gravekeeper.wares.get_ref();
        match deal {
            _ if self.price(deal)? > self.belt.coins => Err(Refusal::NoCoins),
            Deal::Buy(ware) if self.ally_from(wares[ware].item.into()).is_some() && self.squad_is_full() => {
                Err(Refusal::SquadFull)
            }
            _ => Ok(()),
        }
    }

    /// For a choice that has been checked.
    pub(in crate::sim) fn strike_a_deal(&mut self, choice: usize) {
        let Some(Dealing { occasion, deals }) = self.dealing() else { return };
        let (deal, prize) = (deals[choice], self.prize_in_reach());
        self.belt.coins -= self.price(deal).unwrap_or(0);
        if matches!(deal, Deal::Open | Deal::Rest | Deal::Read) {
            self.room.prizes.retain(|&other| Some(other) != prize);
        }
        match (deal, occasion) {
            (Deal::WaitForDawn, _) => self.wait_for_dawn(),
            (Deal::Fight, _) => self.face_the_garrison(),
            (Deal::WalkOut, _) => self.walk_out(),
            (Deal::Open, _) => {
                let guards = self.plan().map_or(Vec::new(), |plan| plan.hoard.guards.clone());
                self.begin_fight(guards, Stake::Hoard(self.player().body.at), true);
            }
            (Deal::Rest, _) => self.heal_the_squad(self.rules.catacombs.finds.camp_heals),
            (Deal::Read, Occasion::Tome { takes, grants }) => self.read(takes, grants),
            (Deal::Read, _) => {}
            (Deal::Train(stat), _) => self.train(stat),
            (Deal::Buy(ware), _) => self.buy(ware),
            (Deal::Attack, _) => self.attack_the_gravekeeper(),
        }
        if matches!(deal, Deal::Train(_) | Deal::Buy(_)) {
            self.emit(Event::Offered);
        }
    }

    fn read(&mut self, takes: Stat, grants: Vec<CharmId>) {
        for charm in grants {
            self.take_charm(charm);
            self.emit(Event::Chose(charm));
        }
        let ranks = self.rules.catacombs.finds.tome_ranks.0;
        self.belt.ranks_lost[takes.index()] += ranks;
        self.change_by_ranks(takes, -ranks);
        self.emit(Event::Withered(takes));
    }

    fn walk_out(&mut self) {
        let surface = &self.rules.catacombs.surface;
        self.tally.score += i64::from(self.belt.coins.min(surface.most_coins_scored.0) * surface.coin_worth.0);
        if self.has_beaten_every_lord() { self.win(Ending::Conquered) } else { self.outcome = Some(Outcome::Retreated) }
    }
}
