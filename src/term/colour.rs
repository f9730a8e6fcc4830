//! Colour depth: what a terminal can show, and the nearest that it can come to a cell's style.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use crate::rules::{Rgb, words};

words! {
    Depth, "colour depth":
    True = "truecolor", Indexed = "256", Basic = "16", Plain = "none",
}

/// Never sent: in some palettes, such as Solarized, it is the background. Faint white stands in for it.
const BRIGHT_BLACK: u8 = 8;

/// The codes for each start here.
const FOREGROUND: u8 = 30;
const BACKGROUND: u8 = 40;

/// A cell's style as one terminal will be told it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pen {
    pub fg: Colour,
    pub bg: Colour,
    pub bold: bool,
    pub faint: bool,
    pub reversed: bool,
}

/// As a terminal of some depth numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(Depth, [u8; 3]);

impl Default for Colour {
    /// The terminal's own.
    fn default() -> Self {
        Self(Depth::Plain, [0; 3])
    }
}

impl Pen {
    pub fn of(cell: &Cell, depth: Depth) -> Self {
        Self::new([cell.fg, cell.bg].map(rgb), is_bold(cell), depth)
    }

    #[inline]
    pub fn new([fg, bg]: [Rgb; 2], bold: bool, depth: Depth) -> Self {
        let (mut pen, numbered) = (Self { bold, ..Self::default() }, |number| Colour(depth, [number, 0, 0]));
        match depth {
            Depth::True => [pen.fg, pen.bg] = [fg, bg].map(|Rgb(red, green, blue)| Colour(depth, [red, green, blue])),
            Depth::Indexed => [pen.fg, pen.bg] = [fg, bg].map(indexed).map(numbered),
            Depth::Basic => {
                // Dim backgrounds go to black, where the colour that was chosen for them stays legible.
                let back = if peak(bg) >= 0x78 { basic(bg) % 8 } else { 0 };
                pen.faint = basic(fg) == BRIGHT_BLACK && !pen.bold;
                let fore = match basic(fg) {
                    BRIGHT_BLACK if back != 7 => 7,
                    BRIGHT_BLACK => 0,
                    fore if fore % 8 != back || back == 0 => fore,
                    _ if back == 7 => 0,
                    _ => 15,
                };
                (pen.fg, pen.bg) = (numbered(fore), numbered(back));
            }
            // What was drawn dark on light is meant to stand out.
            Depth::Plain => pen.reversed = peak(bg) > peak(fg),
        }
        pen
    }

    /// A colour counts for more than the other two together, as its code is longer.
    pub fn cost_from(self, from: Self) -> u8 {
        let colours = u8::from(self.fg != from.fg) + u8::from(self.bg != from.bg);
        3 * colours
            + u8::from((self.bold, self.faint) != (from.bold, from.faint))
            + u8::from(self.reversed != from.reversed)
    }

    /// Writes the escape sequence that changes `from` into this.
    pub fn change_from(self, mut from: Self, out: &mut String) {
        if self == from {
            return;
        }
        out.push_str("\x1b[");
        let keeps = |now: Colour, before: Colour| now == before && now != Colour::default();
        let loses_weight = |from: Self| (from.bold && !self.bold) || (from.faint && !self.faint);
        let turns_off = loses_weight(from) || (from.reversed && !self.reversed);
        if turns_off && !keeps(self.fg, from.fg) && !keeps(self.bg, from.bg) {
            out.push_str("0;");
            from = Self::default();
        }
        if loses_weight(from) {
            out.push_str("22;");
        }
        if self.bold && !from.bold {
            out.push_str("1;");
        } else if self.faint && !from.faint {
            out.push_str("2;");
        }
        if self.reversed != from.reversed {
            out.push_str(if self.reversed { "7;" } else { "27;" });
        }
        if self.fg != from.fg {
            self.fg.write(FOREGROUND, out);
        }
        if self.bg != from.bg {
            self.bg.write(BACKGROUND, out);
        }
        out.pop();
        out.push('m');
    }
}

