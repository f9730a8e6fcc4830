//! What went wrong with a file, and how much of its path may be told.

use std::cell::Cell;
use std::path::{Path, PathBuf};

thread_local! {
    static HIDES_FOLDERS: Cell<bool> = const { Cell::new(false) };
}

/// For a thread that talks to someone on another machine, to whom this one's folders are no business.
pub fn hide_folders_on_this_thread() {
    HIDES_FOLDERS.set(true);
}

/// As much of a path as a message may show.
pub fn shown_path(path: &Path) -> &Path {
    if HIDES_FOLDERS.get() { Path::new(path.file_name().unwrap_or_default()) } else { path }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", shown_path(path).display())]
pub struct StoreError {
    pub path: PathBuf,
    pub cause: String,
}

impl StoreError {
    pub fn with<E: ToString>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self { path: path.to_owned(), cause: cause.to_string() }
    }
}
