use std::io::Write;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::result::RunResult;
use super::{BATCH, CliError, complain, write_json};
use crate::run_file::{Category, Millis, Origin, Verified};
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

#[derive(Serialize)]
struct Proof {
    file: String,
    valid: bool,
    origin: Origin,
    official: bool,
    rules: String,
    #[serde(flatten)]
    result: RunResult,
    category: Category,
    time_ms: Millis,
    paused_ms: Millis,
    wall_ms: Millis,
    splits_ms: Vec<Millis>,
    resumes: u32,
    torn_bytes: usize,
}

/// The fields of a `Proof` that a file which is not valid has no value for.
const RESULTS: &str = "origin rules seed outcome ending ticks score hash level health kills killed_by category time_ms \
                       paused_ms wall_ms splits_ms resumes torn_bytes";

pub fn verified(path: &Path) -> Result<Verified, StoreError> {
    Verified::new(read_run(path)?).map_err(StoreError::with(path))
}

fn prove(path: &Path) -> Result<Proof, StoreError> {
    let Verified { file, world, times } = verified(path)?;
    Ok(Proof {
        file: path.display().to_string(),
        valid: true,
        origin: file.header.origin,
        official: file.rules.are_official(),
        rules: file.rules.fingerprint(),
        result: RunResult::of(&world),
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
            let mut refusal = json!({
                "file": error.path.display().to_string(), "valid": false, "error": error.cause, "official": false,
            });
            RESULTS.split(' ').for_each(|field| refusal[field] = json!(null));
            if as_json {
                write_json(out, &refusal)?;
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
    writeln!(out, "  seed      {} ({})", printable(&result.seed), proof.category.seed_kind)?;
    writeln!(out, "  category  {}; origin {}", proof.category, proof.origin)?;
    writeln!(out, "  outcome   {}", printable(&result.story()))?;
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
