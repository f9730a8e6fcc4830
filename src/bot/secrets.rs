//! Opening a cracked wall, with earth or by the keg beside it.

use super::journey::{approaches, going};
use crate::grid::{DistanceMap, Going, Point};
use crate::rules::{Agent, BELT_SLOTS, Potion, Vial};
use crate::sim::{Aim, Command, Form, View};

/// What to do next about this room's secret. None if there is none, or nothing to open it with.
pub fn wishes(view: View) -> Option<Vec<Command>> {
    let kinds = &view.rules().terrain;
    let wall = view.tiles().iter().find(|(_, tile)| tile.terrain == kinds.cracked_wall)?.0;
    if !view.bombs().is_empty() || view.marks().iter().any(|mark| mark.form == Form::Blast) {
        return Some(Vec::new());
    }
    let keg = wall.neighbours().find(|&tile| view.tiles().get(tile).is_some_and(|tile| tile.terrain == kinds.keg));
    let (target, potion) =
        [Some(wall), keg].into_iter().flatten().find_map(|tile| Some((tile, bomb_for(view, tile)?)))?;

    let aim = Aim::At(target);
    let centre = view.throw(potion, aim).centre;
    if centre.steps_to(target) > 1 {
        let going = going(view);
        let beside = target.neighbours().filter(|&tile| matches!(going.get(tile), Some(Going::Open(_))));
        return Some(approaches(view, &DistanceMap::new(&going, beside), true)).filter(|ways| !ways.is_empty());
    }
    let slot = (0..BELT_SLOTS).min_by_key(|&slot| {
        (view.belt().cooldown(slot).ends > view.now(), view.belt().potions()[slot] != Some(potion))
    })?;
    Some(vec![if view.belt().potions()[slot] == Some(potion) {
        Command::Use { slot, aim }
    } else {
        Command::Brew { slot, potion }
    }])
}

fn bomb_for(view: View, tile: Point) -> Option<Potion> {
    let reacts =
        |&&element: &&_| view.terrain(tile).reactions.iter().any(|reaction| reaction.to == Agent::Element(element));
    view.belt().ingredients().iter().find(reacts).map(|&element| Potion::new(Vial::SmallBomb, element, element))
}
