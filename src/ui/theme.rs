//! The interface's own colours. Those of creatures, statuses, potions and levels are in `data/`.

use std::borrow::Cow;

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use crate::rules::Rgb;

pub const NIGHT: Rgb = Rgb(0x0c, 0x0c, 0x10);
pub const PANEL: Rgb = Rgb(0x16, 0x15, 0x1e);
pub const CHOSEN: Rgb = Rgb(0x34, 0x30, 0x48);
pub const FAINT: Rgb = Rgb(0x4c, 0x4a, 0x5a);
pub const DIM: Rgb = Rgb(0x92, 0x90, 0xa0);
pub const TEXT: Rgb = Rgb(0xd8, 0xd6, 0xdc);
pub const BRIGHT: Rgb = Rgb(0xff, 0xf8, 0xec);
pub const GOLD: Rgb = Rgb(0xff, 0xd9, 0x8a);
pub const GOOD: Rgb = Rgb(0x78, 0xe0, 0x84);
pub const BAD: Rgb = Rgb(0xff, 0x66, 0x60);
pub const GHOST: Rgb = Rgb(0x80, 0xc8, 0xd8);
pub const ARCANE: Rgb = Rgb(0xb9, 0xa8, 0xff);

/// The two colours of a marked tile, by its digit.
pub fn alarm(steps: usize) -> (Rgb, Rgb) {
    match steps {
        0 => (BRIGHT, Rgb(0xe0, 0x24, 0x24)),
        1 => (Rgb(0xff, 0xe4, 0xdc), Rgb(0xac, 0x20, 0x20)),
        2 => (Rgb(0xff, 0xcc, 0xb0), Rgb(0x88, 0x2c, 0x1c)),
        3 => (Rgb(0xff, 0xc0, 0x88), Rgb(0x68, 0x30, 0x18)),
        4 | 5 => (Rgb(0xf0, 0xb0, 0x68), Rgb(0x4e, 0x2e, 0x14)),
        _ => (Rgb(0xc8, 0x98, 0x58), Rgb(0x38, 0x26, 0x14)),
    }
}

/// `percent` of the way from one colour to another.
pub fn mix(from: Rgb, to: Rgb, percent: i32) -> Rgb {
    from.mixed(to, percent)
}

pub fn colour(Rgb(red, green, blue): Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

pub fn fg<'a>(text: impl Into<Cow<'a, str>>, fg: Rgb) -> Span<'a> {
    Span { content: text.into(), style: Style::new().fg(colour(fg)) }
}

pub fn strong<'a>(text: impl Into<Cow<'a, str>>, fg: Rgb) -> Span<'a> {
    Span { content: text.into(), style: Style::new().fg(colour(fg)).bold() }
}

/// `=====---`: empty only at nothing, and full only at everything.
pub fn bar(amount: i64, of: i64, width: usize, colour: Rgb) -> [Span<'static>; 2] {
    let (amount, of) = (amount.clamp(0, of.max(1)), of.max(1));
    let filled = if amount == of { width } else { (amount * width as i64 / of).max(amount.min(1)) as usize };
    [fg(run_of::<b'='>(filled), colour), fg(run_of::<b'-'>(width - filled), FAINT)]
}

/// An ASCII symbol so many times over. A short run is not allocated, since the play screen has a dozen.
pub fn run_of<const SYMBOL: u8>(count: usize) -> Cow<'static, str> {
    let ready = const { str::from_utf8(&[SYMBOL; 24]) }.ok().and_then(|run| run.get(..count));
    ready.map_or_else(|| String::from(char::from(SYMBOL)).repeat(count).into(), Cow::from)
}

/// `wasd move  f heal`, with the keys picked out.
pub fn hints(pairs: &[(&str, &str)]) -> Line<'static> {
    pairs.iter().flat_map(|&(key, does)| hint(key.to_owned(), does.to_owned())).collect()
}

pub fn hint<'a>(key: impl Into<Cow<'a, str>>, does: impl Into<Cow<'a, str>>) -> [Span<'a>; 4] {
    [fg(key, GOLD), fg(" ", DIM), fg(does, DIM), fg("  ", DIM)]
}

/// For what is not being chosen just now.
pub fn faded(span: Span<'static>) -> Span<'static> {
    match span.style.fg {
        Some(Color::Rgb(red, green, blue)) => fg(span.content, mix(Rgb(red, green, blue), NIGHT, 35)),
        _ => span,
    }
}

/// `[Keys]  Statuses`.
pub fn tabs(names: &[&str], open: usize) -> Line<'static> {
    let tab =
        |(index, name)| if index == open { strong(format!("[{name}] "), GOLD) } else { fg(format!(" {name}  "), DIM) };
    names.iter().enumerate().map(tab).collect()
}

/// A screen's name, and a remark after it.
pub fn heading(name: impl Into<String>, remark: &str) -> Line<'static> {
    vec![strong(name.into(), GOLD), fg(format!("  {remark}"), DIM)].into()
}
