//! The operator's commands. `run` sends its own arguments to the server, where `obey` reads them again.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand, value_parser};
use serde_json::{Value, json};

use super::options::store;
use super::{Cli, CliError, cups, write_json};
use crate::ssh::{self, Controls, Login};
use crate::store::{Player, back_up};
use crate::term::printable;

const LONGEST_TEXT: usize = 160;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    order: Order,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Order {
    /// List who is logged in
    Who,
    /// End someone's logins. Their run is saved, and they can come back
    Kick { name: String },
    /// End the logins of someone's key, and refuse it from now on
    Ban { name: String },
    /// Let a banned key in again
    Unban { name: String },
    /// Show a line on every screen
    Say {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Set the line that each login is shown. With "", there is none; with no text, print it
    Motd { text: Vec<String> },
    /// Take a run off the leaderboards for good
    Strike { run: i64 },
    /// Change someone's name, from their next login
    Rename { name: String, new_name: String },
    /// Write all that the server keeps to a new tar file, whether or not it is running
    Backup { file: PathBuf },
    /// Warn everyone, take no new runs, and stop when nobody is left
    Drain {
        /// Stop after this long, whoever is left
        #[arg(long, default_value_t = 600, value_name = "N", value_parser = value_parser!(u64).range(..=604_800))]
        seconds: u64,
    },
    /// Hold a cup: one hidden seed, and a few attempts at it
    #[command(subcommand)]
    Cup(cups::Order),
}

/// For a program, and for a person.
pub type Report = (Value, String);

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), CliError> {
    let folder = store()?.server_folder();
    let (json, words): Report = if let Order::Backup { file } = &args.order {
        let (files, file) = (back_up(&folder, file)?, file.display().to_string());
        (json!({ "file": file, "files": files }), format!("Wrote {files} files to {file}."))
    } else {
        let words = Vec::from_iter(std::env::args_os().map(|word| word.to_string_lossy().into_owned()));
        let answer = ssh::ask(&folder, &json!(words).to_string()).map_err(|error| {
            CliError::Input(match error.kind() {
                ErrorKind::NotFound | ErrorKind::ConnectionRefused => {
                    format!("no server is running in {}", folder.display())
                }
                _ => format!("cannot reach the server in {}: {error}", folder.display()),
            })
        })?;
        let answer = serde_json::from_str(&answer).unwrap_or(Err("the server gave no answer".to_owned()));
        answer.map_err(CliError::Input)?
    };
    if args.json {
        write_json(out, &json)
    } else {
        Ok(words.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?)
    }
}

/// Returns what to log, and the answer. The log is not told the arguments of a cup, which may hold its seed.
pub fn obey(line: &str, controls: &Controls) -> (String, String) {
    let words = serde_json::from_str::<Vec<String>>(line).ok();
    let report = match words.and_then(|words| Cli::try_parse_from(words).ok()?.command) {
        Some(super::Command::Admin(args)) => carry_out(args.order, controls),
        _ => Err("the server does not know that command: it may be of another version".to_owned()),
    };
    let deed = report.as_ref().map_or_else(String::as_str, |(_, words)| words.lines().next().unwrap_or_default());
    (deed.to_owned(), json!(report).to_string())
}

fn carry_out(order: Order, controls: &Controls) -> Result<Report, String> {
    let (lobby, registry) = (controls.lobby(), &controls.lobby().registry);
    Ok(match order {
        Order::Who => who(controls),
        Order::Kick { name } => match controls.kick(&name) {
            0 => return Err(format!("`{name}` is not logged in")),
            logins => (json!({ "name": name, "logins": logins }), format!("Sent {name} away.")),
        },
        Order::Ban { name } => {
            let player = player(controls, &name)?;
            let (logins, name) = (controls.ban(&player), player.name);
            (json!({ "name": name, "banned": true, "logins": logins }), format!("Banned the key of {name}."))
        }
        Order::Unban { name } => {
            let player = player(controls, &name)?;
            registry.ban(&player, false);
            (json!({ "name": player.name, "banned": false }), format!("{} may log in.", player.name))
        }
        Order::Say { text } => {
            let text = Some(line(&text)?).filter(|text| !text.is_empty()).ok_or("there is nothing to say")?;
            let logins = lobby.say(&text);
            (json!({ "text": text, "logins": logins }), format!("Said to {logins}: {text}"))
        }
        Order::Motd { text } => {
            if !text.is_empty() {
                registry.set_motd(&line(&text)?);
            }
            let motd = registry.motd();
            (json!({ "motd": motd }), format!("Message of the day: {}", motd.as_deref().unwrap_or("none")))
        }
        Order::Strike { run } => {
            let names = registry.strike(run)?;
            (json!({ "run": run, "names": names }), format!("Struck run {run}, by {}.", names.join(", ")))
        }
        Order::Rename { name, new_name } => {
            let player = player(controls, &name)?;
            registry.impose_a_name(&player, &new_name)?;
            (
                json!({ "was": player.name, "name": new_name }),
                format!("{} is {new_name} from their next login.", player.name),
            )
        }
        Order::Backup { .. } => return Err("the server writes no backup itself".to_owned()),
        Order::Drain { seconds } => {
            let players = controls.drain(Duration::from_secs(seconds));
            let time = if seconds < 120 { format!("{seconds} seconds") } else { format!("{} minutes", seconds / 60) };
            lobby.say(&format!("The server stops within {time}, and takes no new runs. Runs are saved."));
            (json!({ "seconds": seconds, "players": players }), format!("Stopping within {time}; {players} playing."))
        }
        Order::Cup(order) => cups::carry_out(order, controls)?,
    })
}

fn player(controls: &Controls, name: &str) -> Result<Player, String> {
    controls.lobby().registry.player_named(name).ok_or_else(|| {
        match controls.logins().iter().any(|login| login.name.eq_ignore_ascii_case(name)) {
            true => format!(
                "`{name}` is a guest, and has no key: `kick` sends them away, and `serve --allow` keeps guests out"
            ),
            false => format!("nobody is called `{name}`"),
        }
    })
}

fn line(words: &[String]) -> Result<String, String> {
    let text = Vec::from_iter(words.iter().flat_map(|words| words.split_whitespace())).join(" ");
    match text.chars().count() {
        ..=LONGEST_TEXT => Ok(printable(&text)),
        length => Err(format!("the text has {length} characters, and the limit is {LONGEST_TEXT}")),
    }
}

fn who(controls: &Controls) -> Report {
    let games = controls.lobby().games();
    let entry = |Login { name, key, peer, since, .. }| {
        let (game, key) = (games.iter().find(|game| game.name == name), key.map(|key| key.to_string()));
        let (seconds, level, category) =
            (since.elapsed().as_secs(), game.map(|it| it.level), game.map(|it| it.category));
        let doing = game.map_or("not in a run".to_owned(), |game| format!("level {}, {}", game.level, game.category));
        let line =
            format!("  {name:<16} {:>4} min  {doing}\n    {peer}  {}", seconds / 60, key.as_deref().unwrap_or("guest"));
        (
            json!({ "name": name, "key": key, "address": peer, "seconds": seconds, "level": level, "category": category }),
            line,
        )
    };
    let (players, lines): (Vec<_>, Vec<_>) = controls.logins().into_iter().map(entry).unzip();
    (json!({ "players": players }), format!("{} logged in\n{}", lines.len(), lines.join("\n")))
}
