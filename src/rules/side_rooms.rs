//! `side_rooms.toml`: the pedlar, the events and the vaults.

use std::ops::Index;

use serde::Deserialize;

use super::catacombs::Loot;
use super::document::{DataError, Link, short_list};
use super::ids::Element;
use super::packed::{Pack, Spanned, Unpack};
use super::region::Known;
use super::sources::RuleFile;
use super::species::Kind;
use super::template::RoomKind;
use super::terrain::Terrain;
use super::units::{Percent, Ticks, Within};
use super::words::words;

type Coins = Within<0, 100_000>;

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct SideRooms {
    /// Paid in place of an ingredient that is held already, or a socket that there is no room for.
    #[serde(default)]
    pub consolation: Coins,
    pub pedlar: Option<Pedlar>,
    events: Vec<RoomEvent>,
    pub vaults: Vec<Vault>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Pedlar {
    pub room: Link<usize>,
    pub charm: Coins,
    pub catalyst: Coins,
    pub socket: Coins,
    pub new_deal: Coins,
    /// Every price, for each thing that has been bought at this stall.
    pub rises_by: Coins,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Vault {
    pub room: Link<usize>,
    /// Any one of them opens it. It is kept out of a level until one is to hand.
    #[serde(deserialize_with = "short_list")]
    pub answers: Vec<Element>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventId(usize);

/// A room that is played for a prize, by whoever accepts its terms.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct RoomEvent {
    pub id: Spanned<String>,
    pub name: String,
    pub about: String,
    pub room: Link<usize>,
    /// It is kept out of a level until one of these is to hand.
    #[serde(default, deserialize_with = "short_list")]
    pub answers: Vec<Element>,
    #[serde(default)]
    pub stake: Wager,
    pub fight: Option<EventFight>,
    /// Laid on each `$` of its room as it begins.
    pub lays: Option<Link<Terrain>>,
    /// Joins the squad as it begins.
    pub ally: Option<Link<Kind>>,
    pub goal: EventGoal,
    pub within: Option<Ticks>,
    pub forbids: Option<Forbidden>,
    pub prize: Loot,
}

/// What is paid on accepting.
#[derive(Clone, Copy, Debug, Default, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, default)]
pub struct Wager {
    pub health: Within<0, 1000>,
    pub coins: Coins,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct EventFight {
    pub waves: Within<1, 9>,
    /// Of an ordinary room's.
    #[serde(default)]
    pub budget: Percent,
    /// In place of the level's own enemies, each wave is these.
    #[serde(default, deserialize_with = "short_list")]
    pub enemies: Vec<Link<Kind>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum EventGoal {
    /// The stake is all that it asks.
    Pay,
    Clear,
    /// Until `within` has passed.
    Survive,
    /// A burst of the brew that the seed names, and of no other, on what it has laid.
    Brew,
    /// Nothing is left of what it has laid.
    Undo,
    /// A purse appears on each `$` of its room, and all are picked up.
    Gather,
    Reactions(Within<1, 100>),
    Falls(Within<1, 100>),
    /// Of this much, times the level's growth.
    Hit(Within<1, 100_000>),
}

words! {
    Forbidden, "thing to forbid":
    Wounds = "wounds", Potions = "potions", Strikes = "strikes", Losses = "losses",
}

impl SideRooms {
    pub(super) fn read(file: RuleFile, known: Known) -> Result<Self, DataError> {
        let (mut all, file) = file.decode::<Self>()?;
        file.distinct(all.events.iter().map(|event| &event.id))?;
        all.pedlar.iter_mut().try_for_each(|pedlar| known.link_room(&mut pedlar.room, RoomKind::Shop, file))?;
        all.vaults.iter_mut().try_for_each(|vault| known.link_room(&mut vault.room, RoomKind::Vault, file))?;
        for event in &mut all.events {
            known.link_room(&mut event.room, RoomKind::Event, file)?;
            event.lays.iter_mut().try_for_each(|lays| known.link_ground(lays, file))?;
            for kind in event.fight.iter_mut().flat_map(|fight| &mut fight.enemies).chain(&mut event.ally) {
                kind.resolve("enemy", &known.bestiary.ids, file)?;
                let species = &known.bestiary[kind.get()];
                let is_plain = species.size == 1 && species.boss.is_none() && species.returns_after.is_none();
                let why = "this must be of size 1, and not the player, a boss or a dummy";
                file.require(is_plain && kind.get() != Kind::from(0), kind.place(), why)?;
            }
            let lacks = match event.goal {
                EventGoal::Survive if event.within.is_none() => Some("within"),
                EventGoal::Brew | EventGoal::Undo => event.lays.is_none().then_some("lays"),
                EventGoal::Pay | EventGoal::Gather => None,
                _ => event.fight.is_none().then_some("fight"),
            };
            lacks.map_or(Ok(()), |key| Err(file.error(&event.id, format_args!("its goal needs `{key}`"))))?;
        }
        Ok(all)
    }

    pub fn events(&self) -> impl Iterator<Item = EventId> + use<> {
        (0..self.events.len()).map(EventId)
    }
}

impl Index<EventId> for SideRooms {
    type Output = RoomEvent;
    fn index(&self, id: EventId) -> &RoomEvent {
        &self.events[id.0]
    }
}
