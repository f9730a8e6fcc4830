//! What a player can know. Screens and the bot read the world only through this, so neither can see a wave before
//! it is called, a room before its door, or whether a wind-up is a feint.

mod map;

pub use map::KnownRoom;

use crate::dungeon::Setup;
use crate::grid::{Dir, Grid, Point, Square};
use crate::rules::{
    CharmId, Hit, Potion, Prize, Reaction, Rules, Species, Status, TerrainRule, Tick, Ticks, Tier, Tile, VariantId,
    Vial, Zone,
};
use crate::sim::actor::{Actor, ActorId, Side};
use crate::sim::ai::Intent;
use crate::sim::arrivals::Arrival;
use crate::sim::belt::Belt;
use crate::sim::bomb::{Bomb, Throw};
use crate::sim::command::{Aim, Command, Refusal};
use crate::sim::damage::{damage_to, shield_against};
use crate::sim::event::{Event, Source};
use crate::sim::fixed_room::Goal;
use crate::sim::mark::Mark;
use crate::sim::orb::Orb;
use crate::sim::potion::Splash;
use crate::sim::progress::Progress;
use crate::sim::room::Passage;
use crate::sim::score::Tally;
use crate::sim::status::reactions_to;
use crate::sim::world::{Outcome, World};

#[derive(Clone, Copy)]
pub struct View<'a>(pub(in crate::sim) &'a World);

