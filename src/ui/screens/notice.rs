//! One sentence, on an empty screen or over the top of any.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};

use crate::ui::theme::{self, colour, fg, hints};
use crate::ui::widgets::{Page, prose};

/// It has no place for the cursor.
pub fn draw_notice(text: &str, area: Rect, buf: &mut Buffer) -> Option<Position> {
    let [_, middle, keys] = Layout::vertical([Length(11), Fill(1), Length(1)]).areas(Page::middle(area));
    fg(text, theme::GOLD).into_centered_line().render(middle, buf);
    hints(&[("Esc", "leave")]).centered().render(keys, buf);
    None
}

pub fn draw_banner(text: &str, area: Rect, buf: &mut Buffer) {
    let words = fg(text, theme::NIGHT);
    // A line can end early, at a space.
    let rows = if words.width() <= area.width.into() { 1 } else { words.width() as u16 / (area.width - 16) + 1 };
    let top = Rect { height: rows, ..area }.intersection(area);
    Clear.render(top, buf);
    prose(words).centered().style(Style::new().bg(colour(theme::GOLD))).render(top, buf);
}
