use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use ratatui::layout::Size;
use serde_json::json;

use super::options::{SeatOption, ZoomOption, size};
use super::result::result_of_file;
use super::verify::verified;
use super::{CliError, write_json};
use crate::protocol::RunResult;
use crate::rules::art::Art;
use crate::rules::words;
use crate::run_file::{Millis, Verified};
use crate::session::{NamedRun, film};
use crate::store::{Fate, StoreError};
use crate::term::{Depth, printable, xml_text};
use crate::ui::words::{game_time, grouped};
use crate::ui::{SMALLEST, Zoom, is_too_small};

words! {
    Target, "format":
    Cast = "cast", Lss = "lss", Text = "text",
}

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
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
    let run = verified(&args.file)?;
    args.seat.of(NamedRun::new(args.file.clone(), run.file.clone()))?;
    let Some(path) = &args.out else { return export(args, art, &run, color, out) };
    // Reading a pipe would wait for ever.
    if path.is_file() && crate::store::read_run(path).is_ok() {
        return Err(StoreError::with(path)("this is a run file, and will not be written over").into());
    }
    let mut file = BufWriter::new(File::create(path).map_err(StoreError::with(path))?);
    match export(args, art, &run, color, &mut file).and_then(|()| Ok(file.flush()?)) {
        Err(CliError::Output(error)) => Err(StoreError::with(path)(error).into()),
        result => result,
    }
}

fn export(args: &Args, art: &Art, run: &Verified, color: Option<Depth>, out: &mut impl Write) -> Result<(), CliError> {
    let result = result_of_file(&args.file, run);
    match args.to {
        Target::Cast => cast(args, art, run, &result, color.unwrap_or(Depth::True), out),
        Target::Lss => Ok(splits(run, &result, out)?),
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

/// A level that was not finished has a segment with no time. Both of LiveSplit's clocks get the ranked time.
fn splits(run: &Verified, result: &RunResult, out: &mut impl Write) -> std::io::Result<()> {
    let (view, header) = (run.world.view(), &run.file.header);
    let clocks = |time: Option<Millis>| {
        let written = |Millis(ms): Millis| {
            format!("{:02}:{:02}:{:02}.{:03}0000", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
        };
        time.map(written)
            .map_or(String::new(), |time| format!("<RealTime>{time}</RealTime><GameTime>{time}</GameTime>"))
    };
    let category = xml_text(&format!("{}, seed {}", header.category, result.seed_in_words()));
    writeln!(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Run version=\"1.7.0\">\n  <GameIcon />\n  <GameName>Crowfoot</GameName>"
    )?;
    writeln!(
        out,
        "  <CategoryName>{category}</CategoryName>\n  <Offset>00:00:00</Offset>\n  <AttemptCount>1</AttemptCount>"
    )?;
    writeln!(out, "  <AttemptHistory />\n  <Segments>")?;
    let levels = view.split_names();
    let count = if Fate::of(view) == Fate::Escaped { run.times.splits.len() } else { levels.len() };
    for (number, level) in levels.iter().enumerate().take(count) {
        let (split, segment) =
            (clocks(run.times.splits.get(number).copied()), clocks(run.times.segments().nth(number)));
        writeln!(out, "    <Segment>\n      <Name>{}</Name>\n      <Icon />", xml_text(level))?;
        writeln!(out, "      <SplitTimes><SplitTime name=\"Personal Best\">{split}</SplitTime></SplitTimes>")?;
        writeln!(out, "      <BestSegmentTime>{segment}</BestSegmentTime>\n      <SegmentHistory />\n    </Segment>")?;
    }
    writeln!(out, "  </Segments>\n  <AutoSplitterSettings />\n</Run>")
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
