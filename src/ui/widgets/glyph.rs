//! Writing cells one by one, for pictures.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

use crate::rules::Rgb;
use crate::ui::theme::colour;

/// Those from a place to the end of its row.
#[inline]
pub fn cells_from(at: Position, buf: &mut Buffer) -> &mut [Cell] {
    let area = buf.area;
    if !area.contains(at) {
        return &mut [];
    }
    let start = usize::from(at.y - area.y) * usize::from(area.width) + usize::from(at.x - area.x);
    &mut buf.content[start..start + usize::from(area.right() - at.x)]
}

/// As `Cell::set_char`, which is seven times slower for not knowing the length.
#[inline(always)]
pub fn set_char(cell: &mut Cell, symbol: char) -> &mut Cell {
    if symbol.is_ascii() { cell.set_symbol(symbol.encode_utf8(&mut [0])) } else { cell.set_char(symbol) }
}

/// One character of a picture, with its style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub symbol: char,
    pub fg: Rgb,
    pub bg: Rgb,
    pub bold: bool,
}

impl Glyph {
    pub fn tinted(self, colour: Rgb, percent: i32) -> Self {
        Self { bg: self.bg.mixed(colour, percent), fg: self.fg.mixed(colour, percent), ..self }
    }

    #[inline(always)]
    pub fn style(self) -> (Color, Color, Modifier) {
        (colour(self.fg), colour(self.bg), if self.bold { Modifier::BOLD } else { Modifier::empty() })
    }

    #[inline(always)]
    pub fn put_in(self, cell: &mut Cell) {
        set_char(cell, self.symbol);
        (cell.fg, cell.bg, cell.modifier) = self.style();
    }

    #[inline]
    pub fn draw(self, at: Position, buf: &mut Buffer) {
        if let Some(cell) = buf.cell_mut(at) {
            self.put_in(cell);
        }
    }

    /// As many as fit, from left to right.
    #[inline]
    pub fn draw_row(row: &[Self], at: Position, buf: &mut Buffer) {
        cells_from(at, buf).iter_mut().zip(row).for_each(|(cell, glyph)| glyph.put_in(cell));
    }
}
