//! A list or a table to choose from.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{HighlightSpacing, List, ListState, StatefulWidget, Table, TableState};

use crate::grid::Dir;
use crate::rules::Word;
use crate::ui::keymap::MenuKey;
use crate::ui::theme::{self, colour, strong};

/// The line that is pointed at.
#[derive(Clone, Copy, Debug, Default)]
pub struct Menu(pub usize);

fn pointer() -> Span<'static> {
    strong("> ", theme::GOLD)
}

fn highlight() -> Style {
    Style::new().bg(colour(theme::CHOSEN))
}

impl Menu {
    /// Up and down go round.
    pub fn steer(&mut self, key: MenuKey, lines: usize) {
        match key {
            MenuKey::Way(Dir::N) if lines > 0 => self.0 = (self.0 + lines - 1) % lines,
            MenuKey::Way(Dir::S) if lines > 0 => self.0 = (self.0 + 1) % lines,
            _ => {}
        }
    }

    /// How a menu's lines look, for those that are beside it with no pointer.
    pub fn list<'a>(lines: impl IntoIterator<Item = impl Into<Line<'a>>>) -> List<'a> {
        List::new(lines.into_iter().map(Into::<Line>::into))
            .highlight_symbol(pointer())
            .highlight_style(highlight())
            .highlight_spacing(HighlightSpacing::Always)
    }

    /// A long list turns a page at a time. Returns where the pointer is.
    pub fn draw<'a>(
        self,
        lines: impl IntoIterator<Item = impl Into<Line<'a>>>,
        area: Rect,
        buf: &mut Buffer,
    ) -> Option<Position> {
        let row = self.0.checked_rem(area.height.into())?;
        let mut state = ListState::default().with_offset(self.0 - row).with_selected(Some(self.0));
        Self::list(lines).render(area, buf, &mut state);
        state.selected().map(|_| Position::new(area.x, area.y + row as u16))
    }

    /// The same for a table that has no header.
    pub fn draw_table(self, table: Table, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let row = self.0.checked_rem(area.height.into())?;
        let mut state = TableState::default().with_offset(self.0 - row).with_selected(Some(self.0));
        table.highlight_symbol(pointer()).row_highlight_style(highlight()).render(area, buf, &mut state);
        state.selected().map(|_| Position::new(area.x, area.y + row as u16))
    }
}

/// The next or the last of the values that a line offers, going round.
pub fn turned<W: Word>(word: W, by: isize) -> W {
    W::ALL[(word.index() as isize + by).rem_euclid(W::ALL.len() as isize) as usize]
}
