//! Saying why keys misbehave, where the terminal hides the cause.

use crate::term::{Key, Press, is_latin};

/// Shift is seldom held for so many keys together.
const CAPITALS_IN_A_ROW: u8 = 3;

#[derive(Clone, Copy, Debug, Default)]
pub struct KeyHints {
    capitals: u8,
}

impl KeyHints {
    /// To be shown every press in play. A terminal that reports releases also tells Caps Lock from Shift.
    pub fn note(&mut self, press: Press, is_bound: bool, has_a_release: bool) -> Option<&'static str> {
        let Key::Char(letter) = press.key else { return None };
        if !is_bound && !is_latin(letter) {
            return Some("That key does nothing. Switch to a Latin layout, or rebind it in Settings.");
        }
        if !letter.is_alphabetic() || has_a_release {
            return None;
        }
        self.capitals = if press.shift { self.capitals.saturating_add(1) } else { 0 };
        (self.capitals >= CAPITALS_IN_A_ROW).then_some("Is Caps Lock on? Capital letters roll.")
    }
}
