//! What is going on in a server's lobby.

use super::request::Preferences;
use crate::run_file::Category;

#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub games: Vec<LiveGame>,
    pub races: Vec<OpenRace>,
}

#[derive(Clone, Debug)]
pub struct LiveGame {
    pub name: String,
    pub level: usize,
    pub category: Category,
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
