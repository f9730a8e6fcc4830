use std::io::Write;

use super::options::store;
use super::{CliError, complain, write_json};
use crate::protocol::{Leaderboard, LeaderboardRow, Records, RunEntry};
use crate::rules::{RuleSet, Word};
use crate::run_file::SeedKind;
use crate::store::{Board, PastRun, Placing, date};
use crate::term::printable;
use crate::ui::words::{game_time, grouped};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), CliError> {
    let store = store()?;
    let records = records_of(&store.past_runs()?, entry);
    store.take_warnings().iter().for_each(|warning| complain("warning", &warning.to_string()));
    if args.json { write_json(out, &records) } else { write_list(&records, out) }
}

pub fn records_of(runs: &[PastRun], entry: impl Fn(&PastRun) -> RunEntry) -> Records {
    let mut best: Vec<&PastRun> = runs.iter().filter(|run| run.is_a_record).collect();
    best.sort_by_key(|run| (run.fate, run.header.category.seed_kind));
    Records { records: best.into_iter().map(&entry).collect(), runs: runs.iter().map(&entry).collect() }
}

pub fn entry(run: &PastRun) -> RunEntry {
    RunEntry {
        id: None,
        file: run.file.display().to_string(),
        started: date(run.header.started, "%Y-%m-%dT%H:%M:%SZ"),
        seed: run.seed(),
        category: run.header.category,
        origin: run.header.origin,
        rules: run.rules.clone(),
        rule_set: RuleSet::number_of(&run.rules),
        ranked: run.is_ranked,
        record: run.is_a_record,
        outcome: run.fate.outcome(),
        ending: run.fate.id(),
        level: run.level,
        ticks: run.ticks,
        score: run.score,
        time_ms: run.time,
        wall_ms: run.wall,
        splits_ms: run.splits.clone(),
    }
}

pub fn row(Placing { id, rank, name, fate, level, time, score }: Placing) -> LeaderboardRow {
    LeaderboardRow { id, rank, name, ending: fate.id(), level, time_ms: time, score }
}

pub fn placings_in_words(placings: &[LeaderboardRow]) -> String {
    let line = |LeaderboardRow { id, rank, name, ending, level, time_ms, score }: &LeaderboardRow| {
        let (time, score) = (game_time(time_ms.tenths()), grouped(*score));
        format!("{rank:>4} {name:<16} {ending:<10} level {level} {time:>8} {score:>8} points, run {id}\n")
    };
    placings.iter().map(line).collect()
}

pub fn leaderboard(Board { header, rules, placings, cup }: Board) -> Leaderboard {
    let kind = header.category.seed_kind;
    Leaderboard {
        category: header.category,
        rule_set: RuleSet::number_of(&rules),
        rules,
        seed: (kind == SeedKind::Chosen).then(|| header.seed.to_string()),
        date: matches!(kind, SeedKind::Daily | SeedKind::Race).then(|| date(header.started, "%Y-%m-%d")),
        cup,
        placings: placings.into_iter().map(row).collect(),
    }
}

pub fn write_list(Records { records, runs }: &Records, out: &mut impl Write) -> Result<(), CliError> {
    if runs.is_empty() {
        return Ok(writeln!(out, "No runs yet.")?);
    }
    for (heading, list) in [("Records (wins by time, deaths by score)", records), ("\nRuns, newest first", runs)] {
        writeln!(out, "{heading}")?;
        list.iter().try_for_each(|run| write_entry(out, run))?;
    }
    Ok(())
}

fn write_entry(out: &mut impl Write, run: &RunEntry) -> std::io::Result<()> {
    let (time, wall, score) = (game_time(run.time_ms.tenths()), game_time(run.wall_ms.tenths()), grouped(run.score));
    let seed = printable(run.seed.as_deref().unwrap_or("(hidden)"));
    write!(
        out,
        "  {:<10} {time:>8} (wall {wall}), score {score}; {} seed {seed}; {}",
        run.ending, run.category.seed_kind, run.category
    )?;
    if let Some(number) = run.rule_set {
        write!(out, "; rule set {number}")?;
    }
    let place = run.id.map_or(printable(&run.file), |id| format!("download {id}"));
    writeln!(out, "{}\n    {place}", if run.ranked { "" } else { "; unranked" })
}
