//! Flags that several commands share.

use crate::dungeon::Setup;
use crate::rng::Seed;
use crate::rules::{Difficulty, Element, Pair};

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

fn pair(text: &str) -> Result<Pair, String> {
    match text.split(',').map(str::parse).collect::<Result<Vec<Element>, _>>()?[..] {
        [a, b] if a != b => Ok(Pair::new(a, b)),
        _ => Err("name two different ingredients, such as `fire,air`".to_owned()),
    }
}
