//! Little worlds that are staged to be drawn.

use std::sync::Arc;

use ratatui::layout::{Position, Size};
use ratatui::style::Style;

use super::Files;
use crate::grid::{Grid, Point};
use crate::rules::{Bestiary, Kind, MoveId, Rules, Shape, Terrain, VariantId};
use crate::sim::{FixedRoom, Placement, World};
use crate::term::Picture;
use crate::ui::widgets::Glyph;
use crate::ui::{Scale, play, theme};

const ROOM: Point = Point::new(31, 19);
const MIDDLE: Point = Point::new(14, 8);

/// Crops the board to some tiles, adds the picture to the files, and returns the Markdown that shows it.
fn keep(world: &World, tiles: impl Iterator<Item = Point>, name: &str, files: &mut Files) -> String {
    keep_picture(&play::picture(world.view(), Scale::Far, tiles), name, files)
}

fn keep_picture(picture: &Picture, name: &str, files: &mut Files) -> String {
    if !files.has_pictures {
        return String::new();
    }
    files.list.push((format!("pictures/{name}.svg"), picture.svg()));
    format!("![](pictures/{}.svg)", name.replace('+', "%2B"))
}

fn in_fixed_room(rules: &Arc<Rules>, player: Point, others: Vec<Placement>, middle: Terrain) -> Option<World> {
    let tiles = Grid::from_fn(ROOM, |at| if at == MIDDLE { middle } else { rules.terrain.floor }.into());
    let player = Placement { health: Some(999_999), ..Placement::plain(Bestiary::PLAYER, player) };
    World::in_fixed_room(Arc::clone(rules), FixedRoom::plain(tiles, [player].into_iter().chain(others).collect())).ok()
}

pub fn of_terrain(rules: &Arc<Rules>, terrain: Terrain, name: &str, files: &mut Files) -> String {
    let world = in_fixed_room(rules, Point::default(), Vec::new(), terrain);
    let at_both_scales = |world: World| {
        let close = play::picture(world.view(), Scale::Close, [MIDDLE].into_iter());
        [keep(&world, [MIDDLE].into_iter(), name, files), keep_picture(&close, &format!("{name}.close"), files)]
            .join(" ")
    };
    world.map(at_both_scales).unwrap_or_default()
}

/// At the close scale, in each of its poses.
pub fn sprite(rules: &Rules, kind: Kind, name: &str, files: &mut Files) -> String {
    let (species, sprite) = (&rules.bestiary[kind], rules.art.creature(&rules.bestiary[kind]));
    let (pitch, height) = (sprite.size().x as u16 + 2, sprite.size().y as u16);
    let picture = Picture::new(Size::new(pitch * sprite.frames().len() as u16, height), |buf| {
        buf.set_style(buf.area, Style::new().bg(theme::colour(theme::NIGHT)));
        for (left, frame) in (1..).step_by(pitch.into()).zip(sprite.frames()) {
            for (at, &(symbol, ink)) in frame.iter() {
                let glyph = Glyph { symbol, fg: ink.colour(species.colour), bg: theme::NIGHT, bold: true };
                glyph.draw(Position::new(left + at.x as u16, at.y as u16), buf);
            }
        }
        Position::ORIGIN
    });
    match files.has_pictures {
        true => keep_picture(&picture, &format!("{name}.poses"), files),
        // A longer fence than any row that a sprite can have.
        false => format!("{0}\n{1}\n{0}", "`".repeat(pitch.into()), picture.text().trim_end()),
    }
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
