//! One terminal's screen: draw a whole frame, and get the bytes that bring the terminal up to date.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Size};
use ratatui::style::Color;

use super::colour::{Depth, Pen, is_bold};
use super::drawn::{Drawn, plain_symbol};
use super::paint::{Change, Painter};
use crate::rules::Rgb;

thread_local! {
    /// An emptied buffer. A thread's games draw in it in turn, so it stays in the cache of that thread's core.
    static SPARE: RefCell<Buffer> = RefCell::default();
}

/// Few frames change more cells.
const USUAL_CHANGES: usize = 250;
const NEVER_SHOWN: u64 = 0;

/// How a frame is to be shown.
#[derive(Clone, Copy, Debug)]
pub struct Viewing {
    pub size: Size,
    pub depth: Depth,
    pub wants_the_mouse: bool,
}

#[derive(Default)]
pub struct Display {
    /// None until the first frame, and after `forget`.
    painter: Option<Painter>,
    /// The style and symbol of each cell of the last frame.
    shown: Vec<u64>,
}

impl Display {
    /// `draw` fills an empty buffer. All the bytes must be sent before the next call.
    pub fn paint(&mut self, viewing: Viewing, draw: impl FnOnce(&mut Buffer) -> Drawn) -> String {
        let mut buf = SPARE.take();
        buf.resize(viewing.size.into());
        let drawn = draw(&mut buf);
        let bytes = self.paint_and_empty(viewing, &drawn, &mut buf.content);
        SPARE.set(buf);
        bytes
    }

    fn paint_and_empty(&mut self, viewing: Viewing, drawn: &Drawn, cells: &mut [Cell]) -> String {
        self.painter.take_if(|painter| !painter.is_for(viewing.size, viewing.depth));
        let painter = self.painter.get_or_insert_with(|| {
            self.shown = vec![NEVER_SHOWN; cells.len()];
            Painter::new(viewing.size, viewing.depth)
        });
        painter.report_the_mouse(viewing.wants_the_mouse);
        let changed = find_changes(drawn, cells, &mut self.shown);
        // Neighbours nearly always share their style, and the nearest of 256 colours takes some finding.
        let (width, mut last) = (u32::from(viewing.size.width), None);
        painter.paint_all(changed.iter().filter_map(|&index| {
            let (cell, at) = (&cells[index as usize], Position::new((index % width) as u16, (index / width) as u16));
            let (symbol, style) = (Some(cell.symbol()).filter(|it| !it.is_empty())?, style_of(drawn, cell));
            last.take_if(|&mut (other, _)| other != style);
            let pen = || (style, Pen::new(drawn.colours_of(cell), is_bold(cell), viewing.depth));
            Some(Change { at, symbol, pen: last.get_or_insert_with(pen).1 })
        }));
        painter.go_to(drawn.cursor);
        changed.into_iter().for_each(|index| cells[index as usize].reset());
        painter.take_bytes()
    }

    /// For when something else may have written to the terminal. The next frame is painted whole.
    pub fn forget(&mut self) {
        self.painter = None;
    }
}

/// Brings `shown` up to date, and empties every cell that has not changed.
fn find_changes(drawn: &Drawn, cells: &mut [Cell], shown: &mut [u64]) -> Vec<u32> {
    let (mut changed, mut covered, drawn) = (Vec::with_capacity(USUAL_CHANGES), None, *drawn);
    for (index, shown) in shown[..cells.len()].iter_mut().enumerate() {
        let now = match plain_symbol(&cells[index]) {
            Some(symbol) => style_of(&drawn, &cells[index]) | u64::from(symbol),
            None => {
                if covered != Some(index) && drawn.make_safe(&mut cells[index..]) {
                    covered = Some(index + 1);
                }
                hashed(&drawn, &cells[index])
            }
        };
        if now == *shown {
            cells[index].reset();
        } else {
            *shown = now;
            changed.push(index as u32);
        }
    }
    changed
}

/// All that a terminal is told of a cell but its symbol, for which the lowest byte is left.
#[inline(always)]
fn style_of(drawn: &Drawn, cell: &Cell) -> u64 {
    // Each colour is packed before one is chosen, or it would be read a byte at a time.
    let packed = |Rgb(red, green, blue)| u32::from_le_bytes([0, red, green, blue]);
    let or =
        |colour, usual| if let Color::Rgb(red, green, blue) = colour { packed(Rgb(red, green, blue)) } else { usual };
    let (fg, bg) = (or(cell.fg, packed(drawn.fg)), or(cell.bg, packed(drawn.bg)));
    u64::from(fg) | u64::from(bg | u32::from(is_bold(cell))) << 32
}

