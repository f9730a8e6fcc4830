//! A frame being drawn. Everything is clipped, so no size is unsafe.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Margin, Position, Rect, Size};
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::border;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Paragraph, Widget, Wrap};

use unicode_width::UnicodeWidthStr;

use super::palette::recoloured;
use super::settings::{Glyphs, Settings, Theme};
use super::theme::{self, colour, fg, strong};
use crate::rules::Rgb;
use crate::term::{Cell, Frame, printable};

pub const SMALLEST: Size = Size::new(80, 24);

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

pub struct Canvas<'a> {
    frame: Frame,
    is_all_plain: bool,
    pub(super) settings: &'a Settings,
    pub(super) cursor: Position,
}

/// One character with its style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Glyph {
    pub symbol: char,
    pub fg: Rgb,
    pub bg: Rgb,
    pub bold: bool,
}

impl<'s> Canvas<'s> {
    pub fn new(size: Size, settings: &'s Settings) -> Self {
        Self { frame: Frame::filled(size, blank()), is_all_plain: true, settings, cursor: Position::ORIGIN }
    }

    pub fn finish(mut self) -> Frame {
        if !self.is_all_plain {
            self.vet_symbols();
        }
        if self.settings.theme != Theme::Dark {
            self.apply_the_theme();
        }
        let (last, size) = (|length: u16| length.saturating_sub(1), self.frame.size);
        let cursor = Position::new(self.cursor.x.min(last(size.width)), self.cursor.y.min(last(size.height)));
        Frame { cursor, wants_the_mouse: self.settings.mouse, ..self.frame }
    }

    /// Seeds and edited rules can hold any text, and only what the glyph set allows may leave.
    fn vet_symbols(&mut self) {
        let mut is_covered = false;
        for cell in &mut self.frame.cells {
            if std::mem::take(&mut is_covered) {
                cell.set_symbol("");
            } else if !cell.is_plain() {
                let symbol = cell.symbol();
                if self.settings.glyphs == Glyphs::Ascii || symbol.is_empty() || printable(symbol) != symbol {
                    cell.set_symbol("?");
                }
                is_covered = cell.symbol().width() > 1;
            }
        }
    }

    fn apply_the_theme(&mut self) {
        let mut known = BTreeMap::new();
        for cell in &mut self.frame.cells {
            let (Rgb(r, g, b), Rgb(red, green, blue)) = (cell.fg, cell.bg);
            let themed = || recoloured(self.settings.theme, cell.fg, cell.bg);
            let (fg, bg) = *known.entry([r, g, b, red, green, blue]).or_insert_with(themed);
            cell.recolour(fg, bg);
        }
    }

    pub(super) fn area(&self) -> Rect {
        Rect::from((Position::ORIGIN, self.frame.size))
    }

    /// The middle of the screen.
    pub(super) fn middle(&self, size: Size) -> Rect {
        let area = self.area();
        let (width, height) = (size.width.min(area.width), size.height.min(area.height));
        Rect::new((area.width - width) / 2, (area.height - height) / 2, width, height)
    }

    pub(super) fn glyph(&mut self, at: Position, glyph: Glyph) {
        if self.frame.contains(at) {
            self.frame[at] = Cell::new(glyph.symbol, glyph.fg, glyph.bg, glyph.bold);
            self.is_all_plain &= matches!(glyph.symbol, ' '..='~');
        }
    }

