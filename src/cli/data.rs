use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{CliError, complain};
use crate::bot::{Bot, Skill};
use crate::dungeon::Setup;
use crate::rules::{Mode, Rules, Ticks, Word, look_up};
use crate::run_file::LARGEST_RULES;
use crate::scenario::{hub, lessons, puzzles};
use crate::sim::World;
use crate::store::{StoreError, read_text};
use crate::term::printable;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write out the rules, to edit
    Export { dir: PathBuf },
    /// Say whether an edited copy is valid, and what it changes
    Check { dir: PathBuf },
}

pub fn run(command: &Command, rules: &Rules, out: &mut impl Write) -> Result<(), CliError> {
    match command {
        Command::Export { dir } => export(rules, dir, out),
        Command::Check { dir } => check(dir, out),
    }
}

/// Nothing is written if anything would be lost by it.
fn export(rules: &Rules, dir: &Path, out: &mut impl Write) -> Result<(), CliError> {
    let files = || rules.files().into_iter().map(|(name, text)| (dir.join(name), text));
    if let Some((path, _)) =
        files().find(|(path, text)| path.exists() && !read_text(path).is_ok_and(|old| old == **text))
    {
        return Err(StoreError::with(&path)(
            "it has been edited, and will not be written over; export to another folder",
        )
        .into());
    }
    fs::create_dir_all(dir).map_err(StoreError::with(dir))?;
    files().try_for_each(|(path, text)| fs::write(&path, text).map_err(StoreError::with(&path)))?;
    Ok(writeln!(out, "Wrote {} files to {}.", rules.files().len(), printable(&dir.display().to_string()))?)
}

fn check(dir: &Path, out: &mut impl Write) -> Result<(), CliError> {
    let (rules, usual) = (read_rules(dir)?, Rules::built_in());
    for &mode in Mode::ALL {
        let (mut world, mut bot) =
            (World::new(Arc::clone(&rules), Setup { mode, ..Setup::new(1.into()) }), Bot::new(Skill::Expert, true));
        (0..Ticks::SECOND.0 * 30).for_each(|_| drop(world.tick(bot.decide(world.view()))));
    }
    for error in [hub(&rules).err(), lessons(&rules).err(), puzzles(&rules).err()].into_iter().flatten() {
        complain("warning", &format!("a built-in room will not open by these rules: {error}"));
    }
    let changed = rules.files().into_iter().zip(usual.files()).filter(|(file, usual)| file != usual);
    let changed: Vec<&str> = changed.map(|((name, _), _)| name).collect();
    let verdict = if changed.is_empty() {
        "They are the built-in ones".to_owned()
    } else {
        format!("Changed: {}", changed.join(", "))
    };
    Ok(writeln!(out, "The rules are valid. {verdict}.")?)
}

/// A file that the folder lacks is the built-in one.
pub fn read_rules(dir: &Path) -> Result<Arc<Rules>, CliError> {
    let mut files = Rules::built_in_files();
    let entries = fs::read_dir(dir)
        .map_err(StoreError::with(dir))?
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned());
    // Editors and archivers leave hidden files about.
    let mut names: Vec<String> =
        entries.filter(|name| name.to_lowercase().ends_with(".toml") && !name.starts_with('.')).collect();
    names.sort_unstable();
    if names.is_empty() {
        return Err(StoreError::with(dir)("there are no rule files here; `crowfoot data export` writes them").into());
    }
    for name in names {
        let path = dir.join(&name);
        let index = look_up("rule file", &name, files.iter().map(|(name, _)| name.as_str()))
            .map_err(StoreError::with(&path))?;
        files[index].1 = read_text(&path)?;
    }
    if files.iter().map(|(name, text)| name.len() + text.len() + 8).sum::<usize>() > LARGEST_RULES {
        return Err(
            StoreError::with(dir)(format!("the rules are over the limit of {} MiB", LARGEST_RULES >> 20)).into()
        );
    }
    Rules::from_files(files).map_err(|error| CliError::Input(dir.join(error.to_string()).display().to_string()))
}
