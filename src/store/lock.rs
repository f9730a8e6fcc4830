//! Opening a file so that others can read and move it, but not add to it. A lock does that on Unix. On Windows it would
//! keep readers out too, so there the file is opened without sharing the right to write.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

fn options() -> OpenOptions {
    let mut options = File::options();
    #[cfg(windows)]
    {
        const SHARE_READ_AND_DELETE: u32 = 1 | 4;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, SHARE_READ_AND_DELETE);
    }
    options.read(true).write(true);
    options
}

/// Fails with `WouldBlock` if another game has it.
pub fn open(path: &Path) -> io::Result<File> {
    const SHARING_VIOLATION: i32 = 32;
    match options().open(path) {
        Ok(file) if cfg!(unix) => Ok(file.try_lock().map(|()| file)?),
        Err(error) if cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION) => {
            Err(io::ErrorKind::WouldBlock.into())
        }
        file => file,
    }
}

pub fn create(path: &Path) -> io::Result<File> {
    let file = options().create_new(true).open(path)?;
    if cfg!(unix) {
        file.lock()?;
    }
    Ok(file)
}
