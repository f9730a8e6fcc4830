//! One whole screen. Its cells are plain values, under half the size of ratatui's, because making and comparing them
//! is a large part of the time between a key and its answer.

use std::ops::{Index, IndexMut};

use ratatui::layout::{Position, Size};

use super::colour::peak;
use crate::rules::Rgb;

/// Room for a letter and a few marks on it.
const SYMBOL_BYTES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub size: Size,
    /// In reading order. The cell after a wide one is empty.
    pub cells: Vec<Cell>,
    /// It rests on the player or the chosen line, where a screen reader will look.
    pub cursor: Position,
    pub wants_the_mouse: bool,
}

#[derive(Clone, Copy, Debug, Eq)]
#[repr(C)]
pub struct Cell {
    /// UTF-8, padded with zeros.
    symbol: [u8; SYMBOL_BYTES],
    pub fg: Rgb,
    pub bg: Rgb,
    pub bold: bool,
    /// A theme has made the lighter of its two colours the darker.
    is_flipped: bool,
}

/// The style is compared as one number, which `repr(C)` makes a single load.
impl PartialEq for Cell {
    fn eq(&self, other: &Self) -> bool {
        let style = |&Self { fg, bg, bold, is_flipped, .. }: &Self| {
            u64::from_le_bytes([fg.0, fg.1, fg.2, bg.0, bg.1, bg.2, bold.into(), is_flipped.into()])
        };
        self.symbol == other.symbol && style(self) == style(other)
    }
}

impl Frame {
    pub fn filled(size: Size, cell: Cell) -> Self {
        let cells = [cell].repeat(usize::from(size.width) * usize::from(size.height));
        Self { size, cells, cursor: Position::ORIGIN, wants_the_mouse: false }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(usize::from(self.size.width).max(1))
    }

    pub fn contains(&self, at: Position) -> bool {
        at.x < self.size.width && at.y < self.size.height
    }
}

impl Index<Position> for Frame {
    type Output = Cell;
    fn index(&self, at: Position) -> &Cell {
        &self.cells[usize::from(at.y) * usize::from(self.size.width) + usize::from(at.x)]
    }
}

impl IndexMut<Position> for Frame {
    fn index_mut(&mut self, at: Position) -> &mut Cell {
        &mut self.cells[usize::from(at.y) * usize::from(self.size.width) + usize::from(at.x)]
    }
}

impl Cell {
    pub fn new(symbol: char, fg: Rgb, bg: Rgb, bold: bool) -> Self {
        let mut cell = Self { symbol: [0; SYMBOL_BYTES], fg, bg, bold, is_flipped: false };
        symbol.encode_utf8(&mut cell.symbol);
        cell
    }

    pub fn symbol(&self) -> &str {
        str::from_utf8(&self.symbol).unwrap_or_default().trim_end_matches('\0')
    }

    /// Marks that do not fit are left off.
    pub fn set_symbol(&mut self, symbol: &str) {
        let kept = &symbol.as_bytes()[..symbol.floor_char_boundary(SYMBOL_BYTES)];
        self.symbol = [0; SYMBOL_BYTES];
        self.symbol[..kept.len()].copy_from_slice(kept);
    }

    /// Whether to pick it out where there is no colour: it was drawn dark on light.
    pub fn stands_out(&self) -> bool {
        (peak(self.bg) > peak(self.fg)) != self.is_flipped
    }

    pub fn recolour(&mut self, fg: Rgb, bg: Rgb) {
        let stood_out = self.stands_out();
        (self.fg, self.bg) = (fg, bg);
        self.is_flipped ^= self.stands_out() != stood_out;
    }

    pub fn is_a_space(&self) -> bool {
        matches!(self.symbol, [b' ', 0, ..])
    }

    /// Whether it is one printable ASCII character, which every terminal shows one column wide.
    pub fn is_plain(&self) -> bool {
        matches!(self.symbol, [b' '..=b'~', 0, ..])
    }
}

#[test]
fn a_cell_keeps_as_many_whole_marks_as_fit() {
    let mut cell = Cell::new('@', Rgb(0, 0, 0), Rgb(0, 0, 0), false);
    for (given, kept) in [
        ("", ""),
        ("e\u{301}", "e\u{301}"),
        ("क्षि", "क्षि"),
        ("a\u{20d7}\u{20d7}\u{20d7}\u{20d7}", "a\u{20d7}\u{20d7}\u{20d7}"),
    ] {
        cell.set_symbol(given);
        assert_eq!((cell.symbol(), cell.is_plain()), (kept, false));
    }
}
