//! One terminal's screen: draw a whole frame, and get the bytes that bring the terminal up to date.

use ratatui::Terminal;
use ratatui::buffer::{Buffer, Cell, CellDiffOption};
use ratatui::layout::{Position, Size};
use ratatui::style::Color;

use super::colour::{Depth, is_bold};
use super::paint::Painter;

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
    terminal: Option<Terminal<Painter>>,
    /// The `summary` of each cell of the last frame.
    shown: Vec<u64>,
    holds_a_frame: bool,
}

impl Display {
    /// `draw` fills an empty buffer, and returns where the cursor is to rest. All the bytes must be sent before the
    /// next call.
    pub fn paint(&mut self, viewing: Viewing, draw: impl FnOnce(&mut Buffer) -> Position) -> String {
        self.prepare();
        self.terminal.take_if(|terminal| !terminal.backend().is_for(viewing.size, viewing.depth));
        let terminal = self.terminal.get_or_insert_with(|| {
            self.shown = vec![NO_SUMMARY; usize::from(viewing.size.width) * usize::from(viewing.size.height)];
            let Ok(terminal) = Terminal::new(Painter::new(viewing.size, viewing.depth));
            terminal
        });
        terminal.backend_mut().report_the_mouse(viewing.wants_the_mouse);
        let cursor = draw(terminal.current_buffer_mut());
        skip_the_unchanged(terminal.current_buffer_mut(), &mut self.shown);
        let Ok(()) = terminal.flush();
        self.holds_a_frame = true;
        // It stays hidden. It is there for screen readers.
        let Ok(()) = terminal.set_cursor_position(cursor);
        terminal.backend_mut().take_bytes()
    }

    /// Empties a buffer for the next frame. `paint` would, but between frames no key is waiting for it.
    pub fn prepare(&mut self) {
        if let (true, Some(terminal)) = (std::mem::take(&mut self.holds_a_frame), &mut self.terminal) {
            terminal.swap_buffers();
        }
    }

    /// For when something else may have written to the terminal. The next frame is painted whole.
    pub fn forget(&mut self) {
        self.terminal = None;
    }
}

const NO_SUMMARY: u64 = 0;

/// All that a terminal is told of a cell, if it is of the usual sort: one byte, in two exact colours.
fn summary(cell: &Cell) -> u64 {
    match (cell.symbol().as_bytes(), cell.fg, cell.bg) {
        (&[symbol], Color::Rgb(r, g, b), Color::Rgb(red, green, blue)) => {
            u64::from_le_bytes([symbol, r, g, b, is_bold(cell).into(), red, green, blue])
        }
        _ => NO_SUMMARY,
    }
}

/// Left to compare every cell itself, ratatui adds a quarter to the time between a key and its answer.
fn skip_the_unchanged(buf: &mut Buffer, shown: &mut [u64]) {
    for (cell, shown) in buf.content.iter_mut().zip(shown) {
        let now = summary(cell);
        if std::mem::replace(shown, now) == now && now != NO_SUMMARY {
            cell.diff_option = CellDiffOption::Skip;
        }
    }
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
