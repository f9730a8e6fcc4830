//! The key map, the screens and their effects: the only code that draws. Each screen is its own small state, a
//! function from a key to a wish, and a function that draws it. None of them changes the world.

mod canvas;
mod cues;
mod describe;
mod effects;
mod keymap;
mod level_map;
mod log;
mod menu;
mod numbers;
mod palette;
pub mod play;
mod prizes;
mod race;
pub mod screens;
mod settings;
mod theme;
mod tips;
mod wiki;
pub mod words;

pub use canvas::{Canvas, SMALLEST};
pub use cues::Cue;
pub use effects::Effects;
pub use keymap::{Action, MenuKey, ReplayKey};
pub use log::Log;
pub use race::{Race, Runner, Tag, Whereabouts};
pub use settings::{Change, Settings, Sound};
pub use wiki::wiki;
#[cfg(test)]
pub use {
    palette::contrast,
    settings::{Glyphs, Theme},
    wiki::pictures::demonstration,
};
