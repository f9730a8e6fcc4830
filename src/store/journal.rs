//! A file that is only ever added to, with one JSON value a line. Two games can add to it at once, a full disk cannot
//! harm what is there, and damage costs only the lines that it touches.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::StoreError;

/// An entry may be written twice, which must mean the same as once.
pub struct Journal<T> {
    path: PathBuf,
    unsaved: Vec<T>,
}

impl<T: Clone + Serialize + DeserializeOwned> Journal<T> {
    pub fn at(path: PathBuf) -> Self {
        Self { path, unsaved: Vec::new() }
    }

    /// The oldest first, leaving out lines that are not understood.
    pub fn read(&self) -> Result<Vec<T>, StoreError> {
        let bytes = match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes.map_err(StoreError::with(&self.path))?,
        };
        let saved = bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        Ok(saved.chain(self.unsaved.iter().cloned()).collect())
    }

    /// What cannot be written is held, and goes with the next.
    pub fn append(&mut self, entries: impl IntoIterator<Item = T>) -> Result<(), StoreError> {
        self.unsaved.extend(entries);
        if !self.unsaved.is_empty() {
            self.write().map_err(StoreError::with(&self.path))?;
            self.unsaved.clear();
        }
        Ok(())
    }

    fn write(&self) -> io::Result<()> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(&self.path)?;
        let mut last = [b'\n'];
        if file.metadata()?.len() > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        // A line that was cut short must not spoil the next.
        let mut lines = if last == [b'\n'] { Vec::new() } else { vec![b'\n'] };
        for entry in &self.unsaved {
            serde_json::to_writer(&mut lines, entry)?;
            lines.push(b'\n');
        }
        file.write_all(&lines)?;
        file.sync_data()
    }
}
