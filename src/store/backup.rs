//! A server's folder as one tar file. It can be taken while the server runs, since a file in it is only ever added to
//! or moved.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use super::StoreError;
use super::files::{name_of, paths_in};

/// A run moves only from an earlier of these to a later, so in this order none is missed.
const FIRST: [&str; 4] = ["parties", "players", "unfinished", "runs"];

/// Returns how many files it holds. Databases are left out: they are rebuilt from the rest.
pub fn back_up(folder: &Path, to: &Path) -> Result<usize, StoreError> {
    fs::read_dir(folder).map_err(StoreError::with(folder))?;
    let file = OpenOptions::new().write(true).create_new(true).mode(0o600).open(to).map_err(StoreError::with(to))?;
    let mut backup = Backup { archive: tar::Builder::new(file), path: to, files: 0 };
    let written = backup.add(folder, Path::new("server")).and_then(|()| {
        backup.archive.into_inner().and_then(|file| file.sync_all()).map_err(StoreError::with(to))?;
        Ok(backup.files)
    });
    written.inspect_err(|_| _ = fs::remove_file(to))
}

struct Backup<'a> {
    archive: tar::Builder<File>,
    path: &'a Path,
    files: usize,
}

impl Backup<'_> {
    fn add(&mut self, path: &Path, name: &Path) -> Result<(), StoreError> {
        let is_itself = || fs::canonicalize(path).ok() == fs::canonicalize(self.path).ok();
        let read = || -> io::Result<_> {
            let facts = fs::metadata(path)?;
            let is_wanted = facts.is_file() && !name_of(path).contains(".db") && !is_itself();
            Ok((is_wanted.then(|| fs::read(path)).transpose()?, facts))
        };
        let (bytes, facts) = match read() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            read => read.map_err(StoreError::with(path))?,
        };
        if bytes.is_some() || facts.is_dir() {
            let (mut header, bytes) = (tar::Header::new_gnu(), bytes.unwrap_or_default());
            header.set_metadata(&facts);
            header.set_size(bytes.len() as u64);
            self.archive.append_data(&mut header, name, &bytes[..]).map_err(StoreError::with(self.path))?;
            self.files += usize::from(facts.is_file());
        }
        if facts.is_dir() {
            FIRST.iter().try_for_each(|first| self.add(&path.join(first), &name.join(first)))?;
            let rest = paths_in(path)?.into_iter().filter(|it| !FIRST.contains(&name_of(it).as_str()));
            rest.into_iter().try_for_each(|it| self.add(&it, &name.join(name_of(&it))))?;
        }
        Ok(())
    }
}
