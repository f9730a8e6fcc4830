//! What a key can do in menus, on the brewing screen and in replays.

use super::Preset;
use super::table::Bindable;
use crate::grid::Dir;
use crate::rules::{BELT_SLOTS, Element, Id, Vial, Word};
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
            _ => None,
        }
    }
}

/// These work on every screen whatever is rebound, so that no settings can lock a player in.
fn is_fixed_on_screens(key: Key) -> bool {
    key == Key::Char(' ') || !matches!(key, Key::Char(_))
}

impl Bindable for MenuKey {
    fn all() -> impl Iterator<Item = Self> {
        Dir::STRAIGHT.map(Self::Way).into_iter().chain([Self::Choose, Self::Back])
    }

    fn id(self) -> String {
        match self {
            Self::Way(dir) => format!("menu_{}", Key::Arrow(dir)),
            Self::Choose => "menu_choose".to_owned(),
            Self::Back => "menu_back".to_owned(),
        }
    }

    fn usual_keys(self, preset: Preset) -> String {
        let ways = if preset == Preset::Azerty { ["z k", "d l", "s j", "q h"] } else { ["w k", "d l", "s j", "a h"] };
        if let Self::Way(dir) = self { ways[dir as usize / 2].to_owned() } else { String::new() }
    }

    fn is_fixed(key: Key) -> bool {
        is_fixed_on_screens(key)
    }
}

/// A shortcut on the brewing screen. Each number is a place in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrewKey {
    Slot(usize),
    Vial(usize),
    Ingredient(usize),
    Recent(usize),
    Close,
}

impl BrewKey {
    pub const RECENT_BREWS: usize = 3;
}

impl Bindable for BrewKey {
    fn all() -> impl Iterator<Item = Self> {
        let (vials, ingredients) = ((0..Vial::ALL.len()).map(Self::Vial), (0..Element::MOST).map(Self::Ingredient));
        let (slots, recent) = ((0..BELT_SLOTS).map(Self::Slot), (0..Self::RECENT_BREWS).map(Self::Recent));
        slots.chain(vials).chain(ingredients).chain(recent).chain([Self::Close])
    }

    fn id(self) -> String {
        match self {
            Self::Slot(place) => format!("brew_slot_{}", place + 1),
            Self::Vial(place) => format!("brew_vial_{}", place + 1),
            Self::Ingredient(place) => format!("brew_ingredient_{}", place + 1),
            Self::Recent(place) => format!("brew_recent_{}", place + 1),
            Self::Close => "brew_close".to_owned(),
        }
    }

    /// Each row of the keyboard is one list. An ingredient keeps its key in every run, for the sake of habit.
    fn usual_keys(self, preset: Preset) -> String {
        let [vials, ingredients, recent] = match preset {
            Preset::Azerty => ["azert", "qsdfghjk", "wxc"],
            Preset::Qwertz => ["qwert", "asdfghjk", "yxc"],
            _ => ["qwert", "asdfghjk", "zxc"],
        };
        let nth = |row: &str, place: usize| row.chars().nth(place).into_iter().collect();
        match self {
            Self::Slot(place) => preset.digit(place),
            Self::Vial(place) => nth(vials, place),
            Self::Ingredient(place) => nth(ingredients, place),
            Self::Recent(place) => nth(recent, place),
            Self::Close => "b".to_owned(),
        }
    }

    fn is_fixed(key: Key) -> bool {
        is_fixed_on_screens(key)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayKey {
    Pause,
    Speed(isize),
    /// By this many ticks.
    Seek(i32),
    NextSeat,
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
            Key::Tab => Self::NextSeat,
            Key::Enter => Self::TakeOver,
            Key::Char('t') => Self::TakeOverInTurns,
            Key::Esc | Key::Char('q') => Self::Leave,
            _ => return None,
        })
    }
}
