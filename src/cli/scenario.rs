use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use super::files::read_scenario;
use super::{CliError, write_json};
use crate::protocol::Report;
use crate::rules::Rules;

#[derive(clap::Args)]
pub struct Args {
    /// A room and a script, in TOML
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, rules: &Arc<Rules>, out: &mut impl Write) -> Result<(), CliError> {
    let report = Report::of(read_scenario(rules, &args.file)?);
    if args.json { write_json(out, &report) } else { Ok(write!(out, "{report}")?) }
}
