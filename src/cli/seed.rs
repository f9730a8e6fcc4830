use std::io::Write;

use super::options::RunOptions;
use super::{CliError, write_json};
use crate::dungeon::Dungeon;
use crate::protocol::Catalogue;
use crate::rules::Rules;
use crate::term::printable;

#[derive(clap::Args)]
pub struct Args {
    /// Any text of up to 64 characters
    #[arg(allow_negative_numbers = true)]
    seed: String,
    #[command(flatten)]
    run: RunOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, rules: &Rules, out: &mut impl Write) -> Result<(), CliError> {
    args.run.check(rules)?;
    let dungeon = Dungeon::generate(rules, args.run.setup(rules.typed_seed(args.seed.parse()?)));
    let mut catalogue = Catalogue::new(rules, &dungeon);
    if args.json {
        return write_json(out, &catalogue);
    }
    catalogue.seed = printable(&catalogue.seed);
    Ok(write!(out, "{catalogue}")?)
}
