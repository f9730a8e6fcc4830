//! The records that follow a file's header, as postcard writes them. A variant's place in its list is its number in
//! the file, so new ones go at the end and none is ever removed.

use serde::{Deserialize, Serialize};

use crate::grid::{Dir, Point};
use crate::rules::{BELT_SLOTS, CatalystId, Ids, Potion, Ticks, Vial};
use crate::sim::{Aim, Command, Order, Outcome, World};

/// Each is also a wall-clock mark. Both figures count from the record before.
#[derive(Serialize, Deserialize)]
pub struct Record<'a> {
    pub ticks: u32,
    pub wall_ms: u32,
    #[serde(borrow)]
    pub kind: RecordKind<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RecordKind<'a> {
    Time,
    Checkpoint([u8; 8]),
    Paused {
        ms: u32,
    },
    Resumed,
    Summary(Summary),
    // Down to `Choose`, these are commands for the next tick. A direction counts clockwise from north.
    Step(u8),
    Strike(u8),
    Roll(u8),
    UseAhead {
        slot: u8,
    },
    UseAlong {
        slot: u8,
        dir: u8,
    },
    UseAt {
        slot: u8,
        x: i16,
        y: i16,
    },
    Heal,
    Brew {
        slot: u8,
        vial: Vial,
        a: &'a str,
        b: &'a str,
    },
    Wait(u16),
    OrbAhead,
    OrbAlong(u8),
    OrbAt {
        x: i16,
        y: i16,
    },
    Choose(u8),
    /// The run goes on somewhere other than its header says.
    CarriedOn,
    /// A command. Each number is a place in the rules' list of catalysts.
    Arrange([[Option<u8>; 2]; 4]),
    // Commands too.
    WithMe,
    Hold,
    ThatOne(u16),
    /// The commands from here on are this hero's. Until the first of these they are hero 0's.
    Hero(u8),
    /// Who is playing a hero, on a server.
    Name {
        hero: u8,
        name: &'a str,
    },
    /// The bot has taken a hero's seat, or given it back.
    StandIn {
        hero: u8,
        is_on: bool,
    },
    /// How long the run had lain unplayed when it was last resumed.
    Away {
        seconds: u32,
    },
}

impl<'a> RecordKind<'a> {
    pub fn of(command: Command, ids: &'a Ids) -> Self {
        match command {
            Command::Step(dir) => Self::Step(dir as u8),
            Command::Strike(dir) => Self::Strike(dir as u8),
            Command::Roll(dir) => Self::Roll(dir as u8),
            Command::Use { slot, aim: Aim::Ahead } => Self::UseAhead { slot: slot as u8 },
            Command::Use { slot, aim: Aim::Along(dir) } => Self::UseAlong { slot: slot as u8, dir: dir as u8 },
            Command::Use { slot, aim: Aim::At(at) } => Self::UseAt { slot: slot as u8, x: at.x as i16, y: at.y as i16 },
            Command::Orb(Aim::Ahead) => Self::OrbAhead,
            Command::Orb(Aim::Along(dir)) => Self::OrbAlong(dir as u8),
            Command::Orb(Aim::At(at)) => Self::OrbAt { x: at.x as i16, y: at.y as i16 },
            Command::Choose(choice) => Self::Choose(choice as u8),
            Command::Arrange(slots) => Self::Arrange(slots.map(|slot| slot.map(|held| held.map(CatalystId::number)))),
            Command::Order(Order::WithMe) => Self::WithMe,
            Command::Order(Order::Hold) => Self::Hold,
            Command::Order(Order::ThatOne(place)) => Self::ThatOne(place),
            Command::Heal => Self::Heal,
            Command::Brew { slot, potion } => {
                let [a, b] = potion.pair.elements().map(|element| ids.name(element));
                Self::Brew { slot: slot as u8, vial: potion.vial, a, b }
            }
            Command::Wait(ticks) => Self::Wait(ticks.0 as u16),
        }
    }

