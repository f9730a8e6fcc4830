//! A terminal on Linux, macOS and their kin: bytes, signals and job control.

#[cfg(feature = "sound")]
mod audio;
mod input;
mod job;
mod leftovers;
mod select;
mod signals;
mod terminal;

#[cfg(feature = "sound")]
pub use audio::play_for_ever;
pub use input::InputSource;
pub use signals::die_of;
pub use terminal::Terminal;
