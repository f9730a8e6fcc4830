//! Trying a potion on a copy of the world, by the same code that would then do it. Enemies stand still meanwhile, and
//! no dice are thrown.

use super::View;
use crate::rules::{CharmId, Potion, Tick, Ticks, Vial};
use crate::sim::actor::ActorId;
use crate::sim::combat::{blade, bomb, effects, ground, launch, triggers, waiting};
use crate::sim::command::Aim;
use crate::sim::event::Event;
use crate::sim::room::Until;
use crate::sim::run::offers;
use crate::sim::world::World;

/// Whatever takes longer than this is too far off to be foretold.
const HORIZON: Ticks = Ticks(40);

#[derive(Clone, Copy)]
pub enum Trial {
    /// Used as a command would use it. A coating strikes nobody.
    Aimed(Aim),
    /// On someone: a coating is tried with one strike, and a bomb that would not get there is taken to.
    On(ActorId),
}

/// The world as it would be afterwards, and what would be seen to happen.
pub struct Rehearsal<'a> {
    pub after: View<'a>,
    pub events: &'a [Event],
}

impl View<'_> {
    /// As things would stand with one more charm.
    pub fn with_charm<T>(self, charm: CharmId, look: impl FnOnce(View) -> T) -> T {
        let copy = &mut self.world.rehearsal();
        offers::take_charm(copy, self.hero, charm);
        look(copy.view_of(self.hero))
    }

    /// The potion need not be the one that is in the slot.
    pub fn rehearse<T>(self, slot: usize, potion: Potion, trial: Trial, look: impl FnOnce(Rehearsal) -> T) -> T {
        let (copy, you) = (&mut self.world.rehearsal(), self.hero.actor());
        let dose = launch::dose_from(copy, self.hero, slot, potion);
        copy.hero_mut(self.hero).belt_mut().brew(slot, potion);
        copy.hero_mut(self.hero).belt_mut().start_cooldown(slot, self.now(), Ticks(0));
        match trial {
            Trial::Aimed(aim) => {
                copy.actor_mut(you).facing = bomb::heading(self.player(), aim);
                launch::launch(copy, dose, aim);
            }
            Trial::On(target) => {
                let body = self.body(target);
                let tile = body.nearest_to(self.player().body.at);
                let throw = potion.vial.is_bomb().then(|| bomb::foresee(copy, &dose, Aim::At(tile)));
                copy.actor_mut(target).immune_until = Tick(0);
                match throw.filter(|throw| !throw.burst.iter().any(|&tile| body.contains(tile))) {
                    Some(throw) => bomb::arrive(copy, dose, tile, throw.heading),
                    None => launch::launch(copy, dose, Aim::At(tile)),
                }
                if potion.vial == Vial::Coating && target != you {
                    blade::cut(copy, you, target);
                }
            }
        }
        settle(copy);
        let mut events = copy.take_events();
        let is_seen = |id: ActorId| id.index() >= self.world.actors().len() || self.actor(id).is_some();
        events.retain(|event| event.actors().all(is_seen));
        look(Rehearsal { after: copy.view_of(self.hero), events: &events })
    }
}

/// Lets bombs fly and children be born, and nothing else happen.
fn settle(world: &mut World) {
    let end = world.now() + HORIZON;
    loop {
        triggers::run_triggers(world);
        bomb::fly_all(world);
        waiting::tick_all(world);
        triggers::run_triggers(world);
        let (room, soonest) = (world.room(), world.now() + Ticks::ONE);
        let dues = room.waiting().iter().filter_map(|waiting| match waiting.until {
            Until::Tick(due) => Some(due),
            Until::Foe { armed } => (armed >= soonest || waiting.deferred > 0).then_some(armed),
            Until::Arrival { .. } | Until::Hurt { .. } => Some(soonest),
        });
        match dues.chain((!room.bombs().is_empty()).then_some(soonest)).min().filter(|&next| next.max(soonest) <= end) {
            Some(next) => world.skip_to(next.max(soonest)),
            None => break,
        }
    }
    ground::act_on_all(world);
    triggers::run_triggers(world);
    effects::change_kinds(world);
}
