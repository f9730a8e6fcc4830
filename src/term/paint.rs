//! Frames into the fewest bytes that will do. An unchanged frame costs none.

use std::fmt::Write;

use ratatui::layout::Position;

use super::colour::{Depth, Pen};
use super::frame::{Cell, Frame};

/// As many cells as a step or two changes.
const FEW: usize = 12;

/// Remembers what one terminal is showing.
pub struct Painter {
    depth: Depth,
    shown: Option<Frame>,
    pen: Pen,
}

impl Painter {
    pub fn new(depth: Depth) -> Self {
        Self { depth, shown: None, pen: Pen::default() }
    }

    pub fn set_depth(&mut self, depth: Depth) {
        if std::mem::replace(&mut self.depth, depth) != depth {
            self.forget();
        }
    }

    /// For when something else may have written to the terminal, or it has been resized.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    pub fn paint(&mut self, frame: Frame) -> String {
        let shown = self.shown.take().filter(|shown| shown.size == frame.size);
        let mut out = String::with_capacity(128);
        let mut cursor = shown.as_ref().map(|shown| shown.cursor);
        if shown.is_none() {
            out.push_str("\x1b[m\x1b[?25l\x1b[2J");
            self.pen = Pen::default();
        }
        if shown.as_ref().map(|shown| shown.wants_the_mouse) != Some(frame.wants_the_mouse) {
            out.push_str(if frame.wants_the_mouse { "\x1b[?1006h\x1b[?1003h" } else { "\x1b[?1003l" });
        }
        let mut changed = changes(shown.as_ref(), &frame, self.depth);
        // A new pen costs more than any move, so a small change is painted in the order that needs the fewest.
        let is_small = changed.len() <= FEW && changed.iter().all(|&(at, _)| frame[at].is_plain());
        for done in 0..changed.len() {
            if is_small {
                self.put_the_cheapest_first(&mut changed[done..], &frame);
            }
            let (at, cell) = (changed[done].0, &frame[changed[done].0]);
            go_to(&mut out, cursor, at);
            let pen = self.nearest(changed[done].1, cell);
            pen.change_from(std::mem::replace(&mut self.pen, pen), &mut out);
            out.push_str(cell.symbol());
            // Terminals disagree about where the cursor is after the last column, and about how wide an emoji is.
            cursor = Some(Position { x: at.x + 1, ..at }).filter(|&next| frame.contains(next) && cell.is_plain());
        }
        go_to(&mut out, cursor, frame.cursor);
        self.shown = Some(frame);
        out
    }

    /// Cells that follow on from another keep their order.
    fn put_the_cheapest_first(&self, changed: &mut [(Position, Pen)], frame: &Frame) {
        let carries_on = |next: usize| next > 0 && changed[next - 1].0.x + 1 == changed[next].0.x;
        let cost = |&next: &usize| self.nearest(changed[next].1, &frame[changed[next].0]).cost_from(self.pen);
        let cheapest = (0..changed.len()).filter(|&next| !carries_on(next)).min_by_key(cost).unwrap_or(0);
        changed[..=cheapest].rotate_right(1);
    }

    /// Of the pens that would do for a cell, the nearest to the one in hand.
    fn nearest(&self, mut pen: Pen, cell: &Cell) -> Pen {
        // Some terminals brighten the sixteen colours when they are bold, and disagree about which one if reversed.
        if matches!(self.depth, Depth::True | Depth::Indexed) {
            let is_swapped = (pen.fg, pen.bg) == (self.pen.bg, self.pen.fg) && pen.fg != pen.bg;
            let is_a_swapped_space = cell.is_a_space() && self.pen.reversed && pen.bg == self.pen.fg;
            if is_swapped || is_a_swapped_space {
                return Pen { reversed: true, bold: if is_swapped { pen.bold } else { self.pen.bold }, ..self.pen };
            }
        }
        if cell.is_a_space() && !pen.reversed {
            (pen.fg, pen.bold) = (self.pen.fg, self.pen.bold);
        }
        pen
    }
}

fn changes(shown: Option<&Frame>, frame: &Frame, depth: Depth) -> Vec<(Position, Pen)> {
    let (mut changed, mut old_rows) = (Vec::new(), shown.map(Frame::rows));
    for (y, row) in (0..).zip(frame.rows()) {
        let old = old_rows.as_mut().and_then(Iterator::next);
        if old != Some(row) {
            let is_new = |&x: &usize| old.is_none_or(|old| old[x] != row[x]) && !row[x].symbol().is_empty();
            changed
                .extend((0..row.len()).filter(is_new).map(|x| (Position::new(x as u16, y), Pen::of(&row[x], depth))));
        }
    }
    changed
}

fn go_to(out: &mut String, from: Option<Position>, to: Position) {
    // Writing to a String cannot fail.
    let _ = match from {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::layout::{Rect, Size};

    use super::*;
    use crate::rules::Rgb;

    /// Few colours, so that one cell is often another reversed.
    fn cell() -> impl Strategy<Value = Cell> {
        (0..3usize, 0..3u8, 0..3u8, any::<bool>())
            .prop_map(|(glyph, fg, bg, bold)| Cell::new([' ', '@', '#'][glyph], Rgb(fg, 9, 9), Rgb(bg, 9, 9), bold))
    }

    fn position() -> impl Strategy<Value = Position> {
        (0..6u16, 0..4u16).prop_map(Position::from)
    }

    proptest! {
        #[test]
        fn a_terminal_ends_up_showing_each_frame(
            first in cell(),
            steps in prop::collection::vec((prop::collection::vec((position(), cell()), 0..30), position()), 1..6),
        ) {
            let (mut painter, mut terminal) = (Painter::new(Depth::True), vt100::Parser::new(4.try_into()?, 6.try_into()?, 0));
            let mut frame = Frame::filled(Size::new(6, 4), first);
            for (changes, cursor) in steps {
                changes.into_iter().for_each(|(at, cell)| frame[at] = cell);
                frame.cursor = cursor;
                terminal.process(painter.paint(frame.clone()).as_bytes());
                for at in Rect::new(0, 0, 6, 4).positions() {
                    let (wanted, shown) = (frame[at], terminal.screen().cell(at.y, at.x).unwrap());
                    let colour = |Rgb(red, green, blue)| vt100::Color::Rgb(red, green, blue);
                    let (fg, bg) =
                        if shown.inverse() { (shown.bgcolor(), shown.fgcolor()) } else { (shown.fgcolor(), shown.bgcolor()) };
                    prop_assert_eq!((shown.contents(), bg), (wanted.symbol(), colour(wanted.bg)));
                    if wanted.symbol() != " " {
                        prop_assert_eq!((fg, shown.bold()), (colour(wanted.fg), wanted.bold));
                    }
                }
                prop_assert_eq!(terminal.screen().cursor_position(), (frame.cursor.y, frame.cursor.x));
                prop_assert_eq!(painter.paint(frame.clone()), "");
            }
        }
    }
}
