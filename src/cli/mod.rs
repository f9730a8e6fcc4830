//! The command line, one file a command. Exit status is 0 for success, 1 for bad input and 2 for wrong usage.

#[cfg(server)]
mod admin;
mod agent;
mod bot;
#[cfg(server)]
mod cups;
mod data;
mod export;
mod files;
mod flags;
mod lss;
mod manual;
mod options;
mod play;
mod practice;
mod records;
#[cfg(server)]
mod remote;
mod result;
mod scenario;
mod screen;
mod seed;
mod seed_list;
mod seeds;
#[cfg(server)]
mod serve;
mod splits;
mod story;
mod tally;
mod verify;
mod wiki;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::rng::SeedError;
use crate::rules::{DataError, RuleSet, Rules, is_a_control};
use crate::session::{Launch, LaunchError, NamedRun};
use crate::store::{ModError, StoreError, read_mods};
use crate::term::{Depth, printable};

/// Long jobs run on all cores and print their results in order, this many at a time.
const BATCH: usize = 32;

#[derive(Parser)]
#[command(version, about, after_help = "With no command, the title screen opens.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// truecolor, 256, 16 or none, in place of what the terminal says it has
    #[arg(long, global = true, value_name = "DEPTH")]
    color: Option<Depth>,
    /// Play with the mod in this folder, unranked. It can be given several times
    #[arg(long, global = true, value_name = "DIR")]
    data: Vec<PathBuf>,
    /// Play by released rule set N, in which a seed is the same dungeon for ever
    #[arg(long, global = true, value_name = "N")]
    rules: Option<RuleSet>,
}

// Only the command that is named has its flags built. A doc comment on its `Args` would then replace the one here.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Go straight into a run
    Play(play::LocalArgs),
    /// Practise a level, a boss or a room, unranked
    Practice(practice::Args),
    /// Go straight back into the unfinished run
    Resume,
    /// Print the screen that a player would see
    Screen(screen::Args),
    /// Play a scenario file and print what happened
    Scenario(scenario::Args),
    /// List a seed's levels, rooms, waves and rewards
    Seed(seed::Args),
    /// Search seeds for regions, bosses, ingredients, catalysts, charms or a short way down
    Seeds(seeds::Args),
    /// Replay run files without showing them, and print how each came out
    Verify(verify::Args),
    /// Watch a run file, and take over from any tick as practice
    Replay {
        file: PathBuf,
        #[command(flatten)]
        zoom: options::ZoomOption,
        #[command(flatten)]
        seat: options::SeatOption,
    },
    /// Turn a run file into an asciicast, LiveSplit splits or a summary
    Export(export::Args),
    /// Print a run's time in each level and room, against your best and a ghost
    Splits(splits::Args),
    /// List records and past runs, with their files
    Records(records::Args),
    /// Have the bot play some seeds
    Bot(bot::Args),
    /// Let a program play, in JSON lines on standard input and output
    Agent(agent::Args),
    /// Write out the rules to edit, or check mods
    #[command(subcommand)]
    Data(data::Command),
    /// Write the reference pages, from the rules
    Wiki(wiki::Args),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
    /// Host the game over SSH
    #[cfg(server)]
    Serve(serve::Args),
    /// Look after a running server
    #[cfg(server)]
    Admin(admin::Args),
}

