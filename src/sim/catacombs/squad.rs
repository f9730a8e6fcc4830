//! Enlisting allies, and how strong the party is with them.

use crate::rules::{HIGHEST_LEVEL, Kind, Percent, Prize, Rules, Stat, Word};
use crate::sim::actor::Side;
use crate::sim::combat::damage;
use crate::sim::event::Event;
use crate::sim::hero::HeroId;
use crate::sim::world::World;

/// Who takes what is won by everyone.
pub fn leader(world: &World) -> HeroId {
    world.as_hero(world.room().leader().id).unwrap_or(HeroId::FIRST)
}

/// Whom a prize would summon, if anyone.
pub fn ally_from(rules: &Rules, prize: Prize) -> Option<Kind> {
    match prize {
        Prize::Phylactery => Some(rules.catacombs.squad.phylactery.get()),
        Prize::Rosary => Some(rules.catacombs.squad.rosary.get()),
        _ => None,
    }
}

pub fn is_full(world: &World) -> bool {
    world.room().allies().count() >= world.rules().catacombs.squad.most.0 as usize
}

/// The encounter level that would be a fair fight for a hero and the squad.
pub fn strength(world: &World, hero: HeroId) -> i32 {
    let (rule, hero) = (&world.rules().catacombs.strength, &world[hero]);
    let ranks: i32 = Stat::ALL.iter().map(|&stat| hero.ranks(stat) - hero.ranks_lost(stat)).sum();
    let hundredths = rule.at_start.0
        + rule.each_rank.0 * ranks
        + rule.each_charm.0 * hero.charms().len() as i32
        + rule.each_ingredient.0 * (hero.belt().ingredients().len() as i32 - 2)
        + rule.each_ally.0 * world.room().allies().count() as i32;
    (hundredths / 100).clamp(1, HIGHEST_LEVEL)
}

/// Returns whether the squad had room for it.
pub fn enlist(world: &mut World, hero: HeroId, kind: Kind) -> bool {
    !is_full(world) && add_ally(world, hero, kind)
}

/// It is as strong as its hero, or as the place if that is stronger. Returns whether there was a tile for it.
pub fn add_ally(world: &mut World, hero: HeroId, kind: Kind) -> bool {
    let Some(at) = world.room().tile_beside(hero.actor()) else { return false };
    let depth = world.progress().map_or(0, |progress| progress.this_level().number as i32).min(HIGHEST_LEVEL);
    let (rules, level) = (world.shared_rules(), strength(world, hero).max(depth));
    let id = world.add_actor(kind, at, Side::Player);
    world.actor_mut(id).toughen(&rules, level);
    world.emit(Event::Joined { actor: id });
    true
}

/// Each by a share of its full health.
pub fn heal_all(world: &mut World, share: Percent) {
    for id in world.room().living_ids(Side::Player) {
        damage::mend(world, id, share.of(world[id].full_health));
    }
}
