//! The known rooms of a level, drawn small for the sidebar or large for the map screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::race::Runner;
use super::widgets::Glyph;
use super::{places, theme};
use crate::grid::{Dir, Point};
use crate::rules::{Rgb, RoomKind};
use crate::sim::{KnownRoom, View};

/// Columns and rows from one cell to the next, and how many of them are the gap between rooms.
#[derive(Clone, Copy)]
pub struct Scale {
    pitch: Point,
    gap: Point,
}

impl Scale {
    pub const SMALL: Self = Self { pitch: Point::new(4, 2), gap: Point::new(1, 1) };
    pub const LARGE: Self = Self { pitch: Point::new(8, 3), gap: Point::new(3, 1) };

    fn corner(self, cell: Point) -> Point {
        Point::new(cell.x * self.pitch.x, cell.y * self.pitch.y)
    }

    fn size(self, cells: Point) -> Point {
        self.corner(cells) - self.gap
    }

    fn middle(self, cell: Point, cells: Point) -> Point {
        let size = self.size(cells);
        self.corner(cell) + Point::new(size.x / 2, (size.y - 1) / 2)
    }
}

/// Returns where the chosen room was drawn.
pub fn draw(
    view: View,
    ghosts: &[Runner],
    scale: Scale,
    chosen: Option<usize>,
    area: Rect,
    buf: &mut Buffer,
) -> Option<Position> {
    let (rooms, index) = (view.known_rooms(), view.progress()?.room());
    let here = rooms.iter().find(|room| room.index == index)?;
    let origin = origin(&rooms, here, area, scale);
    let position = |at: Point| {
        let at = at - origin;
        let fits = (0..area.width.into()).contains(&at.x) && (0..area.height.into()).contains(&at.y);
        fits.then(|| Position::new(area.x + at.x as u16, area.y + at.y as u16))
    };
    let mut put = |at: Point, symbol: char, fg: Rgb, bg: Rgb| {
        if let Some(at) = position(at) {
            Glyph { symbol, fg, bg, bold: symbol.is_alphabetic() }.draw(at, buf);
        }
    };
    for room in &rooms {
        for door in &room.doors {
            let (from, symbol) =
                (scale.middle(door.cell, Point::new(1, 1)), if door.side.offset().x == 0 { '|' } else { '-' });
            let length = if matches!(door.side, Dir::N | Dir::S) { scale.pitch.y } else { scale.pitch.x };
            (1..length).for_each(|step| put(from + door.side.offset() * step, symbol, theme::DIM, theme::NIGHT));
        }
    }
    for room in &rooms {
        let haunts = |ghost: &Runner| ghost.place(view).is_some_and(|(index, _)| index == room.index);
        let is_haunted = room.index != here.index && ghosts.iter().any(haunts);
        let (symbol, fg) = if is_haunted { ('g', theme::GHOST) } else { sign(room, here.index) };
        let is_chosen = Some(room.index) == chosen;
        let bg = if is_chosen {
            theme::CHOSEN
        } else if room.is_visited {
            theme::PANEL
        } else {
            theme::NIGHT
        };
        let (sides, edge) = if is_chosen { (['{', '}'], theme::GOLD) } else { (['[', ']'], theme::DIM) };
        let (corner, size) = (scale.corner(room.cell), scale.size(room.cells.0));
        for y in 0..size.y {
            (1..size.x - 1).for_each(|x| put(corner + Point::new(x, y), ' ', edge, bg));
            // Or a tall room would read as several.
            let sides = match y {
                _ if is_chosen || room.cells.0.y == 1 => sides,
                0 => ['/', '\\'],
                _ if y == size.y - 1 => ['\\', '/'],
                _ => ['|', '|'],
            };
            put(corner + Point::new(0, y), sides[0], edge, bg);
            put(corner + Point::new(size.x - 1, y), sides[1], edge, bg);
        }
        put(scale.middle(room.cell, room.cells.0), symbol, fg, bg);
    }
    let chosen = rooms.iter().find(|room| Some(room.index) == chosen)?;
    position(scale.middle(chosen.cell, chosen.cells.0))
}

/// Centres all that is known if it fits, and the player's room if not.
fn origin(rooms: &[KnownRoom], here: &KnownRoom, area: Rect, scale: Scale) -> Point {
    let along = |axis: fn(Point) -> i32, length: u16| {
        let least = rooms.iter().map(|room| axis(scale.corner(room.cell))).min().unwrap_or(0);
        let most = rooms.iter().map(|room| axis(scale.corner(room.cell) + scale.size(room.cells.0))).max().unwrap_or(0);
        let length = i32::from(length);
        if most - least <= length {
            least - (length - (most - least)) / 2
        } else {
            (axis(scale.middle(here.cell, here.cells.0)) - length / 2).clamp(least, most - length)
        }
    };
    Point::new(along(|point| point.x, area.width), along(|point| point.y, area.height))
}

fn sign(room: &KnownRoom, here: usize) -> (char, Rgb) {
    if let Some((symbol, _, colour)) = room.sign.filter(|_| !room.is_visited).map(places::sign) {
        return (symbol, colour);
    }
    match room.kind {
        _ if room.index == here => ('@', theme::BRIGHT),
        None => ('?', theme::GOLD),
        Some(RoomKind::Shop) => ('P', theme::GOOD),
        Some(RoomKind::Vault) if room.has_prizes => ('V', theme::GOOD),
        Some(RoomKind::Event) if room.has_prizes => ('?', theme::ARCANE),
        Some(_) if room.has_prizes => ('$', theme::GOOD),
        Some(RoomKind::Cache) if !room.is_visited => ('$', theme::GOLD),
        Some(RoomKind::Stairwell) => ('>', theme::GOLD),
        Some(RoomKind::Boss) if room.is_beaten => ('>', theme::GOLD),
        Some(RoomKind::Boss) => ('B', theme::BAD),
        Some(RoomKind::Spawn) => ('S', theme::DIM),
        Some(RoomKind::Trap) if !room.is_beaten => ('^', theme::TEXT),
        Some(RoomKind::Trap | RoomKind::Combat | RoomKind::Cache | RoomKind::Event | RoomKind::Vault) => {
            (' ', theme::DIM)
        }
    }
}