    /// Writes on one row of an area, over whatever background is there.
    pub(super) fn write<'a>(&mut self, area: Rect, row: u16, line: impl Into<Line<'a>>) {
        if row < area.height {
            self.write_line(Rect { y: area.y + row, height: 1, ..area }.intersection(self.area()), line.into());
        }
    }

    fn write_line(&mut self, area: Rect, line: Line) {
        let is_plain = |span: &Span| span.content.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        let spare = usize::from(area.width).checked_sub(line.iter().map(|span| span.content.len()).sum());
        let spare = spare.filter(|_| !area.is_empty() && line.style == Style::new() && line.iter().all(is_plain));
        // Nearly every line is plain and fits, and needs no search for graphemes or their widths.
        let mut x = match (spare, line.alignment) {
            (Some(_), None) => area.x,
            (Some(spare), Some(Alignment::Right)) => area.x + spare as u16,
            _ => return self.render(area, line),
        };
        for span in &line {
            let (fg, bg) = (span.style.fg.and_then(rgb), span.style.bg.and_then(rgb));
            let bold = span.style.add_modifier.contains(Modifier::BOLD);
            for byte in span.content.bytes() {
                let cell = &mut self.frame[Position::new(x, area.y)];
                *cell = Cell::new(byte.into(), fg.unwrap_or(cell.fg), bg.unwrap_or(cell.bg), bold || cell.bold);
                x += 1;
            }
        }
    }

    /// Lends an area to one of ratatui's widgets.
    fn render(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.area());
        let mut buffer = Buffer::empty(area);
        for (at, lent) in area.positions().zip(&mut buffer.content) {
            let cell = &self.frame[at];
            lent.set_symbol(cell.symbol()).set_fg(colour(cell.fg)).set_bg(colour(cell.bg));
            lent.modifier.set(Modifier::BOLD, cell.bold);
        }
        widget.render(area, &mut buffer);
        self.is_all_plain = false;
        for (at, lent) in area.positions().zip(&buffer.content) {
            let (fg, bg) = (rgb(lent.fg).unwrap_or(theme::TEXT), rgb(lent.bg).unwrap_or(theme::NIGHT));
            self.frame[at] = Cell::new(' ', fg, bg, lent.modifier.contains(Modifier::BOLD));
            self.frame[at].set_symbol(lent.symbol());
        }
    }

    pub(super) fn write_right<'a>(&mut self, area: Rect, row: u16, line: impl Into<Line<'a>>) {
        self.write(area, row, line.into().right_aligned());
    }

    pub(super) fn write_centred<'a>(&mut self, area: Rect, row: u16, line: impl Into<Line<'a>>) {
        self.write(area, row, line.into().centered());
    }

    /// Lines from the top of an area, broken between words.
    pub(super) fn prose(&mut self, area: Rect, lines: Vec<Line>) {
        self.render(area, Paragraph::new(lines).wrap(Wrap { trim: false }));
    }

    pub(super) fn shade(&mut self, area: Rect, bg: Rgb) {
        area.intersection(self.area()).positions().for_each(|at| self.frame[at].bg = bg);
    }

    pub(super) fn wipe(&mut self, area: Rect) {
        area.intersection(self.area()).positions().for_each(|at| self.frame[at] = blank());
    }

    pub(super) fn lines(&self) -> border::Set<'static> {
        if self.settings.glyphs == Glyphs::Unicode { border::ROUNDED } else { ASCII_BORDER }
    }

    /// Draws a titled box over whatever is there, and gives back its inside.
    pub(super) fn panel(&mut self, area: Rect, title: &str, title_colour: Rgb) -> Rect {
        self.wipe(area);
        self.shade(area, theme::PANEL);
        let title = vec![
            fg(format!("{} ", self.lines().horizontal_top), theme::FAINT),
            strong(title, title_colour),
            fg(" ", theme::FAINT),
        ];
        let frame = Block::bordered().border_set(self.lines()).border_style(colour(theme::FAINT)).title(title);
        self.render(area, frame);
        area.inner(Margin::new(2, 1))
    }
}

fn blank() -> Cell {
    Cell::new(' ', theme::TEXT, theme::NIGHT, false)
}

fn rgb(colour: Color) -> Option<Rgb> {
    if let Color::Rgb(red, green, blue) = colour { Some(Rgb(red, green, blue)) } else { None }
}

/// What is left of an area below its first rows.
pub(super) fn below(area: Rect, rows: u16) -> Rect {
    Rect { y: area.y + rows.min(area.height), height: area.height.saturating_sub(rows), ..area }
}

/// Some columns of an area.
pub(super) fn columns(area: Rect, from: u16, width: u16) -> Rect {
    Rect { x: area.x + from, width: width.min(area.width.saturating_sub(from)), ..area }
}
