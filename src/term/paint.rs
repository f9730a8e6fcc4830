//! Turns changed cells into the fewest bytes that will do. An unchanged frame costs none.
//!
//! ratatui's crossterm backend would ask the process's own terminal for its size, and has no true 16-colour output.

use ratatui::layout::{Position, Size};
use smallvec::SmallVec;

use super::colour::{Depth, Pen, push_number};

/// As many cells as a step or two changes.
const FEW: usize = 12;

/// Few frames take more bytes for each cell that they change.
const USUAL_BYTES: usize = 20;

/// Remembers the state that it has left one terminal in.
pub struct Painter {
    size: Size,
    depth: Depth,
    pen: Pen,
    /// None where terminals disagree about it.
    cursor: Option<Position>,
    reports_the_mouse: Option<bool>,
    out: String,
}

pub struct Change<'a> {
    pub at: Position,
    pub symbol: &'a str,
    pub pen: Pen,
}

impl Change<'_> {
    /// Whether every terminal shows it one column wide.
    fn is_plain(&self) -> bool {
        self.symbol.len() == 1
    }
}

impl Painter {
    /// It assumes nothing about the terminal, so it begins by resetting the pen, hiding the cursor and clearing.
    pub fn new(size: Size, depth: Depth) -> Self {
        let out = "\x1b[m\x1b[?25l\x1b[2J".to_owned();
        Self { size, depth, pen: Pen::default(), cursor: None, reports_the_mouse: None, out }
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
        std::mem::take(&mut self.out)
    }

    pub fn paint_all<'a>(&mut self, mut changes: impl Iterator<Item = Change<'a>>) {
        self.out.reserve(USUAL_BYTES * changes.size_hint().1.unwrap_or(0));
        // A new pen costs more than any move, so a small change is painted in the order that needs the fewest.
        let mut first = SmallVec::<[_; FEW + 1]>::from_iter(changes.by_ref().take(FEW + 1));
        let is_small = first.len() <= FEW && first.iter().all(Change::is_plain);
        for done in 0..first.len() {
            if is_small {
                self.put_the_cheapest_first(&mut first[done..]);
            }
            self.paint(&first[done]);
        }
        changes.for_each(|change| self.paint(&change));
    }

    fn paint(&mut self, change: &Change) {
        self.go_to(change.at);
        let pen = self.nearest_pen(change);
        pen.change_from(std::mem::replace(&mut self.pen, pen), &mut self.out);
        match change.symbol.as_bytes() {
            &[byte @ ..0x80] => self.out.push(byte.into()),
            _ => self.out.push_str(change.symbol),
        }
        // Terminals disagree about where the cursor is after the last column, and about how wide an emoji is.
        let next = Position { x: change.at.x + 1, ..change.at };
        self.cursor = (next.x < self.size.width && change.is_plain()).then_some(next);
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
        let (mut pen, is_a_space) = (change.pen, change.symbol == " ");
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

    pub fn go_to(&mut self, to: Position) {
        let (from, out) = (self.cursor.replace(to), &mut self.out);
        match from.filter(|from| from.y == to.y).map(|from| i32::from(to.x) - i32::from(from.x)) {
            Some(0) => {}
            Some(1) => out.push_str("\x1b[C"),
            Some(by @ -4..0) => out.extend((by..0).map(|_| '\x08')),
            Some(by) => {
                out.push_str("\x1b[");
                push_number(by.unsigned_abs() as u16, if by > 0 { 'C' } else { 'D' }, out);
            }
            None => {
                out.push_str("\x1b[");
                if to.y == 0 {
                    out.push(';')
                } else {
                    push_number(to.y + 1, ';', out)
                }
                push_number(to.x + 1, 'H', out);
            }
        }
    }
}
