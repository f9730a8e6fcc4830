//! The cells of the window at the close scale. Places are counted in cells from the room's top left.

use crate::grid::{Grid, Point};
use crate::rules::Rgb;
use crate::rules::art::{Frame, TILE};
use crate::ui::play::board::camera::Window;
use crate::ui::theme;
use crate::ui::widgets::Glyph;

pub const BLANK: Glyph = Glyph { symbol: ' ', fg: theme::TEXT, bg: theme::NIGHT, bold: false };

/// A tile's top left cell.
pub fn corner(tile: Point) -> Point {
    Point::new(tile.x * TILE.x, tile.y * TILE.y)
}

/// The cell that a place is in, if it is counted in percent of a tile.
pub fn cell_at(place: Point) -> Point {
    Point::new((place.x * TILE.x).div_euclid(100), (place.y * TILE.y).div_euclid(100))
}

pub fn tile_of(cell: Point) -> Point {
    Point::new(cell.x.div_euclid(TILE.x), cell.y.div_euclid(TILE.y))
}

pub fn cells_of(tile: Point) -> impl Iterator<Item = Point> {
    (0..TILE.y).flat_map(move |y| (0..TILE.x).map(move |x| corner(tile) + Point::new(x, y)))
}

pub struct Canvas {
    origin: Point,
    glyphs: Grid<Glyph>,
    /// Cells that nothing may be written over.
    is_vital: Grid<bool>,
}

impl Canvas {
    pub fn new(window: Window) -> Self {
        let size = corner(window.size);
        Self { origin: corner(window.origin), glyphs: Grid::filled(size, BLANK), is_vital: Grid::filled(size, false) }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Glyph]> {
        self.glyphs.rows()
    }

    pub fn is_free(&self, cell: Point) -> bool {
        self.is_vital.get(cell - self.origin) == Some(&false)
    }

    pub fn change(&mut self, cell: Point, change: impl FnOnce(Glyph) -> Glyph) {
        let at = cell - self.origin;
        if self.glyphs.contains(at) {
            self.glyphs[at] = change(self.glyphs[at]);
        }
    }

    pub fn claim(&mut self, cell: Point, change: impl FnOnce(Glyph) -> Glyph) {
        self.change(cell, change);
        if self.is_free(cell) {
            self.is_vital[cell - self.origin] = true;
        }
    }

    pub fn tint(&mut self, tile: Point, colour: Rgb, percent: i32) {
        cells_of(tile).for_each(|cell| self.change(cell, |under| under.tinted(colour, percent)));
    }

    /// On the background that is there.
    pub fn put(&mut self, cell: Point, symbol: char, fg: Rgb) {
        if self.is_free(cell) && symbol != ' ' {
            self.change(cell, |under| Glyph { symbol, fg, bold: true, ..under });
        }
    }

    /// It stands on the ground, which shows round it but not through it.
    pub fn stand(&mut self, corner: Point, frame: &Frame, colour: Rgb) {
        for (at, &(symbol, ink)) in frame.iter() {
            self.claim(corner + at, |under| Glyph { symbol, fg: ink.colour(colour), bold: true, ..under });
        }
    }
}
