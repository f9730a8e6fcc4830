//! Reading a folder of edited rules.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::{StoreError, read_text};
use crate::rules::{DataError, Mod, RuleSet, Rules};
use crate::run_file::LARGEST_RULES;

#[derive(Debug, thiserror::Error)]
pub enum ModError {
    #[error(transparent)]
    File(#[from] StoreError),
    #[error(transparent)]
    Data(#[from] DataError),
}

/// The folder's files over those of `base`, or else of the rule set that they were written for. Gives that too.
pub fn read_mod(dir: &Path, base: Option<RuleSet>) -> Result<(Arc<Rules>, RuleSet), ModError> {
    let (mut names, art) = (toml_files_in(dir)?, dir.join(Mod::ART));
    if art.is_dir() {
        names.extend(toml_files_in(&art)?.iter().map(|name| format!("{}{name}", Mod::ART)));
    }
    if names.is_empty() {
        return Err(StoreError::with(dir)("there are no rule files here; `crowfoot data export` writes them").into());
    }
    let too_large = || StoreError::with(dir)(format!("the rules are over the limit of {} MiB", LARGEST_RULES >> 20));
    let (mut files, mut size) = (Vec::new(), 0);
    for name in names {
        let text = read_text(&dir.join(&name))?;
        size += text.len();
        if size > LARGEST_RULES {
            return Err(too_large().into());
        }
        files.push((name, text));
    }
    let edits = Mod(files);
    let base = base.map_or_else(|| edits.base(), Ok).map_err(|error| error.in_folder(dir))?;
    let rules = edits.over(base.sources()).map_err(|error| error.in_folder(dir))?;
    // A run file must be able to carry them, with the files that the folder lacks.
    if rules.sources().files().map(|(name, text)| name.len() + text.len() + 8).sum::<usize>() > LARGEST_RULES {
        return Err(too_large().into());
    }
    Ok((rules, base))
}

fn toml_files_in(dir: &Path) -> Result<Vec<String>, StoreError> {
    let entries = fs::read_dir(dir).map_err(StoreError::with(dir))?.flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    // Editors and archivers leave hidden files about.
    names.retain(|name| name.to_lowercase().ends_with(".toml") && !name.starts_with('.'));
    names.sort_unstable();
    Ok(names)
}
