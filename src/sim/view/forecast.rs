//! What would come of a command, worked out by the rules themselves.

use super::View;
use crate::grid::{Dir, Point, Square};
use crate::rules::{Gait, Hit, Percent, Potion, Reaction, Status, Tick, Ticks, Vial};
use crate::sim::actor::Actor;
use crate::sim::combat::bomb::{self, Throw};
use crate::sim::combat::splash::Splash;
use crate::sim::combat::{blade, charms, damage, ground, potion};
use crate::sim::command::{Aim, Command, Refusal};
use crate::sim::event::{Event, Source};
use crate::sim::execute;
use crate::sim::room::Passage;
use crate::sim::world::World;

impl<'a> View<'a> {
    /// Whether the player, once free, may do this.
    pub fn check(self, command: Command) -> Result<(), Refusal> {
        execute::check(self.world, self.hero.actor(), command)
    }

    /// What the player would meet by stepping from any tile.
    pub fn passage(self, from: Point, dir: Dir) -> Passage {
        self.here().step_passage(self.hero.actor(), Square::tile(from), dir)
    }

    pub fn roll_landing(self, from: Point, dir: Dir) -> Option<Point> {
        self.world.roll_landing(self.hero.actor(), Square::tile(from), dir)
    }

    /// A vial's range, radius and cooldown in the player's hands.
    pub fn vial(self, vial: Vial) -> (i32, i32, Ticks) {
        let id = self.hero.actor();
        (bomb::range_of(self.world, id, vial), bomb::radius_of(self.world, id, vial), self.hero().cooldown_of(vial))
    }

    pub fn throw(self, potion: Potion, aim: Aim) -> Throw {
        bomb::foresee(self.world, self.hero.actor(), potion, aim)
    }

    /// What a hit would take from someone as they are now.
    pub fn damage(self, hit: &Hit, target: &Actor) -> i32 {
        damage::amount_to(self.rules(), target, hit, &[])
    }

    /// The same for a potion of the player's, short of a critical hit.
    pub fn potion_damage(self, potion: Potion, target: &Actor) -> i32 {
        let power = damage::power_of(self.world, Source::Potion(self.hero.actor(), potion));
        damage::amount_to(self.rules(), target, &self.rules().recipe(potion).hit, &[power])
    }

    /// What charms make of a potion's damage. A coating's is the blade's, and they leave it alone.
    pub fn power(self, potion: Potion) -> Percent {
        let power = damage::power_of(self.world, Source::Potion(self.hero.actor(), potion));
        if potion.vial == Vial::Coating { Percent::WHOLE } else { power }
    }

    /// Whether it has the time to leave the burst while a bomb flies, if it walks straight away from the centre.
    pub fn could_walk_clear(self, target: &Actor, throw: &Throw) -> bool {
        let flight = (throw.path.len() as u32).div_ceil(self.rules().alchemy.bomb_speed.max(1) as u32);
        let ticks = flight.saturating_sub(self.now().until(target.free_at).0) as i32;
        let radius = throw.burst.iter().map(|tile| tile.steps_to(throw.centre)).max().unwrap_or(0);
        let steps_out = radius + 1 - target.body.gap_to(Square::tile(throw.centre));
        let walks = target.may_move(self.rules()) && !matches!(self.species(target.id).gait, Gait::Still);
        // It may be just about to take its first step.
        walks && ticks * target.speed > (steps_out - 1) * 100
    }

    /// The first harmful reaction that a hit would set off in a target as it stands.
    pub fn reaction_to(self, hit: &Hit, target: &Actor) -> Option<&'a Reaction> {
        let reactions = hit.applications.iter().flat_map(|given| target.reactions_to(self.rules(), given.status));
        reactions.map(|(_, reaction)| reaction).find(|reaction| reaction.damage > 0)
    }

    /// The status that would bring a whole hit to nothing.
    pub fn shield_against(self, hit: &Hit, target: &Actor) -> Option<Status> {
        damage::status_that_cancels(self.rules(), target, hit)
    }

    /// Whether a guard arc would refuse the burst of a throw.
    pub fn is_guarded(self, target: &Actor, throw: &Throw) -> bool {
        let splash = Splash::from_a_side(Source::Blade(self.hero.actor()), Square::tile(throw.centre), throw.heading);
        splash.side_of(target.body).is_some_and(|side| target.guards(self.rules(), side))
    }

    /// What would be seen to come at once of a potion that reached its target, tried on a copy of the world.
    /// A coating is tried with one strike.
    pub fn rehearse(self, tried: Potion, target: &Actor) -> Vec<Event> {
        let player = self.player();
        let heading = player.body.bearing_to(target.body).unwrap_or(player.facing);
        self.on_a_copy(|copy| {
            copy.actor_mut(target.id).immune_until = Tick(0);
            if tried.vial.is_bomb() {
                bomb::burst_at(copy, player.id, tried, target.body.nearest_to(player.body.at), heading);
            } else {
                potion::use_one(copy, player.id, tried, Aim::Ahead);
            }
            if tried.vial == Vial::Coating && target.id != player.id {
                let splash = Splash::from_a_side(Source::Potion(player.id, tried), player.body, heading);
                blade::cut(copy, player.id, splash, &[target.id]);
            }
        })
    }

    /// The same for a bomb that bursts where it is foreseen to.
    pub fn rehearse_throw(self, potion: Potion, throw: &Throw) -> Vec<Event> {
        self.on_a_copy(|copy| {
            for enemy in self.enemies() {
                copy.actor_mut(enemy.id).immune_until = Tick(0);
            }
            bomb::burst_at(copy, self.hero.actor(), potion, throw.centre, throw.heading);
        })
    }

    fn on_a_copy(self, act: impl FnOnce(&mut World)) -> Vec<Event> {
        let copy = &mut self.world.clone();
        copy.take_events();
        for hero in copy.heroes() {
            copy.hero_mut(hero).drop_charms_of_chance();
        }
        act(copy);
        ground::act_on_all(copy);
        charms::run_triggers(copy);
        let mut events = copy.take_events();
        events.retain(|event| event.actors().all(|id| self.actor(id).is_some()));
        events
    }
}
