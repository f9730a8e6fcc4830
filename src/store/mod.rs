//! Everything kept on disk.
//!
//! The run files are the truth about runs, and a journal holds the little that they cannot say. A database holds only
//! what can be worked out again from those, so nothing that happens to one loses a result or stops a game.

#[cfg(server)]
mod backup;
mod database;
mod discoveries;
mod error;
mod files;
mod index;
mod journal;
mod lock;
mod mods;
mod profile;
mod records;
mod registry;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

#[cfg(server)]
pub use backup::back_up;
pub use discoveries::Discoveries;
use error::shown_path;
pub use error::{StoreError, hide_folders_on_this_thread};
use files::read_limited;
pub use files::{LiveFile, last_written, read_run, withholds_its_seed};
pub use index::Standing;
use journal::Journal;
pub use mods::{ModError, Modded, read_mods};
use parking_lot::Mutex;
pub use profile::{BossTime, Discovery, Find, Profile};
pub use records::{Bests, Fate, PastRun};
pub use registry::{Board, Cup, GUEST, Placing, Player, Quota, Registry, Roster, SeatHolder};
pub use text::read_text;

use crate::rules::Mode;

const SETTINGS: &str = "config.toml";

pub struct Store {
    home: PathBuf,
    settings: PathBuf,
    profile: Mutex<Journal<profile::Entry>>,
    /// What the database has yet to take, by the name of the run file.
    unindexed: Mutex<BTreeMap<String, index::Entry>>,
    warnings: Mutex<Vec<StoreError>>,
    /// On a server, it signs each run that ends.
    host_key: Option<Arc<ssh_key::PrivateKey>>,
}

impl Store {
    /// Touches nothing yet.
    pub fn at(home: PathBuf) -> Self {
        Self {
            settings: home.join(SETTINGS),
            profile: Mutex::new(Journal::at(home.join(profile::FILE))),
            unindexed: Mutex::default(),
            warnings: Mutex::default(),
            host_key: None,
            home,
        }
    }

    /// What has been mended or passed over since the last call, each thing once.
    pub fn take_warnings(&self) -> Vec<StoreError> {
        std::mem::take(&mut self.warnings.lock())
    }

    fn warn(&self, warning: StoreError) {
        let mut warnings = self.warnings.lock();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// Where a server keeps all that it has.
    pub fn server_folder(&self) -> PathBuf {
        self.home.join("server")
    }

    /// All under `CROWFOOT_HOME`, or else in the platform's folders for a program's data and settings.
    pub fn usual() -> Option<Self> {
        // Even reading records can write. Past a limit on file size that should fail as on a full disk, not kill.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        let chosen = std::env::var_os("CROWFOOT_HOME").filter(|home| !home.is_empty());
        chosen.map(|home| Self::at(home.into())).or_else(|| {
            let folders = directories::ProjectDirs::from("", "", "crowfoot")?;
            Some(Self { settings: folders.config_dir().join(SETTINGS), ..Self::at(folders.data_dir().to_owned()) })
        })
    }
}

/// A moment in UTC, in the manner of `strftime`.
pub fn date(seconds_since_1970: i64, format: &str) -> String {
    jiff::Timestamp::from_second(seconds_since_1970).unwrap_or_default().strftime(format).to_string()
}

/// What a day's seed is named for. Each mode has its own, or playing one would give the other away.
pub fn day(seconds_since_1970: i64, mode: Mode) -> String {
    let date = date(seconds_since_1970, "%Y-%m-%d");
    if mode == Mode::Run { date } else { format!("{date}-{mode}") }
}
