use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ratatui::layout::Size;

use super::CliError;
use super::files::read_scenario;
use super::options::{PlayOptions, size};
use super::verify::verified;
use crate::rules::{Rules, Ticks, words};
use crate::session::{Launch, NamedRun, Options, Seeding, Session, still};
use crate::store::StoreError;
use crate::term::{Depth, LARGEST, as_ansi, as_svg, as_text, read_keys};

words! {
    Format, "format":
    Text = "text", Ansi = "ansi", Svg = "svg",
}

#[derive(clap::Args)]
pub struct Args {
    /// Start in this seed's first room; with no seed, scenario or run, on the title
    #[arg(long, allow_negative_numbers = true, conflicts_with_all = ["scenario", "run"])]
    seed: Option<String>,
    /// Start where this scenario's script ends
    #[arg(long, value_name = "FILE", conflicts_with = "run")]
    scenario: Option<PathBuf>,
    /// Start at the end of this run file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clock", "tempo", "catacombs", "difficulty", "start"])]
    run: Option<PathBuf>,
    /// Or after this tick of it
    #[arg(long, requires = "run")]
    tick: Option<u32>,
    /// Typed text, with <up>, <down>, <left>, <right>, <esc>, <tab>, <space>, <enter> and <tick>
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    keys: String,
    /// Columns and rows
    #[arg(long, default_value = "80x24", value_parser = size)]
    size: Size,
    /// text, ansi or svg
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    play: PlayOptions,
}

pub fn run(args: &Args, rules: &Arc<Rules>, color: Option<Depth>, out: &mut impl Write) -> Result<(), CliError> {
    let keys = read_keys(&args.keys).map_err(|cause| CliError::Input(format!("--keys: {cause}")))?;
    let launch = match (&args.seed, &args.scenario) {
        (Some(seed), _) => Launch::Run(Seeding::Chosen(seed.parse()?), None),
        (_, Some(file)) => Launch::Scenario(Box::new(read_scenario(rules, file)?)),
        _ => Launch::Title,
    };
    // Keys are played at a size that takes them, whatever size is printed.
    let mut session = match &args.run {
        Some(path) => still_of(path, args.tick)?,
        None => Session::new(Arc::clone(rules), args.play.over(Options::default()), None, launch, LARGEST)?,
    };
    session.type_keys(&keys);
    session.resize(args.size);
    let frame = session.frame();
    let picture = match args.format {
        Format::Text => as_text(&frame),
        Format::Ansi => as_ansi(&frame, color.unwrap_or(Depth::True)),
        Format::Svg => as_svg(&frame),
    };
    Ok(out.write_all(picture.as_bytes())?)
}

fn still_of(path: &Path, tick: Option<u32>) -> Result<Session, CliError> {
    let run = verified(path)?;
    let length = run.world.view().elapsed().0;
    match tick.unwrap_or(length) {
        tick if tick > length => {
            Err(StoreError::with(path)(format!("it has no tick {tick}: it ends at tick {length}")).into())
        }
        tick => Ok(still(&NamedRun { path: path.to_owned(), file: run.file }, Ticks(tick), LARGEST)?),
    }
}
