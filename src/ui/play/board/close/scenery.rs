//! The ground at the close scale: terrain, zones, lamps and their light.

use super::canvas::{Canvas, cells_of, corner};
use crate::grid::{Dir, Point};
use crate::rules::art::{Drawing, Sprite, TILE};
use crate::rules::{Rgb, Terrain, ZoneForm};
use crate::ui::play::board::ground::{Tile, scatter};
use crate::ui::play::board::scene::Scene;
use crate::ui::theme::{self, mix};
use crate::ui::widgets::Glyph;

const BLACK: Rgb = Rgb(0, 0, 0);
const LAMPS_EVERY: i32 = 6;
/// In tiles.
const LAMPLIGHT: i32 = 3;
/// A tile with no marks of its own has a dot here, so that steps can be counted.
const DOT: Point = Point::new(1, 0);
/// A spark over more tiles than this has particles alone: to repaint them all twice would choke a slow link.
const WIDEST_FLASH: usize = 40;

pub fn draw(scene: &Scene, canvas: &mut Canvas) {
    let mut lamps = Vec::new();
    for (at, &tile) in scene.tiles.iter() {
        let at = at + scene.window.origin;
        let Some(ground) = tile.ground else { continue };
        lamps.extend(terrain(scene, canvas, at, ground).filter(|_| tile.is_lit).map(|colour| (at, colour)));
        zone(scene, canvas, at, tile);
        if !tile.is_lit {
            canvas.tint(at, theme::NIGHT, 68);
        }
    }
    for &(at, fitting) in &scene.fittings {
        let colours =
            (fitting.colour.unwrap_or(scene.palette.accent), fitting.background.unwrap_or(scene.palette.floor));
        fill(canvas, at, &fitting.sprite, scatter(at, 0), colours);
    }
    lamps.into_iter().for_each(|(at, colour)| shine(scene, canvas, at, colour));
    traces(scene, canvas);
}

fn fill(canvas: &mut Canvas, tile: Point, sprite: &Sprite, frame: usize, (own, bg): (Rgb, Rgb)) {
    for (at, &(symbol, ink)) in sprite.frame(frame).iter() {
        canvas.change(corner(tile) + at, |_| Glyph { symbol, fg: ink.colour(own), bg, bold: false });
    }
}

/// Neighbours are out of step, and only a third of them move on each beat.
fn frame_of(scene: &Scene, drawing: &Drawing, at: Point) -> usize {
    if drawing.moves { (scatter(at, 0) + scene.beat) / 3 } else { scatter(at, 0) }
}

/// Returns the colour of the lamp, if it has one.
fn terrain(scene: &Scene, canvas: &mut Canvas, at: Point, ground: Terrain) -> Option<Rgb> {
    let (kinds, palette) = (&scene.rules.terrain, scene.palette);
    let (rule, beside) = (&kinds[ground], |dir: Dir| scene.tiles.get(at + dir - scene.window.origin));
    let is_a_wall = ground == kinds.wall || (rule.solid && rule.glyph == kinds[kinds.wall].glyph);
    let drawing = match (scene.region, rule.id.get_ref().as_str()) {
        (Some(region), _) if ground == kinds.floor => Some(&region.floor),
        (Some(region), _) if ground == kinds.wall => Some(&region.wall),
        (Some(region), "pillar") => Some(&region.pillar),
        (_, id) => scene.art.terrain(id),
    };
    let has_a_face = beside(Dir::S).and_then(|it| it.ground).is_some_and(|below| !kinds[below].solid);
    let (stone, accent) = match rule.solid {
        true if is_a_wall && has_a_face => (palette.wall, 34),
        true if is_a_wall => (mix(palette.wall, theme::NIGHT, 45), 14),
        true => (mix(palette.wall, theme::NIGHT, 25), 60),
        false => (palette.floor, 20),
    };
    let bg = drawing.and_then(|it| it.background).or(rule.background).unwrap_or(stone);
    let own = drawing.and_then(|it| it.colour).or(rule.colour).unwrap_or(mix(bg, palette.accent, accent));
    let Some(drawing) = drawing else {
        let symbol = |cell: Point| if rule.solid || (cell.x + 2 * cell.y) % 4 == 1 { rule.symbol() } else { ' ' };
        cells_of(at).for_each(|cell| canvas.change(cell, |_| Glyph { symbol: symbol(cell), fg: own, bg, bold: false }));
        return None;
    };
    let has_a_lamp = ground == kinds.wall && has_a_face && at.x.rem_euclid(LAMPS_EVERY) == LAMPS_EVERY - 2;
    if let Some(lamp) = scene.region.map(|region| &region.lamp).filter(|_| has_a_lamp) {
        let colour = lamp.colour.unwrap_or(palette.accent);
        fill(canvas, at, &lamp.sprite, scatter(at, 0) + scene.beat, (colour, bg));
        return Some(colour);
    }
    let has_a_lip = beside(Dir::N).is_some_and(|above| above.ground != Some(ground));
    let sprite = drawing.face.as_ref().filter(|_| has_a_face).or(drawing.lip.as_ref().filter(|_| has_a_lip));
    fill(canvas, at, sprite.unwrap_or(&drawing.sprite), frame_of(scene, drawing, at), (own, bg));
    if ground == kinds.floor {
        canvas.change(corner(at) + DOT, |under| Glyph { symbol: '.', fg: own, ..under });
    }
    None
}