impl Colour {
    fn write(self, base: u8, out: &mut String) {
        let Self(depth, [first, second, third]) = self;
        match depth {
            Depth::Plain => push_number((base + 9).into(), ';', out),
            Depth::Basic => push_number((base + first % 8 + first / 8 * 60).into(), ';', out),
            Depth::Indexed => {
                out.push_str(if base == FOREGROUND { "38;5;" } else { "48;5;" });
                push_number(first.into(), ';', out);
            }
            Depth::True => {
                out.push_str(if base == FOREGROUND { "38;2;" } else { "48;2;" });
                push_number(first.into(), ';', out);
                push_number(second.into(), ';', out);
                push_number(third.into(), ';', out);
            }
        }
    }
}

/// With the character that ends it. `write!` would be a third of the cost of painting.
#[inline(always)]
pub(super) fn push_number(number: u16, end: char, out: &mut String) {
    for place in [10_000, 1000, 100, 10, 1] {
        if number >= place || place == 1 {
            out.push(char::from(b'0' + (number / place % 10) as u8));
        }
    }
    out.push(end);
}

/// The game draws in no other kind of colour.
pub fn rgb(colour: Color) -> Rgb {
    if let Color::Rgb(red, green, blue) = colour { Rgb(red, green, blue) } else { Rgb(0, 0, 0) }
}

pub(super) fn is_bold(cell: &Cell) -> bool {
    cell.modifier.contains(Modifier::BOLD)
}

fn peak(Rgb(red, green, blue): Rgb) -> u8 {
    red.max(green).max(blue)
}

/// The nearest of xterm's colour cube and ramp of greys.
fn indexed(Rgb(red, green, blue): Rgb) -> u8 {
    const LEVELS: [i32; 6] = [0, 95, 135, 175, 215, 255];
    let wanted = [red, green, blue].map(i32::from);
    let error = |found: [i32; 3]| (0..3).map(|n| (found[n] - wanted[n]).pow(2)).sum::<i32>();
    let cube = wanted.map(|part| (0..6).min_by_key(|&step| (LEVELS[step] - part).abs()).unwrap_or(0));
    let grey = ((wanted.iter().sum::<i32>() / 3 - 3) / 10).clamp(0, 23);
    // A dark colour is nearly always nearest to a grey, but water should still look blue.
    let is_colourful = peak(Rgb(red, green, blue)) - red.min(green).min(blue) > 48;
    if !is_colourful && error([8 + 10 * grey; 3]) < error(cube.map(|step| LEVELS[step])) {
        232 + grey as u8
    } else {
        16 + (36 * cube[0] + 6 * cube[1] + cube[2]) as u8
    }
}

/// By hue, since every terminal has its own idea of the sixteen.
fn basic(colour: Rgb) -> u8 {
    let Rgb(red, green, blue) = colour;
    let (most, least) = (peak(colour), red.min(green).min(blue));
    if most - least < 48 {
        return [0, 8, 8, 8, 7, 7, 7, 15][usize::from(most / 32)];
    }
    let is_lit = |part: u8| u8::from(part - least > (most - least) / 5 * 2);
    is_lit(red) + 2 * is_lit(green) + 4 * is_lit(blue) + if most >= 0xc0 { 8 } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_keep_their_hue_at_lower_depths() {
        assert_eq!([Rgb(255, 0, 0), Rgb(0x14, 0x2c, 0x5a), Rgb(18, 18, 20)].map(indexed), [196, 17, 233]);
        assert_eq!([Rgb(0xa0, 0x20, 0x20), Rgb(0x84, 0xf0, 0x78), Rgb(0x50, 0x50, 0x58)].map(basic), [1, 10, 8]);
    }

    #[test]
    fn dark_grey_is_faint_white_in_sixteen_colours_and_the_faintness_ends_with_it() {
        let pen = |level, style| {
            let mut cell = Cell::new("#");
            cell.set_fg(Color::Rgb(level, level, level)).set_bg(Color::Rgb(9, 9, 9)).modifier = style;
            Pen::of(&cell, Depth::Basic)
        };
        let (plain, bold) = (Modifier::empty(), Modifier::BOLD);
        let (mut from, mut out) = (Pen::default(), String::new());
        for to in [pen(80, plain), pen(160, plain), pen(80, plain), pen(80, bold), pen(80, plain)] {
            to.change_from(std::mem::replace(&mut from, to), &mut out);
        }
        assert_eq!(out, "\x1b[2;37;40m\x1b[22m\x1b[2m\x1b[22;1m\x1b[22;2m");
    }
}
