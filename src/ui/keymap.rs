//! What each key means, in play and in menus.

use super::words::capitalised;
use crate::grid::Dir;
use crate::rules::{BELT_SLOTS, look_up, words};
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

words! {
    Preset, "preset":
    Wasd = "wasd", Arrows = "arrows", Vi = "vi",
}

const SINGLES: [(&str, Action, &str); 15] = [
    ("strike_target", Action::StrikeTarget, "enter"),
    ("roll", Action::Dodge, "space"),
    ("next_target", Action::NextTarget, "tab"),
    ("heal", Action::Heal, "f"),
    ("brew", Action::Brew, "b"),
    ("orb", Action::Orb, "r"),
    ("wait", Action::Wait, ". pad5"),
    ("go_on", Action::GoOn, "g"),
    ("map", Action::Map, "m"),
    ("look", Action::Look, "x"),
    ("charms", Action::Charms, "i"),
    ("describe", Action::Describe, "v"),
    ("log", Action::Log, "p"),
    ("help", Action::Help, "?"),
    ("menu", Action::Menu, "esc"),
];

impl Preset {
    /// Separated by spaces. Directions go clockwise from north.
    fn keys(self, action: Action) -> String {
        let (steps, strikes) = match self {
            Self::Wasd => ("w e d c s z a q", "up right down left"),
            Self::Arrows => ("up e right c down z left q", "w d s a"),
            Self::Vi => ("k u l n j b h y", "up right down left"),
        };
        let nth = |keys: &str, index: usize| keys.split(' ').nth(index).unwrap_or_default().to_owned();
        match action {
            Action::Step(dir) => format!("{} {}", nth(steps, dir as usize), Key::Pad(dir)),
            Action::Strike(dir) => nth(strikes, dir as usize / 2),
            Action::Potion(slot) => (slot + 1).to_string(),
            Action::Brew if self == Self::Vi => "c".to_owned(),
            _ => SINGLES.iter().filter(|single| single.1 == action).map(|single| single.2).collect(),
        }
    }
}

/// Every action has at least one key, and no key has two actions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<(Key, Action)>);

impl Default for Keymap {
    fn default() -> Self {
        Self::of(Preset::Wasd)
    }
}

impl Keymap {
    fn of(preset: Preset) -> Self {
        let bindings = |action| -> Vec<_> {
            preset.keys(action).split(' ').flat_map(str::parse).map(|key| (key, action)).collect()
        };
        Self(Action::all().flat_map(bindings).collect())
    }

    /// Each rebinding is an action's id and all its keys. Fails with the number of the one at fault, and why.
    pub fn new(preset: Preset, rebound: &[(&str, &str)]) -> Result<Self, (usize, String)> {
        let (actions, ids): (Vec<Action>, Vec<String>) = Action::all().map(|action| (action, action.id())).unzip();
        let mut own: Vec<(Key, Action, usize)> = Vec::new();
        for (number, (id, keys)) in rebound.iter().enumerate() {
            let action =
                actions[look_up("action", id, ids.iter().map(String::as_str)).map_err(|cause| (number, cause))?];
            for key in keys.split_whitespace() {
                let key: Key = key.parse().map_err(|cause| (number, cause))?;
                if let Some((_, other, _)) = own.iter().find(|(taken, other, _)| *taken == key && *other != action) {
                    return Err((number, format!("`{key}` is given to `{}` as well", other.id())));
                }
                own.push((key, action, number));
            }
        }
        let usual = Self::of(preset);
        let kept = usual
            .0
            .iter()
            .filter(|(key, action)| own.iter().all(|(taken, rebound, _)| taken != key && rebound != action));
        let keymap = Self(own.iter().map(|&(key, action, _)| (key, action)).chain(kept.copied()).collect());
        let leaves_bare = |&(key, _, number): &(Key, Action, usize)| {
            let bare = usual.action(key.into()).filter(|&robbed| keymap.keys(robbed).next().is_none())?;
            Some((number, format!("`{key}` is the only key for `{}`; give that another too", bare.id())))
        };
        own.iter().find_map(leaves_bare).map_or(Ok(keymap.clone()), Err)
    }

