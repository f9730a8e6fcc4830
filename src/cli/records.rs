use std::io::Write;

use serde::Serialize;
use serde_json::json;

use super::options::store;
use super::{Failure, write_json};
use crate::rules::Ticks;
use crate::run_file::{Category, Millis, Origin};
use crate::store::{Fate, PastRun, date};
use crate::term::printable;
use crate::ui::words::{game_time, grouped};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object, with `records` and `runs`
    #[arg(long)]
    json: bool,
}

/// The field names are public.
#[derive(Serialize)]
struct Entry<'a> {
    file: String,
    started: String,
    seed: Option<String>,
    category: Category,
    origin: Origin,
    rules: &'a str,
    ranked: bool,
    record: bool,
    outcome: &'static str,
    ending: Fate,
    level: u32,
    ticks: Ticks,
    score: i64,
    time_ms: Millis,
    wall_ms: Millis,
    splits_ms: &'a [Millis],
}

impl<'a> From<&'a PastRun> for Entry<'a> {
    fn from(run: &'a PastRun) -> Self {
        Self {
            file: run.file.display().to_string(),
            started: date(run.header.started, "%Y-%m-%dT%H:%M:%SZ"),
            seed: run.seed(),
            category: run.header.category,
            origin: run.header.origin,
            rules: &run.rules,
            ranked: run.is_ranked,
            record: run.is_a_record,
            outcome: run.fate.outcome(),
            ending: run.fate,
            level: run.level,
            ticks: run.ticks,
            score: run.score,
            time_ms: run.time,
            wall_ms: run.wall,
            splits_ms: &run.splits,
        }
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let past = store()?.past_runs()?;
    let runs: Vec<Entry> = past.iter().map(Entry::from).collect();
    let mut records: Vec<&Entry> = runs.iter().filter(|run| run.record).collect();
    records.sort_by_key(|run| (run.ending, run.category.seed_kind));
    if args.json {
        return write_json(out, &json!({ "records": records, "runs": runs }));
    }
    if runs.is_empty() {
        return Ok(writeln!(out, "No runs yet.")?);
    }
    for (heading, list) in
        [("Records (wins by time, deaths by score)", records), ("\nRuns, newest first", runs.iter().collect())]
    {
        writeln!(out, "{heading}")?;
        list.into_iter().try_for_each(|run| write_entry(out, run))?;
    }
    Ok(())
}

fn write_entry(out: &mut impl Write, run: &Entry) -> std::io::Result<()> {
    let (time, wall, score) = (game_time(run.time_ms.tenths()), game_time(run.wall_ms.tenths()), grouped(run.score));
    let seed = printable(run.seed.as_deref().unwrap_or("(hidden)"));
    write!(
        out,
        "  {:<10} {time:>8} (wall {wall}), score {score}; {} seed {seed}; {}",
        run.ending, run.category.seed_kind, run.category
    )?;
    writeln!(out, "{}\n    {}", if run.ranked { "" } else { "; unranked" }, printable(&run.file))
}
