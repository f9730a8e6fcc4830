//! The keys of one part of the game: a preset's, with the player's own laid over them.

use super::Preset;
use crate::term::{Key, Press};

/// What a key can be bound to.
pub trait Bindable: Copy + PartialEq {
    fn all() -> impl Iterator<Item = Self>;
    /// As in the settings file.
    fn id(self) -> String;
    /// Separated by spaces.
    fn usual_keys(self, preset: Preset) -> String;
    /// It is newer than the first release, whose settings may have given its key to something else.
    fn is_optional(self) -> bool {
        false
    }
    /// Whether a key already has a meaning here that cannot be changed.
    fn is_fixed(key: Key) -> bool;
}

/// One line under `[keys]`.
pub struct Rebinding<'a> {
    pub number: usize,
    pub id: &'a str,
    pub keys: &'a str,
}

/// No key has two actions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<A>(Vec<(Key, A)>);

impl<A: Bindable> Table<A> {
    pub fn of(preset: Preset) -> Self {
        let bindings = |action: A| -> Vec<_> {
            action.usual_keys(preset).split_whitespace().flat_map(str::parse).map(|key| (key, action)).collect()
        };
        Self(A::all().flat_map(bindings).collect())
    }

    /// Takes the rebindings that are its own. Fails with the number of the one at fault, and why.
    pub fn new(preset: Preset, rebindings: &[Rebinding]) -> Result<Self, (usize, String)> {
        let mut own: Vec<(Key, A, usize)> = Vec::new();
        for &Rebinding { number, id, keys } in rebindings {
            let Some(action) = A::all().find(|action| action.id() == id) else { continue };
            for key in keys.split_whitespace() {
                let key: Key = key.parse().map_err(|cause| (number, cause))?;
                if A::is_fixed(key) {
                    return Err((number, format!("`{key}` has a fixed meaning there, and cannot be given to `{id}`")));
                }
                if let Some((_, other, _)) = own.iter().find(|(taken, other, _)| *taken == key && *other != action) {
                    return Err((number, format!("`{key}` is given to `{}` as well", other.id())));
                }
                own.push((key, action, number));
            }
        }
        let usual = Self::of(preset);
        let is_kept =
            |(key, action): &(Key, A)| own.iter().all(|(taken, rebound, _)| taken != key && rebound != action);
        let kept = usual.0.iter().copied().filter(is_kept);
        let table = Self(own.iter().map(|&(key, action, _)| (key, action)).chain(kept).collect());
        for &(key, _, number) in &own {
            if let Some(bare) =
                usual.action(key.into()).filter(|&robbed| !robbed.is_optional() && table.keys(robbed).next().is_none())
            {
                return Err((number, format!("`{key}` is the only key for `{}`; give that another too", bare.id())));
            }
        }
        Ok(table)
    }

    pub fn action(&self, press: Press) -> Option<A> {
        press.names().find_map(|name| self.0.iter().find(|&&(key, _)| key == name)).map(|&(_, action)| action)
    }

    pub fn keys(&self, action: A) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |(_, bound)| *bound == action).map(|&(key, _)| key)
    }

    /// As in the settings file.
    pub fn written(&self, action: A) -> String {
        self.keys(action).map(|key| key.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// What to write so that `key` becomes an action's first. Whichever action had it gets the old one.
    pub fn rebinding(&self, action: A, key: Key) -> Vec<(String, String)> {
        let old = self.keys(action).next().unwrap_or(key);
        let traded = |bound| match bound {
            _ if bound == old => key,
            _ if bound == key => old,
            _ => bound,
        };
        let after = Self(self.0.iter().map(|&(bound, action)| (traded(bound), action)).collect());
        let robbed = self.action(key.into()).filter(|&robbed| robbed != action);
        [action].into_iter().chain(robbed).map(|action| (action.id(), after.written(action))).collect()
    }
}
