//! Everything kept on disk: the run files, and a database that indexes them.
//!
//! The files are the truth. An unfinished one is found by its folder, so a run can be resumed even when the
//! database cannot be opened.

mod database;
mod files;
mod index;
mod profile;
mod registry;
#[cfg(test)]
mod tests;
mod text;

use std::path::{Path, PathBuf};

use files::read_limited;
pub use files::{LiveFile, read_run};
pub use index::{Bests, Fate, PastRun, Standing};
pub use profile::{Discovery, Find, Profile};
pub use registry::{Board, GUEST, Placing, Player, Registry};
pub use text::read_text;

use crate::rules::Mode;

const SETTINGS: &str = "config.toml";

/// What went wrong, and with which file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct StoreError {
    pub path: PathBuf,
    pub cause: String,
}

impl StoreError {
    pub fn with<E: ToString>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

pub struct Store {
    home: PathBuf,
    settings: PathBuf,
}

impl Store {
    /// Touches nothing yet.
    pub fn at(home: PathBuf) -> Self {
        Self { settings: home.join(SETTINGS), home }
    }

    /// Where a server keeps all that it has.
    pub fn server_folder(&self) -> PathBuf {
        self.home.join("server")
    }

    /// All under `CROWFOOT_HOME`, or else in the platform's folders for a program's data and settings.
    pub fn usual() -> Option<Self> {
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
