use std::io::Write;

use serde::Serialize;
use serde_json::json;

use super::options::store;
use super::{CliError, complain, write_json};
use crate::rules::Ticks;
use crate::run_file::{Category, Millis, Origin};
use crate::store::{Fate, PastRun, date};
use crate::term::printable;
use crate::ui::words::{game_time, grouped};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object, with `records` and `runs`
    #[arg(long)]
    pub json: bool,
}

/// The field names are public.
#[derive(Serialize)]
pub struct Entry {
    /// On a server, what `download` takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<i64>,
    file: String,
    started: String,
    seed: Option<String>,
    category: Category,
    origin: Origin,
    rules: String,
    ranked: bool,
    record: bool,
    outcome: &'static str,
    ending: Fate,
    level: u32,
    ticks: Ticks,
    score: i64,
    time_ms: Millis,
    wall_ms: Millis,
    splits_ms: Vec<Millis>,
}

impl Entry {
    /// With its id, and with its file's name in place of a path that is the server's own business.
    pub fn hosted(run: &PastRun, id: Option<i64>) -> Self {
        Self { id, file: run.name(), ..Self::from(run) }
    }
}

impl From<&PastRun> for Entry {
    fn from(run: &PastRun) -> Self {
        Self {
            id: None,
            file: run.file.display().to_string(),
            started: date(run.header.started, "%Y-%m-%dT%H:%M:%SZ"),
            seed: run.seed(),
            category: run.header.category,
            origin: run.header.origin,
            rules: run.rules.clone(),
            ranked: run.is_ranked,
            record: run.is_a_record,
            outcome: run.fate.outcome(),
            ending: run.fate,
            level: run.level,
            ticks: run.ticks,
            score: run.score,
            time_ms: run.time,
            wall_ms: run.wall,
            splits_ms: run.splits.clone(),
        }
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), CliError> {
    let store = store()?;
    let past = store.past_runs()?;
    store.take_warnings().iter().for_each(|warning| complain("warning", &warning.to_string()));
    let runs: Vec<Entry> = past.iter().map(Entry::from).collect();
    if args.json {
        write_json(out, &json!({ "records": best_of(&runs), "runs": runs }))
    } else {
        write_list(&runs, out)
    }
}

pub fn best_of(runs: &[Entry]) -> Vec<&Entry> {
    let mut records: Vec<&Entry> = runs.iter().filter(|run| run.record).collect();
    records.sort_by_key(|run| (run.ending, run.category.seed_kind));
    records
}

pub fn write_list(runs: &[Entry], out: &mut impl Write) -> Result<(), CliError> {
    if runs.is_empty() {
        return Ok(writeln!(out, "No runs yet.")?);
    }
    for (heading, list) in
        [("Records (wins by time, deaths by score)", best_of(runs)), ("\nRuns, newest first", runs.iter().collect())]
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
    let place = run.id.map_or(printable(&run.file), |id| format!("download {id}"));
    writeln!(out, "{}\n    {place}", if run.ranked { "" } else { "; unranked" })
}
