//! The last stage of a potion: the children that it has once it has landed. Each goes through only the kinds of
//! aftermath that come after its own, so two catalysts multiply and none feeds itself.

use super::triggers;
use crate::grid::{Dir, Point, Square};
use crate::rules::{Edits, Moment, Percent, Potion, Ticks, Vial, Within};
use crate::sim::actor::{ActorId, Dose};
use crate::sim::room::{Then, Until, Waiting};
use crate::sim::world::World;

#[derive(Clone, Copy)]
pub struct Landing<'a> {
    pub at: Point,
    pub heading: Dir,
    /// The ground that it wetted.
    pub tiles: &'a [Point],
    pub reached: &'a [ActorId],
    /// It came on a blade, and not as a burst.
    pub is_a_strike: bool,
}

pub fn follow(world: &mut World, dose: Dose, landing: Landing) {
    if dose.is_plain() {
        return;
    }
    let (rules, now, edits) = (world.shared_rules(), world.now(), dose.edits);
    let stages = &rules.catalysts.stages;
    let wait = |world: &mut World, child: Dose, after: Ticks, then: Then| {
        world.room_mut().add_waiting(Waiting::new(child, landing.at, landing.heading, Until::Tick(now + after), then));
    };

    let after_the_fuse = Edits { waits: false, ..edits };
    let after_the_wire = Edits { wire: Within(0), ..after_the_fuse };
    let after_hops = Edits { hops: Within(0), ..after_the_wire };
    let after_echoes = Edits { echoes: Within(0), ..after_hops };
    let after_all = Edits { lingers: Within(0), pulls: Within(0), spills: false, ..after_echoes };

    if let Some(&victim) = landing.reached.first().filter(|_| edits.waits && landing.is_a_strike) {
        wait(world, dose.child(after_the_wire), stages.fuse, Then::LandOn(victim));
    }
    if let Some(pair) = dose.wired.filter(|_| edits.wire.0 > 0) {
        let vial = if dose.potion.vial == Vial::Coating { Vial::SmallBomb } else { dose.potion.vial };
        let child = Dose { potion: Potion { vial, pair }, ..dose.child(after_the_wire) };
        wait(world, child.weakened(Percent(edits.wire.0)), stages.child_after, Then::Land);
    }
    if let Some(next) = (edits.hops.0 > 0).then(|| next_to_hop_to(world, &dose, landing)).flatten() {
        let child = dose.child(Edits { hops: Within(edits.hops.0 - 1), ..after_the_wire });
        wait(world, child, stages.child_after, Then::LandOn(next));
    }
    let (gap, then) = match dose.potion.vial {
        _ if landing.is_a_strike => (stages.child_after, Then::Strike),
        Vial::Drink => (time_to_run_out(world, dose.potion).max(stages.echo_after), Then::Land),
        _ => (stages.echo_after, Then::Land),
    };
    for number in 1..=edits.echoes.0 as usize {
        wait(world, dose.child(after_echoes), gap * number, then);
    }
    for number in 1..=edits.lingers.0 as usize {
        wait(world, dose.child(after_all).weakened(stages.lingering), stages.echo_after * number, Then::Land);
    }
    if edits.spills {
        world.room_mut().lay_trail(dose.potion.as_coating(), landing.tiles, now);
        if dose.potion.vial == Vial::Drink {
            wait(world, dose.child(after_all), Ticks::ONE, Then::Drip(now + rules.zone(rules.alchemy.trail).lasts));
        }
    }
    if dose.generation == 0 {
        triggers::fire_catalysts(world, Moment::Burst, dose, None, landing.at);
    }
}

fn next_to_hop_to(world: &World, dose: &Dose, landing: Landing) -> Option<ActorId> {
    let (room, from) = (world.room(), Square::tile(landing.at));
    let others = room.living(world[dose.owner].side.other()).filter(|foe| !landing.reached.contains(&foe.id));
    let in_range = others.filter(|foe| {
        foe.body.gap_to(from) <= world.rules().catalysts.stages.hop_range.0
            && room.in_the_open(landing.at, foe.body.nearest_to(landing.at))
    });
    in_range.min_by_key(|foe| foe.body.gap_to(from)).map(|foe| foe.id)
}

/// For a drink.
fn time_to_run_out(world: &World, potion: Potion) -> Ticks {
    let (rules, recipe) = (world.rules(), world.rules().recipe(potion));
    let statuses = recipe.hit.applications.iter().map(|application| application.lasts);
    statuses.chain(recipe.zone.map(|zone| rules.zone(zone).lasts)).max().unwrap_or_default()
}