    /// None for a command that no player could give. `hero` is whose a command would be.
    pub fn fact(self, ids: &Ids, hero: usize) -> Option<Fact> {
        Some(match self {
            Self::Time | Self::Hero(_) | Self::Name { .. } => Fact::Time,
            Self::StandIn { hero, is_on } => Fact::StandIn { hero: hero.into(), is_on },
            Self::Checkpoint(hash) => Fact::Checkpoint(hash),
            Self::Paused { ms } => Fact::Paused { ms },
            Self::Resumed => Fact::Resumed,
            Self::Away { seconds } => Fact::Away { seconds },
            Self::CarriedOn => Fact::CarriedOn,
            Self::Summary(summary) => Fact::Summary(summary),
            command => Fact::Command(hero, command.command(ids)?),
        })
    }

    fn command(self, ids: &Ids) -> Option<Command> {
        const FARTHEST_AIM: u16 = 1000;
        let way = |dir: u8| Dir::ALL.get(usize::from(dir)).copied();
        let at = |x: i16, y: i16| {
            (x.unsigned_abs().max(y.unsigned_abs()) <= FARTHEST_AIM).then(|| Aim::At(Point::new(x.into(), y.into())))
        };
        let belt = |slot: u8| Some(usize::from(slot)).filter(|&slot| slot < BELT_SLOTS);
        Some(match self {
            Self::Step(dir) => Command::Step(way(dir)?),
            Self::Strike(dir) => Command::Strike(way(dir)?),
            Self::Roll(dir) => Command::Roll(way(dir)?),
            Self::UseAhead { slot } => Command::Use { slot: belt(slot)?, aim: Aim::Ahead },
            Self::UseAlong { slot, dir } => Command::Use { slot: belt(slot)?, aim: Aim::Along(way(dir)?) },
            Self::UseAt { slot, x, y } => Command::Use { slot: belt(slot)?, aim: at(x, y)? },
            Self::OrbAhead => Command::Orb(Aim::Ahead),
            Self::OrbAlong(dir) => Command::Orb(Aim::Along(way(dir)?)),
            Self::OrbAt { x, y } => Command::Orb(at(x, y)?),
            Self::Choose(choice) => Command::Choose(choice.into()),
            Self::Arrange(slots) => Command::Arrange(slots.map(|slot| slot.map(|held| held.map(CatalystId::from)))),
            Self::WithMe => Command::Order(Order::WithMe),
            Self::Hold => Command::Order(Order::Hold),
            Self::ThatOne(place) => Command::Order(Order::ThatOne(place)),
            Self::Heal => Command::Heal,
            Self::Brew { slot, vial, a, b } => {
                Command::Brew { slot: belt(slot)?, potion: Potion::new(vial, ids.find(a).ok()?, ids.find(b).ok()?) }
            }
            Self::Wait(ticks) => Command::Wait(Ticks(ticks.into())),
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub won: bool,
    pub score: i64,
    pub hash: [u8; 8],
}

impl Summary {
    /// None until the run is over.
    pub fn of(world: &World) -> Option<Self> {
        let won = matches!(world.view().outcome()?, Outcome::Won(_));
        Some(Self { won, score: world.view().score(), hash: world.checkpoint().to_le_bytes() })
    }
}

/// What a record says, once its names have been looked up in the file's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Time,
    Checkpoint([u8; 8]),
    Paused { ms: u32 },
    Resumed,
    Away { seconds: u32 },
    CarriedOn,
    Summary(Summary),
    StandIn { hero: usize, is_on: bool },
    Command(usize, Command),
}

/// The header's own record.
#[derive(Serialize, Deserialize)]
pub struct HeaderRecord<'a> {
    pub edition: u32,
    /// A `Header` in JSON, so that it can gain fields.
    pub header: &'a str,
    /// Each file's name and text, through postcard and then deflate.
    #[serde(serialize_with = "all_at_once")]
    pub rules: &'a [u8],
}

/// Left to itself, serde would write them one by one.
fn all_at_once<S: serde::Serializer>(bytes: &[u8], output: S) -> Result<S::Ok, S::Error> {
    output.serialize_bytes(bytes)
}

/// Each checksum starts from the one before, so that no record can be dropped, repeated or moved.
pub fn checksum(previous: u32, payload: &[u8]) -> u32 {
    let mut hash = crc32fast::Hasher::new_with_initial(previous);
    hash.update(payload);
    hash.finalize()
}
