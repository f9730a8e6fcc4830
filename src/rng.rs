//! Seeds, the named random streams that come from them, and the stable hash behind both.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::GeneralCategory::{Control, DashPunctuation, Format};
use unicode_properties::UnicodeGeneralCategory;

/// The text a dungeon grows from, trimmed and in lower case.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Seed(String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SeedError {
    #[error("a seed cannot be empty")]
    Empty,
    #[error("a seed has at most {} characters, and this one has {}", Seed::LONGEST, .0)]
    TooLong(usize),
}

impl Seed {
    pub const LONGEST: usize = 64;

    /// A seed that is easy to say aloud, such as `moss-ember-41` with two digits.
    pub fn spoken(words: &[String], digits: u32, dice: &mut Stream) -> Self {
        let mut word = || dice.pick(words).cloned().unwrap_or_default();
        Self(format!("{}-{}-{}", word(), word(), dice.between(10i32.pow(digits - 1)..=10i32.pow(digits) - 1)))
    }

    /// Whether `spoken` could have made it.
    pub fn could_be_spoken(&self, words: &[String]) -> bool {
        fn after_a_word<'a>(text: &'a str, words: &[String]) -> impl Iterator<Item = &'a str> {
            words.iter().filter_map(|word| text.strip_prefix(&word.to_lowercase())?.strip_prefix('-'))
        }
        let mut numbers = after_a_word(&self.0, words).flat_map(|rest| after_a_word(rest, words));
        numbers.any(|number| number.parse::<u32>().is_ok())
    }

    /// For a date such as `2026-12-25`.
    pub fn daily(date: &str) -> Self {
        Self(format!("daily-{date}"))
    }

    pub fn is_a_daily(&self) -> bool {
        self.0.starts_with("daily-")
    }

    /// Without what typing and pasting do to a seed: look-alike letters, unseen characters, quotes round it, and
    /// spaces or other dashes for its hyphens. One that would be left empty or too long stays as it is.
    pub fn tidied(self) -> Self {
        let is_a_gap = |letter: char| {
            letter.is_whitespace()
                || letter == '_'
                || letter == '\u{2212}'
                || letter.general_category() == DashPunctuation
        };
        let is_unseen = |letter: char| {
            matches!(letter.general_category(), Format | Control) || ('\u{fe00}'..='\u{fe0f}').contains(&letter)
        };
        let seen: String = self.0.chars().filter(|&letter| is_a_gap(letter) || !is_unseen(letter)).nfkc().collect();
        let is_a_quote = |letter: char| letter.is_whitespace() || "\"'`‘’‚“”„«»".contains(letter);
        let bare = seen.trim_start_matches(is_a_quote).trim_end_matches(|letter| is_a_quote(letter) || letter == '.');
        let mut letters: Vec<char> = bare.chars().map(|letter| if is_a_gap(letter) { '-' } else { letter }).collect();
        letters.dedup_by(|a, b| (*a, *b) == ('-', '-'));
        String::from_iter(letters).parse().unwrap_or(self)
    }

    /// The stream for one purpose at one place. No stream's draws affect any other.
    pub fn stream(&self, name: &str, place: &[usize]) -> Stream {
        let mut hash = StableHash::default();
        hash.text(&self.0);
        hash.text(name);
        for &part in place {
            hash.number(part as i64);
        }
        Stream::from_entropy(hash.finish())
    }
}

impl FromStr for Seed {
    type Err = SeedError;

    fn from_str(text: &str) -> Result<Self, SeedError> {
        // Counted in lower case, which can be longer, so that a seed always reads back as itself.
        let text = text.trim().to_lowercase();
        match text.chars().count() {
            0 => Err(SeedError::Empty),
            length if length > Self::LONGEST => Err(SeedError::TooLong(length)),
            _ => Ok(Self(text)),
        }
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number.to_string())
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Every draw is derived from `next_u64` here, since rand's own ranges and shuffles change between releases.
#[derive(Clone, Debug)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    pub fn from_entropy(entropy: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(entropy))
    }

    /// A number in `0..count`, or 0 if there is none.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    pub fn between(&mut self, range: RangeInclusive<i32>) -> i32 {
        let start = *range.start();
        start + self.below(range.count()) as i32
    }

    pub fn chance(&mut self, percent: i32) -> bool {
        (self.below(100) as i32) < percent
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> i32) -> Option<&'a T> {
        let total = items.iter().map(&weight).sum();
        self.place_by_weight(items.iter().map(weight), total).map(|place| &items[place])
    }

    /// `total` is the sum of the weights.
    pub fn place_by_weight(&mut self, mut weights: impl Iterator<Item = i32>, total: i32) -> Option<usize> {
        let mut left = self.below(total as usize) as i32;
        weights.position(|weight| {
            left -= weight;
            left < 0
        })
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// The next raw draw, without making it: what a checkpoint records of a stream.
    pub fn peek(&self) -> u64 {
        self.0.clone().next_u64()
    }
}

