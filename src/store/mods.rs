//! Reading folders of mods.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{StoreError, read_text};
use crate::rules::{DataError, Mod, RuleSet, Rules};
use crate::run_file::LARGEST_RULES;
use crate::scenario::check_those_of_mods;

#[derive(Debug, thiserror::Error)]
pub enum ModError {
    #[error(transparent)]
    File(#[from] StoreError),
    #[error(transparent)]
    Data(#[from] DataError),
}

pub struct Modded {
    pub rules: Arc<Rules>,
    /// What they are laid over.
    pub base: RuleSet,
    /// Of those mods that have one.
    pub names: Vec<String>,
}

/// The folders' files over those of `base`, or else of the rule set that they were written for. At least one is given.
pub fn read_mods(dirs: &[PathBuf], base: Option<RuleSet>) -> Result<Modded, ModError> {
    let mods = dirs.iter().map(|dir| read_mod(dir)).collect::<Result<Vec<_>, _>>()?;
    let base = base.unwrap_or_else(|| Mod::base_of(&mods));
    let rules = Mod::lay_over(&base.sources(), &mods)?;
    check_those_of_mods(&rules)?;
    // A run file must be able to carry them, with the files that the folders lack.
    let size: usize = rules.sources().files().map(|(name, text)| name.len() + text.len() + 8).sum();
    match dirs.last().filter(|_| size > LARGEST_RULES) {
        Some(last) => Err(too_large(last).into()),
        None => Ok(Modded { rules, base, names: mods.iter().filter_map(Mod::name).map(str::to_owned).collect() }),
    }
}

fn too_large(dir: &Path) -> StoreError {
    StoreError::with(dir)(format!("the rules are over the limit of {} MiB", LARGEST_RULES >> 20))
}

fn read_mod(dir: &Path) -> Result<Mod, ModError> {
    let (mut names, art) = (toml_files_in(dir)?, dir.join(Mod::ART));
    if art.is_dir() {
        names.extend(toml_files_in(&art)?.iter().map(|name| format!("{}{name}", Mod::ART)));
    }
    if names.is_empty() {
        return Err(StoreError::with(dir)("there are no rule files here; `crowfoot data export` writes them").into());
    }
    let (mut files, mut size) = (Vec::new(), 0);
    for name in names {
        let text = read_text(&dir.join(&name))?;
        size += text.len();
        if size > LARGEST_RULES {
            return Err(too_large(dir).into());
        }
        files.push((name, text));
    }
    Ok(Mod::new(&dir.join("").display().to_string(), files)?)
}

fn toml_files_in(dir: &Path) -> Result<Vec<String>, StoreError> {
    let entries = fs::read_dir(dir).map_err(StoreError::with(dir))?.flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    // Editors and archivers leave hidden files about.
    names.retain(|name| name.to_lowercase().ends_with(".toml") && !name.starts_with('.'));
    names.sort_unstable();
    Ok(names)
}
