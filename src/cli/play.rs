use std::io::{self, IsTerminal};

use rand::TryRng;
use rand::rngs::SysRng;

use super::Failure;
use super::options::{PlayOptions, depth};
use crate::local;
use crate::rules::Rules;
use crate::session::{Opening, Session};
use crate::term::Depth;

#[derive(clap::Args)]
pub struct Args {
    /// Any text of up to 64 characters; without one, a random seed that is shown when the run ends
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
    #[command(flatten)]
    play: PlayOptions,
}

pub fn run(args: &Args, color: Option<Depth>) -> Result<(), Failure> {
    open(Opening::Run(args.seed.as_deref().map(str::parse).transpose()?), &args.play, color)
}

pub fn open(opening: Opening, options: &PlayOptions, color: Option<Depth>) -> Result<(), Failure> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(Failure::Input(
            "playing needs a terminal; `crowfoot screen` prints a screen without one".to_owned(),
        ));
    }
    let entropy =
        SysRng.try_next_u64().map_err(|error| Failure::Input(format!("cannot get a random seed: {error}")))?;
    let session = Session::new(Rules::built_in(), options.for_session(entropy), opening, local::size());
    local::play(session, depth(color)).map_err(|error| Failure::Input(format!("cannot use the terminal: {error}")))
}
