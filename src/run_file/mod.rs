//! A run file is at once the save, the replay, the ghost and the proof of a record. It holds its own rule data and
//! then the player's commands, so replaying it needs nothing else. `docs/run-files.md` gives the layout.

mod header;
mod playback;
mod read;
mod record;
mod signature;
mod splits;
#[cfg(test)]
pub mod tests;
mod timeline;
mod times;
mod write;

pub use header::{Category, Clock, Header, Origin, SeedKind};
pub use playback::{Playback, Replayed, Verified};
pub use read::{RunFile, RunFileError};
pub use signature::sign;
pub use splits::RoomSplit;
pub use timeline::{Pause, Resume, Slowdown, Timeline};
pub use times::{Millis, Times};
pub use write::Recorder;

use crate::rules::Ticks;
pub use crate::rules::hex;

const MAGIC: &[u8; 8] = b"CROWFOOT";
/// The layout of the file.
const FORMAT: u16 = 1;

pub const LARGEST_FILE: u64 = 64 << 20;
pub const LARGEST_RULES: usize = 4 << 20;
const CHECKPOINT_EVERY: Ticks = Ticks(50);
