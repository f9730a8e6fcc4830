use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use rand::TryRng;
use rand::rngs::SysRng;

use super::files::read_settings;
use super::options::{PlayOptions, store};
use super::{Failure, complain};
use crate::local;
use crate::rules::Rules;
use crate::session::{NamedRun, Opening, Options, Rival, Seeding, Session};
use crate::term::Depth;

#[derive(clap::Args)]
pub struct Args {
    /// Any text of up to 64 characters; without one, a random seed that is shown when the run ends
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
    /// Today's seed, by the date in UTC; only the first attempt is ranked
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
    /// Race a run file, your `best` run of the seed, or the `bot`; a file brings its own seed
    #[arg(long, value_name = "FILE|best|bot")]
    ghost: Option<PathBuf>,
    #[command(flatten)]
    play: PlayOptions,
}

pub fn run(args: &Args, color: Option<Depth>) -> Result<(), Failure> {
    let rival = match &args.ghost {
        None => None,
        Some(word) if word.as_os_str() == "best" => Some(Rival::Best),
        Some(word) if word.as_os_str() == "bot" => Some(Rival::Bot),
        Some(path) => Some(Rival::Run(NamedRun::read(path.clone())?)),
    };
    let ghost = if let Some(Rival::Run(run)) = &rival { Some(&run.file.header) } else { None };
    let seeding = match (&args.seed, ghost) {
        (Some(seed), _) => Seeding::Chosen(seed.parse()?),
        _ if args.daily => Seeding::Daily,
        (None, Some(ghost)) => Seeding::Chosen(ghost.seed.clone()),
        (None, None) => Seeding::Random,
    };
    let mut options = usual_options()?;
    ghost.into_iter().for_each(|ghost| options.adopt(ghost));
    open(Opening::Run(seeding, rival), args.play.over(options), color)
}

pub fn usual_options() -> Result<Options, Failure> {
    let mut store = store()?;
    // A database that cannot be read is reported once the game is on the screen.
    Ok(Options::for_player(read_settings(&store)?, store.profile().unwrap_or_default()))
}

pub fn open(opening: Opening, options: Options, color: Option<Depth>) -> Result<(), Failure> {
    let entropy =
        SysRng.try_next_u64().map_err(|error| Failure::Input(format!("cannot get a random seed: {error}")))?;
    let date = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64);
    let session =
        Session::new(Rules::built_in(), Options { entropy, date, ..options }, Some(store()?), opening, local::size())?;
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(Failure::Input(
            "playing needs a terminal; `crowfoot screen` prints a screen without one".to_owned(),
        ));
    }
    let parting =
        local::play(session, color).map_err(|error| Failure::Input(format!("cannot use the terminal: {error}")))?;
    parting.into_iter().for_each(|complaint| complain("warning", &complaint));
    Ok(())
}
