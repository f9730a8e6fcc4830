//! The choices that are put to a hero: by the Catacombs, the pedlar or an event.

use crate::dungeon::{Wave, level_of};
use crate::grid::Point;
use crate::rules::{CharmId, Prize, Stat, WINGS, Word};
use crate::sim::catacombs::{gravekeeper, night, squad};
use crate::sim::command::Refusal;
use crate::sim::event::Event;
use crate::sim::hero::HeroId;
use crate::sim::room::Stake;
use crate::sim::run::{offers, rooms, waves};
use crate::sim::side_rooms::events;
use crate::sim::side_rooms::pedlar::{self, Goods};
use crate::sim::world::{Ending, Outcome, World};

/// A choice that is before a hero. `Command::Choose` takes one of its deals, and walking away takes none.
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
    Pedlar,
    Event,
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
    Take(Goods),
    Accept,
}

/// What a hero stands on, or stands beside if it cannot be stood on.
pub fn prize_in_reach(world: &World, hero: HeroId) -> Option<(Point, Prize)> {
    let here = world[hero.actor()].body.at;
    let is_in_reach = |at: Point| at == here || (at.steps_to(here) == 1 && world.room().is_solid(at));
    world.room().prizes().iter().copied().find(|&(at, prize)| is_in_reach(at) && prize.asks_a_question())
}

/// A hero has just come onto a tile.
pub fn on_step(world: &mut World, hero: HeroId) {
    let Some((_, prize)) = prize_in_reach(world, hero) else { return };
    if prize == Prize::Gravekeeper {
        gravekeeper::pay_bounties(world, hero, false);
    }
    if dealing(world, hero).is_some() {
        world.emit(Event::Offered { actor: hero.actor() });
    }
}

pub fn dealing(world: &World, hero: HeroId) -> Option<Dealing> {
    let is_free = offers::on_offer(world, hero).is_empty() && world[hero].share().is_none();
    let plan = world.plan().filter(|_| !world.room().fight().is_on() && is_free)?;
    let catacombs = &world.rules().catacombs;
    let (occasion, deals) = match prize_in_reach(world, hero) {
        Some((_, Prize::Gate)) => (Occasion::Gate { is_a_win: has_beaten_every_lord(world) }, vec![Deal::WalkOut]),
        Some((_, Prize::Sarcophagus)) => {
            (Occasion::Sarcophagus { level: level_of(&plan.hoard.guards)? }, vec![Deal::Open])
        }
        Some((_, Prize::Pedlar)) => {
            (Occasion::Pedlar, pedlar::stock(world, hero).into_iter().map(Deal::Take).collect())
        }
        Some((_, Prize::Shrine)) => (Occasion::Event, vec![Deal::Accept]),
        Some((_, Prize::Camp)) => (Occasion::Camp, vec![Deal::Rest]),
        Some((at, Prize::Tome)) => {
            // A stat that is at its least has nothing to give.
            let mut stats = Stat::ALL.to_vec();
            stats.retain(|&stat| stat == Stat::Health || world[hero.actor()].stat(stat) > 1);
            let takes = *world.stream("tome", (at.x + 256 * at.y) as usize).pick(&stats)?;
            let grants = offers::qualifying(world, hero).take(catacombs.finds.tome_charms.0 as usize).collect();
            (Occasion::Tome { takes, grants }, vec![Deal::Read])
        }
        Some((_, Prize::Gravekeeper)) => {
            let wares = (0..catacombs.gravekeeper.wares.get_ref().len()).map(Deal::Buy);
            let deals = Stat::ALL.iter().copied().map(Deal::Train).chain(wares).chain([Deal::Attack]);
            (Occasion::Gravekeeper { level: gravekeeper::level(world) }, deals.collect())
        }
        _ => {
            let waves = night::garrison(world)?;
            (
                Occasion::Garrison { pay: night::pay_for(world.rules(), &waves), waves },
                vec![Deal::WaitForDawn, Deal::Fight],
            )
        }
    };
    Some(Dealing { occasion, deals })
}

