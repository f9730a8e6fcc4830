//! What the bot would like to do in a fight with blade, roll and orb. Whether each is safe is judged elsewhere.

use super::journey::{approaches, going};
use crate::grid::{Dir, DistanceMap, Going, Point, Square};
use crate::rules::Class;
use crate::sim::{Actor, Aim, Command, OrbState, View};

/// No lunge or coating takes a strike further than this.
const LONGEST_STRIKE: i32 = 6;

fn is_guarded_from(view: View, enemy: &Actor, from: Point) -> bool {
    Dir::nearest(enemy.body.offset_to(Square::tile(from))).is_some_and(|side| enemy.guards(view.rules(), side))
}

/// Thrown at whoever is in the open but out of the blade's reach, and recalled as soon as it has stopped.
pub fn orb(view: View) -> Option<Command> {
    let at = view.player().body.at;
    let is_a_mark = |enemy: &&Actor| {
        let tile = enemy.body.nearest_to(at);
        (2..=7).contains(&at.steps_to(tile)) && view.in_the_open(at, tile) && !is_guarded_from(view, enemy, at)
    };
    match view.hero().orb()?.state() {
        OrbState::InHand => {
            view.enemies().find(is_a_mark).map(|enemy| Command::Orb(Aim::At(enemy.body.nearest_to(at))))
        }
        OrbState::Resting => Some(Command::Orb(Aim::Ahead)),
        OrbState::Flying | OrbState::Recalled { .. } | OrbState::Phasing => None,
    }
}

pub fn heal(view: View) -> Option<Command> {
    let (player, healing) = (view.player(), &view.rules().combat.healing);
    let wastes_none = player.full_health - player.health >= healing.restores;
    let is_needed = 2 * player.health < player.full_health || view.belt().healing() == healing.most;
    (wastes_none && is_needed).then_some(Command::Heal)
}

/// The one that gets the most through.
pub fn strike(view: View) -> Option<Command> {
    let gain = |dir: Dir| -> i32 {
        let (_, from, tiles) = view.swing(dir);
        let mut victims: Vec<&Actor> = tiles.into_iter().filter_map(|tile| view.enemy_on(tile)).collect();
        victims.sort_by_key(|enemy| enemy.id);
        victims.dedup_by_key(|enemy| enemy.id);
        victims.into_iter().filter(|enemy| !is_guarded_from(view, enemy, from)).map(|it| view.softness(it).0).sum()
    };
    view.enemies().find(|enemy| enemy.body.gap_to(view.player().body) <= LONGEST_STRIKE)?;
    let (best, dir) = Dir::ALL.into_iter().map(|dir| (gain(dir), dir)).max()?;
    (best > 0).then_some(Command::Strike(dir))
}

pub fn approach(view: View) -> Vec<Command> {
    let player = view.player().body;
    let mut going = going(view);
    for tile in view.enemy_bodies().flat_map(Square::tiles) {
        going[tile] = Going::Gap;
    }
    let bodies: Vec<Square> = view.enemy_bodies().collect();
    // A healer undoes work on anyone else.
    let heals = |enemy: &Actor| {
        view.species(enemy.id).boss.is_none()
            && view.species(enemy.id).moves.iter().any(|each| each.class == Class::Heal)
    };
    let quarry = view.enemies().filter(|enemy| heals(enemy) || !view.enemies().any(heals));
    let beside = quarry.flat_map(|enemy| enemy.body.grown(1).rim().filter(|&tile| !is_guarded_from(view, enemy, tile)));
    let heard = view.heard().filter(|_| !view.enemies().any(heals)).flat_map(|heard| heard.body.grown(1).rim());
    let mut goals: Vec<Point> =
        beside.chain(heard).filter(|&tile| matches!(going.get(tile), Some(Going::Open(_)))).collect();
    if !goals.iter().all(|&tile| view.is_harmful(tile)) {
        goals.retain(|&tile| !view.is_harmful(tile));
    }
    // A roll spent on getting there is not there for getting away.
    let may_roll = bodies.iter().all(|body| body.gap_to(player) > 3)
        || view.enemies().any(|enemy| is_guarded_from(view, enemy, player.at));
    approaches(view, &DistanceMap::new(&going, goals), may_roll)
}
