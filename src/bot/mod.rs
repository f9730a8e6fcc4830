//! A player made of code. It reads only the `View` and sends only `Command`s.

mod camper;
mod danger;
mod expedition;
mod fight;
mod journey;
mod party;
mod potions;
mod random;
mod secrets;
mod side_rooms;
mod skill;
mod sparring;
#[cfg(test)]
mod tests;
mod worth;

pub use journey::{Destination, Journey, LONGEST_JOURNEY, obstacle_to_travel};
pub use party::{Role, play_together};
pub use random::any_command;
pub use skill::Skill;

use self::danger::Danger;
use self::potions::Brewer;
use self::sparring::Sparring;
use crate::dungeon::{Leads, Stair};
use crate::grid::Point;
use crate::rng::Seed;
use crate::rules::{Arrangement, FamilyId, Forbidden, Pair, Potion, Prize, Tick, Ticks};
use crate::sim::{Command, Dealing, Event, Occasion, View, World};

/// A bot that has been this long in one room is getting nowhere, and gives up.
const PATIENCE: Ticks = Ticks(6000);

/// It spends no longer than this on a vault or an event that has no fight.
const ERRAND_TAKES: Ticks = Ticks(600);

/// How many of its last potions it takes for its habits.
const REMEMBERED: usize = 12;

#[derive(Clone, Debug)]
pub struct Bot {
    /// Its own, for its reactions and mistakes.
    seed: Seed,
    skill: Skill,
    role: Role,
    /// The only ones that it may brew or use. With none, all that its ingredients allow.
    brews: Option<Vec<Pair>>,
    plays_for: Option<FamilyId>,
    /// The percentage of its commands that are random ones.
    fumbles: i32,
    journey: Option<Journey>,
    brewer: Brewer,
    /// The newest first.
    habits: Vec<Potion>,
    /// For the catalyst that it has just taken.
    arrangement: Option<Arrangement>,
    /// In this room, between fights. It gives up a stall once it has bought all it wants, and anything after a while.
    is_done_here: bool,
    came_in: Tick,
    place: (usize, usize),
}

impl Bot {
    pub fn new(seed: Seed, skill: Skill, uses_potions: bool) -> Self {
        let (plays_for, fumbles, journey, brewer, habits, arrangement) = Default::default();
        let brews = (!uses_potions).then(Vec::new);
        let (is_done_here, came_in, place) = Default::default();
        Self {
            seed,
            skill,
            role: Role::default(),
            brews,
            plays_for,
            fumbles,
            journey,
            brewer,
            habits,
            arrangement,
            is_done_here,
            came_in,
            place,
        }
    }

    pub fn in_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub fn fumbling(self, percent: i32) -> Self {
        Self { fumbles: percent, ..self }
    }

    pub fn brewing_only(self, brews: Vec<Pair>) -> Self {
        Self { brews: Some(brews), ..self }
    }

    /// It takes a charm of this family whenever one is offered.
    pub fn playing_for(self, family: Option<FamilyId>) -> Self {
        Self { plays_for: family, ..self }
    }

    /// Plays until the run ends or stalls, showing `watch` each command and what came of its tick.
    pub fn play(&mut self, world: &mut World, mut watch: impl FnMut(Option<Command>, &World, &[Event])) {
        play_together(std::slice::from_mut(self), world, |commands, world, events| watch(commands.0[0], world, events));
    }

    /// Nothing while the player is busy, or has fallen.
    pub fn decide(&mut self, view: View) -> Option<Command> {
        if !view.player_is_free() || !view.player().is_alive() {
            return None;
        }
        let mut dice = self.seed.stream("fumbles", &[view.now().0 as usize]);
        if dice.chance(self.fumbles) {
            self.journey = None;
            return Some(any_command(&mut dice, view));
        }
        let danger = Danger::new(view, |mark| self.skill.reading_of(&self.seed, view, mark));
        let command = if view.is_in_a_fight() {
            self.journey = None;
            self.in_a_fight(view, danger)
        } else {
            danger.first_safe(self.between_fights(view))
        };
        if let Command::Use { slot, .. } = command {
            self.habits.splice(..0, view.belt().potions()[slot]);
            self.habits.truncate(REMEMBERED);
        }
        Some(command)
    }

    /// The brews that it can and may make.
    fn shelf(&self, view: View) -> Vec<Pair> {
        let is_to_hand = |pair: &Pair| pair.elements().iter().all(|&element| view.belt().has(element));
        let is_allowed = |pair: &Pair| self.brews.as_ref().is_none_or(|brews| brews.contains(pair));
        view.rules().ids.pairs().filter(is_to_hand).filter(is_allowed).collect()
    }

