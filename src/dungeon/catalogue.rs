//! What a seed holds, as `crowfoot seed` prints it. The field names are public.

use std::fmt;

use serde::Serialize;

use super::{Dungeon, Room};
use crate::grid::Point;
use crate::rules::{Difficulty, Element, RoomKind, Rules};

#[derive(Serialize)]
pub struct Catalogue<'a> {
    pub seed: String,
    difficulty: Difficulty,
    start: [Element; 2],
    levels: Vec<LevelEntry<'a>>,
}

#[derive(Serialize)]
struct LevelEntry<'a> {
    number: usize,
    name: &'a str,
    reward: Option<Element>,
    rooms: Vec<RoomEntry<'a>>,
}

#[derive(Serialize)]
struct RoomEntry<'a> {
    number: usize,
    kind: RoomKind,
    gauntlet: bool,
    template: &'a str,
    cell: Point,
    cells: Point,
    doors: Vec<DoorEntry>,
    waves: Vec<Vec<SpawnEntry<'a>>>,
}

#[derive(Serialize)]
struct DoorEntry {
    side: &'static str,
    to: usize,
}

#[derive(Serialize)]
struct SpawnEntry<'a> {
    kind: &'a str,
    drops_healing: bool,
}

impl<'a> Catalogue<'a> {
    pub fn new(rules: &'a Rules, dungeon: &Dungeon) -> Self {
        let levels = dungeon.levels.iter().zip(&rules.descent.levels).enumerate().map(|(index, (level, rule))| {
            let rooms = level.rooms.iter().enumerate().map(|(index, room)| RoomEntry::new(rules, index, room));
            LevelEntry { number: index + 1, name: &rule.name, reward: level.reward, rooms: rooms.collect() }
        });
        let setup = &dungeon.setup;
        Self {
            seed: setup.seed.to_string(),
            difficulty: setup.difficulty,
            start: setup.start.elements(),
            levels: levels.collect(),
        }
    }
}

impl<'a> RoomEntry<'a> {
    fn new(rules: &'a Rules, index: usize, room: &Room) -> Self {
        let entry = |spawn: &super::Spawn| SpawnEntry {
            kind: rules.bestiary.id(spawn.kind),
            drops_healing: spawn.drops_healing,
        };
        let has_boss = room.waves.iter().flatten().any(|spawn| rules.bestiary[spawn.kind].boss.is_some());
        Self {
            number: index + 1,
            kind: room.kind,
            gauntlet: room.kind == RoomKind::Boss && !has_boss,
            template: &rules.rooms.ids[room.template],
            cell: room.cell,
            cells: room.cells.0,
            doors: room.doors.iter().map(|door| DoorEntry { side: door.side.id(), to: door.to + 1 }).collect(),
            waves: room.waves.iter().map(|wave| wave.iter().map(entry).collect()).collect(),
        }
    }
}

impl fmt::Display for Catalogue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [first, second] = self.start;
        writeln!(f, "Seed {}, {}, starting with {first} and {second}", self.seed, self.difficulty)?;
        for level in &self.levels {
            write!(f, "\nLevel {}: {}", level.number, level.name)?;
            level.reward.map_or(Ok(()), |reward| write!(f, ", which gives {reward}"))?;
            writeln!(f)?;
            level.rooms.iter().try_for_each(|room| write!(f, "{room}"))?;
        }
        Ok(())
    }
}

impl fmt::Display for RoomEntry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.gauntlet { "gauntlet".to_owned() } else { self.kind.to_string() };
        let doors: Vec<String> = self.doors.iter().map(|door| format!("{} to {}", door.side, door.to)).collect();
        let Point { x, y } = self.cells;
        writeln!(f, "{:>4} {kind:<8} {x}x{y} {:<14} doors {}", self.number, self.template, doors.join(", "))?;
        for (index, wave) in self.waves.iter().enumerate() {
            let mut kinds: Vec<&str> = wave.iter().map(|spawn| spawn.kind).collect();
            kinds.sort_unstable();
            let counted: Vec<String> =
                kinds.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), same[0])).collect();
            write!(f, "       wave {}: {}", index + 1, counted.join(", "))?;
            match wave.iter().filter(|spawn| spawn.drops_healing).count() {
                0 => writeln!(f)?,
                potions => writeln!(f, "; drops {potions} healing")?,
            }
        }
        Ok(())
    }
}
