//! Colour depth: what a terminal can show, and the nearest that it can come to a cell's style.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use crate::rules::{Rgb, words};

words! {
    Depth, "colour depth":
    True = "truecolor", Indexed = "256", Basic = "16", Plain = "none",
}

/// On a cell that should be picked out where there is no colour to do it.
pub const STANDS_OUT: Modifier = Modifier::REVERSED;

impl Depth {
    /// From the environment of the player's own terminal.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let value = |name| variable(name).unwrap_or_default().to_lowercase();
        let term = value("TERM");
        if !value("NO_COLOR").is_empty() || term == "dumb" || term.starts_with("vt") {
            Self::Plain
        } else if ["truecolor", "24bit"].contains(&&*value("COLORTERM"))
            || ["direct", "kitty", "alacritty", "ghostty", "foot", "wezterm"].iter().any(|name| term.contains(name))
            || !value("WT_SESSION").is_empty()
        {
            Self::True
        } else if term.contains("256") {
            Self::Indexed
        } else {
            Self::Basic
        }
    }
}

/// A cell's style as one terminal will be told it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pen {
    pub ink: Colour,
    pub paper: Colour,
    pub bold: bool,
    pub reversed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Colour {
    #[default]
    Default,
    Basic(u8),
    Indexed(u8),
    Exact(Rgb),
}

pub(super) fn rgb(colour: Color) -> Option<Rgb> {
    match colour {
        Color::Rgb(red, green, blue) => Some(Rgb(red, green, blue)),
        _ => None,
    }
}

impl Pen {
    pub fn of(cell: &Cell, depth: Depth) -> Self {
        let (ink, paper) = (rgb(cell.fg), rgb(cell.bg));
        let mut pen = Self { bold: cell.modifier.contains(Modifier::BOLD), ..Self::default() };
        let both = |convert: fn(Rgb) -> Colour| [ink, paper].map(|colour| colour.map(convert).unwrap_or_default());
        match depth {
            Depth::True => [pen.ink, pen.paper] = both(Colour::Exact),
            Depth::Indexed => [pen.ink, pen.paper] = both(|colour| Colour::Indexed(indexed(colour))),
            Depth::Basic => {
                // Dim backgrounds go to black, where the ink that was chosen for them stays legible.
                let back = paper.filter(|&paper| peak(paper) >= 0x78).map_or(0, |paper| basic(paper) % 8);
                let fore = match ink.map_or(7, basic) {
                    fore if fore % 8 != back || back == 0 => fore,
                    _ if back == 7 => 0,
                    _ => 15,
                };
                (pen.ink, pen.paper) = (Colour::Basic(fore), Colour::Basic(back));
            }
            Depth::Plain => pen.reversed = cell.modifier.contains(STANDS_OUT),
        }
        pen
    }

    /// The escape sequence that changes `from` into this.
    pub fn change_from(self, mut from: Self) -> String {
        let mut codes: Vec<String> = Vec::new();
        if (from.bold && !self.bold) || (from.reversed && !self.reversed) {
            codes.push("0".to_owned());
            from = Self::default();
        }
        codes.extend((self.bold && !from.bold).then(|| "1".to_owned()));
        codes.extend((self.reversed && !from.reversed).then(|| "7".to_owned()));
        codes.extend((self.ink != from.ink).then(|| self.ink.code(30)));
        codes.extend((self.paper != from.paper).then(|| self.paper.code(40)));
        if codes.is_empty() { String::new() } else { format!("\x1b[{}m", codes.join(";")) }
    }
}

impl Colour {
    fn code(self, base: u8) -> String {
        match self {
            Self::Default => (base + 9).to_string(),
            Self::Basic(number) => (base + number % 8 + number / 8 * 60).to_string(),
            Self::Indexed(number) => format!("{};5;{number}", base + 8),
            Self::Exact(Rgb(red, green, blue)) => format!("{};2;{red};{green};{blue}", base + 8),
        }
    }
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
    fn depth_follows_the_environment() {
        let detect = |pairs: &[(&str, &str)]| {
            Depth::detect(|name| pairs.iter().find(|(key, _)| *key == name).map(|(_, value)| (*value).to_owned()))
        };
        assert_eq!(detect(&[("TERM", "xterm-256color"), ("COLORTERM", "truecolor")]), Depth::True);
        assert_eq!(detect(&[("TERM", "tmux-256color"), ("NO_COLOR", "")]), Depth::Indexed);
        assert_eq!(detect(&[("TERM", "linux")]), Depth::Basic);
        assert_eq!(detect(&[("COLORTERM", "truecolor"), ("NO_COLOR", "1")]), Depth::Plain);
    }

    #[test]
    fn colours_keep_their_hue_at_lower_depths() {
        assert_eq!([Rgb(255, 0, 0), Rgb(0x14, 0x2c, 0x5a), Rgb(18, 18, 20)].map(indexed), [196, 17, 233]);
        assert_eq!([Rgb(0xa0, 0x20, 0x20), Rgb(0x84, 0xf0, 0x78), Rgb(0x50, 0x50, 0x58)].map(basic), [1, 10, 8]);
    }
}
