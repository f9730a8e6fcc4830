//! All that a terminal is told of a cell, in one number, so that two frames are quick to compare.

use std::hash::{DefaultHasher, Hash, Hasher};

use ratatui::buffer::Cell;
use ratatui::style::Color;

use super::colour::{Depth, Pen, is_bold};
use super::drawn::{Drawn, ascii};
use crate::rules::Rgb;

/// From the lowest byte up: the symbol if it is plain, the foreground, whether it is bold, and the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PackedCell(pub u64);

impl PackedCell {
    /// With no symbol. Whatever has no colour is given the frame's.
    #[inline(always)]
    pub fn style_of(drawn: &Drawn, cell: &Cell) -> Self {
        // Each colour is packed before one is chosen, or it would be read a byte at a time.
        let packed = |Rgb(red, green, blue)| u32::from_le_bytes([0, red, green, blue]);
        let or = |colour, usual| if let Color::Rgb(r, g, b) = colour { packed(Rgb(r, g, b)) } else { packed(usual) };
        let (fg, bg) = (or(cell.fg, drawn.fg), or(cell.bg, drawn.bg));
        Self(u64::from(fg) | u64::from(bg | u32::from(is_bold(cell))) << 32)
    }

    pub fn with(self, plain_symbol: u8) -> Self {
        Self(self.0 | u64::from(plain_symbol))
    }

    /// For a symbol that is not plain. The result is no plain cell's number.
    pub fn hashed_with(self, symbol: &str) -> u64 {
        let mut hasher = DefaultHasher::new();
        (symbol, self.0).hash(&mut hasher);
        hasher.finish() | 0x80
    }

    pub fn plain_symbol(self) -> Option<&'static str> {
        ascii(char::from(self.0 as u8))
    }

    pub fn style(self) -> Self {
        Self(self.0 & !0xff)
    }

    pub fn colours(self) -> [Rgb; 2] {
        let [_, fg @ .., _, red, green, blue] = self.0.to_le_bytes();
        [Rgb(fg[0], fg[1], fg[2]), Rgb(red, green, blue)]
    }

    pub fn pen(self, depth: Depth) -> Pen {
        Pen::new(self.colours(), self.0 >> 32 & 1 == 1, depth)
    }
}
