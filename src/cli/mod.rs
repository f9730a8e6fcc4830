//! The command line, one file a command. Exit status is 0 for success, 1 for bad input and 2 for wrong usage.

mod bot;
mod files;
mod options;
mod play;
mod scenario;
mod screen;
mod seed;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::rng::BadSeed;
use crate::rules::Fault;
use crate::session::Opening;
use crate::term::{Depth, printable};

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
    /// Print the screen that a player would see
    Screen(screen::Args),
    /// Play a scenario file and print what happened
    Scenario(scenario::Args),
    /// List a seed's levels, rooms, waves and rewards
    Seed(seed::Args),
    /// Have the bot play some seeds
    Bot(bot::Args),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(transparent)]
    Seed(#[from] BadSeed),
    #[error("{0}")]
    Input(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// Runs the command named by the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let out = &mut BufWriter::new(io::stdout());
    let result = match cli.command {
        Some(Command::Scenario(args)) => scenario::run(&args, out),
        Some(Command::Seed(args)) => seed::run(&args, out),
        Some(Command::Bot(args)) => bot::run(&args, out),
        Some(Command::Play(args)) => play::run(&args, cli.color),
        Some(Command::Screen(args)) => screen::run(&args, cli.color, out),
        None => play::open(Opening::Title, &options::PlayOptions::default(), cli.color),
    };
    match result.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            // With nowhere to complain to, the exit status will have to do.
            let _ = writeln!(io::stderr(), "error: {}", printable(&failure.to_string()));
            ExitCode::FAILURE
        }
    }
}

fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> Result<(), Failure> {
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}
