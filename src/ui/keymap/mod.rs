//! What each key means, in play and in menus, and how keys are named on the screen.

mod hints;
mod play;
mod screens;
mod table;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use self::hints::KeyHints;
pub use self::play::Action;
use self::play::SINGLES;
pub use self::screens::{BrewKey, MenuKey, ReplayKey};
use self::table::{Bindable, Rebinding, Table};
use super::words::capitalised;
use crate::grid::Dir;
use crate::rules::{look_up, words};
use crate::term::{Key, Press};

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

    pub(super) fn name(&self, action: Action) -> String {
        let mut name = String::new();
        self.push_name(action, &mut name);
        name
    }

    fn push_name(&self, action: Action, out: &mut String) {
        match self.play.keys(action).next() {
            Some(Key::Char(letter)) if letter != ' ' => out.push(letter),
            Some(key @ (Key::Enter | Key::Esc | Key::Tab)) => *out += &capitalised(&key.to_string()),
            key => out.extend(key.map(|key| key.to_string())),
        }
    }

    fn push_group(&self, actions: [Action; 4], out: &mut String) {
        let start = out.len();
        for action in actions {
            self.push_name(action, out);
        }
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
            match id {
                "steps" => self.push_group(sides.map(Action::Step), &mut out),
                "diagonals" => self.push_group(corners.map(Action::Step), &mut out),
                "strikes" => self.push_group(sides.map(Action::Strike), &mut out),
                "potions" => self.push_group([0, 1, 2, 3].map(Action::Potion), &mut out),
                _ => match SINGLES.iter().find(|single| single.0 == id) {
                    Some(single) => self.push_name(single.1, &mut out),
                    None => {
                        out.push('{');
                        rest = piece;
                    }
                },
            }
            out += rest;
        }
        out
    }
}
