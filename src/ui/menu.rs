//! A list to choose from.

use ratatui::layout::{Position, Rect};
use ratatui::text::Span;

use super::canvas::Canvas;
use super::keymap::MenuKey;
use super::theme::{self, fg, strong};
use crate::grid::Dir;

/// The line that is pointed at.
#[derive(Clone, Copy, Debug, Default)]
pub struct Menu(pub usize);

impl Menu {
    /// Up and down go round.
    pub fn steer(&mut self, key: MenuKey, lines: usize) {
        match key {
            MenuKey::Way(Dir::N) => self.0 = (self.0 + lines - 1) % lines,
            MenuKey::Way(Dir::S) => self.0 = (self.0 + 1) % lines,
            _ => {}
        }
    }

    pub(super) fn draw(self, canvas: &mut Canvas, area: Rect, lines: impl IntoIterator<Item = Vec<Span<'static>>>) {
        for (row, spans) in (0..area.height).zip(lines) {
            let is_chosen = usize::from(row) == self.0;
            if is_chosen {
                canvas.shade(Rect { y: area.y + row, height: 1, ..area }, theme::CHOSEN);
                canvas.cursor = Position::new(area.x, area.y + row);
            }
            let pointer = if is_chosen { strong("> ", theme::GOLD) } else { fg("  ", theme::TEXT) };
            canvas.write(area, row, [vec![pointer], spans].concat());
        }
    }
}
