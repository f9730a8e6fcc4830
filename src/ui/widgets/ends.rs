//! One row, with some text against each edge. Where they would meet, the left one is cut short.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::CLIPPED;
use super::glyph::{cells_from, set_char};

#[derive(Default)]
pub struct Ends<'a> {
    pub left: Line<'a>,
    pub right: Line<'a>,
}

impl<'a> Ends<'a> {
    pub fn new(left: impl Into<Line<'a>>, right: impl Into<Line<'a>>) -> Self {
        Self { left: left.into(), right: right.into() }
    }

    pub fn left(left: impl Into<Line<'a>>) -> Self {
        Self { left: left.into(), right: Line::default() }
    }

    /// For spans that need not be collected into lines.
    pub fn draw(left: &[Span], right: &[Span], area: Rect, buf: &mut Buffer) {
        if area.is_empty() {
            return;
        }
        let (left, right) = (Measured::new(left), Measured::new(right));
        let taken = right.width.min(area.width.into()) as u16;
        let room = area.width - taken;
        left.write(area.as_position(), area.width, buf);
        let is_written = |x: u16| buf.cell((x, area.y)).is_some_and(|cell| cell.symbol() != " ");
        let overflows = || left.to_line().to_string().trim_end().chars().count() > area.width.into();
        if left.width > room.into() && ((area.x + room..area.right()).any(is_written) || overflows()) {
            let sign = if taken > 0 { [CLIPPED, " "].concat() } else { CLIPPED.to_owned() };
            buf.set_string(area.x + room.saturating_sub(sign.len() as u16), area.y, sign, Style::new());
        }
        right.write(Position::new(area.x + room, area.y), taken, buf);
    }
}

impl Widget for Ends<'_> {
    fn render(mut self, area: Rect, buf: &mut Buffer) {
        for Line { style, spans, .. } in [&mut self.left, &mut self.right] {
            spans.iter_mut().for_each(|span| span.style = style.patch(span.style));
        }
        Self::draw(&self.left.spans, &self.right.spans, area, buf);
    }
}

struct Measured<'a> {
    spans: &'a [Span<'a>],
    width: usize,
    /// It is all printable ASCII.
    is_plain: bool,
}

impl<'a> Measured<'a> {
    fn new(spans: &'a [Span<'a>]) -> Self {
        let is_plain = spans.iter().all(|span| span.content.bytes().all(|byte| matches!(byte, b' '..=b'~')));
        let width = spans.iter().map(|span| if is_plain { span.content.len() } else { span.width() }).sum();
        Self { spans, width, is_plain }
    }

    #[cold]
    fn to_line(&self) -> Line<'a> {
        self.spans.to_vec().into()
    }

    /// As `Buffer::set_line`, which would spend a fifth of a frame on finding graphemes and widths even in ASCII.
    fn write(&self, at: Position, most: u16, buf: &mut Buffer) {
        if !self.is_plain {
            buf.set_line(at.x, at.y, &self.to_line(), most);
            return;
        }
        let mut cells = cells_from(at, buf).iter_mut().take(most.into());
        for &Span { ref content, style } in self.spans {
            for (letter, cell) in content.bytes().zip(&mut cells) {
                set_char(cell, (letter & 0x7f).into()).set_style(style);
            }
        }
    }
}
