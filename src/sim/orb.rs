//! The glass orb: thrown and recalled with one command, it carries the last brew through whatever it meets.
//!
//! It moves between tiles, so its place and speed are in hundredths of a tile.

use super::actor::{ActorId, Side};
use super::command::Aim;
use super::event::{Event, Source};
use super::potion::Splash;
use super::world::World;
use crate::grid::{Dir, Point, Square};
use crate::rules::{Boost, Hit, Percent, Potion, Prize, Tick};

const TILE: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrbState {
    InHand,
    /// It bounces off walls, and slows.
    Flying,
    Resting,
    /// It is drawn to the player's present tile, and scenery stops it.
    Recalled {
        until: Tick,
    },
    /// It passes through scenery.
    Phasing,
}

#[derive(Clone, Copy, Debug)]
pub struct Orb {
    pub state: OrbState,
    pub(super) place: Point,
    pub(super) velocity: Point,
    /// When it came onto its present tile, or was last let go.
    still_since: Tick,
}

impl Orb {
    pub(super) fn new(state: OrbState, tile: Point, now: Tick) -> Self {
        Self { state, place: middle_of(tile), velocity: Point::default(), still_since: now }
    }

    pub fn tile(&self) -> Point {
        tile_of(self.place)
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

impl World {
    pub(super) fn orb_is_in_hand(&self) -> bool {
        self.orb.is_some_and(|orb| orb.state == OrbState::InHand)
    }

    pub(super) fn throw_or_recall_orb(&mut self, aim: Aim) {
        let (from, heading, rule) = (self.player().body.at, self.heading(ActorId::PLAYER, aim), &self.rules.combat.orb);
        let bearing = match aim {
            Aim::At(tile) if tile != from => tile - from,
            _ => heading.offset(),
        };
        self.orb = self.orb.map(|orb| match orb.state {
            OrbState::InHand => {
                Orb { velocity: scaled_to(bearing * TILE, rule.speed), ..Orb::new(OrbState::Flying, from, self.now) }
            }
            // Stopping it inside a wall would leave it there.
            OrbState::Phasing => orb,
            _ => Orb { state: OrbState::Recalled { until: self.now + rule.recall_lasts }, ..orb },
        });
    }

    pub(super) fn fly_orb(&mut self) {
        let Some(mut orb) = self.orb.filter(|orb| orb.state != OrbState::InHand) else { return };
        let (rules, hand) = (self.rules.clone(), self.player().body.at);
        let (rule, to_hand) = (&rules.combat.orb, middle_of(hand) - orb.place);
        match orb.state {
            OrbState::Recalled { .. } => orb.velocity = orb.velocity + scaled_to(to_hand, rule.pull),
            OrbState::Phasing => orb.velocity = scaled_to(to_hand, rule.phasing_speed),
            _ => {}
        }
        let is_caught = |world: &Self, orb: &Orb| match orb.state {
            OrbState::Recalled { .. } => orb.tile().steps_to(hand) <= 1 && world.in_the_open(hand, orb.tile()),
            OrbState::Resting | OrbState::Phasing => orb.tile() == hand,
            OrbState::Flying | OrbState::InHand => false,
        };
        let hops = 1 + orb.velocity.steps_to(Point::default()) / (TILE / 2);
        for _ in 0..hops {
            if !is_caught(self, &orb) {
                self.hop(&mut orb, hops);
            }
        }
        orb.velocity = Point::new(Percent(rule.drag).of(orb.velocity.x), Percent(rule.drag).of(orb.velocity.y));

        let is_walled_in = orb.tile().neighbours().filter(|&tile| self.is_solid(tile)).count() * 2 > Dir::ALL.len();
        orb.state = match orb.state {
            _ if is_caught(self, &orb) => OrbState::InHand,
            OrbState::Recalled { until } if until <= self.now => {
                orb.still_since = self.now;
                OrbState::Flying
            }
            OrbState::Flying | OrbState::Resting if is_walled_in && orb.still_since + rule.stuck_after <= self.now => {
                OrbState::Phasing
            }
            OrbState::Flying if length(orb.velocity) < rule.rests_below.into() => {
                orb.velocity = Point::default();
                OrbState::Resting
            }
            OrbState::Phasing if !is_walled_in && self.in_the_open(hand, orb.tile()) => OrbState::Flying,
            unchanged => unchanged,
        };
        self.orb = Some(orb);
    }

    /// A fraction of a tick's flight, one axis at a time so that it slips through no seam.
    fn hop(&mut self, orb: &mut Orb, hops: i32) {
        for axis in [Point::new(1, 0), Point::new(0, 1)] {
            let (speed, left) = (orb.velocity.dot(axis), orb.tile());
            let next = orb.place + axis * (speed / hops);
            if orb.state == OrbState::Phasing || !self.is_solid(tile_of(next)) || tile_of(next) == left {
                orb.place = next;
            } else {
                orb.velocity = orb.velocity - axis * (speed * if orb.state == OrbState::Flying { 2 } else { 1 });
            }
            if orb.tile() != left {
                orb.still_since = self.now;
                self.hit_with_orb(orb, left);
            }
        }
    }

    /// Once for each body that it enters.
    fn hit_with_orb(&mut self, orb: &Orb, left: Point) {
        let targets = self
            .foes_on(Side::Player, [orb.tile()].into_iter().filter(|&tile| self.occupant(tile) != self.occupant(left)));
        if targets.is_empty() {
            return;
        }
        let damage = (self.rules.combat.orb.damage.of(self.player().attack) + self.boost(Boost::OrbDamage)).max(1);
        let brew = self.belt.last_brew().map(Potion::as_coating);
        let hit = self.with_brew(brew, Hit::plain(None, damage));
        let heading = Dir::nearest(orb.velocity).unwrap_or(self.player().facing);
        let splash = Splash::from_a_side(Source::Orb, Square::tile(orb.tile()), heading);
        let struck = self.strike_all(splash, &targets, &hit);
        brew.into_iter().for_each(|brew| self.rub_off(ActorId::PLAYER, brew, &struck));
        self.knock_back_all(splash, &struck, hit.knockback);
    }

    pub(super) fn take_orb(&mut self) {
        self.orb = Some(Orb::new(OrbState::InHand, self.player().body.at, self.now));
        self.emit(Event::PickedUp(Prize::Orb));
    }
}
