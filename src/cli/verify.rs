use std::io::Write;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::result::result_of_file;
use super::{BATCH, CliError, complain, write_json};
use crate::protocol::Proof;
use crate::run_file::{Millis, Verified};
use crate::store::{StoreError, read_run};
use crate::term::printable;
use crate::ui::words::{game_time, grouped};

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn verified(path: &Path) -> Result<Verified, StoreError> {
    Verified::new(read_run(path)?).map_err(StoreError::with(path))
}

fn prove(path: &Path) -> Result<Proof, StoreError> {
    let run = verified(path)?;
    let result = result_of_file(path, &run);
    let Verified { file, world, times } = run;
    Ok(Proof {
        file: path.display().to_string(),
        valid: true,
        origin: file.header.origin,
        carried_on_from: file.carried_on_from,
        official: file.rules.are_official(),
        rules: file.rules.fingerprint(),
        result,
        category: file.header.category,
        time_ms: times.ranked(world.view()),
        paused_ms: times.paused,
        wall_ms: times.wall,
        splits_ms: times.splits,
        resumes: times.resumes,
        torn_bytes: file.torn_bytes,
    })
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), CliError> {
    let progress = ProgressBar::new(args.files.len() as u64);
    let mut all_valid = true;
    for batch in args.files.chunks(BATCH) {
        let proofs: Vec<_> = batch.par_iter().map(|path| prove(path)).inspect(|_| progress.inc(1)).collect();
        all_valid &= proofs.iter().all(Result::is_ok);
        let reported = progress.suspend(|| proofs.iter().try_for_each(|proof| report(out, proof, args.json)));
        // A closed pipe is no failure, and must not hide one.
        reported.map_err(|error| if all_valid { error } else { CliError::AlreadyReported })?;
    }
    progress.finish_and_clear();
    if all_valid { Ok(()) } else { Err(CliError::AlreadyReported) }
}

fn report(out: &mut impl Write, proof: &Result<Proof, StoreError>, as_json: bool) -> Result<(), CliError> {
    match proof {
        Ok(proof) if as_json => write_json(out, proof)?,
        Ok(proof) => describe(out, proof)?,
        Err(error) => {
            complain("error", &error.to_string());
            if as_json {
                write_json(out, &Proof::refusal(error.path.display().to_string(), &error.cause))?;
            }
        }
    }
    Ok(out.flush()?)
}

fn describe(out: &mut impl Write, proof: &Proof) -> std::io::Result<()> {
    let (result, time) = (&proof.result, |time: Millis| game_time(time.tenths()));
    let splits: Vec<String> = proof.splits_ms.iter().copied().map(time).collect();
    writeln!(
        out,
        "{}: valid, {} rules",
        printable(&proof.file),
        if proof.official { "official" } else { "NOT official" }
    )?;
    if proof.torn_bytes > 0 {
        writeln!(out, "  It was cut off in the middle of its last record, which is left out.")?;
    }
    match proof.resumes {
        0 => {}
        1 => writeln!(out, "  It was left and resumed once.")?,
        count => writeln!(out, "  It was left and resumed {count} times.")?,
    }
    if let Some(origin) = proof.carried_on_from {
        writeln!(out, "  It began as a {origin} run and was carried on elsewhere, so it counts as practice.")?;
    }
    writeln!(out, "  seed      {} ({})", printable(result.seed_in_words()), proof.category.seed_kind)?;
    writeln!(out, "  category  {}; origin {}", proof.category, proof.origin)?;
    writeln!(out, "  outcome   {}", printable(&result.in_words()))?;
    writeln!(
        out,
        "  time      {} ({} ticks, {} paused; wall clock {})",
        time(proof.time_ms),
        result.ticks.0,
        time(proof.paused_ms),
        time(proof.wall_ms)
    )?;
    writeln!(out, "  splits    {}", if splits.is_empty() { "none".to_owned() } else { splits.join("  ") })?;
    writeln!(out, "  score     {}", grouped(result.score))?;
    writeln!(out, "  hash      {}", result.hash)
}