pub fn has_beaten_every_lord(world: &World) -> bool {
    world.progress().is_some_and(|progress| progress.splits().len() >= WINGS)
}

pub fn price(world: &World, hero: HeroId, deal: Deal) -> Result<i32, Refusal> {
    match deal {
        Deal::Train(stat) => gravekeeper::price_of_training(world, hero, stat),
        Deal::Buy(ware) => gravekeeper::price_of_ware(world, hero, ware),
        Deal::Take(goods) => pedlar::price(world, hero, goods),
        Deal::Accept => events::may_accept(world, hero).map(|()| events::event(world).map_or(0, |it| it.stake.coins.0)),
        _ => Ok(0),
    }
}

pub fn check(world: &World, hero: HeroId, choice: usize) -> Result<(), Refusal> {
    let deal = *dealing(world, hero).ok_or(Refusal::NoOffer)?.deals.get(choice).ok_or(Refusal::NoOffer)?;
    let (rules, wares) = (world.rules(), world.rules().catacombs.gravekeeper.wares.get_ref());
    match deal {
        _ if price(world, hero, deal)? > world[hero].coins() => Err(Refusal::NoCoins),
        Deal::Buy(ware) if squad::ally_from(rules, wares[ware].item.into()).is_some() && squad::is_full(world) => {
            Err(Refusal::SquadFull)
        }
        _ => Ok(()),
    }
}

/// For a choice that has been checked.
pub fn make(world: &mut World, hero: HeroId, choice: usize) {
    let Some(Dealing { occasion, deals }) = dealing(world, hero) else { return };
    let (deal, found) = (deals[choice], prize_in_reach(world, hero));
    let cost = price(world, hero, deal).unwrap_or(0);
    world.hero_mut(hero).add_coins(-cost);
    if matches!(deal, Deal::Open | Deal::Rest | Deal::Read | Deal::Accept) {
        world.room_mut().remove_prizes(|at, prize| Some((at, prize)) == found);
    }
    match (deal, occasion) {
        (Deal::WaitForDawn, _) => night::wait_for_dawn(world, hero),
        (Deal::Fight, _) => night::face_the_garrison(world),
        (Deal::WalkOut, _) => walk_out(world),
        (Deal::Open, _) => {
            let guards = world.plan().map_or(Vec::new(), |plan| plan.hoard.guards.clone());
            waves::begin_fight(world, guards, Stake::Hoard(world[hero.actor()].body.at), true);
        }
        (Deal::Rest, _) => squad::heal_all(world, world.rules().catacombs.finds.camp_heals),
        (Deal::Read, Occasion::Tome { takes, grants }) => read_the_tome(world, hero, takes, grants),
        (Deal::Read, _) => {}
        (Deal::Train(stat), _) => gravekeeper::train(world, hero, stat),
        (Deal::Buy(ware), _) => gravekeeper::sell(world, hero, ware),
        (Deal::Attack, _) => gravekeeper::attack(world),
        (Deal::Take(goods), _) => pedlar::sell(world, hero, goods),
        (Deal::Accept, _) => events::begin(world, hero),
    }
    if matches!(deal, Deal::Train(_) | Deal::Buy(_) | Deal::Take(_)) {
        world.emit(Event::Offered { actor: hero.actor() });
    }
}

fn read_the_tome(world: &mut World, hero: HeroId, takes: Stat, grants: Vec<CharmId>) {
    for charm in grants {
        offers::take_charm(world, hero, charm);
    }
    let ranks = world.rules().catacombs.finds.tome_ranks.0;
    let (state, actor) = world.hero_and_actor(hero);
    state.add_ranks(actor, takes, -ranks);
    world.emit(Event::Withered { actor: hero.actor(), stat: takes });
}

fn walk_out(world: &mut World) {
    let (surface, coins) = (&world.rules().catacombs.surface, world.heroes().map(|hero| world[hero].coins()));
    world.add_score(coins.fold(0, i32::saturating_add).min(surface.most_coins_scored.0) * surface.coin_worth.0);
    if has_beaten_every_lord(world) { rooms::win(world, Ending::Conquered) } else { world.end(Outcome::Retreated) }
}
