//! The widgets that several screens share.

mod card;
mod menu;
mod page;
mod panel;
mod picture;
mod split;

pub use card::Card;
pub use menu::{Menu, turned};
pub use page::Page;
pub use panel::{Panel, border};
pub use picture::Picture;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, Padding, Paragraph, Widget, Wrap};
pub use split::{columns, rows};

use super::theme::colour;
use crate::rules::Rgb;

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

/// One row, with some text against each edge. Where they would meet, the left one is cut short.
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
}

impl Widget for Ends<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        if !area.is_empty() {
            let right = width(&self.right).min(area.width.into()) as u16;
            write(&self.left, area.as_position(), area.width, buf);
            let room = area.width - right;
            let is_written = |x: u16| buf.cell((x, area.y)).is_some_and(|cell| cell.symbol() != " ");
            let overflow = || self.left.to_string().trim_end().chars().count() > area.width.into();
            if width(&self.left) > room.into() && (overflow() || (area.x + room..area.right()).any(is_written)) {
                let sign = if right > 0 { [CLIPPED, " "].concat() } else { CLIPPED.to_owned() };
                buf.set_string(area.x + room.saturating_sub(sign.len() as u16), area.y, sign, Style::new());
            }
            write(&self.right, Position::new(area.right() - right, area.y), right, buf);
        }
    }
}

fn is_plain(line: &Line) -> bool {
    line.spans.iter().all(|span| span.content.bytes().all(|byte| matches!(byte, b' '..=b'~')))
}

fn width(line: &Line) -> usize {
    if is_plain(line) { line.spans.iter().map(|span| span.content.len()).sum() } else { line.width() }
}

/// As `Cell::set_char`, which is seven times slower for not knowing the length.
#[inline(always)]
fn set_char(cell: &mut Cell, symbol: char) -> &mut Cell {
    if symbol.is_ascii() { cell.set_symbol(symbol.encode_utf8(&mut [0])) } else { cell.set_char(symbol) }
}

/// As `Buffer::set_line`, which spends a fifth of a frame on finding graphemes and widths even in ASCII.
fn write(line: &Line, at: Position, most: u16, buf: &mut Buffer) {
    if !is_plain(line) || !buf.area.contains(at) {
        buf.set_line(at.x, at.y, line, most);
        return;
    }
    let (start, room) = (buf.index_of(at.x, at.y), usize::from(most.min(buf.area.right() - at.x)));
    let mut cells = buf.content[start..start + room].iter_mut();
    for span in &line.spans {
        let style = line.style.patch(span.style);
        for (letter, cell) in span.content.bytes().zip(&mut cells) {
            set_char(cell, letter.into()).set_style(style);
        }
    }
}

/// One character of a picture, with its style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub symbol: char,
    pub fg: Rgb,
    pub bg: Rgb,
    pub bold: bool,
}

impl Glyph {
    pub fn tinted(self, colour: Rgb, percent: i32) -> Self {
        Self { bg: self.bg.mixed(colour, percent), fg: self.fg.mixed(colour, percent), ..self }
    }

    pub fn draw(self, at: Position, buf: &mut Buffer) {
        Self::draw_row(&[self], at, buf);
    }

    /// As many as fit, from left to right.
    pub fn draw_row(row: &[Self], at: Position, buf: &mut Buffer) {
        if !buf.area.contains(at) {
            return;
        }
        let (start, room) = (buf.index_of(at.x, at.y), usize::from(buf.area.right() - at.x));
        for (cell, glyph) in buf.content[start..start + room].iter_mut().zip(row) {
            set_char(cell, glyph.symbol);
            (cell.fg, cell.bg) = (colour(glyph.fg), colour(glyph.bg));
            cell.modifier = if glyph.bold { Modifier::BOLD } else { Modifier::empty() };
        }
    }
}
