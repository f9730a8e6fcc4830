//! The widgets that several screens share.

mod card;
mod ends;
mod glyph;
mod menu;
mod page;
mod panel;
mod picture;
mod split;

pub use card::Card;
pub use ends::Ends;
pub use glyph::{Glyph, cells_from, set_char};
pub use menu::{Menu, turned};
pub use page::Page;
pub use panel::{Panel, border};
pub use picture::Picture;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Text;
use ratatui::widgets::{Block, Padding, Paragraph, Widget, Wrap};
pub use split::{columns, rows};

/// Lines that are broken between words.
pub fn prose<'a>(text: impl Into<Text<'a>>) -> Paragraph<'a> {
    Paragraph::new(text).wrap(Wrap { trim: false })
}

/// Text keeps a column away from the line or the edge on its left.
pub fn indented(area: Rect) -> Rect {
    Block::new().padding(Padding::left(1)).inner(area)
}

/// Where text has been cut short.
const CLIPPED: &str = "~";

/// Prose, with a sign in its last cell if there is more of it than fits.
pub struct Clipped<'a>(pub Text<'a>);

impl Widget for Clipped<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let mut taller = Buffer::empty(Rect { height: area.height + 2, ..area });
        prose(self.0.clone()).render(taller.area, &mut taller);
        prose(self.0).render(area, buf);
        if !area.is_empty() && taller.content[area.area() as usize..].iter().any(|cell| cell.symbol() != " ") {
            buf.set_string(area.right() - 1, area.bottom() - 1, CLIPPED, Style::new());
        }
    }
}
