//! One frame of a drawing, in the middle of the top of an area.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::Widget;

use crate::rules::Rgb;
use crate::rules::art::Drawing;
use crate::ui::theme::{self, colour};

#[derive(Clone, Copy)]
pub struct Picture<'a> {
    /// With none, nothing is drawn.
    pub drawing: Option<&'a Drawing>,
    pub frame: usize,
    /// In place of the drawing's own.
    pub colour: Option<Rgb>,
}

impl<'a> Picture<'a> {
    pub fn of(drawing: Option<&'a Drawing>) -> Self {
        Self { drawing, frame: 0, colour: None }
    }
}

impl Widget for Picture<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Some(drawing) = self.drawing else { return };
        let (frame, own) = (drawing.sprite.frame(self.frame), self.colour.or(drawing.colour).unwrap_or(theme::TEXT));
        let left = area.x + area.width.saturating_sub(frame.size().x as u16) / 2;
        for (at, &(symbol, ink)) in frame.iter().filter(|(_, cell)| cell.0 != ' ') {
            let at = Position::new(left + at.x as u16, area.y + at.y as u16);
            if let Some(cell) = buf.cell_mut(at).filter(|_| area.contains(at)) {
                cell.set_char(symbol).set_fg(colour(ink.colour(own)));
            }
        }
    }
}