/// For a cell that is not plain. No plain symbol has its lowest byte.
#[cold]
fn hashed(drawn: &Drawn, cell: &Cell) -> u64 {
    let mut hasher = DefaultHasher::new();
    (cell.symbol(), style_of(drawn, cell)).hash(&mut hasher);
    hasher.finish() | 0x80
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::layout::Rect;
    use ratatui::style::{Modifier, Style};

    use super::*;

    const AREA: Rect = Rect::new(0, 0, 6, 4);
    const VIEWING: Viewing = Viewing { size: AREA.as_size(), depth: Depth::True, wants_the_mouse: false };

    /// Few colours, so that one cell is often another reversed.
    fn cell() -> impl Strategy<Value = Cell> {
        (0..3usize, 0..3u8, 0..3u8, any::<bool>()).prop_map(|(glyph, fg, bg, bold)| {
            let style = Style::new().fg(Color::Rgb(fg, 9, 9)).bg(Color::Rgb(bg, 9, 9));
            Cell::new([" ", "@", "#"][glyph]).set_style(if bold { style.bold() } else { style }).clone()
        })
    }

    fn position() -> impl Strategy<Value = Position> {
        (0..AREA.width, 0..AREA.height).prop_map(Position::from)
    }

    fn paint(display: &mut Display, viewing: Viewing, frame: &Buffer, cursor: Position) -> String {
        display.paint(viewing, |buf| {
            buf.clone_from(frame);
            drawn(cursor)
        })
    }

    fn drawn(cursor: Position) -> Drawn {
        Drawn { cursor, fg: Rgb(1, 2, 3), bg: Rgb(4, 5, 6), allows_unicode: true }
    }

    proptest! {
        #[test]
        fn a_terminal_ends_up_showing_each_frame(
            first in cell(),
            steps in prop::collection::vec((prop::collection::vec((position(), cell()), 0..30), position()), 1..6),
        ) {
            let (mut display, mut frame) = (Display::default(), Buffer::filled(AREA, first));
            let mut terminal = vt100::Parser::new(AREA.height.try_into()?, AREA.width.try_into()?, 0);
            for (changes, cursor) in steps {
                changes.into_iter().for_each(|(at, cell)| frame[at] = cell);
                terminal.process(paint(&mut display, VIEWING, &frame, cursor).as_bytes());
                for at in AREA.positions() {
                    let (wanted, shown) = (&frame[at], terminal.screen().cell(at.y, at.x).unwrap());
                    let [fg, bg] = [shown.fgcolor(), shown.bgcolor()].map(|colour| match colour {
                        vt100::Color::Rgb(red, green, blue) => Color::Rgb(red, green, blue),
                        _ => Color::Reset,
                    });
                    let (fg, bg) = if shown.inverse() { (bg, fg) } else { (fg, bg) };
                    prop_assert_eq!((shown.contents(), bg), (wanted.symbol(), wanted.bg));
                    if wanted.symbol() != " " {
                        prop_assert_eq!((fg, shown.bold()), (wanted.fg, wanted.modifier == Modifier::BOLD));
                    }
                }
                prop_assert_eq!(terminal.screen().cursor_position(), (cursor.y, cursor.x));
                prop_assert_eq!(paint(&mut display, VIEWING, &frame, cursor), "");
            }
        }
    }

    proptest! {
        #[test]
        fn a_display_finishes_a_frame_as_a_picture_does(
            symbols in prop::collection::vec(prop::sample::select(vec!["a", " ", "", "\x1b", "é", "毒"]), 24),
            allows_unicode: bool,
        ) {
            let drawn = Drawn { allows_unicode, ..drawn(Position::ORIGIN) };
            let raw = Buffer { area: AREA, content: symbols.into_iter().map(Cell::new).collect() };
            let (mut cells, mut finished, mut shown) = (raw.content.clone(), raw, [NEVER_SHOWN; 24]);
            prop_assert_eq!(find_changes(&drawn, &mut cells, &mut shown).len(), 24);
            drawn.finish(&mut finished);
            for (cell, wanted) in cells.iter().zip(&finished.content) {
                prop_assert_eq!((cell.symbol(), style_of(&drawn, cell)), (wanted.symbol(), style_of(&drawn, wanted)));
                prop_assert!(cell.symbol() != "\x1b" && (allows_unicode || plain_symbol(cell).is_some()));
            }
        }
    }

    #[test]
    fn a_new_depth_or_forgetting_paints_the_whole_frame_again() {
        let (mut display, frame) = (Display::default(), Buffer::filled(AREA, Cell::new("@")));
        let painted = |display: &mut Display, depth| {
            paint(display, Viewing { depth, ..VIEWING }, &frame, Position::ORIGIN).matches('@').count()
        };
        assert_eq!([Depth::True, Depth::True, Depth::Basic].map(|depth| painted(&mut display, depth)), [24, 0, 24]);
        display.forget();
        assert_eq!(painted(&mut display, Depth::Basic), 24);
    }
}
