//! The key map, the screens and their effects: the only code that draws. None of it changes the world.

mod company;
mod cues;
mod describe;
mod effects;
mod frame;
mod goals;
mod keymap;
mod level_map;
mod listing;
mod log;
mod numbers;
mod palette;
mod places;
pub mod play;
mod prizes;
mod race;
mod request;
mod screen;
pub mod screens;
mod settings;
mod splits;
mod tally;
mod theme;
mod tips;
#[cfg(any(test, feature = "sound"))]
pub mod tones;
mod widgets;
mod wiki;
pub mod words;

pub use company::{Call, Company};
pub use cues::Cue;
pub use effects::Effects;
pub use frame::{SMALLEST, backdrop, draw_frame, is_too_small, large_enough};
pub use keymap::{Action, KeyHints, MenuKey, ReplayKey};
pub use listing::{CODE_LENGTH, Listing, LiveGame, Muster, OpenRace, OwnParty};
pub use log::Log;
pub use race::{Race, Runner, Tag, Whereabouts};
pub use request::{LobbyRequest, Preferences, Request};
pub use screen::{Context, Response, Screen, Update};
pub use settings::{Change, Glyphs, Scale, Settings, Sound, Zoom};
pub use splits::splits_table;
pub use wiki::wiki;
#[cfg(test)]
pub use {palette::contrast, settings::Theme, wiki::pictures::demonstration};
