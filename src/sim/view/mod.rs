//! What one hero can know. Screens and the bot read the world only through this, so neither can learn the seed, see a
//! wave before it is called, a room before its door or an enemy in the dark, or tell whether a wind-up is a feint.

mod actors;
mod expedition;
mod forecast;
mod map;
mod place;
mod rehearsal;

pub use actors::Heard;
pub use map::{KnownRoom, Signpost};
pub use place::EventState;
pub use rehearsal::{Rehearsal, Trial};

use std::sync::Arc;

use crate::dungeon::level_of;
use crate::grid::{Grid, Point};
use crate::rules::{CatalystId, CharmId, Potion, Prize, Rules, TerrainRule, Tick, Ticks, Tier, Tile, VariantId, Zone};
use crate::sim::actor::Actor;
use crate::sim::combat::ground;
use crate::sim::hero::{Belt, Hero, HeroId};
use crate::sim::room::{Arrival, Bomb, Mark, Room, Waiting};
use crate::sim::run::offers;
use crate::sim::world::{Goal, Outcome, World};

#[derive(Clone, Copy)]
pub struct View<'a> {
    world: &'a World,
    hero: HeroId,
}

impl World {
    /// The first hero's.
    pub fn view(&self) -> View<'_> {
        self.view_of(HeroId::FIRST)
    }

    pub fn view_of(&self, hero: HeroId) -> View<'_> {
        View { world: self, hero }
    }
}

impl<'a> View<'a> {
    fn here(self) -> &'a Room {
        self.world.room()
    }

    pub fn rules(self) -> &'a Rules {
        self.world.rules()
    }

    pub fn shared_rules(self) -> Arc<Rules> {
        self.world.shared_rules()
    }

    /// The tick that will run next.
    pub fn now(self) -> Tick {
        self.world.now()
    }

    /// The game time so far.
    pub fn elapsed(self) -> Ticks {
        self.world.elapsed()
    }

    pub fn outcome(self) -> Option<Outcome> {
        self.world.outcome()
    }

    pub fn goal(self) -> Option<Goal> {
        self.world.goal()
    }

    pub fn score(self) -> i64 {
        self.world.score()
    }

    pub fn kills(self) -> u32 {
        self.world.kills()
    }

    /// The body of the hero whose view this is.
    pub fn player(self) -> &'a Actor {
        &self.world[self.hero.actor()]
    }

    pub fn player_is_free(self) -> bool {
        self.player().free_at <= self.now()
    }

    /// All that they have besides.
    pub fn hero(self) -> &'a Hero {
        &self.world[self.hero]
    }

    pub fn belt(self) -> &'a Belt {
        self.hero().belt()
    }

    /// Whether the blade has its rhythm and feeds the belt, as in a run.
    pub fn has_knacks(self) -> bool {
        self.world.pace().is_some()
    }

    /// The highest that the combo has reached.
    pub fn tier(self) -> Option<&'a Tier> {
        self.rules().combat.combo.tiers.get(self.hero().tiers_reached().checked_sub(1)?)
    }

    /// Empty unless the player is standing on a chest.
    pub fn offer(self) -> Vec<CharmId> {
        offers::on_offer(self.world, self.hero)
    }

    /// Empty unless the player is standing on them.
    pub fn catalyst_offer(self) -> Vec<CatalystId> {
        offers::catalysts_on_offer(self.world, self.hero)
    }

    pub fn is_offered_cards(self) -> bool {
        offers::has_cards(self.world, self.hero)
    }

    pub fn has_catalysts_to_offer(self) -> bool {
        offers::catalysts_here(self.world, self.hero).next().is_some()
    }

    pub fn has_charms_to_offer(self) -> bool {
        offers::qualifying(self.world, self.hero).next().is_some()
    }

    pub fn tiles(self) -> &'a Grid<Tile> {
        self.here().tiles()
    }

    pub fn terrain(self, tile: Point) -> &'a TerrainRule {
        self.here().terrain(tile)
    }

    pub fn in_the_open(self, from: Point, to: Point) -> bool {
        self.here().in_the_open(from, to)
    }

    /// The topmost first.
    pub fn zones(self, tile: Point) -> impl Iterator<Item = Zone> {
        self.here().zones(tile, self.now())
    }

    /// The first of `zones`, at a fraction of the cost.
    pub fn top_zone(self, tile: Point) -> Option<Zone> {
        let (room, now) = (self.here(), self.now());
        match room.ground_zone(tile, now).or_else(|| room.cloud(tile, now)) {
            Some(patch) => Some(patch.zone),
            None if room.storms().is_empty() => None,
            None => self.zones(tile).next(),
        }
    }

    /// On every tile, the topmost first.
    pub fn for_each_zone(self, visit: impl FnMut(Point, Zone)) {
        self.here().for_each_zone(self.now(), visit)
    }

    pub fn has_zones(self) -> bool {
        self.here().has_zones(self.now())
    }

    /// Whether the terrain or a zone there would do the player harm.
    pub fn is_harmful(self, tile: Point) -> bool {
        let zone = self.here().ground_zone(tile, self.now());
        self.terrain(tile).harmful || zone.is_some_and(|patch| self.rules().zone(patch.zone).is_harmful())
    }

    /// The brew on a tile, if a trail has been left there.
    pub fn trail(self, tile: Point) -> Option<Potion> {
        self.here().ground_zone(tile, self.now())?.brew
    }

    pub fn marks(self) -> &'a [Mark] {
        self.here().marks()
    }

    /// The marks that are meant for the player.
    pub fn threats(self) -> impl Iterator<Item = &'a Mark> {
        self.marks().iter().filter(move |mark| self.is_a_threat(mark))
    }

    pub fn is_a_threat(self, mark: &Mark) -> bool {
        self.here().is_aimed_at(mark, self.player())
    }

    /// The digit on a mark: how many steps the player can still take before it lands.
    pub fn steps_before(self, mark: &Mark) -> usize {
        self.here().steps_before(&ground::at_its_first_step(self.world, self.player()), mark, self.now())
    }

    pub fn player_moves_first(self, mark: &Mark) -> bool {
        self.here().steps_first(self.player(), mark, mark.lands)
    }

    pub fn bombs(self) -> &'a [Bomb] {
        self.here().bombs()
    }

    pub fn waiting(self) -> &'a [Waiting] {
        self.here().waiting()
    }

    /// The potion of each storm, and the tiles that it covers.
    pub fn storms(self) -> impl Iterator<Item = (Potion, &'a [Point])> {
        self.here().storms().iter().map(|storm| (storm.potion, &storm.area[..]))
    }

    pub fn prizes(self) -> &'a [(Point, Prize)] {
        self.here().prizes()
    }

    pub fn arrivals(self) -> &'a [Arrival] {
        self.here().fight().arrivals()
    }

    /// While the doors are locked: which wave this is, and of how many.
    pub fn wave(self) -> Option<(usize, usize)> {
        let fight = self.here().fight();
        fight.is_on().then_some((fight.waves_called(), fight.waves().len()))
    }

    /// Of the wave that was called last.
    pub fn modifier(self) -> Option<VariantId> {
        self.here().fight().modifier()
    }

    /// Of the fight that is on.
    pub fn encounter_level(self) -> Option<i32> {
        level_of(self.here().fight().waves()).filter(|_| self.here().fight().is_on())
    }
}
