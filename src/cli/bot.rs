use std::io::Write;
use std::ops::RangeInclusive;

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::options::RunOptions;
use super::{Failure, write_json};
use crate::bot::{Bot, Skill};
use crate::rng::Seed;
use crate::rules::{Rules, Ticks};
use crate::sim::{Outcome, World};
use crate::ui::words::{game_time, source_name};

const MOST_SEEDS: u64 = 1_000_000;
/// Results are printed in order, a batch at a time.
const BATCH: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// One number, or A..B with both ends included
    #[arg(long, value_name = "A..B", value_parser = seeds)]
    seeds: RangeInclusive<u64>,
    /// novice or expert
    #[arg(long, default_value = "expert")]
    skill: Skill,
    /// Fight with blade and roll alone; healing potions are still drunk
    #[arg(long)]
    no_potions: bool,
    #[command(flatten)]
    run: RunOptions,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Played {
    seed: String,
    outcome: &'static str,
    ticks: Ticks,
    score: i64,
    hash: String,
    level: usize,
    health: i32,
    killed_by: Option<String>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let seeds: Vec<u64> = args.seeds.clone().collect();
    let progress = ProgressBar::new(seeds.len() as u64);
    let mut wins = 0;
    for batch in seeds.chunks(BATCH) {
        let results: Vec<Played> =
            batch.par_iter().map(|&seed| play(args, seed)).inspect(|_| progress.inc(1)).collect();
        wins += results.iter().filter(|played| played.outcome == "won").count();
        progress.suspend(|| {
            results
                .iter()
                .try_for_each(|played| if args.json { write_json(out, played) } else { write_line(out, played) })?;
            Ok::<(), Failure>(out.flush()?)
        })?;
    }
    progress.finish_and_clear();
    if !args.json {
        writeln!(out, "The {} bot won {wins} of {}.", args.skill, seeds.len())?;
    }
    Ok(())
}

fn play(args: &Args, seed: u64) -> Played {
    let mut world = World::new(Rules::built_in(), args.run.setup(Seed::from(seed)));
    Bot::new(args.skill, !args.no_potions).play(&mut world, |_, _, _| {});
    let view = world.view();
    let (outcome, killed_by) = match view.outcome() {
        Some(Outcome::Won(_)) => ("won", None),
        Some(Outcome::Died(source)) => ("died", Some(source_name(view, source))),
        None => ("unfinished", None),
    };
    Played {
        seed: seed.to_string(),
        outcome,
        ticks: view.elapsed(),
        score: view.tally().score,
        hash: format!("{:016x}", world.checkpoint()),
        level: view.progress().map_or(0, |progress| progress.level + 1),
        health: view.player().health,
        killed_by,
    }
}

fn write_line(out: &mut impl Write, played: &Played) -> Result<(), Failure> {
    let Played { seed, outcome, score, level, .. } = played;
    write!(out, "seed {seed:<6} {outcome:<10} level {level} {:>8} score {score}", game_time(played.ticks))?;
    played.killed_by.iter().try_for_each(|killer| write!(out, ", killed by {killer}"))?;
    Ok(writeln!(out)?)
}

fn seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse::<u64>(), last.trim().parse::<u64>()) {
        (Ok(first), Ok(last)) if first > last => Err("the smaller number comes first".to_owned()),
        (Ok(first), Ok(last)) if last - first >= MOST_SEEDS => {
            Err(format!("the limit is {MOST_SEEDS} seeds at a time"))
        }
        (Ok(first), Ok(last)) => Ok(first..=last),
        _ => Err("give one whole number, or a range such as `1..100`".to_owned()),
    }
}
