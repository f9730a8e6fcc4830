//! A game for a program to play: one line of JSON out for each line in.

mod game;
mod line;

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use self::game::{Game, Refused};
use super::files::read_scenario;
use super::options::usual_options;
use super::result::result_of;
use super::{CliError, play, write_json};
use crate::protocol::Observation;
use crate::rules::Rules;
use crate::run_file::{Origin, Recorder};
use crate::session::{NamedRun, new_header};
use crate::sim::World;
use crate::store::{StoreError, read_run};

/// In bytes.
const LONGEST_LINE: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    play: play::Args,
    /// Play this room, from where its script ends, in place of a run
    #[arg(long, value_name = "FILE", conflicts_with_all = play::OF_A_RUN, conflicts_with = "record")]
    scenario: Option<PathBuf>,
    /// Write a run file of the moves that lead to where the game stands when it ends
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Request {
    #[serde(rename = "do")]
    line: String,
}

pub fn run(args: &Args, rules: &Arc<Rules>, out: &mut impl Write) -> Result<(), CliError> {
    let mut game = args.open(rules)?;
    args.record.as_deref().map_or(Ok(()), refuse_to_lose)?;
    let keep = |game: &Game| match args.record.as_deref().zip(game.run_file()) {
        Some((path, bytes)) => fs::write(path, bytes).map_err(StoreError::with(path)),
        None => Ok(()),
    };
    keep(&game)?;
    let played = converse(&mut game, keep, out);
    keep(&game)?;
    played
}

impl Args {
    /// No settings or profile are read, so that the same flags give the same game for everyone.
    fn open(&self, rules: &Arc<Rules>) -> Result<Game, CliError> {
        if let Some(path) = &self.scenario {
            let mut scenario = read_scenario(rules, path)?;
            scenario.play(|_, _| {});
            return Ok(Game::new(scenario.world, None));
        }
        let (seeding, _, options) = self.play.choices(usual_options(None)?, |path| Ok(NamedRun::read(path.into())?))?;
        let header = new_header(rules, options, seeding, Origin::Agent);
        rules.terms.allow(header.category.mode, header.category.terms).map_err(CliError::Input)?;
        let recorder = self.record.as_ref().map(|_| Recorder::new(&header, rules));
        Ok(Game::new(World::new(Arc::clone(rules), header.setup()), recorder))
    }
}

/// An agent may write over an agent's run, and over nothing else.
fn refuse_to_lose(path: &Path) -> Result<(), StoreError> {
    let holds_something = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if holds_something && !read_run(path).is_ok_and(|run| run.header.origin == Origin::Agent) {
        return Err(StoreError::with(path)("this is not an agent's run file, and will not be written over"));
    }
    Ok(())
}

/// `keep` is called before an ending is shown.
fn converse(
    game: &mut Game,
    keep: impl Fn(&Game) -> Result<(), StoreError>,
    out: &mut impl Write,
) -> Result<(), CliError> {
    let (mut input, mut line, mut refused) = (BufReader::new(io::stdin()), Vec::new(), None);
    loop {
        let (events, result) = (game.take_events(), game.is_over().then(|| result_of(game.world())));
        let mut observation = Observation::of(game.world(), events, result);
        if let Some(Refused { words, reason }) = refused {
            (observation.error, observation.reason) = (Some(words), reason);
        }
        write_json(out, &observation)?;
        // A program that has sent many lines at once is answered in bulk.
        if !input.buffer().contains(&b'\n') {
            out.flush()?;
        }
        let Some(request) = next_request(&mut input, &mut line).map_err(|error| CliError::Input(error.to_string()))?
        else {
            return Ok(());
        };
        let was_over = game.is_over();
        refused = request.map_err(Refused::from).and_then(|request| game.obey(&request.line)).err();
        if game.is_over() && !was_over {
            keep(game)?;
        }
    }
}

/// None at the end of the input.
fn next_request(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<Option<Result<Request, String>>> {
    line.clear();
    if input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', line)? == 0 {
        return Ok(None);
    }
    if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(format!("a line has at most {LONGEST_LINE} bytes"))));
    }
    // PowerShell begins what it pipes with a byte order mark.
    let json = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    Ok(Some(serde_json::from_slice(json).map_err(|error| format!(r#"a line is like {{"do": "move e"}}: {error}"#))))
}
