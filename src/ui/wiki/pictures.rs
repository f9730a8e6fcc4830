//! Little worlds that are staged to be drawn.

use std::sync::Arc;

use super::Files;
use crate::grid::{Grid, Point};
use crate::rules::{Bestiary, Kind, MoveId, Rules, Shape, Terrain, VariantId};
use crate::sim::{FixedRoom, Placement, World};
use crate::ui::play;

const ROOM: Point = Point::new(31, 19);
const MIDDLE: Point = Point::new(14, 8);

/// Crops the board to some tiles, adds the picture to the files, and returns the Markdown that shows it.
fn keep(world: &World, tiles: impl Iterator<Item = Point>, name: &str, files: &mut Files) -> String {
    files.push((format!("pictures/{name}.svg"), play::picture(world.view(), tiles).svg()));
    format!("![](pictures/{}.svg)", name.replace('+', "%2B"))
}

fn in_fixed_room(rules: &Arc<Rules>, player: Point, others: Vec<Placement>, middle: Terrain) -> Option<World> {
    let tiles = Grid::from_fn(ROOM, |at| if at == MIDDLE { middle } else { rules.terrain.floor }.into());
    let player = Placement { health: Some(999_999), ..Placement::plain(Bestiary::PLAYER, player) };
    World::in_fixed_room(Arc::clone(rules), FixedRoom::plain(tiles, [player].into_iter().chain(others).collect())).ok()
}

pub fn of_terrain(rules: &Arc<Rules>, terrain: Terrain, name: &str, files: &mut Files) -> String {
    let world = in_fixed_room(rules, Point::default(), Vec::new(), terrain);
    world.map(|world| keep(&world, [MIDDLE].into_iter(), name, files)).unwrap_or_default()
}

pub fn portrait(rules: &Arc<Rules>, kind: Kind, affix: Option<VariantId>, name: &str, files: &mut Files) -> String {
    let world = in_fixed_room(
        rules,
        Point::default(),
        vec![Placement { affix, ..Placement::plain(kind, MIDDLE) }],
        rules.terrain.floor,
    );
    let body = |world: &World| world.actors()[1].body.tiles().collect::<Vec<_>>();
    world.map(|world| keep(&world, body(&world).into_iter(), name, files)).unwrap_or_default()
}

/// A move as it is first shown to a player who is in its range, if it marks the floor.
pub fn demonstration(rules: &Arc<Rules>, kind: Kind, with: MoveId) -> Option<World> {
    let (species, range) = (&rules.bestiary[kind], rules.bestiary[kind][with].range);
    let gap = if species[with].weight == 0 { 2 } else { 4.clamp(range.least, range.most).min(12) };
    let mut world = in_fixed_room(
        rules,
        MIDDLE + Point::new(-gap, species.size / 2),
        vec![Placement::plain(kind, MIDDLE)],
        rules.terrain.floor,
    )?;
    (species[with].shape.marks_the_floor() && world.demonstrate(with)).then_some(world)
}

pub fn telegraph(rules: &Arc<Rules>, kind: Kind, with: MoveId, name: &str, files: &mut Files) -> String {
    let Some(world) = demonstration(rules, kind, with) else { return String::new() };
    let (view, is_everywhere) = (world.view(), matches!(rules.bestiary[kind][with].shape, Shape::Bands { .. }));
    let bodies = view.actors().flat_map(|actor| actor.body.grown(if is_everywhere { 3 } else { 0 }).tiles());
    let marked = view.marks().iter().filter(|_| !is_everywhere).flat_map(|mark| mark.tiles.iter().copied());
    let tiles: Vec<Point> = bodies.chain(marked).filter(|&tile| view.tiles().contains(tile)).collect();
    keep(&world, tiles.into_iter(), name, files)
}
