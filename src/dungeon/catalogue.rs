//! What a seed holds, as `crowfoot seed` prints it. The field names are public.

use std::fmt;

use serde::Serialize;

use super::{Dungeon, Room, Spawn, Wave};
use crate::grid::Point;
use crate::rules::{Difficulty, Element, Prize, RoomKind, Rules, VariantId};

const CHARMS_LISTED: usize = 6;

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
    waves: Vec<WaveEntry<'a>>,
    prizes: Vec<Prize>,
    /// The first few in its order of offers.
    charms: Vec<&'a str>,
}

#[derive(Serialize)]
struct WaveEntry<'a> {
    modifier: Option<&'a str>,
    enemies: Vec<SpawnEntry<'a>>,
}

#[derive(Serialize)]
struct DoorEntry {
    side: &'static str,
    to: usize,
    secret: bool,
}

#[derive(Serialize)]
struct SpawnEntry<'a> {
    kind: &'a str,
    elite: Option<&'a str>,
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
        let id = |variant: VariantId| rules.variants[variant].id.get_ref().as_str();
        let enemy = |spawn: &Spawn| SpawnEntry {
            kind: rules.bestiary.id(spawn.kind),
            elite: spawn.affix.map(id),
            drops_healing: spawn.drops_healing,
        };
        let wave = |wave: &Wave| WaveEntry {
            modifier: wave.modifier.map(id),
            enemies: wave.spawns.iter().map(enemy).collect(),
        };
        let has_boss =
            room.waves.iter().flat_map(|wave| &wave.spawns).any(|spawn| rules.bestiary[spawn.kind].boss.is_some());
        Self {
            number: index + 1,
            kind: room.kind,
            gauntlet: room.kind == RoomKind::Boss && !has_boss,
            template: &rules.rooms.ids[room.template],
            cell: room.cell,
            cells: room.cells.0,
            doors: room
                .doors
                .iter()
                .map(|door| DoorEntry { side: door.side.id(), to: door.to + 1, secret: door.is_secret })
                .collect(),
            waves: room.waves.iter().map(wave).collect(),
            prizes: room.prizes.iter().map(|&(_, prize)| prize).collect(),
            charms: room
                .charms
                .iter()
                .take(CHARMS_LISTED)
                .map(|&charm| rules.charms[charm].id.get_ref().as_str())
                .collect(),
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
        let doors: Vec<String> = self
            .doors
            .iter()
            .map(|door| format!("{} to {}{}", door.side, door.to, if door.secret { " (secret)" } else { "" }))
            .collect();
        let Point { x, y } = self.cells;
        writeln!(f, "{:>4} {kind:<8} {x}x{y} {:<14} doors {}", self.number, self.template, doors.join(", "))?;
        for (index, wave) in self.waves.iter().enumerate() {
            let name = |spawn: &SpawnEntry| {
                spawn.elite.map_or(spawn.kind.to_owned(), |affix| format!("{affix} {}", spawn.kind))
            };
            let mut kinds: Vec<String> = wave.enemies.iter().map(name).collect();
            kinds.sort_unstable();
            let counted: Vec<String> =
                kinds.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), same[0])).collect();
            let modifier = wave.modifier.map(|modifier| format!(" ({modifier})")).unwrap_or_default();
            write!(f, "       wave {}{modifier}: {}", index + 1, counted.join(", "))?;
            match wave.enemies.iter().filter(|spawn| spawn.drops_healing).count() {
                0 => writeln!(f)?,
                potions => writeln!(f, "; drops {potions} healing")?,
            }
        }
        for prize in self.prizes.iter().filter(|&&prize| prize != Prize::Charms) {
            writeln!(f, "       prize: {prize}")?;
        }
        if self.charms.is_empty() { Ok(()) } else { writeln!(f, "       charms: {}", self.charms.join(", ")) }
    }
}
