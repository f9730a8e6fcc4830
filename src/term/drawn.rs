//! What is left to do to a frame once it has been drawn. A display does it as it looks for changes, which saves going
//! through every cell again.

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::Position;
use ratatui::style::Color;

use super::packed_cell::PackedCell;
use crate::rules::{Rgb, is_a_control};

#[derive(Clone, Copy, Debug)]
pub struct Drawn {
    /// Where it rests, hidden, for a screen reader.
    pub cursor: Position,
    /// For whatever was given no colour. The terminal's own are never used.
    pub fg: Rgb,
    pub bg: Rgb,
    pub allows_unicode: bool,
}

/// The symbol, if it is one printable ASCII character, which every terminal shows one column wide.
#[inline(always)]
pub(super) fn plain_symbol(cell: &Cell) -> Option<u8> {
    if let &[symbol @ b' '..=b'~'] = cell.symbol().as_bytes() { Some(symbol) } else { None }
}

/// A printable ASCII character as text that need not be allocated.
#[inline]
pub fn ascii(letter: char) -> Option<&'static str> {
    const PRINTABLE: &str = concat!(
        " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`",
        "abcdefghijklmnopqrstuvwxyz{|}~"
    );
    let place = (letter as usize).checked_sub(' ' as usize)?;
    PRINTABLE.get(place..=place)
}

impl Drawn {
    pub fn colours_of(&self, cell: &Cell) -> [Rgb; 2] {
        PackedCell::style_of(self, cell).colours()
    }

    /// For a frame that is not going to a display. Returns the cursor.
    pub fn finish(&self, buf: &mut Buffer) -> Position {
        let mut is_covered = false;
        for index in 0..buf.content.len() {
            let cells = &mut buf.content[index..];
            [cells[0].fg, cells[0].bg] = self.colours_of(&cells[0]).map(|Rgb(r, g, b)| Color::Rgb(r, g, b));
            is_covered = !is_covered && plain_symbol(&cells[0]).is_none() && self.make_safe(cells);
        }
        self.cursor
    }

    /// For the first of some cells, which is not plain. Seeds and edited rules can hold any text, and only what the
    /// glyph set allows may leave. Returns whether it covers the second cell, which then has an empty symbol.
    #[cold]
    pub(super) fn make_safe(&self, cells: &mut [Cell]) -> bool {
        let [cell, rest @ ..] = cells else { return false };
        let is_harmless = !cell.symbol().is_empty() && !cell.symbol().contains(is_a_control);
        let (is_wide, is_allowed) = (is_harmless && cell.cell_width() > 1, is_harmless && self.allows_unicode);
        if is_wide && let Some(covered) = rest.first_mut() {
            *covered = Cell::new(if is_allowed { "" } else { " " });
            covered.set_style(cell.style());
        }
        if !is_allowed {
            cell.set_symbol("?");
        }
        is_wide && is_allowed
    }
}

#[test]
fn each_printable_character_has_its_text_and_no_other_has() {
    for letter in '\0'..'\u{200}' {
        assert_eq!(ascii(letter), matches!(letter, ' '..='~').then(|| letter.to_string()).as_deref());
    }
}
