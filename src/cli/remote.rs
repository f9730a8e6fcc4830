//! The commands that an SSH client may send. None of them takes a path.

use std::path::Path;

use clap::{Parser, Subcommand, value_parser};

use super::admin::Report;
use super::options::{PlayOptions, now, usual_options};
use super::{CliError, cups, play, records, write_json};
use crate::protocol::{HostedRecords, Leaderboard, RunEntry};
use crate::rng::Seed;
use crate::rules::RuleSet;
use crate::session::{Joining, Launch, LaunchError, NamedRun, Options, Seat};
use crate::ssh::Answer;
use crate::store::{PastRun, StoreError};
use crate::term::Depth;

/// Crowfoot, an action roguelike. With no command, the title screen opens.
#[derive(Parser)]
#[command(name = "ssh -t HOST", bin_name = "ssh -t HOST", no_binary_name = true, color = clap::ColorChoice::Never)]
struct Remote {
    #[command(subcommand)]
    command: Option<Command>,
    /// truecolor, 256, 16 or none, in place of what the terminal says it has
    #[arg(long, global = true, value_name = "DEPTH")]
    color: Option<Depth>,
    /// With `play`: go by this released rule set, with its own records
    #[arg(long, global = true, value_name = "N")]
    rules: Option<RuleSet>,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a run
    #[command(mut_arg("ghost", |ghost| ghost.value_name("ID|best|bot").help("Race a finished run, your `best` run of the seed, or the `bot`")))]
    Play(play::Args),
    /// Go straight back into the unfinished run
    Resume,
    /// Open a party of two to four, and be shown its code; or with a code, join one
    Party {
        #[arg(conflicts_with_all = ["seed", "shot_clock", "clock", "tempo", "catacombs", "difficulty", "start", "heat", "endless", "apothecary"])]
        code: Option<String>,
        /// Any text of up to 64 characters; without one, a random seed that is shown when the run ends
        #[arg(long, allow_negative_numbers = true)]
        seed: Option<String>,
        /// On the turn clock, how long the others wait for anyone's move
        #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..=600))]
        shot_clock: Option<u32>,
        #[command(flatten)]
        play: PlayOptions,
    },
    /// Make an attempt at a cup, or go on with one
    Cup { name: Option<String> },
    /// List the cups, with their standings
    Cups(records::Args),
    /// Print the leaderboards of one seed
    Board {
        #[arg(allow_negative_numbers = true)]
        seed: String,
        #[command(flatten)]
        format: records::Args,
    },
    /// Watch someone's game
    Watch { name: String },
    /// List your runs with their ids. The JSON has the leaderboards too
    Records(records::Args),
    /// Write a finished run file to standard output: your own, or one from a leaderboard. Leave out -t
    Download { id: i64 },
    /// Change the name that others see
    Name { name: String },
}

pub fn answer(line: &str, seat: Seat) -> Answer {
    let Some(words) = shlex::split(line) else {
        return Answer::Refusal { status: 2, text: "error: a quote is never closed".to_owned() };
    };
    match Remote::try_parse_from(words) {
        Ok(remote) => obey(remote, seat).unwrap_or_else(|error| Answer::Refusal {
            status: 1,
            text: format!("error: {}", error.to_string().replace('\n', " ")),
        }),
        Err(usage) if usage.use_stderr() => Answer::Refusal { status: 2, text: usage.to_string() },
        Err(help) => Answer::Text(help.to_string()),
    }
}

fn obey(Remote { command, color, rules }: Remote, seat: Seat) -> Result<Answer, CliError> {
    let run_file = |id| seat.run_file(id, now()).map_err(LaunchError::from);
    if rules.is_some() && !matches!(command, Some(Command::Play(_))) {
        return Err(CliError::Input("on a server, --rules goes only with `play`".to_owned()));
    }
    let usual = || usual_options(seat.store().as_ref());
    let (launch, options) = match command {
        None => (Launch::Title, usual()?),
        Some(Command::Resume) => (Launch::Resume, usual()?),
        Some(Command::Party { code, seed, shot_clock, play }) => {
            let seed = seed.map(|seed| seed.parse()).transpose()?;
            (Launch::Party(code.map_or(Joining::Open { seed, shot_clock }, Joining::Code)), play.over(usual()?))
        }
        Some(Command::Cup { name }) => (Launch::Cup(name), usual()?),
        Some(Command::Cups(args)) => return printed(cups::list(seat.registry(), now())?, args.json),
        Some(Command::Board { seed, format }) => return printed(boards_of(&seat, seed.parse()?)?, format.json),
        Some(Command::Watch { name }) => (Launch::Watch { name, from_the_lobby: false }, usual()?),
        Some(Command::Play(args)) => args.plan(usual()?, |id: &Path| {
            let id = id.to_str().and_then(|id| id.parse().ok());
            let id = id.ok_or(CliError::Input("a ghost is `best`, `bot` or the id of a run".to_owned()))?;
            Ok(NamedRun { path: format!("run {id}").into(), ..NamedRun::read(run_file(id)?)? })
        })?,
        Some(Command::Records(args)) => return list(&seat, args.json).map(Answer::Text),
        Some(Command::Download { id }) => {
            let file = std::fs::read(run_file(id)?).map_err(StoreError::with(Path::new(&format!("run {id}"))))?;
            return Ok(Answer::File(file));
        }
        Some(Command::Name { name }) => {
            seat.rename(&name).map_err(CliError::Input)?;
            return Ok(Answer::Text(format!("You are {name} from your next login.")));
        }
    };
    let launch = match rules {
        Some(set) => Launch::By(set.rules(), Box::new(launch)),
        None => launch,
    };
    Ok(Answer::Screen { launch, options: Box::new(Options { seat: Some(seat), ..options }), color })
}

fn printed((json, words): Report, as_json: bool) -> Result<Answer, CliError> {
    let mut out = Vec::new();
    write_json(&mut out, &json)?;
    Ok(Answer::Text(if as_json { String::from_utf8_lossy(&out).into_owned() } else { words }))
}

/// As it was typed, and as today's rules would take it.
fn boards_of(seat: &Seat, typed: Seed) -> Result<Report, CliError> {
    let mut seeds = vec![typed.clone().tidied(), typed];
    seeds.dedup();
    let boards = seeds.iter().map(|seed| seat.boards_of(seed, now())).collect::<Result<Vec<_>, _>>()?;
    let boards = Vec::from_iter(boards.into_iter().flatten().map(records::leaderboard));
    let in_words = |Leaderboard { category, placings, .. }: &Leaderboard| {
        format!("{category}; {} seed\n{}", category.seed_kind, records::placings_in_words(placings))
    };
    let words =
        if boards.is_empty() { "That seed has no board.".to_owned() } else { boards.iter().map(in_words).collect() };
    Ok((serde_json::json!({ "leaderboards": boards }), words))
}

fn list(seat: &Seat, as_json: bool) -> Result<String, CliError> {
    let (ids, past) = (seat.publish()?, seat.store().map_or(Ok(Vec::new()), |store| store.past_runs())?);
    // A path is the server's own business.
    let entry = |run: &PastRun| RunEntry { id: ids.get(&run.name()).copied(), file: run.name(), ..records::entry(run) };
    let (own, mut out) = (records::records_of(&past, entry), Vec::new());
    if as_json {
        let leaderboards = seat.boards(now())?.into_iter().map(records::leaderboard).collect();
        write_json(&mut out, &HostedRecords { name: seat.name().to_owned(), own, leaderboards })?;
    } else {
        records::write_list(&own, &mut out)?;
    }
    Ok(String::from_utf8_lossy(&out).into_owned())
}
