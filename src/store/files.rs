//! Run files on disk. One that is still being played lives in `unfinished/`, locked by the game that has it open;
//! the rest are in `runs/`.

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::{Store, StoreError, date, lock};
use crate::run_file::{LARGEST_FILE, Origin, RunFile, Verified, sign};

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

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// All that is in a folder, which need not have been made yet.
pub fn paths_in(folder: &Path) -> Result<Vec<PathBuf>, StoreError> {
    match fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect()) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Vec::new()),
        paths => paths.map_err(StoreError::with(folder)),
    }
}

/// What changes whenever a file does.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Stamp {
    length: u64,
    /// In nanoseconds since 1970.
    modified: u128,
}

impl From<Metadata> for Stamp {
    fn from(facts: Metadata) -> Self {
        let modified = facts.modified().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        Self { length: facts.len(), modified: modified.unwrap_or_default().as_nanos() }
    }
}

/// In milliseconds since 1970.
pub fn last_written(path: &Path) -> i64 {
    fs::metadata(path).map_or(0, |facts| (Stamp::from(facts).modified / 1_000_000) as i64)
}

/// A run file as its folder lists it.
pub struct Listed {
    pub path: PathBuf,
    pub stamp: Stamp,
    pub is_shelved: bool,
}

/// Whether a file's seed is still a secret: its player has not been told it, and the run could go on.
pub fn withholds_its_seed(path: &Path, run: &RunFile) -> bool {
    let is_shelved = || fs::canonicalize(path).is_ok_and(|path| path.parent().is_some_and(|it| it.ends_with(FINISHED)));
    run.header.hides_seed() && !run.is_over() && !is_shelved()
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
        name_of(&self.path)
    }

    fn lock(path: &Path) -> Result<Self, StoreError> {
        let file = lock::open(path).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => StoreError::with(path)("this run is open in another game"),
            _ => StoreError::with(path)(error),
        })?;
        Ok(Self { file: Arc::new(file), path: path.to_owned(), torn_from: None })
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
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(count) => drop(bytes.drain(..count)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        // The header is many times the size of anything after it.
        bytes.shrink_to(256);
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
    pub(super) fn path_of(&self, name: &str) -> PathBuf {
        let finished = self.home.join(FINISHED).join(name);
        if finished.exists() { finished } else { self.home.join(UNFINISHED).join(name) }
    }

    /// An empty file is from a game that has only just begun, or was killed as it did.
    fn list(&self, folder: &str) -> Result<Vec<Listed>, StoreError> {
        let listed = |path: PathBuf| {
            let facts = fs::metadata(&path).ok().filter(|facts| facts.is_file() && facts.len() > 0)?;
            (path.extension()? == "run").then(|| Listed { path, stamp: facts.into(), is_shelved: folder == FINISHED })
        };
        Ok(paths_in(&self.home.join(folder))?.into_iter().filter_map(listed).collect())
    }

    /// By name. Of two with one name, as after restoring a backup, the finished one stands.
    pub(super) fn run_files(&self) -> Result<BTreeMap<String, Listed>, StoreError> {
        // In this order, a file that is being shelved meanwhile cannot be missed.
        let files = self.list(UNFINISHED)?.into_iter().chain(self.list(FINISHED)?);
        Ok(files.map(|file| (name_of(&file.path), file)).collect())
    }

    /// In bytes, of all its run files.
    pub(super) fn size(&self) -> u64 {
        self.run_files().into_iter().flatten().map(|(_, file)| file.stamp.length).sum()
    }

    /// When a finished run was last added or removed.
    pub(super) fn last_shelved(&self) -> Option<SystemTime> {
        fs::metadata(self.home.join(FINISHED)).and_then(|facts| facts.modified()).ok()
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
            let is_shelved = || self.home.join(FINISHED).join(&name).exists();
            match (!is_shelved()).then(|| lock::create(&path)) {
                // Another game has shelved a run of this name meanwhile, and this one would replace it.
                Some(Ok(_)) if is_shelved() => fs::remove_file(&path).map_err(StoreError::with(&path))?,
                Some(Ok(file)) => return Ok(LiveFile { file: Arc::new(file), path, torn_from: None }),
                Some(Err(error)) if error.kind() != ErrorKind::AlreadyExists => {
                    return Err(StoreError::with(&path)(error));
                }
                _ => {}
            }
        }
    }

    /// Of the runs that can be resumed, the one that was played last. Each later one leaves a warning. If none can be,
    /// this is the last of all, and resuming it will say why.
    pub fn last_unfinished(&self) -> Option<PathBuf> {
        let mut files = self.list(UNFINISHED).ok()?;
        files.sort_by(|a, b| (b.stamp.modified, &b.path).cmp(&(a.stamp.modified, &a.path)));
        // With one there is no choice to make, and no need to read it.
        if files.len() > 1 {
            let (indexed, mut passed_over) = (self.indexed(), Vec::new());
            for file in &files {
                let is_sound = indexed.get(&name_of(&file.path)).is_some_and(|entry| entry.describes(file));
                match self.check_resumable(&file.path, is_sound) {
                    Err(why) => passed_over.push(why),
                    Ok(()) => {
                        for why in passed_over {
                            self.warn(StoreError { cause: format!("{}, so an older run is next", why.cause), ..why });
                        }
                        return Some(file.path.clone());
                    }
                }
            }
        }
        files.into_iter().next().map(|file| file.path)
    }

    fn check_resumable(&self, path: &Path, is_sound: bool) -> Result<(), StoreError> {
        drop(self.lock_unfinished(path)?);
        if is_sound { Ok(()) } else { Verified::new(read_run(path)?).map(drop).map_err(StoreError::with(path)) }
    }

    fn lock_unfinished(&self, path: &Path) -> Result<LiveFile, StoreError> {
        if self.home.join(FINISHED).join(name_of(path)).exists() {
            return Err(StoreError::with(path)("this is an old copy of a run that has ended"));
        }
        LiveFile::lock(path)
    }

    pub fn reopen(&self, path: &Path) -> Result<(LiveFile, Arc<RunFile>), StoreError> {
        let mut live = self.lock_unfinished(path)?;
        let run = read_from(&live.file, path)?;
        live.torn_from = Some(run.length as u64);
        Ok((live, run))
    }

    /// Moves a run that is over among the others.
    pub fn shelve(&self, live: &mut LiveFile) -> Result<(), StoreError> {
        let folder = self.home.join(FINISHED);
        live.file.sync_data().map_err(StoreError::with(&live.path))?;
        fs::create_dir_all(&folder)
            .and_then(|()| fs::rename(&live.path, folder.join(live.path.file_name().unwrap_or_default())))
            .map_err(StoreError::with(&folder))
    }

    /// On a server, for a run that is over.
    pub fn sign(&self, live: &mut LiveFile) -> Result<(), StoreError> {
        self.add_a_signature(live).map_err(StoreError::with(&live.path))
    }

    fn add_a_signature(&self, live: &mut LiveFile) -> Result<(), Box<dyn std::error::Error>> {
        let Some(key) = &self.host_key else { return Ok(()) };
        let bytes = fs::read(&live.path)?;
        let run = RunFile::read(&bytes)?;
        if run.is_over() && run.header.origin == Origin::Hosted && !run.names.is_empty() {
            live.torn_from = Some(run.length as u64);
            live.write(&mut sign(&bytes[..run.length], key)?)?;
        }
        Ok(())
    }

    /// Of a run that is over.
    pub(super) fn shelve_a_copy(&self, original: &Path, name: &str) -> Result<(), StoreError> {
        let (folder, draft) = (self.home.join(FINISHED), self.home.join(name).with_extension("new"));
        let copy = || {
            fs::create_dir_all(&folder)?;
            fs::copy(original, &draft)?;
            File::options().append(true).open(&draft)?.sync_data()?;
            fs::rename(&draft, folder.join(name))
        };
        copy().map_err(StoreError::with(&folder))
    }

    /// For a run in which nothing was done.
    pub fn discard(&self, live: &LiveFile) -> Result<(), StoreError> {
        fs::remove_file(&live.path).map_err(StoreError::with(&live.path))
    }
}