impl<'a> View<'a> {
    pub fn rules(self) -> &'a Rules {
        &self.0.rules
    }

    pub fn setup(self) -> &'a Setup {
        &self.0.setup
    }

    /// The tick that will run next.
    pub fn now(self) -> Tick {
        self.0.now
    }

    /// The game time so far.
    pub fn elapsed(self) -> Ticks {
        Tick(1).until(self.0.now)
    }

    pub fn outcome(self) -> Option<Outcome> {
        self.0.outcome
    }

    pub fn tally(self) -> Tally {
        self.0.tally
    }

    pub fn progress(self) -> Option<&'a Progress> {
        self.0.progress.as_ref()
    }

    pub fn player(self) -> &'a Actor {
        self.0.player()
    }

    pub fn player_is_free(self) -> bool {
        self.player().free_at <= self.now()
    }

    pub fn belt(self) -> &'a Belt {
        &self.0.belt
    }

    /// Everyone who has been in this room, the player first and the dead included.
    pub fn actors(self) -> &'a [Actor] {
        &self.0.actors
    }

    pub fn actor(self, id: ActorId) -> &'a Actor {
        &self.0[id]
    }

    pub fn enemies(self) -> impl Iterator<Item = &'a Actor> {
        self.0.living(Side::Enemy)
    }

    pub fn occupant(self, tile: Point) -> Option<&'a Actor> {
        self.0.occupant(tile).map(|id| self.actor(id))
    }

    pub fn enemy_on(self, tile: Point) -> Option<&'a Actor> {
        self.occupant(tile).filter(|actor| actor.side == Side::Enemy)
    }

    pub fn species(self, id: ActorId) -> &'a Species {
        &self.rules().bestiary[self.actor(id).kind]
    }

    /// None for one with no mind of its own.
    pub fn intent(self, id: ActorId) -> Option<Intent> {
        self.0.intent(id)
    }

    pub fn tiles(self) -> &'a Grid<Tile> {
        &self.0.room.tiles
    }

    pub fn terrain(self, tile: Point) -> &'a TerrainRule {
        self.0.terrain(tile)
    }

    /// The topmost first.
    pub fn zones(self, tile: Point) -> impl Iterator<Item = Zone> {
        let stormy = self.0.room.storms.iter().any(|storm| storm.area.contains(&tile));
        let ground = self.0.patch(tile).map(|patch| patch.zone);
        [ground, self.0.is_foggy(tile).then_some(Zone::Fog), stormy.then_some(Zone::Storm)].into_iter().flatten()
    }

    /// The first of `zones`, at a fraction of the cost.
    pub fn top_zone(self, tile: Point) -> Option<Zone> {
        match self.0.patch(tile) {
            Some(patch) => Some(patch.zone),
            None if self.0.room.storms.is_empty() && !self.0.is_foggy(tile) => None,
            None => self.zones(tile).next(),
        }
    }

    pub fn in_the_open(self, from: Point, to: Point) -> bool {
        self.0.in_the_open(from, to)
    }

    pub fn marks(self) -> &'a [Mark] {
        &self.0.room.marks
    }

    /// The marks that are meant for the player.
    pub fn threats(self) -> impl Iterator<Item = &'a Mark> {
        self.marks().iter().filter(move |mark| self.is_a_threat(mark))
    }

    pub fn is_a_threat(self, mark: &Mark) -> bool {
        self.0.is_aimed_at(mark, self.player())
    }

    /// The digit on a mark: how many steps the player can still take before it lands.
    pub fn steps_before(self, mark: &Mark) -> usize {
        self.0.steps_before(mark)
    }

    pub fn player_moves_first(self, mark: &Mark) -> bool {
        self.0.player_moves_first(mark, mark.lands)
    }

    /// What a blow would take from someone as they are now.
    pub fn damage(self, hit: &Hit, target: &Actor) -> i32 {
        damage_to(self.rules(), target, hit, &[])
    }

    /// The same for a potion of the player's, short of a critical hit.
    pub fn potion_damage(self, potion: Potion, target: &Actor) -> i32 {
        let power = self.0.power_of(Source::Potion(ActorId::PLAYER, potion));
        damage_to(self.rules(), target, &self.rules().recipe(potion).hit, &[power])
    }

    /// The first harmful reaction that a blow would set off in a target as it stands.
    pub fn reaction_to(self, hit: &Hit, target: &Actor) -> Option<&'a Reaction> {
        let reactions =
            hit.applications.iter().flat_map(|application| reactions_to(self.rules(), target, application.status));
        reactions.map(|(_, reaction)| reaction).find(|reaction| reaction.damage > 0)
    }

    /// Whether a guard arc would refuse the burst of a throw.
    pub fn is_guarded(self, target: &Actor, throw: &Throw) -> bool {
        let splash = Splash::from_a_side(Source::Orb, Square::tile(throw.centre), throw.heading);
        splash.side_of(target.body).is_some_and(|side| target.guards(self.rules(), side))
    }

    pub fn shield_against(self, hit: &Hit, target: &Actor) -> Option<Status> {
        shield_against(self.rules(), target, hit)
    }

    pub fn bombs(self) -> &'a [Bomb] {
        &self.0.room.bombs
    }

    pub fn arrivals(self) -> &'a [Arrival] {
        &self.0.room.fight.arrivals
    }

    pub fn prizes(self) -> &'a [(Point, Prize)] {
        &self.0.room.prizes
    }

    /// Empty unless the player is standing on a chest.
    pub fn offer(self) -> Vec<CharmId> {
        self.0.offer()
    }

    pub fn has_charms_to_offer(self) -> bool {
        self.0.qualifying().next().is_some()
    }

    pub fn orb(self) -> Option<Orb> {
        self.0.orb
    }

    pub fn goal(self) -> Option<Goal> {
        self.0.goal
    }

    pub fn tiers_reached(self) -> usize {
        self.0.tier()
    }

    /// The highest that the combo has reached.
    pub fn tier(self) -> Option<&'a Tier> {
        self.rules().combat.combo.tiers.get(self.0.tier().wrapping_sub(1))
    }

    /// Of the wave that was called last.
    pub fn modifier(self) -> Option<VariantId> {
        let fight = &self.0.room.fight;
        fight.waves.get(fight.called.wrapping_sub(1)).filter(|_| fight.is_on)?.modifier
    }

    /// The brew on a tile, if a trail has been left there.
    pub fn trail(self, tile: Point) -> Option<Potion> {
        self.0.patch(tile)?.brew
    }

    /// A vial's range, radius and cooldown in the player's hands.
    pub fn vial(self, vial: Vial) -> (i32, i32, Ticks) {
        (self.0.range_of(ActorId::PLAYER, vial), self.0.radius_of(ActorId::PLAYER, vial), self.0.cooldown_of(vial))
    }

    pub fn roll_cooldown(self) -> Ticks {
        self.0.roll_cooldown()
    }

    /// While the doors are locked: which wave this is, and of how many.
    pub fn wave(self) -> Option<(usize, usize)> {
        let fight = &self.0.room.fight;
        fight.is_on.then_some((fight.called, fight.waves.len()))
    }

    /// Whether the player, once free, may do this.
    pub fn check(self, command: Command) -> Result<(), Refusal> {
        self.0.check(ActorId::PLAYER, command)
    }

    /// What the player would meet by stepping from any tile.
    pub fn passage(self, from: Point, dir: Dir) -> Passage {
        self.0.step_passage(ActorId::PLAYER, Square::tile(from), dir)
    }

    pub fn roll_landing(self, from: Point, dir: Dir) -> Option<Point> {
        self.0.roll_landing(ActorId::PLAYER, Square::tile(from), dir)
    }

    pub fn throw(self, potion: Potion, aim: Aim) -> Throw {
        self.0.foresee_throw(ActorId::PLAYER, potion, aim)
    }

    /// What would come at once of a potion that reached its target: tried on a copy, by the rules themselves.
    /// A coating is tried with one strike.
    pub fn rehearse(self, potion: Potion, target: ActorId) -> Vec<Event> {
        let (mut copy, player) = (self.0.clone(), ActorId::PLAYER);
        copy.events.clear();
        // The dice are not to be peeked at.
        copy.belt.charms.retain(|&charm| !self.rules().charms[charm].is_a_gamble());
        copy.actor(target).immune_until = Tick(0);
        let (from, body) = (self.player().body, self.actor(target).body);
        let heading = from.bearing_to(body).unwrap_or(self.player().facing);
        let splash = Splash::from_a_side(Source::Potion(player, potion), from, heading);
        if potion.vial.is_bomb() {
            let centre = Square::tile(body.nearest_to(from.at));
            let tiles = copy.blast(centre, self.vial(potion.vial).1);
            copy.burst(player, potion, Splash { centre, ..splash }, &tiles);
        } else {
            copy.use_potion(player, potion, Aim::Ahead);
        }
        if potion.vial == Vial::Coating && target != player {
            copy.cut(player, splash, &[target]);
        }
        copy.feel_the_ground();
        copy.run_triggers();
        copy.events
    }
}
