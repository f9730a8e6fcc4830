//! Motion at the close scale: strikes, bombs, lightning and bursts. It goes beneath every mark and body.

use super::canvas::{Canvas, cell_at, corner, tile_of};
use crate::grid::{Dir, Point, Square};
use crate::rules::Rgb;
use crate::rules::art::{Particles, Path};
use crate::ui::effects::Motion;
use crate::ui::play::board::ground::scatter;
use crate::ui::play::board::scene::Scene;
use crate::ui::theme::{self, mix};

/// Of one burst, however large.
const MOST_PARTICLES: usize = 36;

/// The piece of an arc in the tile on each side of a body, clockwise from north.
const ARCS: [[&str; 2]; 8] = [
    ["    ", "----"],
    ["    ", "-.  "],
    [" \\  ", " /  "],
    ["-'  ", "    "],
    ["----", "    "],
    ["  `-", "    "],
    ["  / ", "  \\ "],
    ["    ", "  .-"],
];

/// Places here are counted in percent of a tile.
fn middle(tile: Point) -> Point {
    tile * 100 + Point::new(50, 50)
}

fn between(from: Point, to: Point, percent: i32) -> Point {
    from + Point::new((to.x - from.x) * percent / 100, (to.y - from.y) * percent / 100)
}

/// Nothing at either end, and 100 half way.
fn hump(along: i32) -> i32 {
    along * (100 - along) / 25
}

pub fn draw(scene: &Scene, canvas: &mut Canvas) {
    let mut put = |cell: Point, symbol: char, colour: Rgb| {
        if scene.is_open(tile_of(cell)) {
            canvas.put(cell, symbol, colour);
        }
    };
    for &(motion, along) in &scene.motions {
        match *motion {
            Motion::Strike { from, ref tiles, colour, .. } => strike(from, tiles, colour, along, &mut put),
            Motion::Flight { from, to, colour } => {
                let ground = between(middle(from), middle(to), (along + 20).min(100));
                let flask = cell_at(ground - Point::new(0, hump((along + 20).min(100)) * 3 / 2));
                put(cell_at(ground), '_', theme::FAINT);
                (-1..).zip("(!)".chars()).for_each(|(x, symbol)| put(flask + Point::new(x, 0), symbol, colour));
            }
            Motion::Lightning { from, to } => lightning(from, to, along, &mut put),
            Motion::Burst { ref name, centre, ref tiles, colour } if !tiles.is_empty() => {
                let kinds = scene.art.burst(name);
                for (number, kind) in (0..(2 * tiles.len()).min(MOST_PARTICLES)).zip(kinds.iter().cycle()) {
                    let symbol = char::from(kind.symbols[along as usize * kind.symbols.len() / 101]);
                    let fg = mix(kind.colour.unwrap_or(colour), theme::NIGHT, if along < 70 { 0 } else { 35 });
                    let place = particle(kind, number, centre, tiles, along);
                    place.into_iter().for_each(|place| put(cell_at(place), symbol, fg));
                }
            }
            Motion::Burst { .. } | Motion::Slide { .. } | Motion::AfterImages { .. } | Motion::Death { .. } => {}
        }
    }
}

fn strike(from: Square, tiles: &[Point], colour: Rgb, along: i32, put: &mut impl FnMut(Point, char, Rgb)) {
    let fg = if along < 50 { mix(colour, theme::BRIGHT, 50) } else { mix(colour, theme::NIGHT, 35) };
    for &tile in tiles {
        let Some(side) = Dir::nearest(tile - from.nearest_to(tile)) else { continue };
        for (y, row) in (0..).zip(ARCS[side as usize]) {
            (0..).zip(row.chars()).for_each(|(x, symbol)| put(corner(tile) + Point::new(x, y), symbol, fg));
        }
    }
}

/// It takes another crooked way each frame, and forks here and there.
fn lightning(from: Point, to: Point, along: i32, put: &mut impl FnMut(Point, char, Rgb)) {
    let (mut at, end, flicker) = (cell_at(middle(from)), cell_at(middle(to)), along as usize / 25);
    while at != end {
        let (left, dice) = (end - at, scatter(at, flicker));
        let down = match left.y.abs() * 2 >= left.x.abs() {
            true => left.y.signum(),
            false if dice % 3 == 0 && left.x.abs() > 2 => [1, -1][dice / 3 % 2],
            false => 0,
        };
        let step = Point::new(left.x.signum(), down);
        at = at + step;
        let symbol = match step {
            Point { y: 0, .. } => '-',
            Point { x: 0, .. } => ['/', '\\'][(at.y & 1) as usize],
            _ if step.x == step.y => '\\',
            _ => '/',
        };
        put(at, symbol, if flicker == 0 { theme::BRIGHT } else { Rgb(0xff, 0xf3, 0x5c) });
        if dice % 7 == 0 {
            put(at + Point::new(step.x, -1), '\'', theme::GOLD);
        }
    }
}

/// Where one is, if it has appeared. Each has a tile of the burst to itself, to start from or to make for.
fn particle(kind: &Particles, number: usize, centre: Point, tiles: &[Point], along: i32) -> Option<Point> {
    let salt = 2 * number + if kind.path == Path::Flicker { 1000 * (along as usize / 20) } else { 0 };
    let (dice, heart) = (scatter(centre, salt), middle(centre));
    let own =
        tiles[scatter(centre, salt + 1) % tiles.len()] * 100 + Point::new(dice as i32 % 100, dice as i32 / 100 % 100);
    let eased = 30 + along * (200 - along) * 7 / 1000;
    Some(match kind.path {
        Path::Outward => between(heart, own, eased),
        Path::Inward => between(own, heart, along),
        Path::Fountain => between(heart, own, eased) - Point::new(0, hump(along)),
        Path::Rise => own - Point::new(0, along),
        Path::Fall => own - Point::new(0, 100 - along),
        Path::Flicker => own,
        Path::Grow => Some(own).filter(|own| own.steps_to(heart) <= 100 + 12 * along)?,
        Path::Swirl => {
            let ((sin, cos), Point { x, y }) = ((along as f32 / 50.0).sin_cos(), between(heart, own, eased) - heart);
            heart + Point::new((x as f32 * cos - y as f32 * sin) as i32, (x as f32 * sin + y as f32 * cos) as i32)
        }
    })
}
