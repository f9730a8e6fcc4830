//! On the turn clock a held key must never kill: its repeats are dropped once there is something new to see.

use std::time::Duration;

use crate::term::Key;

/// Keyboards repeat about every 30 ms, and fingers manage about 150.
const TOO_QUICK_FOR_A_FINGER: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, Default)]
pub struct RepeatGuard {
    last: Option<(Key, Duration)>,
    is_raised: bool,
}

impl RepeatGuard {
    pub fn raise(&mut self) {
        self.is_raised = true;
    }

    /// The first repeat of a held key comes late enough to pass for a new press, so the guard stays up for as long
    /// as the player is in danger.
    pub fn lets_through(&mut self, key: Key, is_repeat: bool, now: Duration, is_in_danger: bool) -> bool {
        let since = self.last.replace((key, now)).filter(|&(last, _)| last == key).map(|(_, then)| now - then);
        let is_held = is_repeat || since.is_some_and(|since| since < TOO_QUICK_FOR_A_FINGER);
        self.is_raised &= is_held || (since.is_some() && is_in_danger);
        !(self.is_raised && is_held)
    }
}