    fn in_a_fight(&mut self, view: View, danger: Danger) -> Command {
        let forbidden = side_rooms::forbidden(view);
        let shelf = if forbidden == Some(Forbidden::Potions) { Vec::new() } else { self.shelf(view) };
        if self.skill == Skill::Camper {
            return danger.with_no_roll().first_safe(camper::wishes(view, &shelf));
        }
        let mut potions = self.brewer.wishes(view, &shelf, self.skill.has_an_idea_every());
        potions.retain(|wish| self.role != Role::StandIn || !matches!(wish, Command::Brew { .. }));
        let danger = danger.minding_the_ground();
        let strike = fight::strike(view).filter(|_| forbidden != Some(Forbidden::Strikes));
        let at_once = fight::heal(view).into_iter().chain(potions).chain(strike).chain(fight::orb(view));
        danger
            .first_safe_of(at_once)
            .unwrap_or_else(|| danger.first_safe([party::raise(view), fight::approach(view)].concat()))
    }

    fn between_fights(&mut self, view: View) -> Vec<Command> {
        let (shelf, place) = (self.shelf(view), view.progress().map_or((0, 0), |it| (it.level(), it.room())));
        if std::mem::replace(&mut self.place, place) != place {
            (self.is_done_here, self.came_in) = (self.skill == Skill::Camper || self.role == Role::StandIn, view.now());
        }
        self.is_done_here |= self.came_in.until(view.now()) > ERRAND_TAKES;
        if self.role != Role::Leader {
            return self.following(view, &shelf);
        }
        let choice = self.choose_a_card(view).or_else(|| expedition::deal(view)).or_else(|| self.deal(view, &shelf));
        if let Some(command) = choice {
            self.journey = None;
            return vec![command];
        }
        let errand = || if self.is_done_here { None } else { side_rooms::wishes(view, &shelf) };
        if let Some(wishes) = secrets::wishes(view, &shelf).filter(|_| self.skill != Skill::Camper).or_else(errand) {
            self.journey = None;
            return wishes;
        }
        let chore = camper::brew_fog(view, &shelf).filter(|_| self.skill == Skill::Camper);
        if self.journey.as_ref().is_none_or(|journey| journey.is_over(view)) {
            let errand = side_rooms::destination(view, &shelf).filter(|_| !self.is_done_here);
            let to = errand.or_else(|| expedition::destination(view)).or_else(|| Destination::to_a_prize(view));
            self.journey = to.or_else(|| self.stairway(view)).or_else(|| Destination::deeper(view)).map(Journey::new);
        }
        let onwards = self.journey.as_mut().map(|journey| journey.wishes(view));
        fight::heal(view).into_iter().chain(chore).chain(onwards.unwrap_or_default()).collect()
    }

    fn following(&mut self, view: View, shelf: &[Pair]) -> Vec<Command> {
        let stall = view.prizes().iter().find(|&&(_, prize)| prize == Prize::Pedlar).filter(|_| !self.is_done_here);
        let choice = self.choose_a_card(view).or_else(|| stall.and_then(|_| self.deal(view, shelf)));
        // It waits its turn at the stall, or two would trade places for ever.
        let is_its_turn = |&&(at, _): &&(Point, Prize)| {
            view.occupant(at).is_none_or(|it| it.stood_still_for(view.now()) > Ticks::SECOND)
        };
        let onwards = stall.filter(is_its_turn).map(|&(at, _)| Journey::new(Destination::Tile(at)).wishes(view));
        choice.into_iter().chain(fight::heal(view)).chain(onwards.unwrap_or_default()).collect()
    }

    /// With the pedlar, or at an event's shrine.
    fn deal(&mut self, view: View, shelf: &[Pair]) -> Option<Command> {
        let Dealing { occasion, deals } = view.dealing().filter(|_| !self.is_done_here)?;
        let choice = match occasion {
            Occasion::Pedlar => {
                side_rooms::purchase(view, &deals, &Sparring { view, habits: &self.habits }, self.plays_for)
            }
            Occasion::Event => side_rooms::would_accept(view, shelf).then_some(0),
            _ => return None,
        };
        self.is_done_here = choice.is_none();
        choice.map(Command::Choose)
    }

    /// Of two, the one to an ingredient that it lacks, or else as its own dice say.
    fn stairway(&self, view: View) -> Option<Destination> {
        let below = |stair: &Stair| if let Leads::To { level, .. } = stair.leads { view.signpost(level) } else { None };
        let mut ways = Vec::from_iter(view.stairs().filter_map(|stair| Some((stair.at, below(stair)?))));
        ways.retain(|(_, below)| below.region.is_some());
        self.seed.stream("stairways", &[view.deepest()]).shuffle(&mut ways);
        let best = ways.iter().max_by_key(|(_, below)| below.reward.is_some_and(|reward| !view.belt().has(reward)));
        best.map(|&(at, _)| Destination::Tile(at))
    }

    fn choose_a_card(&mut self, view: View) -> Option<Command> {
        let (sparring, charms, catalysts) =
            (Sparring { view, habits: &self.habits }, view.offer(), view.catalyst_offer());
        if charms.is_empty() && catalysts.is_empty() {
            return self.arrangement.take().filter(|&it| it != view.belt().arrangement()).map(Command::Arrange);
        }
        Some(Command::Choose(match self.skill {
            Skill::Camper => 0,
            _ if catalysts.is_empty() => sparring.choose_charm(&charms, self.plays_for),
            _ => {
                let (place, arrangement) = sparring.choose_catalyst(&catalysts);
                self.arrangement = Some(arrangement);
                place
            }
        }))
    }
}
