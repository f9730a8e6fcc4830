use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::options::{PlayOptions, store, usual_options};
use super::{CliError, complain};
use crate::local;
use crate::rules::Rules;
use crate::session::{Launch, NamedRun, Options, Rival, Seeding, Session};
use crate::term::{Depth, is_in_tmux};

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

pub fn run(args: &Args, rules: &Arc<Rules>, color: Option<Depth>) -> Result<(), CliError> {
    let (launch, options) = args.plan(usual_options(Some(&store()?))?, |path| Ok(NamedRun::read(path.to_owned())?))?;
    open(rules, launch, options, color)
}

impl Args {
    /// `find` reads the run that `--ghost` names.
    pub fn plan(
        &self,
        mut options: Options,
        find: impl FnOnce(&Path) -> Result<NamedRun, CliError>,
    ) -> Result<(Launch, Options), CliError> {
        let rival = match &self.ghost {
            None => None,
            Some(word) if word.as_os_str() == "best" => Some(Rival::Best),
            Some(word) if word.as_os_str() == "bot" => Some(Rival::Bot),
            Some(path) => Some(Rival::Run(find(path)?)),
        };
        let ghost = if let Some(Rival::Run(run)) = &rival { Some(&run.file.header) } else { None };
        let seeding = match (&self.seed, ghost) {
            (Some(seed), _) => Seeding::Chosen(seed.parse()?),
            _ if self.daily => Seeding::Daily,
            (None, Some(ghost)) => Seeding::Chosen(ghost.seed.clone()),
            (None, None) => Seeding::Random,
        };
        if let Some(ghost) = ghost {
            options.adopt(ghost);
        }
        Ok((Launch::Run(seeding, rival), self.play.over(options)))
    }
}

pub fn open(rules: &Arc<Rules>, launch: Launch, options: Options, color: Option<Depth>) -> Result<(), CliError> {
    let options = Options { is_in_tmux: is_in_tmux(|name| std::env::var(name).ok()), ..options };
    let session = Session::new(Arc::clone(rules), options, Some(store()?), launch, local::size())?;
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(CliError::Input(
            "playing needs a terminal; `crowfoot screen` prints a screen without one".to_owned(),
        ));
    }
    let warnings =
        local::play(session, color).map_err(|error| CliError::Input(format!("cannot use the terminal: {error}")))?;
    for warning in warnings {
        complain("warning", &warning);
    }
    Ok(())
}
