//! Setting off the potions that wait, when their time comes.

use super::{blade, bomb, potion};
use crate::grid::Square;
use crate::rules::{Ticks, Vial};
use crate::sim::actor::Actor;
use crate::sim::command::Aim;
use crate::sim::room::{Then, Until, Waiting};
use crate::sim::world::World;

pub fn tick_all(world: &mut World) {
    if !world.room().waiting().iter().any(|it| matches!(it.then, Then::LandOn(_)) || is_due(world, it)) {
        return;
    }
    for mut waiting in world.room_mut().take_waiting() {
        if let Then::LandOn(id) = waiting.then {
            waiting.at = world[id].body.nearest_to(waiting.at);
        }
        if !is_due(world, &waiting) {
            world.room_mut().add_waiting(waiting);
        } else if would_be_refused(world, &waiting) {
            world.room_mut().add_waiting(Waiting { deferred: waiting.deferred + 1, ..waiting });
        } else {
            set_off(world, waiting);
        }
    }
}

fn is_due(world: &World, waiting: &Waiting) -> bool {
    let (now, owner) = (world.now(), &world[waiting.dose.owner]);
    let mut foes = world.room().living(owner.side.other());
    match waiting.until {
        Until::Tick(due) => due <= now,
        Until::Foe { armed } => armed <= now && foes.any(|foe| foe.body.gap_to(Square::tile(waiting.at)) <= 1),
        Until::Arrival { first, latest } => latest <= now || world.is_a_rehearsal() || foes.any(|foe| foe.id >= first),
        Until::Hurt { immune_until } => owner.immune_until != immune_until || world.is_a_rehearsal(),
    }
}

/// The moment of immunity would waste it, so for a while it holds back.
fn would_be_refused(world: &World, Waiting { dose, at, then, deferred, .. }: &Waiting) -> bool {
    let reach = match (then, dose.potion.vial) {
        (Then::Throw | Then::Drip(_), _) | (_, Vial::Drink) => return false,
        (_, Vial::Room) => i32::MAX,
        (Then::Strike, _) => 0,
        _ => bomb::radius_of(world, dose),
    };
    let is_immune = |foe: &Actor| world.now() < foe.immune_until && foe.body.gap_to(Square::tile(*at)) <= reach;
    *deferred < world.rules().catalysts.stages.patience.0
        && world.room().living(world[dose.owner].side.other()).any(is_immune)
}

fn set_off(world: &mut World, waiting: Waiting) {
    let (Waiting { dose, at, heading, .. }, now) = (waiting, world.now());
    let owner = &world[dose.owner];
    match waiting.then {
        _ if !owner.is_alive() => {}
        Then::Land | Then::LandOn(_) => potion::land(world, dose, at, heading),
        Then::Strike => blade::strike_again(world, dose, heading),
        Then::Throw => {
            let room = world.room();
            let foes = room.living(owner.side.other()).map(|foe| foe.body.nearest_to(at));
            let nearest = foes.min_by_key(|&tile| (!room.in_the_open(at, tile), tile.distance_squared(at)));
            bomb::throw(world, dose, at, nearest.map_or(Aim::Along(heading), Aim::At));
        }
        Then::Drip(until) => {
            let underfoot = [owner.body.at];
            world.room_mut().lay_trail(dose.potion.as_coating(), &underfoot, now);
            if now < until {
                world.room_mut().add_waiting(Waiting { until: Until::Tick(now + Ticks::ONE), ..waiting });
            }
        }
    }
}
