//! Flags and surroundings that several commands share.

use super::Failure;
use crate::dungeon::Setup;
use crate::rng::Seed;
use crate::rules::{Difficulty, Element, Pair, Percent};
use crate::run_file::{Category, Clock};
use crate::session::Options;
use crate::store::Store;
use crate::ui::screens::Preferences;

#[derive(clap::Args)]
pub struct RunOptions {
    /// easy, normal or hard [default: normal]
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// Two different ingredients from fire, water, earth, electric, air and cold [default: fire,air]
    #[arg(long, value_name = "A,B", value_parser = pair)]
    start: Option<Pair>,
}

impl RunOptions {
    pub fn setup(&self, seed: Seed) -> Setup {
        let usual = Setup::new(seed);
        Setup {
            difficulty: self.difficulty.unwrap_or(usual.difficulty),
            start: self.start.unwrap_or(usual.start),
            ..usual
        }
    }
}

#[derive(clap::Args)]
pub struct PlayOptions {
    /// turn (the world waits for you) or realtime [default: turn]
    #[arg(long)]
    clock: Option<Clock>,
    /// The real-time clock's speed, from 50 to 150 percent [default: 100]
    #[arg(long, value_parser = tempo)]
    tempo: Option<Percent>,
    #[command(flatten)]
    run: RunOptions,
}

impl PlayOptions {
    /// Whatever was given on the command line wins.
    pub fn over(&self, usual: Options) -> Options {
        let clock = self.clock.unwrap_or(usual.preferences.clock);
        let preferences =
            Preferences { clock, difficulty: self.run.difficulty.unwrap_or(usual.preferences.difficulty) };
        Options {
            preferences,
            tempo: self.tempo.unwrap_or(usual.tempo),
            start: self.run.start.unwrap_or(usual.start),
            ..usual
        }
    }
}

pub fn store() -> Result<Store, Failure> {
    let nowhere = || Failure::Input("there is no home folder to keep runs in; set CROWFOOT_HOME".to_owned());
    Store::usual().ok_or_else(nowhere)
}

fn tempo(text: &str) -> Result<Percent, String> {
    let tempo = text.trim_end_matches('%').parse().ok().filter(|tempo| Category::TEMPOS.contains(tempo));
    tempo.map(Percent).ok_or(format!("a tempo is from {} to {}", Category::TEMPOS.start(), Category::TEMPOS.end()))
}

fn pair(text: &str) -> Result<Pair, String> {
    match text.split(',').map(str::parse).collect::<Result<Vec<Element>, _>>()?[..] {
        [a, b] if a != b => Ok(Pair::new(a, b)),
        _ => Err("name two different ingredients, such as `fire,air`".to_owned()),
    }
}
