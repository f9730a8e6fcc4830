//! Frames into the fewest bytes that will do. An unchanged frame costs none.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;

use super::colour::{Depth, Pen};

/// As many cells as a step or two changes.
const FEW: usize = 12;

/// One whole screen. The cell after a wide one is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub cells: Buffer,
    /// It rests on the player or the chosen line, where a screen reader will look.
    pub cursor: Position,
    pub wants_the_mouse: bool,
}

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
        let shown = self.shown.take().filter(|shown| shown.cells.area == frame.cells.area);
        let mut out = String::new();
        let mut cursor = shown.as_ref().map(|shown| shown.cursor);
        if shown.is_none() {
            out.push_str("\x1b[m\x1b[?25l\x1b[2J");
            self.pen = Pen::default();
        }
        if shown.as_ref().map(|shown| shown.wants_the_mouse) != Some(frame.wants_the_mouse) {
            out.push_str(if frame.wants_the_mouse { "\x1b[?1006h\x1b[?1003h" } else { "\x1b[?1003l" });
        }
        let cells = &frame.cells.content;
        let is_new =
            |&index: &usize| shown.as_ref().is_none_or(|shown| !are_alike(&shown.cells.content[index], &cells[index]));
        let mut changed: Vec<usize> =
            (0..cells.len()).filter(is_new).filter(|&index| !cells[index].symbol().is_empty()).collect();
        // Moving the cursor is cheaper than changing pens, so a small change starts with the pen in hand.
        if changed.len() <= FEW && changed.iter().all(|&index| cells[index].symbol().is_ascii()) {
            let first = changed.iter().position(|&index| Pen::of(&cells[index], self.depth) == self.pen);
            changed.rotate_left(first.unwrap_or(0));
        }
        for (index, cell) in changed.into_iter().map(|index| (index, &cells[index])) {
            let at = Position::from(frame.cells.pos_of(index));
            go_to(&mut out, cursor, at);
            let mut pen = Pen::of(cell, self.depth);
            if cell.symbol() == " " && !pen.reversed {
                (pen.ink, pen.bold) = (self.pen.ink, self.pen.bold);
            }
            out.push_str(&pen.change_from(std::mem::replace(&mut self.pen, pen)));
            out.push_str(cell.symbol());
            // Terminals disagree about where the cursor is after the last column, and about how wide an emoji is.
            cursor = Some(Position { x: at.x + 1, ..at })
                .filter(|next| next.x < frame.cells.area.width && cell.symbol().is_ascii());
        }
        go_to(&mut out, cursor, frame.cursor);
        self.shown = Some(frame);
        out
    }
}

/// As `==`, but without a call to `memcmp` for each one-byte symbol.
fn are_alike(old: &Cell, new: &Cell) -> bool {
    let symbols_match = match (old.symbol().as_bytes(), new.symbol().as_bytes()) {
        ([old], [new]) => old == new,
        (old, new) => old == new,
    };
    symbols_match && old.fg == new.fg && old.bg == new.bg && old.modifier == new.modifier
}

fn go_to(out: &mut String, from: Option<Position>, to: Position) {
    // Writing to a String cannot fail.
    let _ = match from {
        Some(from) if from == to => Ok(()),
        Some(from) if from.y == to.y && from.x + 1 == to.x => write!(out, "\x1b[C"),
        Some(from) if from.y == to.y && (1..4).contains(&from.x.saturating_sub(to.x)) => {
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
    use ratatui::layout::Rect;
    use ratatui::style::{Color, Modifier};

    use super::*;

    fn frame() -> impl Strategy<Value = Frame> {
        (prop::collection::vec((0..3usize, 0..3u8, 0..3u8, any::<bool>()), 24), 0..6u16, 0..4u16).prop_map(
            |(cells, x, y)| {
                let mut buffer = Buffer::empty(Rect::new(0, 0, 6, 4));
                for (cell, (glyph, ink, paper, bold)) in buffer.content.iter_mut().zip(cells) {
                    cell.set_char([' ', '@', '#'][glyph]).set_fg(Color::Rgb(ink, 9, 9)).set_bg(Color::Rgb(7, paper, 7));
                    cell.modifier.set(Modifier::BOLD, bold);
                }
                Frame { cells: buffer, cursor: Position { x, y }, wants_the_mouse: false }
            },
        )
    }

    proptest! {
        #[test]
        fn a_terminal_ends_up_showing_each_frame(frames in prop::collection::vec(frame(), 1..4)) {
            let (mut painter, mut terminal) = (Painter::new(Depth::True), vt100::Parser::new(4.try_into()?, 6.try_into()?, 0));
            for frame in frames {
                terminal.process(painter.paint(frame.clone()).as_bytes());
                for at in frame.cells.area.positions() {
                    let (wanted, shown) = (&frame.cells[at], terminal.screen().cell(at.y, at.x).unwrap());
                    let colour = |colour| match colour {
                        vt100::Color::Rgb(red, green, blue) => Color::Rgb(red, green, blue),
                        _ => Color::Reset,
                    };
                    prop_assert_eq!((shown.contents(), colour(shown.bgcolor())), (wanted.symbol(), wanted.bg));
                    if wanted.symbol() != " " {
                        prop_assert_eq!((colour(shown.fgcolor()), shown.bold()), (wanted.fg, wanted.modifier == Modifier::BOLD));
                    }
                }
                prop_assert_eq!(terminal.screen().cursor_position(), (frame.cursor.y, frame.cursor.x));
                prop_assert_eq!(painter.paint(frame), "");
            }
        }
    }
}
