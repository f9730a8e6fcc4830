//! Reading text files as people really save them.

use std::fs::File;
use std::path::Path;

use super::Failure;
use crate::rules::{Document, Rules};
use crate::scenario::{LARGEST_FILE, Scenario};
use crate::store::read_limited;

pub fn read_scenario(path: &Path) -> Result<Scenario, Failure> {
    let name = path.display().to_string();
    let text = read_text(path, LARGEST_FILE).map_err(|cause| Failure::Input(format!("{name}: {cause}")))?;
    Ok(Scenario::read(Rules::built_in(), Document { name: &name, text: &text })?)
}

/// UTF-8, or UTF-16 behind a byte order mark, with any line ends.
fn read_text(path: &Path, largest: u64) -> Result<String, String> {
    let bytes = read_limited(File::open(path).map_err(|error| error.to_string())?, largest)?;
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).map_err(|_| "the file is not valid UTF-16 text".to_owned())
    };
    let text = match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).map(str::to_owned).map_err(|error| {
            let line = 1 + rest[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8 text; save the file as UTF-8")
        })?,
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
