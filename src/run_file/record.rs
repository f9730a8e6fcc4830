//! The records that follow a file's header, as postcard writes them. A variant's place in its list is its number in
//! the file, so new ones go at the end and none is ever removed.

use serde::{Deserialize, Serialize};

use crate::grid::{Dir, Point};
use crate::rules::{BELT_SLOTS, Element, Potion, Ticks, Vial};
use crate::sim::{Aim, Command};

/// Each is also a wall-clock mark. Both figures count from the record before.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub ticks: u32,
    pub wall_ms: u32,
    pub kind: RecordKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RecordKind {
    Time,
    Checkpoint([u8; 8]),
    Paused { ms: u32 },
    Resumed,
    Summary { won: bool, score: i64, hash: [u8; 8] },
    // The rest are commands for the next tick. A direction counts clockwise from north.
    Step(u8),
    Strike(u8),
    Roll(u8),
    UseAhead { slot: u8 },
    UseAlong { slot: u8, dir: u8 },
    UseAt { slot: u8, x: i16, y: i16 },
    Heal,
    Brew { slot: u8, vial: Vial, of: [Element; 2] },
    Wait(u16),
    OrbAhead,
    OrbAlong(u8),
    OrbAt { x: i16, y: i16 },
    Choose(u8),
}

impl From<Command> for RecordKind {
    fn from(command: Command) -> Self {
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
            Command::Heal => Self::Heal,
            Command::Brew { slot, potion } => {
                Self::Brew { slot: slot as u8, vial: potion.vial, of: potion.pair.elements() }
            }
            Command::Wait(ticks) => Self::Wait(ticks.0 as u16),
        }
    }
}

impl RecordKind {
    pub fn is_a_command(self) -> bool {
        !matches!(self, Self::Time | Self::Checkpoint(_) | Self::Paused { .. } | Self::Resumed | Self::Summary { .. })
    }

    /// None if it is no command, or not one that a player could give.
    pub fn command(self) -> Option<Command> {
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
            Self::Heal => Command::Heal,
            Self::Brew { slot, vial, of: [a, b] } => {
                Command::Brew { slot: belt(slot)?, potion: Potion::new(vial, a, b) }
            }
            Self::Wait(ticks) => Command::Wait(Ticks(ticks.into())),
            _ => return None,
        })
    }
}

/// The header's own record.
#[derive(Serialize, Deserialize)]
pub struct HeaderRecord<'a> {
    pub edition: u32,
    /// A `Header` in JSON, so that it can gain fields.
    pub header: &'a str,
    /// Each file's name and text, through postcard and then deflate.
    pub rules: &'a [u8],
}

/// Each checksum starts from the one before, so that no record can be dropped, repeated or moved.
pub fn checksum(previous: u32, payload: &[u8]) -> u32 {
    let mut hash = crc32fast::Hasher::new_with_initial(previous);
    hash.update(payload);
    hash.finalize()
}
