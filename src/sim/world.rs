//! All the state of a run. It holds the parts and hands them out; the rules that change them are further down.

use std::ops::Index;
use std::sync::Arc;

use crate::dungeon::{self, Setup};
use crate::grid::{Dir, Grid, Point, Square};
use crate::rng::Stream;
use crate::rules::{
    Boost, DifficultyRule, Growth, Heat, Kind, Link, MOST_HEROES, Pace, Percent, Prize, Rules, Tick, Ticks, Tile, words,
};
use crate::sim::actor::{Actor, ActorId, AiState, Controller, Side};
use crate::sim::event::{Event, Source, Stimulus};
use crate::sim::expedition::Expedition;
use crate::sim::hero::{Belt, Hero, HeroId};
use crate::sim::progress::Progress;
use crate::sim::room::Room;

/// Few ticks have more.
const USUAL_EVENTS: usize = 12;

words! {
    /// The two ways to win: by the way out, or by killing the last boss.
    Ending, "ending":
    Escaped = "escaped", Conquered = "conquered",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Ending),
    Died(Source),
    /// Out of the Catacombs alive, but with a lord still standing.
    Retreated,
}

words! {
    Task, "goal":
    Reach = "reach", Clear = "clear", Survive = "survive",
}

/// What ends a fixed room with a win: reaching the stairs or killing everyone in time, or outlasting the time.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub to: Task,
    pub within: Option<Ticks>,
}

/// What the room is a part of.
#[derive(Clone, Debug)]
pub(super) enum Setting {
    Dungeon(Progress),
    FixedRoom(Option<Goal>),
}

#[derive(Clone, Debug)]
pub struct World {
    rules: Arc<Rules>,
    setup: Setup,
    heat: Heat,
    setting: Setting,
    /// The tick that is running, or is about to.
    now: Tick,
    room: Room,
    heroes: Vec<Hero>,
    expedition: Expedition,
    score: i64,
    kills: u32,
    outcome: Option<Outcome>,
    /// This tick's.
    events: Vec<Event>,
    /// How many of them triggers and the combo have seen.
    events_seen: usize,
    stimuli: Vec<Stimulus>,
    stimuli_seen: usize,
    /// The heroes have their knacks, and the rules their pace, as in a run.
    is_paced: bool,
    is_a_rehearsal: bool,
}

impl Index<HeroId> for World {
    type Output = Hero;
    fn index(&self, id: HeroId) -> &Hero {
        &self.heroes[id.index()]
    }
}

/// For logs and reports, which may know everything. Whatever plays or draws goes through a `View`.
impl Index<ActorId> for World {
    type Output = Actor;
    fn index(&self, id: ActorId) -> &Actor {
        &self.room[id]
    }
}

impl World {
    /// With nobody in it yet.
    pub(super) fn empty(rules: Arc<Rules>, setup: Setup, setting: Setting, tiles: Grid<Tile>, is_paced: bool) -> Self {
        let now = Tick(1);
        Self {
            room: Room::new(Arc::clone(&rules), tiles, Vec::new(), now, setup.seed.stream("luck", &[])),
            heat: rules.terms.heat_of(setup.terms),
            rules,
            setup,
            setting,
            now,
            heroes: Vec::new(),
            expedition: Expedition::default(),
            score: 0,
            kills: 0,
            outcome: None,
            events: Vec::new(),
            events_seen: 0,
            stimuli: Vec::new(),
            stimuli_seen: 0,
            is_paced,
            is_a_rehearsal: false,
        }
    }

    /// A copy on which to try a potion out, with no other in the air.
    pub(super) fn rehearsal(&self) -> Self {
        // It never leaves its room, so it has no need of a dungeon.
        let (setting, events, stimuli) = (Setting::FixedRoom(None), Vec::new(), Vec::new());
        let (rules, setup, heroes) = (self.shared_rules(), self.setup.clone(), self.heroes.clone());
        let (room, expedition) = (self.room.without_what_is_under_way(), self.expedition.clone());
        let (events_seen, stimuli_seen, is_a_rehearsal) = (0, 0, true);
        Self {
            rules,
            setup,
            setting,
            room,
            heroes,
            expedition,
            events,
            events_seen,
            stimuli,
            stimuli_seen,
            is_a_rehearsal,
            ..*self
        }
    }

    pub(super) fn is_a_rehearsal(&self) -> bool {
        self.is_a_rehearsal
    }

    /// Throws the room's dice. A rehearsal may not peek at them, and is never lucky.
    pub(super) fn is_lucky(&mut self, percent: i32) -> bool {
        !self.is_a_rehearsal && self.room.luck().chance(percent)
    }

    /// None in a bare scenario, which keeps to the fixed rules.
    pub(super) fn pace(&self) -> Option<&Pace> {
        self.rules.combat.pace.as_ref().filter(|_| self.is_paced)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn shared_rules(&self) -> Arc<Rules> {
        Arc::clone(&self.rules)
    }

    /// It has the seed, which a player may not know.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(super) fn difficulty(&self) -> &DifficultyRule {
        &self.rules.descent.difficulties[self.setup.difficulty]
    }

