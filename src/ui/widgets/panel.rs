//! A titled box over whatever is there.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::widgets::{Block, Clear, Widget};

use crate::rules::Rgb;
use crate::ui::settings::Glyphs;
use crate::ui::theme::{self, colour, fg, strong};

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

pub fn border(glyphs: Glyphs) -> border::Set<'static> {
    if glyphs == Glyphs::Unicode { border::ROUNDED } else { ASCII_BORDER }
}

pub struct Panel<'a> {
    pub title: &'a str,
    pub colour: Rgb,
    pub glyphs: Glyphs,
}

impl Panel<'_> {
    pub fn inside(area: Rect) -> Rect {
        area.inner(Margin::new(2, 1))
    }
}

impl Widget for Panel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let border = border(self.glyphs);
        let lead = fg(format!("{} ", border.horizontal_top), theme::FAINT);
        Clear.render(area, buf);
        Block::bordered()
            .style(Style::new().bg(colour(theme::PANEL)))
            .border_set(border)
            .border_style(colour(theme::FAINT))
            .title(vec![lead, strong(self.title, self.colour), fg(" ", theme::FAINT)])
            .render(area, buf);
    }
}
