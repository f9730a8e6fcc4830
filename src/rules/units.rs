use std::ops::{Add, AddAssign, Mul, RangeInclusive};
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::document::{from_text, within};
use super::packed::{Pack, Unpack};

/// A moment. The first tick of a run is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Tick(pub u32);

impl Tick {
    /// How long from this tick to a later one; nothing if that one is past.
    pub fn until(self, later: Self) -> Ticks {
        Ticks(later.0.saturating_sub(self.0))
    }
}

/// A length of time, in tenths of a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Pack, Unpack)]
pub struct Ticks(pub u32);

impl Ticks {
    pub const ONE: Self = Self(1);
    pub const SECOND: Self = Self(10);
    pub const DAY: Self = Self(864_000);
}

impl<'de> Deserialize<'de> for Ticks {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        within::<D, 0, 6000>(input).map(|ticks| Self(ticks as u32))
    }
}

/// Reads a length of time that cannot be zero.
pub fn some_ticks<'de, D: Deserializer<'de>>(input: D) -> Result<Ticks, D::Error> {
    within::<D, 1, 6000>(input).map(|ticks| Ticks(ticks as u32))
}

impl Add<Ticks> for Tick {
    type Output = Self;
    fn add(self, ticks: Ticks) -> Self {
        Self(self.0.saturating_add(ticks.0))
    }
}

impl AddAssign<Ticks> for Tick {
    fn add_assign(&mut self, ticks: Ticks) {
        *self = *self + ticks;
    }
}

impl Mul<usize> for Ticks {
    type Output = Self;
    fn mul(self, times: usize) -> Self {
        Self(self.0 * times as u32)
    }
}

/// Rounds down to whole ticks.
impl Mul<Percent> for Ticks {
    type Output = Self;
    fn mul(self, percent: Percent) -> Self {
        Self(percent.of(self.0 as i32) as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Pack, Unpack)]
#[serde(transparent)]
pub struct Percent(#[serde(deserialize_with = "within::<_, 0, 400>")] pub i32);

impl Percent {
    pub const WHOLE: Self = Self(100);

    pub fn of(self, amount: i32) -> i32 {
        (i64::from(amount) * i64::from(self.0) / 100).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    pub fn times(self, other: Self) -> Self {
        Self(other.of(self.0))
    }

    /// Rounded up, as damage is.
    pub fn of_damage(self, amount: i32) -> i32 {
        ((i64::from(amount) * i64::from(self.0) + 99) / 100).min(i32::MAX.into()) as i32
    }
}

impl Default for Percent {
    fn default() -> Self {
        Self::WHOLE
    }
}

/// A whole number that was checked against its limits as it was read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Pack, Unpack)]
#[serde(transparent)]
pub struct Within<const LEAST: i32, const MOST: i32>(#[serde(deserialize_with = "within::<_, LEAST, MOST>")] pub i32);

/// Up to its limit.
impl<const LEAST: i32, const MOST: i32> Add for Within<LEAST, MOST> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self((self.0 + other.0).clamp(LEAST, MOST))
    }
}

/// `[least, most]`, both included.
#[derive(Clone, Copy, Debug, Pack, Unpack)]
pub struct Span<const LEAST: i32, const MOST: i32> {
    pub least: i32,
    pub most: i32,
}

impl<const LEAST: i32, const MOST: i32> Span<LEAST, MOST> {
    pub fn range(self) -> RangeInclusive<i32> {
        self.least..=self.most
    }
}

impl<const LEAST: i32, const MOST: i32> Default for Span<LEAST, MOST> {
    fn default() -> Self {
        Self { least: LEAST, most: MOST }
    }
}

impl<'de, const LEAST: i32, const MOST: i32> Deserialize<'de> for Span<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match <Vec<Within<LEAST, MOST>> as Deserialize>::deserialize(input)?[..] {
            [Within(least), Within(most)] if least <= most => Ok(Self { least, most }),
            _ => Err(D::Error::custom("a range is two numbers, the smaller first")),
        }
    }
}

/// Written `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pack, Unpack)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    /// `percent` of the way to another.
    pub fn mixed(self, to: Self, percent: i32) -> Self {
        let part = |from: u8, to: u8| {
            (i32::from(from) + (i32::from(to) - i32::from(from)) * percent.clamp(0, 100) / 100) as u8
        };
        Self(part(self.0, to.0), part(self.1, to.1), part(self.2, to.2))
    }
}

impl FromStr for Rgb {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|hex| hex.len() == 6 && hex.bytes().all(|b| b.is_ascii_hexdigit()));
        let value = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok());
        let [_, red, green, blue] = value.ok_or(format!("`{text}` is not a colour such as #ff8800"))?.to_be_bytes();
        Ok(Self(red, green, blue))
    }
}

impl<'de> Deserialize<'de> for Rgb {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        from_text(input)
    }
}
