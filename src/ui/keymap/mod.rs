//! What each key means, in play and in menus, and how keys are named on the screen.

mod hints;
mod play;
mod screens;
mod table;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::LazyLock;

pub use self::hints::KeyHints;
pub use self::play::Action;
use self::play::SINGLES;
pub use self::screens::{BrewKey, MenuKey, ReplayKey};
use self::table::{Bindable, Rebinding, Table};
use crate::grid::Dir;
use crate::rules::{Word, look_up, words};
use crate::term::{Key, Press, ascii};

words! {
    Preset, "preset":
    Wasd = "wasd", Arrows = "arrows", Vi = "vi", Azerty = "azerty", Qwertz = "qwertz", Numpad = "numpad",
}

impl Preset {
    /// The top row's key for a slot of the belt.
    fn digit(self, slot: usize) -> String {
        let unshifted = if self == Self::Azerty { [" &", " é", " \"", " '"][slot] } else { "" };
        format!("{}{unshifted}", slot + 1)
    }
}

words! {
    /// Four keys that are named together.
    KeyGroup, "group of keys":
    Steps = "steps", Diagonals = "diagonals", Strikes = "strikes", Potions = "potions",
}

impl KeyGroup {
    fn actions(self) -> [Action; 4] {
        let (sides, corners) = ([Dir::N, Dir::W, Dir::S, Dir::E], [Dir::NW, Dir::NE, Dir::SW, Dir::SE]);
        match self {
            Self::Steps => sides.map(Action::Step),
            Self::Diagonals => corners.map(Action::Step),
            Self::Strikes => sides.map(Action::Strike),
            Self::Potions => [0, 1, 2, 3].map(Action::Potion),
        }
    }
}

/// Every action has at least one key. A key may mean one thing in play, another in menus and a third in brewing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap {
    play: Table<Action>,
    menus: Table<MenuKey>,
    brewing: Table<BrewKey>,
}

impl Default for Keymap {
    fn default() -> Self {
        static USUAL: LazyLock<Keymap> = LazyLock::new(|| Keymap {
            play: Table::of(Preset::Wasd),
            menus: Table::of(Preset::Wasd),
            brewing: Table::of(Preset::Wasd),
        });
        USUAL.clone()
    }
}

impl Keymap {
    /// Each rebinding is an action's id and all its keys. Fails with the number of the one at fault, and why.
    pub fn new(preset: Preset, rebound: &[(&str, &str)]) -> Result<Self, (usize, String)> {
        if (preset, rebound) == (Preset::Wasd, &[]) {
            return Ok(Self::default());
        }
        let others = MenuKey::all().map(MenuKey::id).chain(BrewKey::all().map(BrewKey::id));
        let ids = Vec::from_iter(Action::all().map(Action::id).chain(others));
        let mut rebindings = Vec::new();
        for (number, &(id, keys)) in rebound.iter().enumerate() {
            let found = look_up("action", id, ids.iter().map(String::as_str)).map_err(|cause| (number, cause))?;
            rebindings.push(Rebinding { number, id: &ids[found], keys });
        }
        Ok(Self {
            play: Table::new(preset, &rebindings)?,
            menus: Table::new(preset, &rebindings)?,
            brewing: Table::new(preset, &rebindings)?,
        })
    }

    /// Shift turns a step into a roll.
    pub fn action(&self, press: Press) -> Option<Action> {
        match self.play.action(press)? {
            Action::Step(dir) if press.shift => Some(Action::Roll(dir)),
            action => Some(action),
        }
    }

    /// A key that is bound in menus becomes the fixed key with the same meaning. It still types what it did.
    pub fn in_a_menu(&self, press: Press) -> Press {
        press.taken_for(match self.menus.action(press) {
            Some(MenuKey::Way(dir)) => Key::Arrow(dir),
            Some(MenuKey::Choose) => Key::Enter,
            Some(MenuKey::Back) => Key::Esc,
            None => press.key,
        })
    }

    pub(super) fn brew_key(&self, press: Press) -> Option<BrewKey> {
        self.brewing.action(press)
    }

    pub(super) fn brew_key_name(&self, shortcut: BrewKey) -> String {
        self.brewing.keys(shortcut).next().map(|key| key.to_string()).unwrap_or_default()
    }

    /// As in the settings file.
    pub(super) fn written(&self, action: Action) -> String {
        self.play.written(action)
    }

    /// What to write so that `key` becomes an action's first.
    pub(super) fn rebinding(&self, action: Action, key: Key) -> Vec<(String, String)> {
        self.play.rebinding(action, key)
    }

    /// Of its first key.
    pub(super) fn name(&self, action: Action) -> Cow<'static, str> {
        match self.play.keys(action).next() {
            Some(Key::Char(' ')) => "space".into(),
            Some(Key::Char(letter)) => ascii(letter).map_or_else(|| letter.to_string().into(), Cow::from),
            Some(Key::Enter) => "Enter".into(),
            Some(Key::Esc) => "Esc".into(),
            Some(Key::Tab) => "Tab".into(),
            key => key.map(|key| key.to_string()).unwrap_or_default().into(),
        }
    }

    /// As `wasd` or `1-4`.
    pub(super) fn group_name(&self, group: KeyGroup) -> Cow<'static, str> {
        let mut keys = String::with_capacity(16);
        group.actions().into_iter().for_each(|action| keys += &self.name(action));
        match keys.as_str() {
            "upleftdownright" => "arrows".into(),
            "khjl" => "hjkl".into(),
            "1234" => "1-4".into(),
            _ => keys.into(),
        }
    }

    /// Puts keys in place of `{heal}` and the like, and of `{steps}`, `{diagonals}`, `{strikes}` and `{potions}`.
    pub(super) fn fill(&self, text: &str) -> String {
        let (mut pieces, mut out) = (text.split('{'), String::with_capacity(text.len()));
        out.extend(pieces.next());
        for piece in pieces {
            let (id, rest) = piece.split_once('}').unwrap_or_default();
            let single = SINGLES.iter().find(|single| single.0 == id).map(|single| self.name(single.1));
            let group = || KeyGroup::ALL.iter().find(|group| group.id() == id).map(|&group| self.group_name(group));
            match single.or_else(group) {
                Some(name) => out.extend([&name, rest]),
                None => out.extend(["{", piece]),
            }
        }
        out
    }
}
