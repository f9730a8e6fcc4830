//! A ratatui backend that turns changed cells into the fewest bytes that will do. An unchanged frame costs none.
//!
//! crossterm's would ask the process's own terminal for its size, and has no true 16-colour output.

use std::convert::Infallible;
use std::fmt::Write;

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};

use super::colour::{Depth, Pen};

/// As many cells as a step or two changes.
const FEW: usize = 12;

/// Remembers the state that it has left one terminal in.
pub struct Painter {
    size: Size,
    depth: Depth,
    pen: Pen,
    /// None where terminals disagree about it.
    cursor: Option<Position>,
    shows_the_cursor: bool,
    reports_the_mouse: Option<bool>,
    out: String,
}

struct Change<'a> {
    at: Position,
    cell: &'a Cell,
    pen: Pen,
}

/// Whether it is one printable ASCII character, which every terminal shows one column wide.
pub fn is_plain(cell: &Cell) -> bool {
    matches!(cell.symbol().as_bytes(), [b' '..=b'~'])
}

impl Painter {
    /// It assumes nothing about the terminal, so it begins by resetting the pen, hiding the cursor and clearing.
    pub fn new(size: Size, depth: Depth) -> Self {
        let out = "\x1b[m\x1b[?25l\x1b[2J".to_owned();
        Self { size, depth, pen: Pen::default(), cursor: None, shows_the_cursor: false, reports_the_mouse: None, out }
    }

    pub fn is_for(&self, size: Size, depth: Depth) -> bool {
        (self.size, self.depth) == (size, depth)
    }

    pub fn report_the_mouse(&mut self, is_wanted: bool) {
        if self.reports_the_mouse.replace(is_wanted) != Some(is_wanted) {
            self.out.push_str(if is_wanted { "\x1b[?1006h\x1b[?1003h" } else { "\x1b[?1003l" });
        }
    }

    /// All that has been painted since the last call.
    pub fn take_bytes(&mut self) -> String {
        std::mem::replace(&mut self.out, String::with_capacity(128))
    }

    fn paint(&mut self, change: &Change) {
        self.go_to(change.at);
        let pen = self.nearest_pen(change);
        pen.change_from(std::mem::replace(&mut self.pen, pen), &mut self.out);
        self.out.push_str(change.cell.symbol());
        // Terminals disagree about where the cursor is after the last column, and about how wide an emoji is.
        let next = Position { x: change.at.x + 1, ..change.at };
        self.cursor = (next.x < self.size.width && is_plain(change.cell)).then_some(next);
    }

    /// Cells that follow on from another keep their order.
    fn put_the_cheapest_first(&self, changes: &mut [Change]) {
        let carries_on = |next: usize| next > 0 && changes[next - 1].at.x + 1 == changes[next].at.x;
        let cost = |&next: &usize| self.nearest_pen(&changes[next]).cost_from(self.pen);
        let cheapest = (0..changes.len()).filter(|&next| !carries_on(next)).min_by_key(cost).unwrap_or(0);
        changes[..=cheapest].rotate_right(1);
    }

    /// Of the pens that would do for a cell, the nearest to the one in hand.
    fn nearest_pen(&self, change: &Change) -> Pen {
        let (mut pen, is_a_space) = (change.pen, change.cell.symbol() == " ");
        // Some terminals brighten the sixteen colours when they are bold, and disagree about which one if reversed.
        if matches!(self.depth, Depth::True | Depth::Indexed) {
            let is_swapped = (pen.fg, pen.bg) == (self.pen.bg, self.pen.fg) && pen.fg != pen.bg;
            let is_a_swapped_space = is_a_space && self.pen.reversed && pen.bg == self.pen.fg;
            if is_swapped || is_a_swapped_space {
                return Pen { reversed: true, bold: if is_swapped { pen.bold } else { self.pen.bold }, ..self.pen };
            }
        }
        if is_a_space && !pen.reversed {
            (pen.fg, pen.bold, pen.faint) = (self.pen.fg, self.pen.bold, self.pen.faint);
        }
        pen
    }

    fn go_to(&mut self, to: Position) {
        let out = &mut self.out;
        // Writing to a String cannot fail.
        let _ = match self.cursor.replace(to) {
            Some(from) if from == to => Ok(()),
            Some(from) if from.y == to.y && from.x + 1 == to.x => write!(out, "\x1b[C"),
            Some(from) if from.y == to.y && (1..=4).contains(&from.x.saturating_sub(to.x)) => {
                write!(out, "{}", "\x08".repeat((from.x - to.x).into()))
            }
            Some(from) if from.y == to.y && from.x < to.x => write!(out, "\x1b[{}C", to.x - from.x),
            Some(from) if from.y == to.y => write!(out, "\x1b[{}D", from.x - to.x),
            _ if to.y == 0 => write!(out, "\x1b[;{}H", to.x + 1),
            _ => write!(out, "\x1b[{};{}H", to.y + 1, to.x + 1),
        };
    }

    fn set_cursor_shown(&mut self, is_shown: bool) -> Result<(), Infallible> {
        if std::mem::replace(&mut self.shows_the_cursor, is_shown) != is_shown {
            self.out.push_str(if is_shown { "\x1b[?25h" } else { "\x1b[?25l" });
        }
        Ok(())
    }
}

impl Backend for Painter {
    type Error = Infallible;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, content: I) -> Result<(), Infallible> {
        let change = |(x, y, cell)| Change { at: Position::new(x, y), cell, pen: Pen::of(cell, self.depth) };
        let mut changes: Vec<Change> = content.filter(|(.., cell)| !cell.symbol().is_empty()).map(change).collect();
        // A new pen costs more than any move, so a small change is painted in the order that needs the fewest.
        let is_small = changes.len() <= FEW && changes.iter().all(|change| is_plain(change.cell));
        for done in 0..changes.len() {
            if is_small {
                self.put_the_cheapest_first(&mut changes[done..]);
            }
            self.paint(&changes[done]);
        }
        Ok(())
    }

    fn hide_cursor(&mut self) -> Result<(), Infallible> {
        self.set_cursor_shown(false)
    }

    fn show_cursor(&mut self) -> Result<(), Infallible> {
        self.set_cursor_shown(true)
    }

    fn get_cursor_position(&mut self) -> Result<Position, Infallible> {
        Ok(self.cursor.unwrap_or_default())
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> Result<(), Infallible> {
        self.go_to(position.into());
        Ok(())
    }

    fn clear(&mut self) -> Result<(), Infallible> {
        self.clear_region(ClearType::All)
    }

    fn clear_region(&mut self, region: ClearType) -> Result<(), Infallible> {
        Pen::default().change_from(std::mem::take(&mut self.pen), &mut self.out);
        self.out.push_str(match region {
            ClearType::All => "\x1b[2J",
            ClearType::AfterCursor => "\x1b[J",
            ClearType::BeforeCursor => "\x1b[1J",
            ClearType::CurrentLine => "\x1b[2K",
            ClearType::UntilNewLine => "\x1b[K",
        });
        Ok(())
    }

    fn size(&self) -> Result<Size, Infallible> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> Result<WindowSize, Infallible> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }

    /// The transport sends the bytes, once it has taken them.
    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
