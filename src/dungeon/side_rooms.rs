//! The pedlar's room, events and vaults.

use super::furnish::{catalyst_order, charm_order, furnish_as, rare_charm_order};
use super::layout::Plot;
use super::{Hoard, Room, Sign, Site, Wave};
use crate::rng::Stream;
use crate::rules::{Element, EventFight, EventId, Item, Prize, RoomKind, Rules};

/// Which a level has, settled before it is laid out.
#[derive(Default)]
pub struct SideRooms {
    has_a_shop: bool,
    /// A place in the list of vaults.
    vault: Option<usize>,
    events: Vec<EventId>,
    /// What every party holds by then.
    sure: Vec<Element>,
}

/// How many of each are wanted.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub shop: bool,
    pub vault: bool,
    pub events: usize,
}

impl SideRooms {
    /// Events are dealt from one deck for the whole run, from the place `cut`, so that a run seldom repeats one.
    pub fn choose(rules: &Rules, mut deck_dice: Stream, cut: usize, wanted: Wanted, held: &[Vec<Element>]) -> Self {
        let all = &rules.side_rooms;
        let is_answered = |answers: &[Element]| {
            answers.is_empty() || held.iter().all(|held| answers.iter().any(|it| held.contains(it)))
        };
        let (mut events, mut vaults) = (Vec::from_iter(all.events()), Vec::from_iter(0..all.vaults.len()));
        deck_dice.shuffle(&mut events);
        deck_dice.shuffle(&mut vaults);
        let events = events.iter().copied().cycle().skip(cut * (wanted.events + 1)).take(events.len());
        let mut vaults = vaults.iter().copied().cycle().skip(cut).take(vaults.len());
        Self {
            has_a_shop: wanted.shop && all.pedlar.is_some(),
            vault: vaults.find(|&vault| wanted.vault && is_answered(&all.vaults[vault].answers)),
            events: events.filter(|&event| is_answered(&all[event].answers)).take(wanted.events).collect(),
            sure: rules.all().filter(|element| held.iter().all(|held| held.contains(element))).collect(),
        }
    }

    pub fn kinds(&self) -> Vec<RoomKind> {
        let others = [self.has_a_shop.then_some(RoomKind::Shop), self.vault.map(|_| RoomKind::Vault)];
        self.events.iter().map(|_| RoomKind::Event).chain(others.into_iter().flatten()).collect()
    }

    /// None for a plot of any other kind. `wave` makes one of the level's own for an event's fight.
    pub fn furnish(
        &self,
        site: Site,
        plots: &[Plot],
        index: usize,
        wave: impl Fn(&EventFight, usize) -> Wave,
    ) -> Option<Room> {
        let all = &site.rules.side_rooms;
        let room = match plots[index].kind {
            RoomKind::Shop => shop(furnish_as(site, plots, index, all.pedlar.as_ref()?.room.get()), site, index),
            RoomKind::Vault => self.vault(furnish_as(site, plots, index, all.vaults[self.vault?].room.get()), site),
            RoomKind::Event => {
                let id = self.events[plots[..index].iter().filter(|plot| plot.kind == RoomKind::Event).count()];
                self.event(furnish_as(site, plots, index, all[id].room.get()), site, index, id, wave)
            }
            _ => return None,
        };
        if room.kind != RoomKind::Shop && room.hoard.loot.item != Some(Item::Catalyst) {
            return Some(room);
        }
        Some(Room { catalysts: catalyst_order(site.rules, site.stream("catalysts", &[index])), ..room })
    }

    /// A socket, or an ingredient that not every party has by then.
    fn vault(&self, mut room: Room, site: Site) -> Room {
        let (mut dice, later) = (site.stream("vault", &[]), site.rules.all().filter(|it| !self.sure.contains(it)));
        let later: Vec<Element> = later.filter(|&it| Some(it) != site.design.reward).collect();
        room.hoard.ingredient = dice.pick(&later).copied().filter(|_| dice.chance(50));
        for (_, prize) in &mut room.prizes {
            *prize = if room.hoard.ingredient.is_some() { Prize::Ingredient } else { Prize::Socket };
        }
        Room { sign: Some(Sign::Vault), ..room }
    }

    fn event(
        &self,
        room: Room,
        site: Site,
        index: usize,
        id: EventId,
        wave: impl Fn(&EventFight, usize) -> Wave,
    ) -> Room {
        let (event, mut dice) = (&site.rules.side_rooms[id], site.stream("event", &[index]));
        let wave = |fight: &EventFight, number: usize| match fight.enemies[..] {
            [] => wave(fight, number),
            _ => Wave { modifier: None, spawns: fight.enemies.iter().map(|kind| kind.get().into()).collect() },
        };
        let guards =
            event.fight.iter().flat_map(|it| (0..it.waves.0 as usize).map(|number| wave(it, number))).collect();
        let mixed = site.rules.ids.pairs().filter(|pair| !pair.is_pure());
        let brews: Vec<_> = mixed.filter(|pair| pair.elements().iter().all(|it| self.sure.contains(it))).collect();
        Room {
            event: Some(id),
            sign: Some(Sign::Event),
            hoard: Hoard {
                loot: event.prize,
                guards,
                brew: dice.pick(&brews).copied(),
                spots: room.prizes.iter().map(|&(at, _)| at).collect(),
                ingredient: None,
            },
            prizes: vec![(room.tiles.middle(), Prize::Shrine)],
            charms: rare_charm_order(site.rules, site.design.stage, site.stream("offers", &[index])),
            ..room
        }
    }
}

fn shop(room: Room, site: Site, index: usize) -> Room {
    Room {
        sign: Some(Sign::Shop),
        prizes: vec![(room.tiles.middle(), Prize::Pedlar)],
        charms: charm_order(site.rules, site.design.stage, site.stream("offers", &[index])),
        ..room
    }
}
