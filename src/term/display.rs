//! One terminal's screen: draw a whole frame, and get the bytes that bring the terminal up to date.

use std::cell::RefCell;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Size};
use ratatui::style::Color;

use super::colour::Depth;
use super::drawn::{Drawn, plain_symbol};
use super::packed_cell::PackedCell;
use super::paint::{Change, Painter};

thread_local! {
    /// Both are left empty. A thread's games use them in turn, so they stay in the cache of that thread's core.
    static SPARE: RefCell<(Buffer, Changes)> = RefCell::default();
}

/// Each cell by its place in the buffer.
type Changes = Vec<(u32, PackedCell)>;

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
        let (mut buf, mut changed) = SPARE.take();
        buf.resize(viewing.size.into());
        let drawn = draw(&mut buf);
        let bytes = self.paint_and_empty(viewing, &drawn, &mut buf.content, &mut changed);
        SPARE.set((buf, changed));
        bytes
    }

    fn paint_and_empty(
        &mut self,
        viewing: Viewing,
        drawn: &Drawn,
        cells: &mut [Cell],
        changed: &mut Changes,
    ) -> String {
        self.painter.take_if(|painter| !painter.is_for(viewing.size, viewing.depth));
        let painter = self.painter.get_or_insert_with(|| {
            self.shown = vec![NEVER_SHOWN; cells.len()];
            Painter::new(viewing.size, viewing.depth)
        });
        painter.report_the_mouse(viewing.wants_the_mouse);
        find_changes(drawn, cells, &mut self.shown, changed);
        // Neighbours nearly always share their style, and the nearest of 256 colours takes some finding.
        let (width, mut last) = (u32::from(viewing.size.width), None);
        painter.paint_all(changed.iter().filter_map(|&(index, packed)| {
            let symbol = packed.plain_symbol().unwrap_or_else(|| cells[index as usize].symbol());
            let (at, style) = (Position::new((index % width) as u16, (index / width) as u16), packed.style());
            last.take_if(|&mut (other, _)| other != style);
            let pen = last.get_or_insert_with(|| (style, style.pen(viewing.depth))).1;
            (!symbol.is_empty()).then_some(Change { at, symbol, pen })
        }));
        painter.go_to(drawn.cursor);
        let others = changed.drain(..).filter(|(_, packed)| packed.plain_symbol().is_none());
        others.for_each(|(index, _)| cells[index as usize].reset());
        painter.take_bytes()
    }

    /// For when something else may have written to the terminal. The next frame is painted whole.
    pub fn forget(&mut self) {
        self.painter = None;
    }
}

/// Brings `shown` up to date, and empties every cell but those changed ones that are not plain.
fn find_changes(drawn: &Drawn, cells: &mut [Cell], shown: &mut [u64], changed: &mut Changes) {
    let (mut index, mut covered) = (0, None);
    loop {
        index = find_plain_changes(drawn, index, cells, shown, changed);
        if index == cells.len() {
            return;
        }
        if covered != Some(index) && drawn.make_safe(&mut cells[index..]) {
            covered = Some(index + 1);
        }
        if plain_symbol(&cells[index]).is_none() {
            let style = PackedCell::style_of(drawn, &cells[index]);
            let hash = style.hashed_with(cells[index].symbol());
            if std::mem::replace(&mut shown[index], hash) == hash {
                cells[index].reset();
            } else {
                changed.push((index as u32, style));
            }
            index += 1;
        }
    }
}

/// Goes on from a cell, and returns the place of the first that is not plain. This is a fifth of a frame's time.
#[inline(never)]
fn find_plain_changes(
    &drawn: &Drawn,
    from: usize,
    cells: &mut [Cell],
    shown: &mut [u64],
    changed: &mut Changes,
) -> usize {
    let blank = PackedCell::style_of(&drawn, &Cell::EMPTY).with(b' ');
    for (index, (cell, shown)) in (from..).zip(cells[from..].iter_mut().zip(&mut shown[from..])) {
        let is_unstyled = matches!((cell.fg, cell.bg), (Color::Reset, Color::Reset)) && cell.modifier.is_empty();
        let now = if is_unstyled && cell.symbol() == " " {
            blank
        } else {
            let Some(symbol) = plain_symbol(cell) else { return index };
            let now = PackedCell::style_of(&drawn, cell).with(symbol);
            cell.reset();
            now
        };
        if now.0 != *shown {
            *shown = now.0;
            changed.push((index as u32, now));
        }
    }
    cells.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::layout::Rect;
    use ratatui::style::{Modifier, Style};

    use super::*;
    use crate::rules::Rgb;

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
            let mut changed = Changes::new();
            find_changes(&drawn, &mut cells, &mut shown, &mut changed);
            prop_assert_eq!(changed.len(), 24);
            drawn.finish(&mut finished);
            for (((_, packed), cell), wanted) in changed.iter().zip(&cells).zip(&finished.content) {
                let symbol = packed.plain_symbol().unwrap_or(cell.symbol());
                prop_assert_eq!((symbol, packed.style()), (wanted.symbol(), PackedCell::style_of(&drawn, wanted)));
                prop_assert!(symbol != "\x1b" && (allows_unicode || packed.plain_symbol().is_some()));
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
