use std::ops::{Add, Mul, Sub};

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

/// A tile, or an offset between tiles. `y` grows southwards.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    BorshSerialize,
    BorshDeserialize,
)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The number of steps between two tiles on open ground.
    pub fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    pub fn distance_squared(self, other: Self) -> i32 {
        (self - other).dot(self - other)
    }

    pub fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Dir::ALL.into_iter().map(move |dir| self + dir)
    }

    /// This offset turned clockwise by a multiple of 15 degrees. Only its bearing is kept, not its length.
    pub fn turned(self, notches: i32) -> Self {
        const COS: i32 = 966;
        const SIN: i32 = 259;
        let turn = |p: Self| Self::new((p.x * COS - p.y * SIN) / 1000, (p.x * SIN + p.y * COS) / 1000);
        (0..notches.rem_euclid(24)).fold(self * 1000, |p, _| turn(p))
    }
}

impl From<[i32; 2]> for Point {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [i32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Add<Dir> for Point {
    type Output = Self;
    fn add(self, dir: Dir) -> Self {
        self + dir.offset()
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Point {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dir {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Dir {
    /// Clockwise from north.
    pub const ALL: [Self; 8] = [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];
    pub const STRAIGHT: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];

    pub const fn offset(self) -> Point {
        match self {
            Self::N => Point::new(0, -1),
            Self::NE => Point::new(1, -1),
            Self::E => Point::new(1, 0),
            Self::SE => Point::new(1, 1),
            Self::S => Point::new(0, 1),
            Self::SW => Point::new(-1, 1),
            Self::W => Point::new(-1, 0),
            Self::NW => Point::new(-1, -1),
        }
    }

    pub fn id(self) -> &'static str {
        ["n", "ne", "e", "se", "s", "sw", "w", "nw"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"][self as usize]
    }

    /// Turned clockwise by eighths of a circle.
    pub fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    pub fn opposite(self) -> Self {
        self.turned(4)
    }

    /// The compass point nearest to an offset's bearing; none for no offset.
    pub fn nearest(offset: Point) -> Option<Self> {
        // 12/29 is the tangent of 22.5 degrees, where one compass point gives way to the next.
        let keep = |this: i32, other: i32| if this.abs() * 29 > other.abs() * 12 { this.signum() } else { 0 };
        let unit = Point::new(keep(offset.x, offset.y), keep(offset.y, offset.x));
        Self::ALL.into_iter().find(|dir| dir.offset() == unit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_compass_point_follows_the_bearing() {
        let nearest = |x, y| Dir::nearest(Point::new(x, y));
        assert_eq!(nearest(5, 1), Some(Dir::E));
        assert_eq!(nearest(2, 1), Some(Dir::SE));
        assert_eq!(nearest(-1, -3), Some(Dir::N));
        assert_eq!(nearest(0, 0), None);
    }

    #[test]
    fn three_notches_are_an_eighth_of_a_turn() {
        for dir in Dir::ALL {
            assert_eq!(Dir::nearest(dir.offset().turned(3)), Some(dir.turned(1)));
            assert_eq!(Dir::nearest(dir.offset().turned(-6)), Some(dir.turned(-2)));
        }
    }
}
