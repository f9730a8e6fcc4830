use std::io::Write;
use std::path::PathBuf;

use ratatui::layout::Size;

use super::Failure;
use super::files::read_scenario;
use super::options::PlayOptions;
use crate::rules::{Rules, words};
use crate::session::{Opening, Session};
use crate::term::{Depth, LARGEST, as_ansi, as_svg, as_text, read_keys};

words! {
    Format, "format":
    Text = "text", Ansi = "ansi", Svg = "svg",
}

#[derive(clap::Args)]
pub struct Args {
    /// Start in this seed's first room; with neither a seed nor a scenario, on the title
    #[arg(long, allow_negative_numbers = true, conflicts_with = "scenario")]
    seed: Option<String>,
    /// Start where this scenario's script ends
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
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

pub fn run(args: &Args, color: Option<Depth>, out: &mut impl Write) -> Result<(), Failure> {
    let keys = read_keys(&args.keys).map_err(|cause| Failure::Input(format!("--keys: {cause}")))?;
    let opening = match (&args.seed, &args.scenario) {
        (Some(seed), _) => Opening::Run(Some(seed.parse()?)),
        (_, Some(file)) => Opening::Scenario(Box::new(read_scenario(file)?)),
        _ => Opening::Title,
    };
    // Keys are played at a size that takes them, whatever size is printed.
    let mut session = Session::new(Rules::built_in(), args.play.for_session(0), opening, LARGEST);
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

fn size(text: &str) -> Result<Size, String> {
    let side = |text: &str, most: u16| text.trim().parse().ok().filter(|length| (1..=most).contains(length));
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| side(width, LARGEST.width).zip(side(height, LARGEST.height)));
    sides.map(Size::from).ok_or(format!("a size is like `80x24`, from 1x1 to {}x{}", LARGEST.width, LARGEST.height))
}
