//! Opening a cracked wall, with earth or by the keg beside it.

use super::journey::{approaches, going};
use crate::grid::{DistanceMap, Going, Point};
use crate::rules::{Agent, BELT_SLOTS, Edits, Pair, Potion, Vial};
use crate::sim::{Aim, Command, Form, View};

/// What to do next about this room's secret. None if there is none, or nothing to open it with.
pub fn wishes(view: View, shelf: &[Pair]) -> Option<Vec<Command>> {
    let kinds = &view.rules().terrain;
    let wall = view.tiles().iter().find(|(_, tile)| tile.terrain == kinds.cracked_wall)?.0;
    if is_under_way(view) {
        return Some(Vec::new());
    }
    let keg = wall.neighbours().find(|&tile| view.tiles().get(tile).is_some_and(|tile| tile.terrain == kinds.keg));
    let (target, potion) =
        [Some(wall), keg].into_iter().flatten().find_map(|tile| Some((tile, bomb_for(view, shelf, tile)?)))?;
    throw_at(view, target, potion)
}

fn is_under_way(view: View) -> bool {
    !view.bombs().is_empty() || view.marks().iter().any(|mark| mark.form == Form::Blast)
}

/// The next step towards landing a bomb there. None if it cannot be done.
pub fn throw_at(view: View, target: Point, potion: Potion) -> Option<Vec<Command>> {
    if is_under_way(view) {
        return Some(Vec::new());
    }
    let aim = Aim::At(target);
    // A mine would wait for an enemy, and a still would not take aim.
    let is_direct = |&slot: &usize| matches!(view.dose(slot, potion).edits, Edits { waits: false, wall: false, stills, .. } if stills.0 == 0);
    let slot = (0..BELT_SLOTS).filter(is_direct).min_by_key(|&slot| {
        (view.belt().cooldown(slot).ends > view.now(), view.belt().potions()[slot] != Some(potion))
    })?;
    let centre = view.throw(slot, potion, aim).centre;
    if centre.steps_to(target) > 1 {
        let going = going(view);
        let beside = target.neighbours().filter(|&tile| matches!(going.get(tile), Some(Going::Open(_))));
        return Some(approaches(view, &DistanceMap::new(&going, beside), true)).filter(|ways| !ways.is_empty());
    }
    Some(vec![if view.belt().potions()[slot] == Some(potion) {
        Command::Use { slot, aim }
    } else {
        Command::Brew { slot, potion }
    }])
}

/// For choice, one that leaves nothing on the ground.
pub fn bomb_for(view: View, shelf: &[Pair], tile: Point) -> Option<Potion> {
    let reacts = |&element: &_| {
        view.terrain(tile).reactions.iter().any(|it| it.to == Agent::Element(element) && it.becomes.is_some())
    };
    let bombs = shelf.iter().map(|&pair| Potion { vial: Vial::SmallBomb, pair });
    bombs.filter(|&bomb| view.rules().recipe(bomb).touches.iter().any(reacts)).min_by_key(|bomb| !bomb.pair.is_pure())
}
