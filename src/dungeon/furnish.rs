//! Turns a plot into a room: picks its template, mirrors and dresses it, and cuts its doors.

use super::layout::Plot;
use super::{Door, Room, Site, waves};
use crate::grid::{Grid, Point};
use crate::rules::{RoomKind, Tile};

pub fn furnish(site: Site, plots: &[Plot], index: usize) -> Room {
    let (rules, plot) = (site.rules, &plots[index]);
    let template = pick_template(site, plots, index);
    let mut drawn = rules.rooms[template].clone();
    let mut dice = site.stream("dressing", &[index]);

    let (size, flip_x, flip_y) = (drawn.tiles.size(), dice.chance(50), dice.chance(50));
    let mirrored = |along: i32, length: i32, flip: bool| if flip { length - 1 - along } else { along };
    let source = |at: Point| Point::new(mirrored(at.x, size.x, flip_x), mirrored(at.y, size.y, flip_y));
    drawn.tiles = Grid::from_fn(size, |at| drawn.tiles[source(at)]);

    let doors: Vec<Door> = (plot.openings.iter())
        .filter_map(|opening| {
            let at = drawn.doorway(opening.cell - plot.cell, opening.side, &rules.terrain)?;
            Some(Door { at, side: opening.side, cell: opening.cell, to: opening.to })
        })
        .collect();

    let dressing = rules.descent.levels[site.level].dressing.get_ref();
    for at in drawn.tiles.points() {
        if drawn.tiles[at].is_none() {
            let terrain = dice.pick(dressing).map_or(rules.terrain.floor, |link| link.get());
            let tile = Tile { terrain, beat: dice.below(4) as u8 };
            drawn.tiles.patch(at, Option::is_none).into_iter().for_each(|at| drawn.tiles[at] = Some(tile));
        }
    }
    let mut tiles = drawn.tiles.map(|tile| tile.unwrap_or(rules.terrain.floor.into()));
    for door in &doors {
        tiles[door.at] = rules.terrain.door.into();
    }
    let waves = waves::stock(site, plots, index);
    Room { kind: plot.kind, cell: plot.cell, cells: plot.cells, template, tiles, doors, waves }
}

/// Templates are dealt like cards, so that a level repeats one only when it has run out.
fn pick_template(site: Site, plots: &[Plot], index: usize) -> usize {
    let (descent, plot) = (&site.rules.descent, &plots[index]);
    if plot.kind == RoomKind::Boss {
        return if site.gauntlet { descent.gauntlet.arena.get() } else { descent.levels[site.level].arena.get() };
    }
    let mut deck: Vec<usize> = site.rules.rooms.of(plot.kind, plot.cells).collect();
    site.stream("templates", &[]).shuffle(&mut deck);
    let dealt = plots[..index].iter().filter(|other| (other.kind, other.cells) == (plot.kind, plot.cells)).count();
    deck[dealt % deck.len()]
}
