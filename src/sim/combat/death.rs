//! What a death brings: the end of the run, or points, a drop and perhaps more enemies.

use crate::dungeon::Spawn;
use crate::grid::Square;
use crate::rules::{Percent, Prize};
use crate::sim::actor::ActorId;
use crate::sim::event::{Event, Source};
use crate::sim::room::Entrant;
use crate::sim::world::{Outcome, World};

pub fn die(world: &mut World, id: ActorId, of: Source) {
    remove(world, id);
    world.actor_mut(id).left_no_body = of == Source::Fall;
    if world[id].is_an_enemy() {
        count_the_kill(world, id, of);
    } else if world[id].is_a_hero() && world.living_heroes().next().is_none() {
        world.end(Outcome::Died(of));
    }
}

/// A death that brings nothing.
pub fn remove(world: &mut World, target: ActorId) {
    world.room_mut().mark_dead(target);
    world.actor_mut(target).left_no_body = true;
    world.emit(Event::Died { target });
}

fn count_the_kill(world: &mut World, id: ActorId, of: Source) {
    let (rules, actor, now) = (world.rules(), &world[id], world.now());
    let species = &rules.bestiary[actor.kind];
    if let Some(delay) = species.returns_after {
        world.actor_mut(id).returns_at = Some(now + delay);
        return;
    }
    let best = world.heroes().map(|hero| world[hero].tiers_reached()).max().unwrap_or(0);
    let tier = best.checked_sub(1).filter(|_| world.pace().is_some()).map(|tier| &rules.combat.combo.tiers[tier]);
    let by_variants = actor.variants().map(|variant| rules.variants[variant].worth);
    let points = by_variants
        .chain([actor.worth])
        .chain(tier.map(|tier| tier.score))
        .fold(species.worth, |points, by| by.of(points));
    let halves = actor.affix.filter(|_| of != Source::Fall).map_or(0, |affix| rules.variants[affix].splits_into);
    let half = Entrant::New {
        spawn: Spawn { level: actor.level, ..actor.kind.into() },
        modifier: None,
        worth: actor.worth.min(Percent::WHOLE),
    };
    let (body, drops_healing) = (actor.body, actor.drops_healing);

    world.count_a_kill();
    world.add_score(points);
    let room = world.room_mut();
    if drops_healing && let Some(at) = room.nearest_clear(None, Square::tile(body.middle())) {
        room.add_prize(at, Prize::Healing);
    }
    if halves > 0 {
        room.call_beside(body, half, halves as usize, room.tiles().points().collect(), now);
    }
}