/// 64-bit FNV-1a, over numbers as eight little-endian bytes and text behind its length.
#[derive(Clone, Debug)]
pub struct StableHash(u64);

const FNV_PRIME: u64 = 0x0100_0000_01b3;

impl Default for StableHash {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

/// A text that is hashed very often. Each byte multiplies the hash, and adds something that depends only on the hash's
/// lowest byte, so a whole text does the same.
pub struct CommonText {
    times: u64,
    plus: [u64; 256],
}

impl CommonText {
    pub const fn new(text: &str) -> Self {
        let (times, mut plus, mut lowest) = (FNV_PRIME.wrapping_pow(8 + text.len() as u32), [0; 256], 0);
        while lowest < plus.len() {
            let mut hash = StableHash(lowest as u64);
            hash.bytes(&(text.len() as i64).to_le_bytes());
            hash.bytes(text.as_bytes());
            plus[lowest] = hash.0.wrapping_sub(times.wrapping_mul(lowest as u64));
            lowest += 1;
        }
        Self { times, plus }
    }
}

impl StableHash {
    const fn bytes(&mut self, mut bytes: &[u8]) {
        while let [byte, rest @ ..] = bytes {
            (self.0, bytes) = ((self.0 ^ *byte as u64).wrapping_mul(FNV_PRIME), rest);
        }
    }

    /// The same as `text`, in one step.
    pub fn common_text(&mut self, text: &CommonText) {
        self.0 = self.0.wrapping_mul(text.times).wrapping_add(text.plus[usize::from(self.0 as u8)]);
    }

    pub fn number(&mut self, number: impl Into<i64>) {
        match number.into() {
            // The same as its eight bytes, of which seven only multiply.
            small @ 0..256 => self.0 = (self.0 ^ small as u64).wrapping_mul(const { FNV_PRIME.wrapping_pow(8) }),
            number => self.bytes(&number.to_le_bytes()),
        }
    }

    pub fn text(&mut self, text: &str) {
        self.number(text.len() as i64);
        self.bytes(text.as_bytes());
    }

    pub fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_is_fnv_1a() {
        let mut hash = StableHash::default();
        hash.bytes(b"foobar");
        assert_eq!(hash.finish(), 0x8594_4171_f739_67e8);
    }

    #[test]
    fn a_common_text_hashes_as_any_other() {
        let (mut slow, mut quick, common) = (StableHash::default(), StableHash::default(), CommonText::new("floor"));
        for number in 0..2000 {
            [&mut slow, &mut quick].into_iter().for_each(|hash| hash.number(number));
            slow.text("floor");
            quick.common_text(&common);
            assert_eq!(quick.finish(), slow.finish());
        }
    }

    /// If these change, every seed holds a different dungeon.
    #[test]
    fn draws_are_pinned() {
        let mut dice = Seed::from(1).stream("layout", &[0]);
        let mut order = [0, 1, 2, 3, 4];
        dice.shuffle(&mut order);
        let draws = (dice.below(1000), dice.between(-5..=5), dice.weighted(&[1, 20, 300], |&n| n).copied());
        assert_eq!((order, draws), ([4, 1, 3, 0, 2], (780, -4, Some(300))));
    }

    #[test]
    fn streams_differ_by_seed_name_and_place() {
        let first = |seed: u64, name, place: &[usize]| Seed::from(seed).stream(name, place).peek();
        for other in [first(2, "waves", &[1, 2]), first(1, "drops", &[1, 2]), first(1, "waves", &[2, 1])] {
            assert_ne!(first(1, "waves", &[1, 2]), other);
        }
    }

    #[test]
    fn a_tidied_seed_is_the_same_however_it_was_typed_or_pasted() {
        let tidied = |text: &str| text.parse::<Seed>().unwrap().tidied().to_string();
        for typed in [
            "moss ember 41",
            "Moss \u{a0}Ember\t41",
            "moss–ember—41",
            "moss - ember \u{2212} 41",
            "moss_ember_41",
            "\u{feff}moss-\u{200b}em\u{ad}ber-41\u{200e}",
            "ｍｏｓｓ－ｅｍｂｅｒ－４１",
            "“moss-ember-41”.",
            "`moss-ember-41`",
        ] {
            assert_eq!(tidied(typed), "moss-ember-41", "{typed:?}");
        }
        assert_eq!(tidied("e\u{301}te\u{301}"), "été");
        for kept in ["moss-ember-41", "-5", "007", "1.5", "...", "it's"] {
            assert_eq!(tidied(kept), kept);
        }
    }

    #[test]
    fn case_and_surrounding_spaces_do_not_matter() {
        assert_eq!("  Moss-ÉMBER-41\t".parse::<Seed>(), "moss-émber-41".parse());
        assert_eq!(" ".parse::<Seed>(), Err(SeedError::Empty));
        assert!("é".repeat(64).parse::<Seed>().is_ok());
        assert_eq!("é".repeat(65).parse::<Seed>(), Err(SeedError::TooLong(65)));
    }
}
