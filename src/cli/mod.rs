//! The command line, one file a command. Exit status is 0 for success, 1 for bad input and 2 for wrong usage.

mod bot;
mod export;
mod files;
mod options;
mod play;
mod records;
#[cfg(feature = "server")]
mod remote;
mod result;
mod scenario;
mod screen;
mod seed;
#[cfg(feature = "server")]
mod serve;
mod verify;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::rng::BadSeed;
use crate::rules::Fault;
use crate::session::{CannotOpen, NamedRun, Opening};
use crate::store::Trouble;
use crate::term::{Depth, is_a_command, printable};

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
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a run
    Play(play::Args),
    /// Go straight back into the unfinished run
    Resume,
    /// Print the screen that a player would see
    Screen(screen::Args),
    /// Play a scenario file and print what happened
    Scenario(scenario::Args),
    /// List a seed's levels, rooms, waves and rewards
    Seed(seed::Args),
    /// Replay run files unseen, and print how each came out
    Verify(verify::Args),
    /// Watch a run file, and take over from any tick as practice
    Replay { file: PathBuf },
    /// Turn a run file into an asciicast, LiveSplit splits or a summary
    Export(export::Args),
    /// List records and past runs, with their files
    Records(records::Args),
    /// Have the bot play some seeds
    Bot(bot::Args),
    /// Host the game over SSH
    #[cfg(feature = "server")]
    Serve(serve::Args),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(transparent)]
    Seed(#[from] BadSeed),
    #[error(transparent)]
    Trouble(#[from] Trouble),
    #[error(transparent)]
    CannotOpen(#[from] CannotOpen),
    #[error("a check failed")]
    AlreadyReported,
    #[error("{0}")]
    Input(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// Runs the command named by the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let out = &mut BufWriter::new(io::stdout());
    let open = |opening| play::open(opening, options::usual_options(Some(&options::store()?))?, cli.color);
    let result = match cli.command {
        Some(Command::Scenario(args)) => scenario::run(&args, out),
        Some(Command::Seed(args)) => seed::run(&args, out),
        Some(Command::Bot(args)) => bot::run(&args, out),
        Some(Command::Play(args)) => play::run(&args, cli.color),
        Some(Command::Screen(args)) => screen::run(&args, cli.color, out),
        Some(Command::Verify(args)) => verify::run(&args, out),
        Some(Command::Export(args)) => export::run(&args, cli.color, out),
        Some(Command::Records(args)) => records::run(&args, out),
        Some(Command::Replay { file }) => {
            NamedRun::read(file).map_err(Failure::from).and_then(|run| open(Opening::Replay(run)))
        }
        #[cfg(feature = "server")]
        Some(Command::Serve(args)) => serve::run(&args, out),
        Some(Command::Resume) => open(Opening::Resume),
        None => open(Opening::Title),
    };
    match result.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::AlreadyReported) => ExitCode::FAILURE,
        Err(failure) => {
            complain("error", &failure.to_string());
            ExitCode::FAILURE
        }
    }
}

fn complain(kind: &str, text: &str) {
    // With nowhere to complain to, the exit status will have to do.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(text));
}

fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> Result<(), Failure> {
    let json = serde_json::to_string(value).map_err(io::Error::from)?;
    // JSON lets some characters through that a terminal would obey.
    let spelt =
        |letter: char| if is_a_command(letter) { format!("\\u{:04x}", u32::from(letter)) } else { letter.into() };
    let json = if json.contains(is_a_command) { json.chars().map(spelt).collect() } else { json };
    Ok(writeln!(out, "{json}")?)
}
