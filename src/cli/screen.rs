use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use ratatui::layout::Size;

use super::CliError;
use super::files::read_scenario;
use super::options::{PlayOptions, SeatOption, size};
use super::verify::verified;
use crate::rules::{Rules, Ticks, words};
use crate::session::{Launch, NamedRun, Options, Seeding, Session};
use crate::term::{Depth, read_keys};
use crate::ui::{Glyphs, large_enough};

words! {
    Format, "format":
    Text = "text", Styled = "styled", Ansi = "ansi", Svg = "svg",
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("place").args(["seed", "scenario", "run", "title", "hub"]))]
pub struct Args {
    /// Start in this seed's first room
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
    /// Start where this scenario's script ends
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Start at the end of this run file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clock", "tempo", "catacombs", "difficulty", "start", "heat", "endless", "apothecary"])]
    run: Option<PathBuf>,
    /// Or after this tick of it
    #[arg(long, requires = "run")]
    tick: Option<u32>,
    /// Start on the title, as with no other place to start
    #[arg(long)]
    title: bool,
    /// Start in the hub
    #[arg(long)]
    hub: bool,
    /// Typed text, with <up>, <down>, <left>, <right>, <esc>, <tab>, <space>, <enter> and <tick>
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    keys: String,
    /// Columns and rows
    #[arg(long, default_value = "80x24", value_parser = size)]
    size: Size,
    /// dark, light, colorblind or one of a mod's
    #[arg(long, default_value = "dark")]
    theme: String,
    /// ascii or unicode
    #[arg(long, default_value = "ascii")]
    glyphs: Glyphs,
    /// text, styled (text with a key to its colours), ansi or svg
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    seat: SeatOption,
}

pub fn run(args: &Args, rules: &Arc<Rules>, color: Option<Depth>, out: &mut impl Write) -> Result<(), CliError> {
    let keys = read_keys(&args.keys).map_err(|cause| CliError::Input(format!("--keys: {cause}")))?;
    let launch = match (&args.seed, &args.scenario, &args.run) {
        (Some(seed), ..) => Launch::Run(Seeding::Chosen(seed.parse()?), None),
        (_, Some(file), _) => Launch::Scenario(Box::new(read_scenario(rules, file)?)),
        (.., Some(path)) => {
            Launch::Moment(args.seat.of(NamedRun::new(path.clone(), verified(path)?.file))?, args.tick.map(Ticks))
        }
        _ if args.hub => Launch::Hub,
        _ => Launch::Title,
    };
    // Keys that lead on from a run go by its rules.
    let rules = Arc::clone(match &launch {
        Launch::Moment(run, _) if run.file.rules.fingerprint() != rules.fingerprint() => &run.file.rules,
        _ => rules,
    });
    let mut options = args.play.over(Options::default());
    options.settings.glyphs = args.glyphs;
    options
        .settings
        .choose_theme(&args.theme, &rules.art)
        .map_err(|cause| CliError::Usage(format!("--theme: {cause}")))?;
    let mut session = Session::new(rules, options, None, launch, large_enough(args.size))?;
    session.type_keys(&keys);
    let depth = color.unwrap_or(Depth::True);
    let picture = match args.format {
        Format::Text => session.picture(args.size, Depth::True).text(),
        Format::Styled => session.styled(args.size),
        Format::Ansi => session.picture(args.size, depth).ansi(depth),
        Format::Svg => session.picture(args.size, Depth::True).svg(),
    };
    Ok(out.write_all(picture.as_bytes())?)
}
