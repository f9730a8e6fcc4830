//! What a key can do in menus, on the brewing screen and in replays.

use crate::grid::Dir;
use crate::term::{Key, Press};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuKey {
    Way(Dir),
    Choose,
    Back,
}

impl MenuKey {
    pub fn of(press: Press) -> Option<Self> {
        match press.key {
            Key::Enter | Key::Char(' ') => Some(Self::Choose),
            Key::Esc | Key::Backspace => Some(Self::Back),
            Key::Arrow(dir) | Key::Pad(dir) => Some(Self::Way(dir)),
            Key::Char(letter) => "wdsakljh".find(letter).map(|index| Self::Way(Dir::STRAIGHT[index % 4])),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayKey {
    Pause,
    Speed(isize),
    /// By this many ticks.
    Seek(i32),
    TakeOver,
    /// The same, but on the turn clock whatever the run's own.
    TakeOverInTurns,
    Leave,
}

impl ReplayKey {
    pub fn of(press: Press) -> Option<Self> {
        press.names().find_map(Self::of_key)
    }

    fn of_key(key: Key) -> Option<Self> {
        Some(match key {
            Key::Char(' ') => Self::Pause,
            Key::Arrow(Dir::N) | Key::Pad(Dir::N) | Key::Char('+' | '=') => Self::Speed(1),
            Key::Arrow(Dir::S) | Key::Pad(Dir::S) | Key::Char('-') => Self::Speed(-1),
            Key::Char('.') => Self::Seek(1),
            Key::Char(',') => Self::Seek(-1),
            Key::Arrow(Dir::E) | Key::Pad(Dir::E) => Self::Seek(50),
            Key::Arrow(Dir::W) | Key::Pad(Dir::W) => Self::Seek(-50),
            Key::Char(']') | Key::Pad(Dir::SE) => Self::Seek(600),
            Key::Char('[') | Key::Pad(Dir::NE) => Self::Seek(-600),
            Key::Pad(Dir::SW) => Self::Seek(i32::MAX),
            Key::Pad(Dir::NW) => Self::Seek(-i32::MAX),
            Key::Enter => Self::TakeOver,
            Key::Char('t') => Self::TakeOverInTurns,
            Key::Esc | Key::Char('q') => Self::Leave,
            _ => return None,
        })
    }
}