    pub(super) fn heat(&self) -> &Heat {
        &self.heat
    }

    /// For every enemy here: of heat, of an endless run's depth, and of nights that were waited out.
    pub(super) fn surge(&self) -> Growth {
        let depth = Growth { attack: Percent::WHOLE, ..self.endless_growth() };
        let nights = std::iter::repeat_n(self.rules.catacombs.night.unrest, self.expedition.nights_waited());
        nights.fold(self.heat.growth.times(depth), Growth::times)
    }

    /// Its `attack` multiplies enemies' hits, since Attack itself would soon reach its limit.
    pub(super) fn endless_growth(&self) -> Growth {
        self.progress().map(|progress| progress.this_level().surge).unwrap_or_default()
    }

    /// With that of the level, for the kinds that grow.
    pub(super) fn growth(&self) -> Growth {
        self.progress().map(|progress| progress.this_level().growth).unwrap_or_default().times(self.surge())
    }

    /// The stream for one purpose in this room, which nothing done elsewhere can have touched.
    pub(super) fn stream(&self, name: &str, number: usize) -> Stream {
        let (level, room) = self.progress().map_or((0, 0), |progress| (progress.level(), progress.room()));
        self.setup.seed.stream(name, &[level, room, number])
    }

    pub(super) fn now(&self) -> Tick {
        self.now
    }

    pub(super) fn elapsed(&self) -> Ticks {
        Tick(1).until(self.now)
    }

    pub(super) fn advance_clock(&mut self) {
        self.now += Ticks::ONE;
    }