fn zone(scene: &Scene, canvas: &mut Canvas, at: Point, tile: Tile) {
    let Some((zone, colour)) = tile.zone else { return };
    let rule = scene.rules.zone(zone);
    // However hot, it is kept from looking like a mark.
    canvas.tint(at, mix(colour, theme::GOLD, 20), if rule.form == ZoneForm::Storm { 14 } else { 30 });
    let Some(drawing) = scene.art.zone(scene.rules.id(zone)) else {
        return canvas.put(corner(at) + Point::new(2, 1), rule.glyph, colour);
    };
    for (cell, &(symbol, ink)) in drawing.sprite.frame((scatter(at, 0) + scene.beat) / 3).iter() {
        if symbol != ' ' {
            canvas.change(corner(at) + cell, |under| Glyph { symbol, fg: ink.colour(colour), ..under });
        }
    }
}

/// In a few steps, so that neighbouring cells mostly share their colours.
fn shine(scene: &Scene, canvas: &mut Canvas, lamp: Point, colour: Rgb) {
    let is_lit = |tile: &Point| scene.tiles.get(*tile - scene.window.origin).is_some_and(|it| it.ground.is_some());
    let tiles = (0..=LAMPLIGHT).flat_map(|y| (-LAMPLIGHT..=LAMPLIGHT).map(move |x| lamp + Point::new(x, y)));
    for cell in tiles.filter(is_lit).flat_map(cells_of) {
        let away = cell - corner(lamp);
        let (across, down) = (2 * away.x + 1 - TILE.x, 4 * away.y);
        let percent = [26, 15, 9, 4].get(((across * across + down * down).isqrt() / 6) as usize);
        canvas.change(cell, |under| percent.map_or(under, |&percent| under.tinted(colour, percent)));
    }
}

fn traces(scene: &Scene, canvas: &mut Canvas) {
    for &at in &scene.scorched {
        cells_of(at).for_each(|cell| canvas.change(cell, |under| Glyph { bg: mix(under.bg, BLACK, 16), ..under }));
    }
    for &(at, colour) in &scene.stains {
        for (number, cell) in cells_of(at).enumerate() {
            let symbol = *b",;'.".get(scatter(at, number + 1) % 9).unwrap_or(&b' ');
            canvas.change(cell, |under| match symbol {
                b' ' => under,
                _ => Glyph { symbol: symbol.into(), fg: mix(under.bg, colour, 40), ..under },
            });
        }
    }
    for &(at, percent) in &scene.firelight {
        canvas.tint(at, Rgb(0xff, 0x98, 0x30), percent);
    }
    let flashes = scene.sparks.iter().filter(|(spark, brightness)| !spark.is_a_stand_in && *brightness > 50);
    if flashes.clone().count() <= WIDEST_FLASH {
        flashes.for_each(|(spark, _)| canvas.tint(spark.tile, spark.colour, 30));
    }
}
