//! Who goes by which name.

use super::ledger::{Entry, Ledger};
use super::rulings::Ruling;
use super::{JOURNAL, Player, Registry, State};
use crate::run_file::hex;
use crate::store::StoreError;

const LONGEST: usize = 16;
/// No player's name begins with this.
pub const GUEST: &str = "guest";
/// Only the operator can give these out, with or without digits and dashes.
const RESERVED: &str = "admin administrator bot crowfoot everyone ghost host mod moderator op operator owner root \
                        server staff sysop system you";
const DAYS_HELD: i64 = 30;
/// For one player, who could otherwise put any number out of reach.
const MOST_HELD: usize = 5;

fn is_plain(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_-".contains(letter)
}

pub fn check_spelling(name: &str) -> Result<(), String> {
    if (1..=LONGEST).contains(&name.len()) && name.chars().all(is_plain) && !name.starts_with('-') {
        Ok(())
    } else {
        Err(format!("a name is 1 to {LONGEST} letters, digits, `_` and `-`, and does not begin with `-`"))
    }
}

pub fn check_name(name: &str) -> Result<(), String> {
    check_spelling(name)?;
    let is_a_guests = name.to_lowercase().starts_with(GUEST);
    if is_a_guests { Err(format!("names that begin with `{GUEST}` are kept for guests")) } else { Ok(()) }
}

fn is_reserved(name: &str) -> bool {
    let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
    RESERVED.split(' ').any(|word| word.eq_ignore_ascii_case(&letters))
}

fn is_held_from(ledger: &Ledger, name: &str, key: &str, now: i64) -> bool {
    ledger.rulings.held_names(now).any(|(held, owner)| held.eq_ignore_ascii_case(name) && owner != Some(key))
}

/// The free name that is nearest to a suggestion.
fn free_name(ledger: &Ledger, suggestion: &str, key: &str, now: i64) -> String {
    let plain: String = suggestion.chars().filter(|&letter| is_plain(letter)).take(LONGEST).collect();
    let wanted = if check_name(&plain).is_ok() && !is_reserved(&plain) { &plain } else { "player" };
    let numbered = |count: u64| {
        let suffix = if count == 1 { String::new() } else { count.to_string() };
        format!("{wanted:.*}{suffix}", LONGEST - suffix.len())
    };
    let is_free = |name: &String| ledger.is_free(name, key) && !is_held_from(ledger, name, key, now);
    (1..).map(numbered).find(is_free).expect("some name is free")
}

impl Registry {
    /// The owner of a key that has been proved. A new one gets the free name that is nearest to the suggestion.
    pub fn sign_in(&self, key_digest: &[u8], suggestion: &str) -> Result<Player, StoreError> {
        let (key, mut state) = (hex(key_digest), self.state.lock());
        if let Some(name) = state.ledger.names.get(&key).cloned() {
            return Ok(Player { key, name });
        }
        let name = free_name(&state.ledger, suggestion, &key, (self.now)());
        self.set_name(&mut state, &key, &name).map_err(StoreError::with(&self.folder.join(JOURNAL)))?;
        Ok(Player { key, name })
    }

    /// Whoever has a name, or has lately given it up.
    pub fn player_named(&self, name: &str) -> Option<Player> {
        let ledger = &self.state.lock().ledger;
        let present = ledger.names.iter().map(|(key, name)| (name.as_str(), Some(key.as_str())));
        let key =
            present.chain(ledger.rulings.held_names((self.now)())).find(|(it, _)| it.eq_ignore_ascii_case(name))?.1?;
        Some(Player { key: key.to_owned(), name: ledger.shown_name(key) })
    }

    /// At their own wish.
    pub fn rename(&self, player: &Player, name: &str) -> Result<(), String> {
        let state = &mut *self.state.lock();
        let own = || state.ledger.rulings.held_names((self.now)()).filter(|(_, owner)| *owner == Some(&player.key));
        if is_reserved(name) && !name.eq_ignore_ascii_case(&player.name) {
            Err(format!("the name `{name}` is reserved"))
        } else if is_held_from(&state.ledger, name, &player.key, (self.now)()) {
            Err(format!("the name `{name}` was given up less than {DAYS_HELD} days ago"))
        } else if own().count() >= MOST_HELD {
            Err(format!("you have changed your name {MOST_HELD} times in {DAYS_HELD} days"))
        } else {
            self.change_name(state, &player.key, name, Some(player.key.clone()))
        }
    }

    /// The operator's choice. Its owner cannot go back to the old one.
    pub fn impose_a_name(&self, player: &Player, name: &str) -> Result<(), String> {
        self.change_name(&mut self.state.lock(), &player.key, name, None)
    }

    fn change_name(&self, state: &mut State, key: &str, name: &str, held_for: Option<String>) -> Result<(), String> {
        check_name(name)?;
        let old = state.ledger.shown_name(key);
        self.set_name(state, key, name)?;
        if !old.eq_ignore_ascii_case(name) {
            self.rule(state, Ruling::Hold { name: old, key: held_for, until: (self.now)() + DAYS_HELD * 86_400 });
        }
        Ok(())
    }

    fn set_name(&self, state: &mut State, key: &str, name: &str) -> Result<(), String> {
        let entry = Entry::Name { key: key.to_owned(), name: name.to_owned() };
        if !state.ledger.add(&entry) {
            return Err(format!("the name `{name}` is taken"));
        }
        self.record(state, vec![entry]);
        self.mirror(state, &[key.to_owned()]);
        Ok(())
    }
}
