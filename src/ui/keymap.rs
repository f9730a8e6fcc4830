//! What each key means, in play and in menus.

use crate::grid::Dir;
use crate::term::{Key, Press};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step(Dir),
    Roll(Dir),
    /// A roll with no direction yet.
    Dodge,
    Strike(Dir),
    StrikeTarget,
    Potion(usize),
    NextTarget,
    Heal,
    Brew,
    Orb,
    Charms,
    Wait,
    Look,
    Describe,
    Map,
    GoOn,
    Log,
    Help,
    Menu,
}

/// In the order of `Dir::ALL`.
const STEP_KEYS: [char; 8] = ['w', 'e', 'd', 'c', 's', 'z', 'a', 'q'];

pub fn step_key(dir: Dir) -> char {
    STEP_KEYS[dir as usize]
}

fn step(key: Key) -> Option<Dir> {
    Dir::ALL.into_iter().find(|&dir| key == Key::Pad(dir) || key == Key::Char(step_key(dir)))
}

impl Action {
    pub fn of(press: Press) -> Option<Self> {
        if let Some(dir) = step(press.key) {
            return Some(if press.shift { Self::Roll(dir) } else { Self::Step(dir) });
        }
        Some(match press.key {
            Key::Arrow(dir) => Self::Strike(dir),
            Key::Enter => Self::StrikeTarget,
            Key::Tab => Self::NextTarget,
            Key::Esc => Self::Menu,
            Key::Char(digit @ '1'..='4') => Self::Potion(digit as usize - '1' as usize),
            Key::Char(' ') => Self::Dodge,
            Key::Char('.') | Key::PadCentre => Self::Wait,
            Key::Char('f') => Self::Heal,
            Key::Char('b') => Self::Brew,
            Key::Char('r') => Self::Orb,
            Key::Char('i') => Self::Charms,
            Key::Char('x') => Self::Look,
            Key::Char('v') => Self::Describe,
            Key::Char('m') => Self::Map,
            Key::Char('g') => Self::GoOn,
            Key::Char('p') => Self::Log,
            Key::Char('?') => Self::Help,
            _ => return None,
        })
    }

    /// Any key that points somewhere, for moving a cursor.
    pub fn direction(self) -> Option<Dir> {
        match self {
            Self::Step(dir) | Self::Roll(dir) | Self::Strike(dir) => Some(dir),
            _ => None,
        }
    }
}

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
            Key::Arrow(dir) => Some(Self::Way(dir)),
            key => step(key).map(Self::Way),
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
        Some(match press.key {
            Key::Char(' ') => Self::Pause,
            Key::Arrow(Dir::N) | Key::Char('+' | '=') => Self::Speed(1),
            Key::Arrow(Dir::S) | Key::Char('-') => Self::Speed(-1),
            Key::Char('.') => Self::Seek(1),
            Key::Char(',') => Self::Seek(-1),
            Key::Arrow(Dir::E) => Self::Seek(50),
            Key::Arrow(Dir::W) => Self::Seek(-50),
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
