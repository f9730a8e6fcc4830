//! One sentence on an empty screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::widgets::Widget;

use crate::ui::theme::{self, fg, hints};
use crate::ui::widgets::Page;

/// It has no place for the cursor.
pub fn draw_notice(text: &str, area: Rect, buf: &mut Buffer) -> Option<Position> {
    let [_, middle, keys] = Layout::vertical([Length(11), Fill(1), Length(1)]).areas(Page::middle(area));
    fg(text, theme::GOLD).into_centered_line().render(middle, buf);
    hints(&[("Esc", "leave")]).centered().render(keys, buf);
    None
}
