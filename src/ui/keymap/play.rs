//! What a key can do in play, and each preset's keys for it.

use super::Preset;
use super::table::Bindable;
use crate::grid::Dir;
use crate::rules::BELT_SLOTS;
use crate::term::Key;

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
    /// To the squad.
    Order,
    /// To the rest of a party.
    Say,
    Charms,
    Wait,
    Look,
    Describe,
    Map,
    GoOn,
    Log,
    Zoom,
    /// Practice, a lesson or a puzzle.
    Restart,
    Help,
    Menu,
}

pub(super) const SINGLES: [(&str, Action, &str); 19] = [
    ("strike_target", Action::StrikeTarget, "enter"),
    ("roll", Action::Dodge, "space"),
    ("next_target", Action::NextTarget, "tab"),
    ("heal", Action::Heal, "f"),
    ("brew", Action::Brew, "b"),
    ("orb", Action::Orb, "r"),
    ("order", Action::Order, "o"),
    ("wait", Action::Wait, ". pad5"),
    ("go_on", Action::GoOn, "g"),
    ("map", Action::Map, "m"),
    ("look", Action::Look, "x"),
    ("say", Action::Say, "t"),
    ("charms", Action::Charms, "i"),
    ("describe", Action::Describe, "v"),
    ("log", Action::Log, "p"),
    ("zoom", Action::Zoom, "/"),
    ("help", Action::Help, "?"),
    ("menu", Action::Menu, "esc"),
    ("restart", Action::Restart, "backspace"),
];

impl Action {
    /// Those that can be bound.
    pub fn all() -> impl Iterator<Item = Self> {
        let (steps, strikes) = (Dir::ALL.map(Self::Step), Dir::STRAIGHT.map(Self::Strike));
        steps.into_iter().chain(strikes).chain((0..BELT_SLOTS).map(Self::Potion)).chain(SINGLES.map(|single| single.1))
    }

    pub fn id(self) -> String {
        match self {
            Self::Step(dir) | Self::Roll(dir) => format!("step_{}", dir.id()),
            Self::Strike(dir) => format!("strike_{}", dir.id()),
            Self::Potion(slot) => format!("potion_{}", slot + 1),
            _ => SINGLES.iter().filter(|single| single.1 == self).map(|single| single.0).collect(),
        }
    }

    /// Any key that points somewhere, for moving a cursor.
    pub fn direction(self) -> Option<Dir> {
        match self {
            Self::Step(dir) | Self::Roll(dir) | Self::Strike(dir) => Some(dir),
            _ => None,
        }
    }
}

impl Bindable for Action {
    fn all() -> impl Iterator<Item = Self> {
        Self::all()
    }

    fn id(self) -> String {
        self.id()
    }

    fn usual_keys(self, preset: Preset) -> String {
        const ARROWS: [&str; 4] = ["up", "right", "down", "left"];
        const WASD: [&str; 4] = ["w", "d", "s", "a"];
        // Clockwise from north.
        let (steps, strikes) = match preset {
            Preset::Wasd => (["w", "e", "d", "c", "s", "z", "a", "q"], ARROWS),
            Preset::Azerty => (["z", "e", "d", "c", "s", "w", "q", "a"], ARROWS),
            Preset::Qwertz => (["w", "e", "d", "c", "s", "y", "a", "q"], ARROWS),
            Preset::Vi => (["k", "u", "l", "n", "j", "b", "h", "y"], ARROWS),
            Preset::Arrows => (["up", "e", "right", "c", "down", "z", "left", "q"], WASD),
            // Many terminals send the keypad as the top row's digits with Num Lock, and as the arrows without.
            Preset::Numpad => (["8 up", "9", "6 right", "3", "2 down", "1", "4 left", "7"], WASD),
        };
        match (self, preset) {
            (Self::Step(dir), _) => format!("{} {}", steps[dir as usize], Key::Pad(dir)),
            (Self::Strike(dir), _) => strikes[dir as usize / 2].to_owned(),
            (Self::Potion(slot), Preset::Numpad) => ["q", "e", "z", "c"][slot].to_owned(),
            (Self::Potion(slot), _) => preset.digit(slot),
            (Self::Brew, Preset::Vi) => "c".to_owned(),
            (Self::Wait, Preset::Azerty) => ". ; pad5".to_owned(),
            (Self::Wait, Preset::Numpad) => ". 5 pad5".to_owned(),
            _ => SINGLES.iter().filter(|single| single.1 == self).map(|single| single.2).collect(),
        }
    }

    fn is_optional(self) -> bool {
        matches!(self, Self::Order | Self::Say | Self::Zoom | Self::Restart)
    }

    fn is_fixed(_: Key) -> bool {
        false
    }
}
