//! The value of `--seeds`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::rng::{Seed, SeedError};
use crate::rules::Rules;

const MOST_SEEDS: u64 = 1_000_000;

#[derive(Clone)]
pub struct SeedList(Vec<Part>);

#[derive(Clone)]
enum Part {
    Numbers(RangeInclusive<u64>),
    Word(Seed),
}

impl SeedList {
    /// As those rules take typed seeds.
    pub fn by(&self, rules: &Rules) -> Vec<Seed> {
        let seeds = |part: &Part| match part {
            Part::Numbers(range) => range.clone().map(Seed::from).collect(),
            Part::Word(seed) => vec![rules.typed_seed(seed.clone())],
        };
        self.0.iter().flat_map(seeds).collect()
    }
}

impl FromStr for SeedList {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.trim().trim_end_matches(',').split(',').map(str::parse).collect::<Result<Vec<Part>, _>>()?;
        let count = |part: &Part| match part {
            Part::Numbers(range) => u128::from(range.end() - range.start()) + 1,
            Part::Word(_) => 1,
        };
        match parts.iter().map(count).sum::<u128>() {
            count if count > MOST_SEEDS.into() => Err(format!("the limit is {MOST_SEEDS} seeds at a time")),
            _ => Ok(Self(parts)),
        }
    }
}

impl FromStr for Part {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = |(first, last): (&str, &str)| first.trim().parse::<u64>().ok().zip(last.trim().parse().ok());
        let is_a_mistyped_range = text.contains("..") || text.split_once(['-', '–', '…']).and_then(numbers).is_some();
        match numbers(text.split_once("..").unwrap_or((text, text))) {
            Some((first, last)) if first > last => Err("the smaller number comes first".to_owned()),
            Some((first, last)) => Ok(Self::Numbers(first..=last)),
            None if is_a_mistyped_range => Err("a range is two whole numbers, such as `1..100`".to_owned()),
            None => text.parse().map(Self::Word).map_err(|error: SeedError| error.to_string()),
        }
    }
}
