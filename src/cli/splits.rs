use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use super::options::store;
use super::verify::verified;
use super::{CliError, play, write_json};
use crate::protocol::Splits;
use crate::run_file::{Times, Verified};
use crate::session::{Ghost, LaunchError, NamedRun, Rival};
use crate::sim::World;
use crate::store::{Bests, PastRun, StoreError};
use crate::term::printable;
use crate::ui::splits_table;

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    /// Compare it with a run file of the same seed, your `best` run of that, or the `bot`
    #[arg(long, value_name = "FILE|best|bot")]
    ghost: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), CliError> {
    let run = verified(&args.file)?;
    let rival = args.ghost.as_deref().map(|word| play::rival(word, |path| Ok(NamedRun::read(path.into())?)));
    let ghost = rival.transpose()?.map(|rival| times_of(rival, &run, args)).transpose()?;
    let past = store()?.past_runs()?;
    let bests = Bests::among(&PastRun::of(&args.file, &run).rivals_among(&past));
    let splits = Splits::of(run.world.view(), &run.times, &bests.segments, ghost.as_ref());
    if args.json {
        return write_json(out, &splits);
    }
    let lines = splits_table(&splits, ghost.is_some());
    Ok(lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line.to_string().trim_end())))?)
}

fn times_of(rival: Rival, run: &Verified, args: &Args) -> Result<Times, CliError> {
    let (header, rules) = (&run.file.header, &run.file.rules);
    // A ghost's rooms would show what lies ahead.
    NamedRun::new(args.file.clone(), Arc::clone(&run.file)).require_an_open_seed()?;
    let ghost = match rival {
        Rival::Bot => {
            let mut alone = header.setup();
            alone.terms.party = 1;
            return Ok(Ghost::of_the_bot(World::new(Arc::clone(rules), alone)).times);
        }
        Rival::Best => NamedRun::read(store()?.best_run_of(header, &rules.fingerprint())?.ok_or(LaunchError::NoBest)?)?,
        Rival::Run(ghost) => ghost,
    };
    ghost.require_an_open_seed()?;
    let theirs = &ghost.file.header;
    if (&theirs.seed, theirs.category.mode, ghost.file.rules.fingerprint())
        != (&header.seed, header.category.mode, rules.fingerprint())
    {
        return Err(
            StoreError::with(&ghost.path)("it is of another seed, mode or rules, so its rooms are others").into()
        );
    }
    Ok(Verified::new(ghost.file).map_err(StoreError::with(&ghost.path))?.times)
}
