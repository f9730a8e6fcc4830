//! Flags that several commands share.

use crate::dungeon::Setup;
use crate::rng::Seed;
use crate::rules::{Difficulty, Element, Pair, Percent};
use crate::session::Options;
use crate::term::Depth;
use crate::ui::Clock;
use crate::ui::screens::Preferences;

#[derive(clap::Args)]
pub struct RunOptions {
    /// easy, normal or hard
    #[arg(long, default_value = "normal")]
    difficulty: Difficulty,
    /// Two different ingredients from fire, water, earth, electric, air and cold
    #[arg(long, default_value = "fire,air", value_name = "A,B", value_parser = pair)]
    start: Pair,
}

impl RunOptions {
    pub fn setup(&self, seed: Seed) -> Setup {
        Setup { seed, difficulty: self.difficulty, start: self.start }
    }
}

#[derive(clap::Args)]
pub struct PlayOptions {
    /// turn (the world waits for you) or realtime
    #[arg(long, default_value = "turn")]
    clock: Clock,
    /// The real-time clock's speed, from 50 to 150 percent
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(i32).range(50..=150))]
    tempo: i32,
    #[command(flatten)]
    run: RunOptions,
}

impl Default for PlayOptions {
    fn default() -> Self {
        let Setup { difficulty, start, .. } = Setup::new(Seed::from(0));
        Self { clock: Clock::Turn, tempo: Percent::WHOLE.0, run: RunOptions { difficulty, start } }
    }
}

impl PlayOptions {
    pub fn for_session(&self, entropy: u64) -> Options {
        let preferences = Preferences { clock: self.clock, difficulty: self.run.difficulty };
        Options { preferences, tempo: Percent(self.tempo), start: self.run.start, entropy }
    }
}

pub fn depth(chosen: Option<Depth>) -> Depth {
    chosen.unwrap_or_else(|| Depth::detect(|name| std::env::var(name).ok()))
}

fn pair(text: &str) -> Result<Pair, String> {
    match text.split(',').map(str::parse).collect::<Result<Vec<Element>, _>>()?[..] {
        [a, b] if a != b => Ok(Pair::new(a, b)),
        _ => Err("name two different ingredients, such as `fire,air`".to_owned()),
    }
}
