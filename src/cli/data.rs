use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{CliError, complain};
use crate::bot::{Bot, Skill};
use crate::dungeon::Setup;
use crate::rules::art::Art;
use crate::rules::{Mod, Mode, RuleSet, Rules, Ticks, Word};
use crate::scenario::{hub, lessons, puzzles};
use crate::sim::World;
use crate::store::{Modded, StoreError, read_mods, read_text};
use crate::term::printable;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write out the rules, to edit
    Export {
        dir: PathBuf,
        /// Write out the sprites too, in the folder `art`
        #[arg(long)]
        art: bool,
    },
    /// Say whether mods are valid together, and what they change
    Check {
        #[arg(required = true, value_name = "DIR")]
        dirs: Vec<PathBuf>,
    },
}

pub fn run(command: &Command, rules: &Rules, base: Option<RuleSet>, out: &mut impl Write) -> Result<(), CliError> {
    match command {
        Command::Export { dir, art } => export(rules, dir, *art, out),
        Command::Check { dirs } => check(dirs, base, out),
    }
}

/// Nothing is written if anything would be lost by it.
fn export(rules: &Rules, dir: &Path, with_art: bool, out: &mut impl Write) -> Result<(), CliError> {
    if rules.sources().are_patched() {
        return Err(CliError::Input("patched rules cannot be written out as whole files; leave out --data".to_owned()));
    }
    let art = || Art::built_in_files().filter(|_| with_art).map(|file| (file.name, file.text));
    let files = || rules.sources().files().chain(art()).map(|(name, text)| (dir.join(name), text));
    if let Some((path, _)) =
        files().find(|(path, text)| path.exists() && !read_text(path).is_ok_and(|old| old == **text))
    {
        return Err(StoreError::with(&path)(
            "it has been edited, and will not be written over; export to another folder",
        )
        .into());
    }
    fs::create_dir_all(if with_art { dir.join(Mod::ART) } else { dir.to_owned() }).map_err(StoreError::with(dir))?;
    files().try_for_each(|(path, text)| fs::write(&path, text).map_err(StoreError::with(&path)))?;
    Ok(writeln!(out, "Wrote {} files to {}.", files().count(), printable(&dir.display().to_string()))?)
}

fn check(dirs: &[PathBuf], base: Option<RuleSet>, out: &mut impl Write) -> Result<(), CliError> {
    let Modded { rules, base, names } = read_mods(dirs, base)?;
    for &mode in Mode::ALL {
        let (mut world, mut bot) = (
            World::new(Arc::clone(&rules), Setup { mode, ..Setup::new(1.into()) }),
            Bot::new(1.into(), Skill::Expert, true),
        );
        for _ in 0..Ticks::SECOND.0 * 30 {
            world.tick(bot.decide(world.view()));
        }
    }
    for error in [hub(&rules).err(), lessons(&rules).err(), puzzles(&rules).err()].into_iter().flatten() {
        complain("warning", &format!("a built-in room will not open by these rules: {error}"));
    }
    let usual = base.sources();
    let changed = rules.sources().files().zip(usual.files()).filter(|(file, usual)| file != usual);
    let changed: Vec<&str> = changed.map(|((name, _), _)| name).collect();
    let verdict = if changed.is_empty() {
        "They are the built-in ones".to_owned()
    } else {
        format!("Changed: {}", changed.join(", "))
    };
    writeln!(out, "The rules are valid. {verdict}.")?;
    if !names.is_empty() {
        writeln!(out, "Mods: {}.", names.join(", "))?;
    }
    if let RuleSet::Released(release) = base {
        let (edition, number) = (base.edition(), release.number());
        writeln!(out, "They are of edition {edition}, so any file that the folder lacks is rule set {number}'s.")?;
    }
    Ok(())
}
