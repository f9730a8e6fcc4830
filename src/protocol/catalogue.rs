//! What a seed holds, as `crowfoot seed` prints it.

use std::fmt;

use serde::Serialize;

use crate::dungeon::{Dungeon, Encounter, Room, Spawn, Wave, level_of, prefix};
use crate::grid::Point;
use crate::rules::{Difficulty, Item, Mode, Prize, RoomKind, Rules, Starter, VariantId};

const CHARMS_LISTED: usize = 6;
const NIGHTS_LISTED: u32 = 12;

#[derive(Serialize)]
pub struct Catalogue<'a> {
    pub seed: String,
    difficulty: Difficulty,
    start: [Starter; 2],
    mode: Mode,
    /// In the Catacombs.
    prefix: Option<&'a str>,
    /// The encounter level of each of the first nights.
    garrisons: Vec<i32>,
    levels: Vec<LevelEntry<'a>>,
}

#[derive(Serialize)]
struct LevelEntry<'a> {
    number: usize,
    name: &'a str,
    reward: Option<&'a str>,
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
    encounter_level: Option<i32>,
    waves: Vec<WaveEntry<'a>>,
    prizes: Vec<Prize>,
    /// What its remains or sarcophagus holds.
    coins: i32,
    item: Option<Item>,
    /// The first few in its order of offers.
    charms: Vec<&'a str>,
    /// The same, if it pays a catalyst.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    catalysts: Vec<&'a str>,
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
    pub fn new(rules: &'a Rules, dungeon: &'a Dungeon) -> Self {
        let levels = dungeon.levels.iter().filter(|level| level.number > 0).map(|level| {
            let rooms = level.rooms.iter().enumerate().map(|(index, room)| RoomEntry::new(rules, index, room));
            LevelEntry {
                number: level.number,
                name: &level.name,
                reward: level.reward.map(|it| rules.id(it)),
                rooms: rooms.collect(),
            }
        });
        let (setup, is_an_expedition) = (&dungeon.setup, dungeon.setup.mode == Mode::Catacombs);
        let nights = (0..NIGHTS_LISTED).filter(|_| is_an_expedition);
        Self {
            seed: setup.seed.to_string(),
            difficulty: setup.difficulty,
            start: setup.start.elements(),
            mode: setup.mode,
            prefix: is_an_expedition
                .then(|| rules.variants[prefix(rules, setup).taint(&rules.variants)].id.get_ref().as_str()),
            garrisons: nights.filter_map(|night| level_of(&Encounter::garrison(rules, setup, night))).collect(),
            levels: levels.collect(),
        }
    }
}

impl<'a> RoomEntry<'a> {
    fn new(rules: &'a Rules, index: usize, room: &'a Room) -> Self {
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
        let is_charms = |prize: Prize| matches!(prize, Prize::Charms | Prize::Tome);
        let gives_charms = room.spoils.chest
            || room.prizes.iter().map(|&(_, prize)| prize).chain(room.hoard.loot.item.map(Prize::from)).any(is_charms);
        let has_boss =
            room.waves.iter().flat_map(|wave| &wave.spawns).any(|spawn| rules.bestiary[spawn.kind].boss.is_some());
        Self {
            number: index + 1,
            kind: room.kind,
            gauntlet: room.kind == RoomKind::Boss && !has_boss,
            template: &room.template,
            encounter_level: level_of(&room.waves),
            coins: room.hoard.loot.coins,
            item: room.hoard.loot.item,
            cell: room.cell,
            cells: room.cells.0,
            doors: room
                .doors
                .iter()
                .map(|door| DoorEntry { side: door.side.id(), to: door.to + 1, secret: door.is_secret })
                .collect(),
            waves: room.waves.iter().map(wave).collect(),
            prizes: room.prizes.iter().map(|&(_, prize)| prize).collect(),
            catalysts: room
                .catalysts
                .iter()
                .take(CHARMS_LISTED)
                .map(|&id| rules.catalysts[id].id.get_ref().as_str())
                .collect(),
            charms: room
                .charms
                .iter()
                .take(if gives_charms { CHARMS_LISTED } else { 0 })
                .map(|&charm| rules.charms[charm].id.get_ref().as_str())
                .collect(),
        }
    }
}

impl fmt::Display for Catalogue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [first, second] = self.start;
        writeln!(f, "Seed {}, {}, starting with {first} and {second}", self.seed, self.difficulty)?;
        if let Some(prefix) = self.prefix {
            let garrisons: Vec<String> = self.garrisons.iter().map(i32::to_string).collect();
            writeln!(f, "The Catacombs are {prefix}. The garrisons' levels, night by night: {}", garrisons.join(" "))?;
        }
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
        let coins = (self.coins > 0).then(|| format!("{} coins", self.coins));
        coins
            .into_iter()
            .chain(self.item.map(|item| item.to_string()))
            .try_for_each(|it| writeln!(f, "       holding: {it}"))?;
        let mut offers =
            [("charms", &self.charms), ("catalysts", &self.catalysts)].into_iter().filter(|it| !it.1.is_empty());
        offers.try_for_each(|(what, ids)| writeln!(f, "       {what}: {}", ids.join(", ")))
    }
}
