use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use super::CliError;
use crate::rules::Rules;
use crate::store::StoreError;
use crate::term::printable;
use crate::ui::wiki;

/// How the wiki's own front page begins.
const FRONT_PAGE: &str = "# The Crowfoot wiki";

#[derive(clap::Args)]
pub struct Args {
    /// A new folder, or one that holds an older wiki
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Only Markdown, with the sprites as text
    #[arg(long)]
    no_pictures: bool,
}

pub fn run(args: &Args, rules: &Arc<Rules>, out: &mut impl Write) -> Result<(), CliError> {
    let files: Vec<(PathBuf, String)> =
        wiki(rules, !args.no_pictures).into_iter().map(|(name, text)| (args.out.join(name), text)).collect();
    let is_a_wiki = fs::read_to_string(args.out.join("README.md")).is_ok_and(|text| text.starts_with(FRONT_PAGE));
    if let Some((path, _)) = files.iter().find(|(path, _)| path.exists() && !is_a_wiki) {
        return Err(StoreError::with(path)("this is no part of a wiki, and will not be written over").into());
    }
    // The front page is last in the list, and goes first so that a wiki that was cut short can be written again.
    for (path, text) in files.iter().rev() {
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(path, text))
            .map_err(StoreError::with(path))?;
    }
    Ok(writeln!(out, "Wrote {} files to {}.", files.len(), printable(&args.out.display().to_string()))?)
}
