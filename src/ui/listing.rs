//! What is going on in a server's lobby.

use super::request::Preferences;
use crate::rng::Seed;
use crate::run_file::Category;
use crate::store::Cup;

/// Of a party's code.
pub const CODE_LENGTH: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub games: Vec<LiveGame>,
    pub races: Vec<OpenRace>,
    /// Those that have yet to close.
    pub cups: Vec<Cup>,
    pub parties: Vec<OwnParty>,
}

/// One whose run is unfinished.
#[derive(Clone, Debug)]
pub struct OwnParty {
    pub code: String,
    pub friends: Vec<String>,
    /// When it last was, in milliseconds since 1970.
    pub played: i64,
}

/// A party that has yet to set out.
#[derive(Clone, Debug)]
pub struct Muster {
    pub code: String,
    /// The first of them is the leader, who starts it.
    pub names: Vec<String>,
    /// Those who are on their way, in the server's queue.
    pub queued: Vec<String>,
    pub is_the_leader: bool,
    pub category: Category,
    /// Unless it is hidden.
    pub seed: Option<Seed>,
    /// In seconds.
    pub shot_clock: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct LiveGame {
    pub name: String,
    pub level: usize,
    pub category: Category,
    /// Its player refuses watchers.
    pub is_private: bool,
}

#[derive(Clone, Debug)]
pub struct OpenRace {
    pub terms: Preferences,
    /// The first of them starts it.
    pub names: Vec<String>,
    pub your_place: Option<usize>,
}

impl OpenRace {
    /// As many as the sidebar has room for.
    pub const MOST: usize = 6;
}
