//! Text files as people really save them, and the one that holds the settings.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use super::{Store, StoreError, read_limited, shown_path};

const LARGEST_FILE: u64 = 1 << 20;

/// UTF-8, or UTF-16 behind a byte order mark, with any line ends.
pub fn read_text(path: &Path) -> Result<String, StoreError> {
    let bytes = read_limited(File::open(path).map_err(StoreError::with(path))?, LARGEST_FILE)
        .map_err(StoreError::with(path))?;
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).map_err(|_| "the file is not valid UTF-16 text".to_owned())
    };
    let text = match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).map(str::to_owned).map_err(|error| {
            let line = 1 + rest[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8 text; save the file as UTF-8")
        }),
    };
    Ok(text.map_err(StoreError::with(path))?.replace("\r\n", "\n").replace('\r', "\n"))
}

impl Store {
    /// For messages.
    pub fn settings_path(&self) -> &Path {
        shown_path(&self.settings)
    }

    /// Empty if there is no such file yet.
    pub fn read_settings(&self) -> Result<String, StoreError> {
        if self.settings.exists() { read_text(&self.settings) } else { Ok(String::new()) }
    }

    /// All or nothing, and through a link if the file is one.
    pub fn write_settings(&self, text: &str) -> Result<(), StoreError> {
        let path = fs::canonicalize(&self.settings).unwrap_or_else(|_| self.settings.clone());
        let draft = path.with_extension(format!("{}.new", std::process::id()));
        let write = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut file = File::create(&draft)?;
            file.write_all(text.as_bytes())?;
            file.sync_all()?;
            fs::rename(&draft, &path)
        };
        write().inspect_err(|_| _ = fs::remove_file(&draft)).map_err(StoreError::with(&path))
    }
}
