//! How the glass orb moves. It goes between tiles, so its place and speed are in hundredths of a tile.

use crate::grid::{Dir, Point};
use crate::rules::{OrbRule, Percent, Tick};
use crate::sim::room::Room;

const TILE: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrbState {
    InHand,
    /// It bounces off walls, and slows.
    Flying,
    Resting,
    /// It is drawn to its hero's present tile, and scenery stops it.
    Recalled {
        until: Tick,
    },
    /// It passes through scenery.
    Phasing,
}

#[derive(Clone, Copy, Debug)]
pub struct Orb {
    state: OrbState,
    place: Point,
    velocity: Point,
    /// When it came onto its present tile, or was last let go.
    still_since: Tick,
}

impl Orb {
    pub(in crate::sim) fn new(state: OrbState, tile: Point, now: Tick) -> Self {
        Self { state, place: middle_of(tile), velocity: Point::default(), still_since: now }
    }

    pub fn state(&self) -> OrbState {
        self.state
    }

    pub fn tile(&self) -> Point {
        tile_of(self.place)
    }

    pub(in crate::sim) fn place_and_velocity(&self) -> [Point; 2] {
        [self.place, self.velocity]
    }

    pub(in crate::sim) fn heading(&self) -> Option<Dir> {
        Dir::nearest(self.velocity)
    }

    pub(in crate::sim) fn thrown_or_recalled(self, rule: &OrbRule, hand: Point, bearing: Point, now: Tick) -> Self {
        match self.state {
            OrbState::InHand => {
                Self { velocity: scaled_to(bearing * TILE, rule.speed), ..Self::new(OrbState::Flying, hand, now) }
            }
            // Stopping it inside a wall would leave it there.
            OrbState::Phasing => self,
            _ => Self { state: OrbState::Recalled { until: now + rule.recall_lasts }, ..self },
        }
    }

    /// The start of a tick's flight. Returns how many hops that is made of.
    pub(in crate::sim) fn steer(&mut self, rule: &OrbRule, hand: Point) -> i32 {
        let to_hand = middle_of(hand) - self.place;
        match self.state {
            OrbState::Recalled { .. } => self.velocity = self.velocity + scaled_to(to_hand, rule.pull),
            OrbState::Phasing => self.velocity = scaled_to(to_hand, rule.phasing_speed),
            _ => {}
        }
        1 + self.velocity.steps_to(Point::default()) / (TILE / 2)
    }

    /// One hop along one axis, so that it slips through no seam. Returns the tile that it has left, if it has.
    pub(in crate::sim) fn hop(&mut self, room: &Room, axis: Point, hops: i32, now: Tick) -> Option<Point> {
        let (speed, left) = (self.velocity.dot(axis), self.tile());
        let next = self.place + axis * (speed / hops);
        if self.state == OrbState::Phasing || !room.is_solid(tile_of(next)) || tile_of(next) == left {
            self.place = next;
        } else {
            self.velocity = self.velocity - axis * (speed * if self.state == OrbState::Flying { 2 } else { 1 });
        }
        (self.tile() != left).then(|| {
            self.still_since = now;
            left
        })
    }

    pub(in crate::sim) fn is_caught(&self, room: &Room, hand: Point) -> bool {
        match self.state {
            OrbState::Recalled { .. } => self.tile().steps_to(hand) <= 1 && room.in_the_open(hand, self.tile()),
            OrbState::Resting | OrbState::Phasing => self.tile() == hand,
            OrbState::Flying | OrbState::InHand => false,
        }
    }

    /// The end of a tick's flight.
    pub(in crate::sim) fn slow_down(&mut self, rule: &OrbRule, room: &Room, hand: Point, now: Tick) {
        self.velocity = Point::new(Percent(rule.drag).of(self.velocity.x), Percent(rule.drag).of(self.velocity.y));
        let is_walled_in = self.tile().neighbours().filter(|&tile| room.is_solid(tile)).count() * 2 > Dir::ALL.len();
        self.state = match self.state {
            _ if self.is_caught(room, hand) => OrbState::InHand,
            OrbState::Recalled { until } if until <= now => {
                self.still_since = now;
                OrbState::Flying
            }
            OrbState::Flying | OrbState::Resting if is_walled_in && self.still_since + rule.stuck_after <= now => {
                OrbState::Phasing
            }
            OrbState::Flying if length(self.velocity) < rule.rests_below.into() => {
                self.velocity = Point::default();
                OrbState::Resting
            }
            OrbState::Phasing if !is_walled_in && room.in_the_open(hand, self.tile()) => OrbState::Flying,
            unchanged => unchanged,
        };
    }
}

fn middle_of(tile: Point) -> Point {
    tile * TILE + Point::new(TILE / 2, TILE / 2)
}

fn tile_of(place: Point) -> Point {
    Point::new(place.x.div_euclid(TILE), place.y.div_euclid(TILE))
}

fn length(offset: Point) -> i64 {
    (i64::from(offset.x).pow(2) + i64::from(offset.y).pow(2)).isqrt()
}

fn scaled_to(offset: Point, wanted: i32) -> Point {
    let part = |part: i32| (i64::from(part) * i64::from(wanted) / length(offset).max(1)) as i32;
    Point::new(part(offset.x), part(offset.y))
}