#[derive(Debug, thiserror::Error)]
pub enum CliError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error(transparent)]
    Seed(#[from] SeedError),
    #[error(transparent)]
    Mod(#[from] ModError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Launch(#[from] LaunchError),
    #[error("a check failed")]
    AlreadyReported,
    #[error("{0}")]
    Input(String),
    /// For a flag whose values depend on the rules, so that clap cannot know them.
    #[error("{0}")]
    Usage(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// Runs the command named by the process's arguments.
pub fn main() -> ExitCode {
    let out = &mut BufWriter::new(io::stdout());
    match run(parse_arguments(), out).and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(CliError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(CliError::AlreadyReported) => ExitCode::FAILURE,
        Err(error) => {
            complain("error", &error.to_string());
            if matches!(error, CliError::Usage(_)) { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}

fn parse_arguments() -> Cli {
    let mut cli = Cli::parse();
    // clap refuses a flag that is given twice, but of a global one on both sides of a command it keeps the last.
    let words: Vec<_> = std::env::args_os().take_while(|word| word != "--").collect();
    for flag in ["--color", "--rules"] {
        if words.iter().filter(|word| word.to_string_lossy().split('=').next() == Some(flag)).count() > 1 {
            let message = format!("the argument '{flag}' cannot be used multiple times");
            Cli::command().error(ErrorKind::ArgumentConflict, message).exit();
        }
    }
    // For the same reason, mods from before the command would be lost.
    let mut words = words.iter();
    let dirs = std::iter::from_fn(|| {
        Some(match words.next()? {
            word if word == "--data" => words.next().map(PathBuf::from),
            word => word.to_str().and_then(|word| word.strip_prefix("--data=")).map(PathBuf::from),
        })
    });
    let dirs = Vec::from_iter(dirs.flatten());
    if dirs.len() > cli.data.len() {
        cli.data = dirs;
    }
    cli
}

fn run(Cli { command, color, data, rules: rule_set }: Cli, out: &mut impl Write) -> Result<(), CliError> {
    let rules = &match data[..] {
        [] => rule_set.map_or_else(Rules::built_in, RuleSet::rules),
        _ => read_mods(&data, rule_set)?.rules,
    };
    let usual = || options::usual_options(Some(&options::store()?));
    let open = |launch| play::open(rules, launch, usual()?, color, None);
    match command {
        None => open(Launch::Title),
        Some(Command::Resume) => open(Launch::Resume),
        Some(Command::Replay { file, zoom, seat }) => {
            play::open(rules, Launch::Replay(seat.of(NamedRun::read(file)?)?), zoom.over(usual()?), color, None)
        }
        Some(Command::Play(args)) => play::run(&args, rules, color),
        Some(Command::Practice(args)) => practice::run(&args, rules, color, out),
        Some(Command::Seeds(args)) => seeds::run(&args, rules, out),
        Some(Command::Splits(args)) => splits::run(&args, out),
        Some(Command::Agent(args)) => agent::run(&args, rules, out),
        Some(Command::Screen(args)) => screen::run(&args, rules, color, out),
        Some(Command::Scenario(args)) => scenario::run(&args, rules, out),
        Some(Command::Seed(args)) => seed::run(&args, rules, out),
        Some(Command::Bot(args)) => bot::run(&args, rules, out),
        Some(Command::Verify(args)) => verify::run(&args, out),
        Some(Command::Export(args)) => export::run(&args, &rules.art, color, out),
        Some(Command::Records(args)) => records::run(&args, out),
        Some(Command::Wiki(args)) => wiki::run(&args, rules, out),
        Some(Command::Completions { shell }) => manual::completions(shell, out),
        Some(Command::Man) => manual::man_page(out),
        Some(Command::Data(command)) => data::run(&command, rules, rule_set, out),
        #[cfg(server)]
        Some(Command::Serve(args)) => serve::run(&args, rules, out),
        #[cfg(server)]
        Some(Command::Admin(args)) => admin::run(&args, out),
    }
}

fn complain(kind: &str, text: &str) {
    // With nowhere to complain to, the exit status will have to do.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(text));
}

fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> Result<(), CliError> {
    let json = serde_json::to_string(value).map_err(io::Error::from)?;
    // JSON lets some characters through that a terminal would obey.
    let spelt =
        |letter: char| if is_a_control(letter) { format!("\\u{:04x}", u32::from(letter)) } else { letter.into() };
    let is_plain = json.is_ascii() && !json.contains('\u{7f}');
    let json = if !is_plain && json.contains(is_a_control) { json.chars().map(spelt).collect() } else { json };
    Ok(writeln!(out, "{json}")?)
}
