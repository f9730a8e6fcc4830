//! What is particular to this place: its region's rule, its event, and the terms of the run.

use super::View;
use crate::grid::Point;
use crate::rules::{Element, Pair, RegionRule, RoomEvent, Terms, Ticks};
use crate::sim::run::region::{self, Turn};
use crate::sim::side_rooms::events;

/// The room's event.
#[derive(Clone, Copy)]
pub struct EventState<'a> {
    pub rule: &'a RoomEvent,
    /// It has been accepted, and is neither won nor lost yet.
    pub is_open: bool,
    pub time_left: Option<Ticks>,
    /// How far it has got, and how far it has to.
    pub count: Option<(i32, i32)>,
    /// The one that a cauldron would want.
    pub brew: Option<Pair>,
    /// Where it lays things.
    pub spots: &'a [Point],
}

impl<'a> View<'a> {
    pub fn terms(self) -> Terms {
        self.world.setup().terms
    }

    pub fn region_s_rule(self) -> Option<&'a RegionRule> {
        region::rule(self.world)
    }

    /// When that will next act, and how.
    pub fn next_turn(self) -> Option<Turn<'a>> {
        region::next_turn(self.world)
    }

    pub fn event(self) -> Option<EventState<'a>> {
        let (rule, hoard) = (events::event(self.world)?, &self.world.plan()?.hoard);
        let attempt = self.here().attempt().filter(|attempt| attempt.is_won.is_none());
        Some(EventState {
            rule,
            is_open: attempt.is_some(),
            time_left: rule.within.map(|within| attempt.map_or(within, |it| self.now().until(it.began + within))),
            count: events::target(self.world).map(|target| (attempt.map_or(0, |it| it.count), target)),
            brew: hoard.brew,
            spots: &hoard.spots,
        })
    }

    /// The one that lies in this room's vault.
    pub fn ingredient_here(self) -> Option<Element> {
        self.world.plan()?.hoard.ingredient
    }
}
