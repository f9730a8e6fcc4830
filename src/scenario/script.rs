//! The lines of a script.

use std::ops::RangeInclusive;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::grid::{Dir, Point};
use crate::rules::{BELT_SLOTS, Ids, LARGEST_ROOM, Potion, Ticks, Within, look_up, parse_with_ids};
use crate::sim::{Aim, Command};

const FORMS: [(&str, &str); 8] = [
    ("move", "move DIR"),
    ("attack", "attack DIR"),
    ("roll", "roll DIR"),
    ("use", "use SLOT [DIR | at X Y]"),
    ("orb", "orb [DIR | at X Y]"),
    ("heal", "heal"),
    ("brew", "brew SLOT VIAL A B"),
    ("wait", "wait TICKS"),
];
const LAST_TILE: i32 = LARGEST_ROOM as i32 - 1;

#[derive(Clone, Copy)]
pub struct Line(pub Command);

impl Line {
    pub fn verbs() -> impl Iterator<Item = &'static str> {
        FORMS.into_iter().map(|(verb, _)| verb)
    }

    pub fn parse(ids: &Ids, text: &str) -> Result<Self, String> {
        let mut words = text.split_whitespace();
        let (verb, form) = FORMS[look_up("command", words.next().unwrap_or_default(), Self::verbs())?];
        let slot = |word| number("a slot", word, 1..=BELT_SLOTS as i32).map(|slot| slot as usize - 1);
        let coordinate = |word: &str| number("a column or row", word, 0..=LAST_TILE);
        let misspelt = || format!("`{verb}` is written `{form}`");
        let aim = |words: &[&str]| match words {
            [] => Ok(Aim::Ahead),
            [way] => dir(way).map(Aim::Along),
            [at, x, y] if at.eq_ignore_ascii_case("at") => Ok(Aim::At(Point::new(coordinate(x)?, coordinate(y)?))),
            _ => Err(misspelt()),
        };
        Ok(Self(match (verb, &words.collect::<Vec<_>>()[..]) {
            ("move", [way]) => Command::Step(dir(way)?),
            ("attack", [way]) => Command::Strike(dir(way)?),
            ("roll", [way]) => Command::Roll(dir(way)?),
            ("use", [n, rest @ ..]) => Command::Use { slot: slot(n)?, aim: aim(rest)? },
            ("orb", rest) => Command::Orb(aim(rest)?),
            ("heal", []) => Command::Heal,
            ("brew", [n, vial, a, b]) => {
                Command::Brew { slot: slot(n)?, potion: Potion::new(vial.parse()?, ids.find(a)?, ids.find(b)?) }
            }
            ("wait", [ticks]) => Command::Wait(Ticks(number("a wait", ticks, 0..=Ticks::DAY.0 as i32)? as u32)),
            _ => return Err(misspelt()),
        }))
    }
}

impl<'de> Deserialize<'de> for Line {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        parse_with_ids(input, Self::parse)
    }
}

pub fn dir(word: &str) -> Result<Dir, String> {
    look_up("direction", word, Dir::ALL.map(Dir::id)).map(|index| Dir::ALL[index])
}

fn number(what: &str, word: &str, range: RangeInclusive<i32>) -> Result<i32, String> {
    let found = word.parse().ok().filter(|number| range.contains(number));
    found.ok_or_else(|| format!("{what} is a number from {} to {}, not `{word:.20}`", range.start(), range.end()))
}

/// `[column, row]`.
pub struct Position(pub Point);

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Vec::<Within<0, LAST_TILE>>::deserialize(input)?[..] {
            [column, row] => Ok(Self(Point::new(column.0, row.0))),
            _ => Err(D::Error::custom("a place is two numbers: [column, row]")),
        }
    }
}
