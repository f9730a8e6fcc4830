//! Something to choose: its picture, what it is, and what it would do to the belt.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::{Clipped, Ends, Panel, Picture};
use crate::rules::Rgb;
use crate::ui::settings::Glyphs;

const PICTURE_ROWS: u16 = 4;

pub struct Card<'a> {
    pub name: String,
    pub colour: Rgb,
    pub picture: Picture<'a>,
    pub text: Vec<Line<'static>>,
    /// At the foot, a row for each.
    pub changes: Vec<Line<'static>>,
}

impl Card<'_> {
    pub fn draw(self, glyphs: Glyphs, area: Rect, buf: &mut Buffer) {
        Panel { title: &self.name, colour: self.colour, glyphs }.render(area, buf);
        let rows = [Length(PICTURE_ROWS), Fill(1), Length(self.changes.len() as u16)];
        let [picture, text, changes] = Layout::vertical(rows).areas(Panel::inside(area));
        self.picture.render(picture, buf);
        Clipped(self.text.into()).render(text, buf);
        changes.rows().zip(self.changes).for_each(|(row, line)| Ends::left(line).render(row, buf));
    }
}
