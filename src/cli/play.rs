use std::io::{self, IsTerminal};
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::read_scenario;
use super::options::{PlayOptions, store, usual_options};
use super::{CliError, complain};
use crate::local;
use crate::rules::Rules;
use crate::session::{Launch, NamedRun, Options, Rival, Seeding, Session};
use crate::term::{Depth, is_in_tmux};

#[derive(clap::Args)]
#[group(id = "run")]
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

/// The flags that choose a run, and mean nothing to a single room.
pub const OF_A_RUN: [&str; 9] =
    ["seed", "daily", "ghost", "catacombs", "difficulty", "start", "heat", "endless", "apothecary"];

// With the flags that name a file or a host, which a server does not take.
#[derive(clap::Args)]
pub struct LocalArgs {
    #[command(flatten)]
    play: Args,
    /// Play this room, from where its script ends, in place of a run
    #[arg(long, value_name = "FILE", conflicts_with_all = OF_A_RUN)]
    scenario: Option<PathBuf>,
    /// Start, split and reset LiveSplit through its TCP server, such as localhost:16834
    #[arg(long, value_name = "HOST:PORT", value_parser = address, conflicts_with = "scenario")]
    livesplit: Option<String>,
}

fn address(text: &str) -> Result<String, &'static str> {
    let is_whole = |(host, port): (&str, &str)| !host.is_empty() && port.parse::<NonZeroU16>().is_ok();
    let text = Some(text.trim()).filter(|text| text.rsplit_once(':').is_some_and(is_whole) && !text.contains('/'));
    text.map(str::to_owned).ok_or("an address is a host and a port, such as `localhost:16834`")
}

pub fn run(args: &LocalArgs, rules: &Arc<Rules>, color: Option<Depth>) -> Result<(), CliError> {
    let (run, options) = args.play.plan(usual_options(Some(&store()?))?, |path| Ok(NamedRun::read(path.into())?))?;
    let room = args.scenario.as_ref().map(|path| read_scenario(rules, path)).transpose()?;
    open(rules, room.map_or(run, |room| Launch::Scenario(Box::new(room))), options, color, args.livesplit.clone())
}

/// `find` reads the run that any other word names.
pub fn rival(word: &Path, find: impl FnOnce(&Path) -> Result<NamedRun, CliError>) -> Result<Rival, CliError> {
    Ok(match word.to_str() {
        Some("best") => Rival::Best,
        Some("bot") => Rival::Bot,
        _ => Rival::Run(find(word)?),
    })
}

impl Args {
    /// `find` reads the run that `--ghost` names.
    pub fn plan(
        &self,
        options: Options,
        find: impl FnOnce(&Path) -> Result<NamedRun, CliError>,
    ) -> Result<(Launch, Options), CliError> {
        self.choices(options, find).map(|(seeding, rival, options)| (Launch::Run(seeding, rival), options))
    }

    pub fn choices(
        &self,
        mut options: Options,
        find: impl FnOnce(&Path) -> Result<NamedRun, CliError>,
    ) -> Result<(Seeding, Option<Rival>, Options), CliError> {
        let rival = self.ghost.as_deref().map(|word| rival(word, find)).transpose()?;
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
        Ok((seeding, rival, self.play.over(options)))
    }
}

pub fn open(
    rules: &Arc<Rules>,
    launch: Launch,
    options: Options,
    color: Option<Depth>,
    livesplit: Option<String>,
) -> Result<(), CliError> {
    let options = Options { is_in_tmux: is_in_tmux(|name| std::env::var(name).ok()), ..options };
    let session = Session::new(Arc::clone(rules), options, Some(store()?), launch, local::size())?;
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(CliError::Input(
            "playing needs a terminal; `crowfoot screen` prints a screen without one".to_owned(),
        ));
    }
    let warnings = local::play(session, color, livesplit)
        .map_err(|error| CliError::Input(format!("cannot use the terminal: {error}")))?;
    for warning in warnings {
        complain("warning", &warning);
    }
    Ok(())
}
