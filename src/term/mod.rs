//! Bytes to keys, and cells to bytes. Nothing here touches a real terminal.

mod colour;
mod decode;
mod frame;
mod key;
mod paint;
mod picture;

pub use colour::Depth;
pub use decode::{Decoder, Input};
pub use frame::{Cell, Frame};
pub use key::{Key, Press, Typed, read_keys};
pub use paint::Painter;
pub use picture::{as_ansi, as_svg, as_text, xml_text};

/// A larger window is drawn as if it were this size.
pub const LARGEST: ratatui::layout::Size = ratatui::layout::Size::new(500, 200);

/// The alternate screen, no wrapping, bracketed paste, focus reports, the application keypad (so that its digits
/// differ from the top row's), and the kitty keyboard protocol with a question about it that nobody waits on.
pub const ENTER: &str = "\x1b[?1049h\x1b[?7l\x1b[?2004h\x1b[?1004h\x1b=\x1b[>15u\x1b[?u";
/// Undoes `ENTER` and whatever a `Painter` has set.
pub const LEAVE: &str = "\x1b[?1003l\x1b[?1006l\x1b[<u\x1b>\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[m\x1b[?25h\x1b[?1049l";

/// Whether a terminal might obey a character, and not just show it.
pub fn is_a_command(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that is safe to send to a terminal: anything that it might obey is spelt out.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if is_a_command(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(printable("a\x1b[2J\u{9b}é\n"), "a\\u{1b}[2J\\u{9b}é\\n");
    }
}
