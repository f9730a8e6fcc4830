//! Bytes to keys, and cells to bytes. Nothing here touches a real terminal.

mod colour;
mod decode;
mod detect;
mod dialect;
mod display;
mod drawn;
mod key;
mod packed_cell;
mod paint;
mod picture;
mod split;
#[cfg(test)]
mod tests;
mod wheel;

pub use colour::Depth;
#[cfg(test)]
pub use colour::rgb;
pub use decode::{Decoder, Input};
pub use detect::is_in_tmux;
pub use display::{Display, Viewing};
pub use drawn::{Drawn, ascii};
pub use key::{Key, Press, Typed, is_latin, read_keys};
pub use picture::{Picture, xml_text};
pub use split::AnswerWatch;

use crate::rules::is_a_control;

/// A larger window is drawn as if it were this size.
pub const LARGEST: ratatui::layout::Size = ratatui::layout::Size::new(500, 200);

/// Sets a terminal up for play.
pub const ENTER: &str = concat!(
    "\x1b[?1049h\x1b[?7l",         // the alternate screen, with no wrapping
    "\x1b[?2004h\x1b[?1004h",      // bracketed paste, and focus reports
    "\x1b[?1007s\x1b[?1007l",      // the wheel is not sent as arrows
    "\x1b[?1035s\x1b[?1035l\x1b=", // the keypad's digits differ from the top row's, even under Num Lock
    "\x1b[>15u\x1b[?u",            // the kitty keyboard protocol, and whether it was understood
);

/// A macro, as `concat!` takes no constants.
macro_rules! stop_reports {
    () => {
        "\x1b[?1003l\x1b[?1006l\x1b[<u\x1b[?1004l"
    };
}

/// The first part of `LEAVE`. Once it has obeyed this, a terminal sends only what is typed.
pub const STOP_REPORTS: &str = stop_reports!();

/// Undoes `ENTER` and whatever a `Painter` has set. A terminal that cannot restore a saved mode (`r`) is left with the
/// usual one (`h`).
pub const LEAVE: &str = concat!(
    stop_reports!(),
    "\x1b>\x1b[?1035h\x1b[?1035r\x1b[?1007h\x1b[?1007r\x1b[?2004l\x1b[?7h\x1b[m\x1b[?25h\x1b[?1049l"
);

/// Text that is safe to send to a terminal: anything that it might obey is spelt out.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if is_a_control(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}
