//! A frame being drawn. Everything is clipped, so no size is unsafe.

use std::collections::BTreeMap;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::border;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Paragraph, Widget, Wrap};

use unicode_width::UnicodeWidthStr;

use super::palette::recoloured;
use super::settings::{Glyphs, Settings, Theme};
use super::theme::{self, colour, ink, strong};
use crate::rules::Rgb;
use crate::term::{Frame, STANDS_OUT, printable};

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
    cells: Buffer,
    pub(super) settings: &'a Settings,
    pub(super) cursor: Position,
}

/// One character with its style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Glyph {
    pub symbol: char,
    pub ink: Rgb,
    pub paper: Rgb,
    pub bold: bool,
}

impl<'s> Canvas<'s> {
    pub fn new(size: Size, settings: &'s Settings) -> Self {
        let area = Rect::from((Position::ORIGIN, size));
        // Making each cell is several times quicker than cloning one, as `Buffer::filled` does.
        let blank = |_| {
            let mut cell = Cell::EMPTY;
            (cell.fg, cell.bg) = (colour(theme::TEXT), colour(theme::NIGHT));
            cell
        };
        let cells = Buffer { area, content: (0..area.area()).map(blank).collect() };
        Self { cells, settings, cursor: Position::ORIGIN }
    }

    /// Seeds and edited rules can hold any text, and only what the glyph set allows may leave.
    pub fn finish(mut self) -> Frame {
        let (mut is_covered, mut known) = (false, BTreeMap::new());
        for cell in &mut self.cells.content {
            if std::mem::take(&mut is_covered) {
                cell.set_symbol("");
            } else if !matches!(cell.symbol().as_bytes(), [b' '..=b'~']) {
                if self.settings.glyphs == Glyphs::Ascii || printable(cell.symbol()) != cell.symbol() {
                    cell.set_char('?');
                }
                is_covered = cell.symbol().width() > 1;
            }
            if cell.bg == Color::Reset {
                cell.set_bg(colour(theme::NIGHT));
            }
            let (Color::Rgb(r, g, b), Color::Rgb(red, green, blue)) = (cell.fg, cell.bg) else { continue };
            cell.modifier.set(STANDS_OUT, red.max(green).max(blue) > r.max(g).max(b));
            if self.settings.theme != Theme::Dark {
                let themed = || recoloured(self.settings.theme, Rgb(r, g, b), Rgb(red, green, blue));
                let (ink, paper) = *known.entry([r, g, b, red, green, blue]).or_insert_with(themed);
                cell.set_fg(colour(ink)).set_bg(colour(paper));
            }
        }
        let last = |length: u16| length.saturating_sub(1);
        let area = self.cells.area;
        let cursor = Position::new(self.cursor.x.min(last(area.width)), self.cursor.y.min(last(area.height)));
        Frame { cells: self.cells, cursor, wants_the_mouse: self.settings.mouse }
    }

    pub(super) fn area(&self) -> Rect {
        self.cells.area
    }

    /// The middle of the screen.
    pub(super) fn middle(&self, size: Size) -> Rect {
        let area = self.area();
        let (width, height) = (size.width.min(area.width), size.height.min(area.height));
        Rect::new((area.width - width) / 2, (area.height - height) / 2, width, height)
    }

    pub(super) fn glyph(&mut self, at: Position, glyph: Glyph) {
        let Rect { width, height, .. } = self.cells.area;
        if at.x < width && at.y < height {
            let cell = &mut self.cells.content[usize::from(at.y) * usize::from(width) + usize::from(at.x)];
            set_char(cell, glyph.symbol);
            (cell.fg, cell.bg) = (colour(glyph.ink), colour(glyph.paper));
            cell.modifier.set(Modifier::BOLD, glyph.bold);
        }
    }

    /// Writes on one row of an area, over whatever background is there.
    pub(super) fn write<'a>(&mut self, area: Rect, row: u16, line: impl Into<Line<'a>>) {
        if row >= area.height {
            return;
        }
        let (line, area) = (line.into(), Rect { y: area.y + row, height: 1, ..area }.intersection(self.area()));
        let is_plain = |span: &Span| span.content.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        if area.is_empty() || line.alignment.is_some() || line.style != Style::new() || !line.iter().all(is_plain) {
            return line.render(area, &mut self.cells);
        }
        // Nearly every line is like this, and needs no search for graphemes or their widths.
        let start = self.cells.index_of(area.x, area.y);
        let mut cells = self.cells.content[start..][..area.width.into()].iter_mut();
        for span in &line {
            for (byte, cell) in span.content.bytes().zip(&mut cells) {
                set_char(cell, byte.into());
                cell.set_style(span.style);
            }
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
        Paragraph::new(lines).wrap(Wrap { trim: false }).render(area.intersection(self.area()), &mut self.cells);
    }

    pub(super) fn shade(&mut self, area: Rect, paper: Rgb) {
        self.cells.set_style(area, Style::new().bg(colour(paper)));
    }

    pub(super) fn wipe(&mut self, area: Rect) {
        Clear.render(area.intersection(self.area()), &mut self.cells);
        self.cells.set_style(area, Style::new().fg(colour(theme::TEXT)).bg(colour(theme::NIGHT)));
    }

    pub(super) fn lines(&self) -> border::Set<'static> {
        if self.settings.glyphs == Glyphs::Unicode { border::ROUNDED } else { ASCII_BORDER }
    }

    /// Draws a titled box over whatever is there, and gives back its inside.
    pub(super) fn panel(&mut self, area: Rect, title: &str, title_colour: Rgb) -> Rect {
        self.wipe(area);
        self.shade(area, theme::PANEL);
        let title = vec![
            ink(format!("{} ", self.lines().horizontal_top), theme::FAINT),
            strong(title, title_colour),
            ink(" ", theme::FAINT),
        ];
        let frame = Block::bordered().border_set(self.lines()).border_style(colour(theme::FAINT)).title(title);
        frame.render(area.intersection(self.area()), &mut self.cells);
        area.inner(Margin::new(2, 1))
    }
}

/// Half of what is drawn is a space on a space.
fn set_char(cell: &mut Cell, symbol: char) {
    if symbol != ' ' || !matches!(cell.symbol().as_bytes(), [b' ']) {
        cell.set_char(symbol);
    }
}

/// What is left of an area below its first rows.
pub(super) fn below(area: Rect, rows: u16) -> Rect {
    Rect { y: area.y + rows.min(area.height), height: area.height.saturating_sub(rows), ..area }
}

/// Some columns of an area.
pub(super) fn columns(area: Rect, from: u16, width: u16) -> Rect {
    Rect { x: area.x + from, width: width.min(area.width.saturating_sub(from)), ..area }
}