    /// Shift turns a step into a roll.
    pub fn action(&self, press: Press) -> Option<Action> {
        match self.0.iter().find(|(key, _)| *key == press.key)?.1 {
            Action::Step(dir) if press.shift => Some(Action::Roll(dir)),
            action => Some(action),
        }
    }

    fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |(_, bound)| *bound == action).map(|&(key, _)| key)
    }

    /// As in the settings file.
    pub(super) fn written(&self, action: Action) -> String {
        self.keys(action).map(|key| key.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// What to write so that `key` becomes an action's first. Whichever action had it gets the old one.
    pub(super) fn rebinding(&self, action: Action, key: Key) -> Vec<(String, String)> {
        let old = self.keys(action).next().unwrap_or(key);
        let traded = |&(bound, action): &(Key, Action)| {
            (
                if bound == old {
                    key
                } else if bound == key {
                    old
                } else {
                    bound
                },
                action,
            )
        };
        let after = Self(self.0.iter().map(traded).collect());
        let robbed = self.action(key.into()).filter(|&robbed| robbed != action);
        [action].into_iter().chain(robbed).map(|action| (action.id(), after.written(action))).collect()
    }

    pub(super) fn name(&self, action: Action) -> String {
        let mut name = String::new();
        self.push_name(action, &mut name);
        name
    }

    fn push_name(&self, action: Action, out: &mut String) {
        match self.keys(action).next() {
            Some(Key::Char(letter)) if letter != ' ' => out.push(letter),
            Some(key @ (Key::Enter | Key::Esc | Key::Tab)) => *out += &capitalised(&key.to_string()),
            key => out.extend(key.map(|key| key.to_string())),
        }
    }

    fn push_group(&self, actions: [Action; 4], out: &mut String) {
        let start = out.len();
        actions.into_iter().for_each(|action| self.push_name(action, out));
        let usual = [("upleftdownright", "arrows"), ("khjl", "hjkl"), ("1234", "1-4")];
        if let Some((_, name)) = usual.into_iter().find(|(keys, _)| out[start..] == **keys) {
            out.replace_range(start.., name);
        }
    }

    /// Puts keys in place of `{heal}` and the like, and of `{steps}`, `{diagonals}`, `{strikes}` and `{potions}`.
    pub(super) fn fill(&self, text: &str) -> String {
        let (sides, corners) = ([Dir::N, Dir::W, Dir::S, Dir::E], [Dir::NW, Dir::NE, Dir::SW, Dir::SE]);
        let (mut pieces, mut out) = (text.split('{'), String::with_capacity(text.len()));
        out.extend(pieces.next());
        for piece in pieces {
            let (id, mut rest) = piece.split_once('}').unwrap_or_default();
            match (id, SINGLES.iter().find(|single| single.0 == id)) {
                ("steps", _) => self.push_group(sides.map(Action::Step), &mut out),
                ("diagonals", _) => self.push_group(corners.map(Action::Step), &mut out),
                ("strikes", _) => self.push_group(sides.map(Action::Strike), &mut out),
                ("potions", _) => self.push_group([0, 1, 2, 3].map(Action::Potion), &mut out),
                (_, Some(single)) => self.push_name(single.1, &mut out),
                (_, None) => {
                    out.push('{');
                    rest = piece;
                }
            }
            out += rest;
        }
        out
    }
}

impl Action {
    /// Those that can be bound.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let (steps, strikes) = (Dir::ALL.map(Self::Step), Dir::STRAIGHT.map(Self::Strike));
        steps.into_iter().chain(strikes).chain((0..BELT_SLOTS).map(Self::Potion)).chain(SINGLES.map(|single| single.1))
    }

    pub(super) fn id(self) -> String {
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

#[test]
fn every_preset_binds_every_action_with_no_clash() {
    for &preset in <Preset as crate::rules::Word>::ALL {
        let keymap = Keymap::of(preset);
        for action in Action::all() {
            assert_eq!(keymap.written(action), preset.keys(action), "{preset}");
            assert!(
                keymap.keys(action).count() > 0
                    && keymap.keys(action).all(|key| keymap.action(key.into()) == Some(action)),
                "{preset}: {action:?}"
            );
        }
    }
}
