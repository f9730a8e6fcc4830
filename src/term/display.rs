//! One terminal's screen: draw a whole frame, and get the bytes that bring the terminal up to date.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Size};
use ratatui::style::Color;

use super::colour::{Depth, is_bold};
use super::paint::Painter;

thread_local! {
    /// An emptied buffer. A thread's games draw in it in turn, so it stays in the cache of that thread's core.
    static SPARE: RefCell<Buffer> = RefCell::default();
}

/// Few frames change more cells.
const USUAL_CHANGES: usize = 250;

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
    /// The `summary` of each cell of the last frame.
    shown: Vec<u64>,
}

impl Display {
    /// `draw` fills an empty buffer, and returns where the cursor is to rest. All the bytes must be sent before the
    /// next call.
    pub fn paint(&mut self, viewing: Viewing, draw: impl FnOnce(&mut Buffer) -> Position) -> String {
        let mut buf = SPARE.take();
        buf.resize(viewing.size.into());
        self.painter.take_if(|painter| !painter.is_for(viewing.size, viewing.depth));
        let painter = self.painter.get_or_insert_with(|| {
            self.shown = vec![NEVER_SHOWN; buf.content.len()];
            Painter::new(viewing.size, viewing.depth)
        });
        painter.report_the_mouse(viewing.wants_the_mouse);
        let cursor = draw(&mut buf);
        let mut changed = Vec::with_capacity(USUAL_CHANGES);
        for (index, (cell, shown)) in buf.content.iter().zip(&mut self.shown).enumerate() {
            let now = summary(cell);
            if now != *shown {
                *shown = now;
                changed.push(index as u32);
            }
        }
        let width = u32::from(viewing.size.width);
        let place = |index: u32| Position::new((index % width) as u16, (index / width) as u16);
        painter.paint_all(changed.into_iter().map(|index| (place(index), &buf.content[index as usize])));
        // It stays hidden. It is there for screen readers.
        painter.go_to(cursor);
        buf.reset();
        SPARE.set(buf);
        painter.take_bytes()
    }

    /// For when something else may have written to the terminal. The next frame is painted whole.
    pub fn forget(&mut self) {
        self.painter = None;
    }
}

const NEVER_SHOWN: u64 = 0;

/// All that a terminal is told of a cell, if it is of the usual sort: one byte, in two exact colours. Any other is
/// hashed, with a first byte that no text of one byte has.
#[inline(always)]
fn summary(cell: &Cell) -> u64 {
    match (cell.symbol().as_bytes(), cell.fg, cell.bg) {
        (&[symbol], Color::Rgb(r, g, b), Color::Rgb(red, green, blue)) => {
            let (fg, bg) = (u32::from_le_bytes([symbol, r, g, b]), u32::from_le_bytes([0, red, green, blue]));
            u64::from(fg) | u64::from(bg | u32::from(is_bold(cell))) << 32
        }
        _ => hashed(cell),
    }
}

#[cold]
fn hashed(cell: &Cell) -> u64 {
    let mut hasher = DefaultHasher::new();
    (cell.symbol(), cell.fg, cell.bg, is_bold(cell)).hash(&mut hasher);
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
            cursor
        })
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
