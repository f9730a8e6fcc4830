//! Run files on disk. One that is still being played lives in `unfinished/`, locked by the game that has it open;
//! the rest are in `runs/`.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Store, StoreError, date};
use crate::run_file::{LARGEST_FILE, RunFile};

const UNFINISHED: &str = "unfinished";
const FINISHED: &str = "runs";

/// Reads no more than it must to find that a file is too large.
pub fn read_limited(file: impl Read, largest: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    file.take(largest + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > largest {
        Err(format!("the file is over the limit of {} MiB", largest >> 20))
    } else {
        Ok(bytes)
    }
}

fn read_from(file: &File, path: &Path) -> Result<Arc<RunFile>, StoreError> {
    let bytes = read_limited(file, LARGEST_FILE).map_err(StoreError::with(path))?;
    RunFile::read(&bytes).map(Arc::new).map_err(StoreError::with(path))
}

pub fn read_run(path: &Path) -> Result<Arc<RunFile>, StoreError> {
    read_from(&File::open(path).map_err(StoreError::with(path))?, path)
}

/// A run file that this game alone may add to.
pub struct LiveFile {
    file: Arc<File>,
    pub path: PathBuf,
    /// Where a torn last record starts. It is left as it is until there is something to write in its place.
    torn_from: Option<u64>,
}

impl LiveFile {
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Takes from `bytes` all that it manages to write, so that a full disk loses nothing once there is room again.
    pub fn append(&mut self, bytes: &mut Vec<u8>) -> Result<(), StoreError> {
        self.write(bytes).map_err(StoreError::with(&self.path))
    }

    fn write(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        while !bytes.is_empty() {
            if let Some(end) = self.torn_from {
                self.file.set_len(end)?;
                self.file.seek(SeekFrom::Start(end))?;
                self.torn_from = None;
            }
            match self.file.write(bytes) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => drop(bytes.drain(..count)),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Gets what has been written onto the disk itself, without making the game wait for that.
    pub fn sync_soon(&self) {
        let (file, folder) = (Arc::clone(&self.file), self.path.parent().map(File::open));
        std::thread::spawn(move || {
            // A disk that fails here will fail the next write too, and that is reported.
            let _ = (file.sync_data(), folder.map(|folder| folder?.sync_all()));
        });
    }
}

impl Drop for LiveFile {
    fn drop(&mut self) {
        // A sync that is still running shares the file, and must not keep it from the next game.
        let _ = self.file.unlock();
    }
}

impl Store {
    pub fn path_of(&self, name: &str) -> PathBuf {
        let unfinished = self.home.join(UNFINISHED).join(name);
        if unfinished.exists() { unfinished } else { self.home.join(FINISHED).join(name) }
    }

    /// The name is the time and a count. Nothing that a player typed is in it, and no hidden seed.
    pub fn create(&self, started: i64) -> Result<LiveFile, StoreError> {
        let folder = self.home.join(UNFINISHED);
        fs::create_dir_all(&folder).map_err(StoreError::with(&folder))?;
        let mut count = 0;
        loop {
            count += 1;
            let name = format!("{}-{count:02}.run", date(started, "%Y-%m-%d-%H%M%S"));
            let path = folder.join(&name);
            match (!self.path_of(&name).exists()).then(|| File::create_new(&path)) {
                Some(Ok(file)) => {
                    file.lock().map_err(StoreError::with(&path))?;
                    return Ok(LiveFile { file: Arc::new(file), path, torn_from: None });
                }
                Some(Err(error)) if error.kind() != io::ErrorKind::AlreadyExists => {
                    return Err(StoreError::with(&path)(error));
                }
                _ => {}
            }
        }
    }

    /// The unfinished run that was played last. An empty file is from a game that was killed as it began.
    pub fn last_unfinished(&self) -> Option<PathBuf> {
        let entries = fs::read_dir(self.home.join(UNFINISHED)).ok()?.flatten();
        let runs = entries.filter_map(|entry| {
            let (path, facts) = (entry.path(), entry.metadata().ok()?);
            (path.extension()? == "run" && facts.len() > 0).then_some((facts.modified().ok(), path))
        });
        runs.max().map(|(_, path)| path)
    }

    pub fn reopen(&self, path: &Path) -> Result<(LiveFile, Arc<RunFile>), StoreError> {
        let file = OpenOptions::new().read(true).write(true).open(path).map_err(StoreError::with(path))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::with(path)("this run is open in another game"),
            TryLockError::Error(error) => StoreError::with(path)(error),
        })?;
        let run = read_from(&file, path)?;
        Ok((LiveFile { file: Arc::new(file), path: path.to_owned(), torn_from: Some(run.length as u64) }, run))
    }

    /// Moves a run that is over among the others.
    pub fn shelve(&self, live: &LiveFile) -> Result<(), StoreError> {
        let folder = self.home.join(FINISHED);
        live.file.sync_data().map_err(StoreError::with(&live.path))?;
        fs::create_dir_all(&folder)
            .and_then(|()| fs::rename(&live.path, folder.join(live.name())))
            .map_err(StoreError::with(&folder))
    }

    /// For a run in which nothing was done.
    pub fn discard(&self, live: &LiveFile) -> Result<(), StoreError> {
        fs::remove_file(&live.path).map_err(StoreError::with(&live.path))?;
        self.look_up(|database| database.execute("DELETE FROM runs WHERE file = ?", [live.name()])).map(drop)
    }
}