    /// For a rehearsal.
    pub(super) fn skip_to(&mut self, tick: Tick) {
        self.now = tick;
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub(super) fn end(&mut self, outcome: Outcome) {
        self.outcome = Some(outcome);
    }

    pub(super) fn score(&self) -> i64 {
        self.score
    }

    pub(super) fn kills(&self) -> u32 {
        self.kills
    }

    pub(super) fn add_score(&mut self, points: i32) {
        self.score += i64::from(points);
    }

    pub(super) fn count_a_kill(&mut self) {
        self.kills += 1;
    }

    pub(super) fn progress(&self) -> Option<&Progress> {
        if let Setting::Dungeon(progress) = &self.setting { Some(progress) } else { None }
    }

    pub(super) fn progress_mut(&mut self) -> Option<&mut Progress> {
        if let Setting::Dungeon(progress) = &mut self.setting { Some(progress) } else { None }
    }

    /// This room as it was generated.
    pub(super) fn plan(&self) -> Option<&dungeon::Room> {
        self.progress().map(Progress::plan)
    }

    pub(super) fn goal(&self) -> Option<Goal> {
        if let Setting::FixedRoom(goal) = self.setting { goal } else { None }
    }

    pub(super) fn expedition(&self) -> &Expedition {
        &self.expedition
    }

    pub(super) fn expedition_mut(&mut self) -> &mut Expedition {
        &mut self.expedition
    }

    /// The night whose garrison keeps this room's doors shut.
    pub(super) fn barring_night(&self) -> Option<u32> {
        self.expedition.unsettled_night(self.elapsed()).filter(|_| self.plan().is_some_and(|plan| plan.is_garrisoned))
    }

    pub(super) fn room(&self) -> &Room {
        &self.room
    }

    pub(super) fn room_mut(&mut self) -> &mut Room {
        &mut self.room
    }

    /// Puts an empty room in place of this one, which it gives back.
    pub(super) fn replace_room(&mut self, tiles: Grid<Tile>, prizes: Vec<(Point, Prize)>) -> Room {
        // The ids of all but heroes are given out again, so news of those in the last room would name the wrong actor.
        self.events.retain(|event| event.actors().all(|id| id.index() < self.heroes.len()));
        (self.events_seen, self.stimuli_seen) = (self.events.len(), self.stimuli.len());
        let room = Room::new(self.shared_rules(), tiles, prizes, self.now, self.stream("luck", 0));
        std::mem::replace(&mut self.room, room)
    }

    /// Everyone who has been in this room, seen or not, the heroes first and the dead included.
    pub fn actors(&self) -> &[Actor] {
        self.room.actors()
    }

    pub(super) fn actor_mut(&mut self, id: ActorId) -> &mut Actor {
        self.room.actor_mut(id)
    }

    /// Adds someone who decides for itself, on tiles known to be free.
    pub(super) fn add_actor(&mut self, kind: Kind, at: Point, side: Side) -> ActorId {
        let id = self.room.next_id();
        let ai = AiState::new(&self.rules.bestiary[kind], self.stream("minds", id.index()), self.room.leader());
        let actor = Actor::new(&self.rules, id, kind, side, at, Controller::Ai(Box::new(ai)));
        self.room.add(Actor { arrived: self.now, ..actor })
    }

    /// For the next of the room's first actors, whose stats as they are now become its base.
    pub(super) fn add_hero(&mut self, belt: Belt) -> HeroId {
        let id = HeroId(self.heroes.len() as u16);
        self.heroes.push(Hero::new(self.shared_rules(), belt, &self.room[id.actor()]));
        if self.is_paced {
            let (rules, terms) = (self.shared_rules(), self.setup.terms);
            let own = rules.terms.apothecaries.get(&terms.apothecary);
            let knacks = rules.terms.rungs(terms).map(|rung| &rung.knack).chain(own.map(|own| &own.knack));
            let (hero, actor) = self.hero_and_actor(id);
            hero.learn_knacks(actor, &Vec::from_iter(knacks.flatten().map(Link::get)));
            hero.take_up(own.map(|own| own.blade).unwrap_or_default());
        }
        id
    }

    pub fn heroes(&self) -> impl Iterator<Item = HeroId> + use<> {
        (0..self.heroes.len() as u16).map(HeroId)
    }

    /// As they are now, whatever befalls them meanwhile.
    pub(super) fn living_heroes(&self) -> impl Iterator<Item = HeroId> + use<> {
        let lives: [bool; MOST_HEROES] =
            std::array::from_fn(|place| place < self.heroes.len() && self[HeroId::at(place).actor()].is_alive());
        self.heroes().filter(move |hero| lives[hero.index()])
    }

    pub(super) fn as_hero(&self, id: ActorId) -> Option<HeroId> {
        (id.index() < self.heroes.len()).then_some(HeroId(id.0))
    }

    pub(super) fn hero_mut(&mut self, id: HeroId) -> &mut Hero {
        &mut self.heroes[id.index()]
    }

    /// For what changes a hero's stats.
    pub(super) fn hero_and_actor(&mut self, id: HeroId) -> (&mut Hero, &mut Actor) {
        (&mut self.heroes[id.index()], self.room.actor_mut(id.actor()))
    }

    /// Only a hero has any.
    pub(super) fn boost(&self, id: ActorId, boost: Boost) -> i32 {
        self.as_hero(id).map_or(0, |hero| self[hero].boost(boost))
    }

    /// A wind-up, recovery or cooldown of someone's, which is shorter once they are restless.
    pub(super) fn hastened(&self, id: ActorId, usual: Ticks) -> Ticks {
        let restless = self.pace().filter(|_| self[id].is_restless);
        restless.map_or(usual, |pace| (usual * pace.restless.times).max(usual.min(Ticks::ONE)))
    }

    pub(super) fn lengthened(&self, id: ActorId, usual: Ticks, by: Boost) -> Ticks {
        usual * Percent((Percent::WHOLE.0 + self.boost(id, by)).max(0))
    }

    /// Where a roll from any place would end.
    pub(super) fn roll_landing(&self, id: ActorId, from: Square, dir: Dir) -> Option<Point> {
        let reach = self.rules.combat.roll.reach + self.boost(id, Boost::RollReach);
        self.room.farthest_landing(id, from, dir, reach.max(1))
    }

    /// This tick's, so far.
    pub(super) fn events(&self) -> &[Event] {
        &self.events
    }

    pub(super) fn emit(&mut self, event: Event) {
        if self.events.capacity() == 0 {
            self.events.reserve(USUAL_EVENTS);
        }
        self.events.push(event);
    }

    /// Unless this tick has already told of it.
    pub(super) fn emit_once(&mut self, event: Event) {
        if !self.events.contains(&event) {
            self.emit(event);
        }
    }

    pub(super) fn has_anything_unseen(&self) -> bool {
        self.events_seen < self.events.len() || self.stimuli_seen < self.stimuli.len()
    }

    /// The place of the next of this tick's events that triggers and the combo have not seen, up to the limit for a tick.
    pub(super) fn next_unseen_event(&mut self) -> Option<usize> {
        let limit = self.rules.combat.limits.triggering_events.0 as usize;
        let place = Some(self.events_seen).filter(|&place| place < self.events.len().min(limit))?;
        self.events_seen += 1;
        Some(place)
    }

    pub(super) fn notice(&mut self, stimulus: Stimulus) {
        self.stimuli.push(stimulus);
    }

    /// With the same limit.
    pub(super) fn next_stimulus(&mut self) -> Option<Stimulus> {
        let limit = self.rules.combat.limits.triggering_events.0 as usize;
        let stimulus = *self.stimuli.get(self.stimuli_seen).filter(|_| self.stimuli_seen < limit)?;
        self.stimuli_seen += 1;
        Some(stimulus)
    }

    pub(super) fn take_events(&mut self) -> Vec<Event> {
        self.stimuli.clear();
        (self.events_seen, self.stimuli_seen) = (0, 0);
        std::mem::take(&mut self.events)
    }
}
