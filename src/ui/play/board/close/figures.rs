//! Bodies at the close scale: living, fading and dying.

use super::canvas::{Canvas, cell_at, corner, tile_of};
use crate::grid::{Point, Square};
use crate::rules::Word;
use crate::rules::art::{Frame, TILE, mirrored};
use crate::ui::play::board::ground::scatter;
use crate::ui::play::board::scene::{Figure, Pose, Scene};
use crate::ui::theme::{self, mix};
use crate::ui::widgets::Glyph;

/// A boss crumbles for this much of its death, and then bursts like anything else.
const CRUMBLES: i32 = 70;

fn frame_of(scene: &Scene, figure: &Figure, square: Square) -> Frame {
    let is_held = figure.statuses.iter().any(|status| status.movement.0 == 0);
    let number = match figure.pose {
        Pose::Idle if is_held || scene.beat == 0 => 0,
        Pose::Idle => (scene.beat + (square.at.x + square.at.y) as usize) % 2,
        Pose::WindingUp => 2,
        Pose::Hurt => 3,
    };
    let frame = match figure.apothecary.and_then(|it| scene.art.hero(it.id())) {
        Some(hero) => hero.sprite.frame(number).clone(),
        None => scene.art.creature(figure.species).frame(number).clone(),
    };
    if figure.faces_left { mirrored(&frame) } else { frame }
}

fn corner_of(figure: &Figure, square: Square) -> Point {
    corner(square.at) + cell_at(figure.lag + Point::new(50 / TILE.x, 50 / TILE.y))
}

pub fn creature(scene: &Scene, canvas: &mut Canvas, figure: &Figure, square: Square) {
    let (frame, top_left, colour) = (frame_of(scene, figure, square), corner_of(figure, square), figure.colour);
    for (y, row) in (0..).zip(frame.rows()) {
        let is_drawn = |cell: &(char, _)| cell.0 != ' ';
        let outline = row.iter().position(is_drawn).unwrap_or(row.len())..=row.iter().rposition(is_drawn).unwrap_or(0);
        for (x, &(symbol, ink)) in row.iter().enumerate() {
            let fg = ink.colour(colour);
            canvas.claim(top_left + Point::new(x as i32, y), |under| {
                let (fg, bg) = match (figure.pose, figure.statuses.first()) {
                    _ if !outline.contains(&x) => (fg, under.bg),
                    (Pose::Hurt, _) if square.size == 1 => (theme::NIGHT, colour),
                    (Pose::Hurt, _) => (theme::BRIGHT, under.bg),
                    (Pose::WindingUp, _) if square.size > 1 => {
                        (mix(fg, theme::BRIGHT, 20), mix(theme::NIGHT, colour, 16))
                    }
                    (Pose::WindingUp, _) => (mix(fg, theme::BRIGHT, 35), mix(theme::NIGHT, colour, 30)),
                    // An elite is drawn dark on light, which shows without colour too.
                    _ if figure.is_elite => (theme::NIGHT, mix(theme::NIGHT, colour, 85)),
                    (_, Some(status)) => (fg, mix(theme::NIGHT, status.colour, 24 / square.size)),
                    _ => (fg, mix(theme::NIGHT, colour, 12 / square.size)),
                };
                Glyph { symbol, fg, bg, bold: true }
            });
        }
    }
    badges(canvas, figure, top_left + Point::new(frame.size().x - 1, 0), frame.size().y);
}

/// The cape is filled, so that the eye finds it first. The weapon is not.
pub fn hero(scene: &Scene, canvas: &mut Canvas, figure: &Figure, at: Point) {
    let (square, cape) = (Square::tile(at), if figure.pose == Pose::Hurt { theme::BAD } else { figure.colour });
    let (top_left, weapon) = (corner_of(figure, square), if figure.faces_left { 0 } else { TILE.x - 1 });
    if figure.is_down {
        for (x, symbol) in (0..).zip([figure.seat.unwrap_or('@'), '=', '=', '<']) {
            canvas.claim(top_left + Point::new(x, 1), |_| Glyph {
                symbol,
                fg: theme::NIGHT,
                bg: figure.colour,
                bold: true,
            });
        }
        return;
    }
    for (cell, &(symbol, _)) in frame_of(scene, figure, square).iter() {
        let symbol = figure.seat.filter(|_| symbol == '@').unwrap_or(symbol);
        canvas.claim(top_left + cell, |under| match cell {
            // Only the player's own cape is bright.
            _ if figure.seat.is_some() => Glyph { symbol, fg: cape, bg: mix(theme::NIGHT, cape, 30), bold: true },
            Point { x, .. } if x == weapon => Glyph { symbol, fg: theme::BRIGHT, bold: true, ..under },
            Point { y: 0, .. } => Glyph { symbol, fg: theme::NIGHT, bg: mix(cape, theme::BRIGHT, 55), bold: true },
            _ => Glyph { symbol, fg: theme::NIGHT, bg: cape, bold: true },
        });
    }
    badges(canvas, figure, top_left + Point::new(weapon, 0), 1);
}

/// Down one edge, as many as there are rows for.
fn badges(canvas: &mut Canvas, figure: &Figure, top: Point, rows: i32) {
    let statuses = figure.statuses.iter().map(|status| (status.icon, status.colour));
    let is_an_ally = figure.is_an_ally && figure.apothecary.is_none();
    let others = [figure.is_shielded.then_some((')', theme::GOLD)), is_an_ally.then_some(('+', theme::GOOD))];
    for (y, (symbol, bg)) in (0..rows).zip(statuses.chain(others.into_iter().flatten())) {
        canvas.claim(top + Point::new(0, y), |_| Glyph { symbol, fg: theme::NIGHT, bg, bold: true });
    }
}

pub fn after_image(scene: &Scene, canvas: &mut Canvas, figure: &Figure, square: Square, faded: i32) {
    let fg = mix(figure.colour, scene.palette.floor, if faded < 50 { 45 } else { 70 });
    for (cell, &(symbol, _)) in frame_of(scene, figure, square).iter() {
        canvas.put(corner(square.at) + cell, if symbol == '@' { ':' } else { symbol }, fg);
    }
}

/// Its own characters fly apart.
pub fn dying(scene: &Scene, canvas: &mut Canvas, figure: &Figure, square: Square, along: i32) {
    let (frame, is_a_boss) = (frame_of(scene, figure, square), figure.species.boss.is_some());
    let flown = if is_a_boss { (along - CRUMBLES).max(0) * 100 / (100 - CRUMBLES) } else { along };
    for (cell, &(symbol, ink)) in frame.iter().filter(|(_, cell)| cell.0 != ' ') {
        let (dice, outwards) = (scatter(square.at + cell, 7) as i32, cell * 2 + Point::new(1, 1) - frame.size());
        let speed = flown * (200 - flown) / 100 * (2 + dice % 3) / square.size;
        let shudder = i32::from(is_a_boss && flown == 0) * (along / 5 % 2);
        let moved = Point::new(outwards.x * speed / 200 + shudder, outwards.y * speed / 200 + flown * flown / 6000);
        let (symbol, fg) = match flown {
            0 if is_a_boss && dice % CRUMBLES < along => ('*', theme::BRIGHT),
            ..50 => (symbol, ink.colour(figure.colour)),
            _ => (['.', '\'', ',', '*'][dice as usize % 4], mix(figure.colour, theme::NIGHT, 30)),
        };
        let at = corner(square.at) + cell + moved;
        if scene.is_open(tile_of(at)) {
            canvas.put(at, symbol, fg);
        }
    }
}
