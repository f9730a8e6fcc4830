//! Whether a seed has a way down that holds all that someone wishes for.

use super::descent::levels;
use super::route::stops;
use super::{Level, Room, Setup};
use crate::rules::{CatalystId, CharmId, Element, Kind, Mode, Prize, RegionId, RoomKind, Rules, look_up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Thing {
    Region(RegionId),
    Boss(Kind),
    Ingredient(Element),
    Catalyst(CatalystId),
    Charm(CharmId),
    /// A way of at most this many rooms.
    Way(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wish {
    thing: Thing,
    /// The deepest level that will do.
    by: usize,
}

pub struct Search<'a> {
    pub rules: &'a Rules,
    pub wishes: Vec<Wish>,
}

/// One choice of stairways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub regions: Vec<RegionId>,
    pub bosses: Vec<Kind>,
    /// The fewest that lead through them all.
    pub rooms: usize,
}

impl Wish {
    /// Such as `boss=old_crow`, or `catalyst=chalk@2`.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, String> {
        const KINDS: [&str; 6] = ["region", "boss", "ingredient", "catalyst", "charm", "way"];
        let (kind, rest) = text.split_once(['=', ':']).unwrap_or((text, ""));
        let (id, by) = rest.split_once('@').map_or((rest, None), |(id, by)| (id, Some(by)));
        let number = |text: &str| text.trim().parse().map_err(|_| format!("`{text:.20}` is not a whole number"));
        let thing = match KINDS[look_up("wish", kind, KINDS)?] {
            kind if id.trim().is_empty() => return Err(format!("`{kind}` needs a value, as in `boss=old_crow`")),
            "region" => Thing::Region(rules.descent.region_by_id(id)?),
            "boss" => {
                let bosses = rules.descent.bosses();
                Thing::Boss(bosses[look_up("boss", id, bosses.iter().map(|&boss| rules.bestiary.id(boss)))?])
            }
            "ingredient" => Thing::Ingredient(rules.ids.find(id)?),
            "catalyst" => Thing::Catalyst(rules.catalysts.by_id(id)?),
            "charm" => Thing::Charm(rules.charms.by_id(id)?),
            _ => Thing::Way(number(id)?),
        };
        Ok(Self { thing, by: by.map_or(Ok(usize::MAX), number)? })
    }

    fn is_met_by(self, rules: &Rules, route: &[&Level]) -> bool {
        let mut levels = route.iter().filter(|level| level.number <= self.by);
        let mut rooms = levels.clone().flat_map(|level| &level.rooms);
        let is_a_shop = |room: &Room| room.kind == RoomKind::Shop;
        match self.thing {
            Thing::Region(region) => levels.any(|level| level.region == Some(region)),
            Thing::Boss(boss) => levels.any(|level| level.boss == Some(boss)),
            Thing::Ingredient(one) => {
                let is_in_a_vault = |room: &Room| room.prizes.iter().any(|&(_, prize)| prize == Prize::Ingredient);
                levels.any(|level| level.reward == Some(one))
                    || rooms.any(|room| room.hoard.ingredient == Some(one) && is_in_a_vault(room))
            }
            Thing::Catalyst(one) => {
                rooms.any(|room| room.catalysts.iter().take(rules.catalysts.offered.0 as usize).any(|&it| it == one))
            }
            Thing::Charm(one) => rooms.filter(|room| room.has_a_chest() || is_a_shop(room)).any(|room| {
                // A chest keeps its last places for the family that the hero has most of.
                let kept = if is_a_shop(room) { 0 } else { rules.charms.kin_offered.0 };
                room.charms.iter().take((rules.charms.offered - kept).max(1) as usize).any(|&it| it == one)
            }),
            Thing::Way(most) => rooms_through(levels.copied()) <= most,
        }
    }
}

fn rooms_through<'a>(levels: impl Iterator<Item = &'a Level>) -> usize {
    levels.map(|level| level.way_to(level.last_room()).len()).sum()
}

impl Search<'_> {
    /// Of the routes that meet every wish, the shortest. Not for the Catacombs.
    pub fn route_in(&self, setup: Setup) -> Option<Route> {
        if setup.mode != Mode::Run || !self.has_the_regions(&setup) {
            return None;
        }
        let levels = levels(self.rules, &setup, false);
        let mut routes: Vec<Vec<&Level>> = vec![Vec::new()];
        for number in 1..=levels.iter().map(|level| level.number).max()? {
            let choices = levels.iter().filter(|level| level.number == number);
            routes = routes.iter().flat_map(|route| choices.clone().map(|it| [&route[..], &[it]].concat())).collect();
        }
        routes.retain(|route| self.wishes.iter().all(|wish| wish.is_met_by(self.rules, route)));
        let summed_up = |route: Vec<&Level>| Route {
            regions: route.iter().filter_map(|level| level.region).collect(),
            bosses: route.iter().filter_map(|level| level.boss).collect(),
            rooms: rooms_through(route.into_iter()),
        };
        routes.into_iter().map(summed_up).min_by_key(|route| route.rooms)
    }

    /// This much is known before any room is laid out.
    fn has_the_regions(&self, setup: &Setup) -> bool {
        let stops = stops(self.rules, setup);
        self.wishes.iter().all(|wish| match wish.thing {
            Thing::Region(region) => stops.iter().any(|stop| stop.region == region),
            Thing::Boss(boss) => stops.iter().any(|stop| stop.lair.boss.get() == boss),
            _ => true,
        })
    }
}
