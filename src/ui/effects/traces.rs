//! What a room's past leaves in its picture. It goes by ticks alone, so a seek in a replay finds the same.

use std::collections::BTreeSet;

use crate::grid::Point;
use crate::rules::{Starter, Tick, Ticks};
use crate::sim::{ActorId, Event, View};

/// How far the player can go before the close camera follows. Scrolling repaints the whole board.
const SLACK: Point = Point::new(3, 2);
const ENTRANCE: Ticks = Ticks(20);

#[derive(Clone, Debug, Default)]
pub struct Traces {
    /// Where fire has burst.
    pub scorched: BTreeSet<Point>,
    anchor: Option<Point>,
    /// The boss, and when it arrived.
    entrance: Option<(ActorId, Tick)>,
}

impl Traces {
    pub fn note(&mut self, view: View, events: &[Event]) {
        let is_fiery = |potion| view.rules().recipe(potion).touches.contains(&Starter::Fire.into());
        for event in events {
            match *event {
                Event::EnteredRoom => *self = Self::default(),
                Event::Burst { potion, ref tiles, .. } if potion.vial.is_bomb() && is_fiery(potion) => {
                    self.scorched.extend(tiles)
                }
                Event::Arrived { actor } if view.species(actor).boss.is_some() => {
                    self.entrance = Some((actor, view.now()))
                }
                _ => {}
            }
        }
        self.anchor = Some(self.anchor_near(view.player().body.at));
    }

    /// What the close camera is centred on.
    pub fn anchor_near(&self, player: Point) -> Point {
        let (anchor, least, most) = (self.anchor.unwrap_or(player), player - SLACK, player + SLACK);
        Point::new(anchor.x.clamp(least.x, most.x), anchor.y.clamp(least.y, most.y))
    }

    pub fn entering(&self, now: Tick) -> Option<ActorId> {
        self.entrance.filter(|&(_, since)| since.until(now) < ENTRANCE).map(|(boss, _)| boss)
    }
}
