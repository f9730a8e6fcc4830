use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use ratatui::layout::Size;
use serde_json::json;

use super::lss::Lss;
use super::options::{SeatOption, ZoomOption, size, store};
use super::result::result_of_file;
use super::verify::verified;
use super::{CliError, write_json};
use crate::protocol::RunResult;
use crate::rules::art::Art;
use crate::rules::words;
use crate::run_file::Verified;
use crate::session::{NamedRun, film};
use crate::store::{PastRun, StoreError};
use crate::term::{Depth, printable};
use crate::ui::words::{game_time, grouped};
use crate::ui::{SMALLEST, Zoom, is_too_small};

words! {
    Target, "format":
    Cast = "cast", Lss = "lss", Text = "text",
}

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    /// For lss: more attempts of its category
    more: Vec<PathBuf>,
    /// For lss: with every attempt of its category in your records
    #[arg(long)]
    all: bool,
    /// cast (asciicast v2), lss (LiveSplit splits) or text (a summary)
    #[arg(long)]
    to: Target,
    /// Where to write it, in place of standard output
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// A cast's columns and rows, from 80x24 up
    #[arg(long, default_value = "80x24", value_parser = playable_size)]
    size: Size,
    #[command(flatten)]
    zoom: ZoomOption,
    #[command(flatten)]
    seat: SeatOption,
}

fn playable_size(text: &str) -> Result<Size, String> {
    let too_small = || format!("the game needs {}x{} or more", SMALLEST.width, SMALLEST.height);
    Some(size(text)?).filter(|&size| !is_too_small(size)).ok_or_else(too_small)
}

pub fn run(args: &Args, art: &Art, color: Option<Depth>, out: &mut impl Write) -> Result<(), CliError> {
    if args.to != Target::Lss && (args.all || !args.more.is_empty()) {
        return Err(CliError::Usage("only --to lss takes several runs".to_owned()));
    }
    let run = verified(&args.file)?;
    let attempts = attempts(args, &run)?;
    let export = |mut out: &mut dyn Write| export(args, art, (&run, &attempts), color, &mut out);
    args.seat.of(NamedRun::new(args.file.clone(), run.file.clone()))?;
    let Some(path) = &args.out else { return export(out) };
    // Reading a pipe would wait for ever.
    if path.is_file() && crate::store::read_run(path).is_ok() {
        return Err(StoreError::with(path)("this is a run file, and will not be written over").into());
    }
    let mut file = BufWriter::new(File::create(path).map_err(StoreError::with(path))?);
    match export(&mut file).and_then(|()| Ok(file.flush()?)) {
        Err(CliError::Output(error)) => Err(StoreError::with(path)(error).into()),
        result => result,
    }
}

fn export(
    args: &Args,
    art: &Art,
    (run, attempts): (&Verified, &[PastRun]),
    color: Option<Depth>,
    out: &mut impl Write,
) -> Result<(), CliError> {
    let result = result_of_file(&args.file, run);
    match args.to {
        Target::Cast => cast(args, art, run, &result, color.unwrap_or(Depth::True), out),
        Target::Lss => Ok(splits(run, attempts, &result, out)?),
        Target::Text => Ok(summary(run, &result, out)?),
    }
}

/// In game time, so that thinking and pauses are left out.
fn cast(
    args: &Args,
    art: &Art,
    run: &Verified,
    result: &RunResult,
    depth: Depth,
    out: &mut impl Write,
) -> Result<(), CliError> {
    let run = &args.seat.of(NamedRun::new(args.file.clone(), run.file.clone()))?;
    let header = &run.file.header;
    let title = format!("Crowfoot, seed {}", printable(result.seed_in_words()));
    let (Size { width, height }, zoom) = (args.size, args.zoom.zoom.unwrap_or(Zoom::Auto));
    write_json(
        out,
        &json!({ "version": 2, "width": width, "height": height, "timestamp": header.started, "title": title }),
    )?;
    film(run, art, (args.size, zoom), depth, |time, frame| write_json(out, &(time.0 as f64 / 1000.0, "o", frame)))
}

/// The first file's run, and those of its category that go with it, each once.
fn attempts(args: &Args, first: &Verified) -> Result<Vec<PastRun>, CliError> {
    let mut all = vec![PastRun::of(&args.file, first)];
    for path in &args.more {
        let run = PastRun::of(path, &verified(path)?);
        if run.competition() != all[0].competition() {
            let cause = format!("its category, seed or rules are not those of {}", args.file.display());
            return Err(StoreError::with(path)(cause).into());
        }
        all.push(run);
    }
    if args.all {
        let past = store()?.past_runs()?;
        all.extend(all[0].rivals_among(&past).into_iter().rev().cloned());
    }
    let is_the_first = |&place: &usize| !all[..place].iter().any(|other| other.is_a_copy_of(&all[place]));
    let mut all = Vec::from_iter((0..all.len()).filter(is_the_first).map(|place| all[place].clone()));
    all.sort_by_key(|run| run.header.started);
    Ok(all)
}

fn splits(run: &Verified, attempts: &[PastRun], result: &RunResult, out: &mut impl Write) -> std::io::Result<()> {
    let header = &run.file.header;
    let category = match attempts.iter().all(|attempt| attempt.header.seed == header.seed) {
        true => format!("{}, seed {}", header.category, result.seed_in_words()),
        false => format!("{}, random seeds", header.category),
    };
    Lss { category, names: run.world.view().split_names(), attempts: attempts.iter().collect() }.write(out)
}

fn summary(run: &Verified, result: &RunResult, out: &mut impl Write) -> std::io::Result<()> {
    let (view, header) = (run.world.view(), &run.file.header);
    let rules = if run.file.rules.are_official() { "" } else { ", edited rules" };
    let belt: Vec<&str> =
        view.belt().potions().iter().flatten().map(|&potion| view.rules().recipe(potion).name.as_str()).collect();
    let mut lines = vec![
        format!("Crowfoot: {}", result.in_words()),
        format!("Seed      {} ({})", result.seed_in_words(), header.category.seed_kind),
        format!("Category  {}; {}{rules}", header.category, header.origin),
        format!(
            "Time      {} (wall clock {})",
            game_time(run.times.ranked(view).tenths()),
            game_time(run.times.wall.tenths())
        ),
    ];
    for ((level, split), segment) in view.split_names().iter().zip(&run.times.splits).zip(run.times.segments()) {
        lines.push(format!("  {:<18} {:>8}  ({})", level, game_time(split.tenths()), game_time(segment.tenths())));
    }
    lines.push(format!("Belt      {}", belt.join(", ")));
    let charms: Vec<&str> =
        view.hero().charms().iter().map(|&charm| view.rules().charms[charm].name.as_str()).collect();
    lines.extend((!charms.is_empty()).then(|| format!("Charms    {}", charms.join(", "))));
    lines.push(format!("Kills     {}", result.kills));
    lines.push(format!("Score     {}", grouped(result.score)));
    lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
}
