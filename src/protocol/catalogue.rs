//! What a seed holds, as `crowfoot seed` prints it.

use std::fmt;

use serde::Serialize;

use crate::dungeon::{Dungeon, Encounter, Level, Room, Sign, Spawn, Wave, first_way, level_of, prefix};
use crate::grid::Point;
use crate::rules::{Difficulty, Item, Mode, Prize, RoomKind, Rules, Starter, Terms, VariantId, WINGS};

const CHARMS_LISTED: usize = 6;
const NIGHTS_LISTED: u32 = 12;

#[derive(Serialize)]
pub struct Catalogue<'a> {
    pub seed: String,
    difficulty: Difficulty,
    start: [Starter; 2],
    mode: Mode,
    #[serde(flatten)]
    terms: Terms,
    /// In the Catacombs: that of the first wing, and of each where they differ.
    prefix: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    prefixes: Vec<&'a str>,
    /// The encounter level of each of the first nights.
    garrisons: Vec<i32>,
    /// The way by each first stairway.
    levels: Vec<LevelEntry<'a>>,
    /// All that can be reached.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    regions: Vec<RegionEntry<'a>>,
}

#[derive(Serialize)]
struct RegionEntry<'a> {
    id: &'a str,
    name: &'a str,
    level: usize,
    boss: Option<&'a str>,
    reward: Option<&'a str>,
    rooms: Vec<RoomEntry<'a>>,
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
    /// What its door shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    sign: Option<Sign>,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<&'a str>,
    /// In its vault.
    #[serde(skip_serializing_if = "Option::is_none")]
    ingredient: Option<&'a str>,
    /// What winning it pays, and what its remains, sarcophagus or event holds.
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
        let rooms = |level: &'a Level| {
            level.rooms.iter().enumerate().map(|(index, room)| RoomEntry::new(rules, index, room)).collect()
        };
        let reward = |level: &Level| level.reward.map(|it| rules.id(it));
        let level = |level: &'a Level| LevelEntry {
            number: level.number,
            name: &level.name,
            reward: reward(level),
            rooms: rooms(level),
        };
        let region = |level: &'a Level| {
            Some(RegionEntry {
                id: rules.descent[level.region.filter(|_| rules.edition().has_regions())?].id.get_ref(),
                name: &level.name,
                level: level.number,
                boss: level.boss.map(|boss| rules.bestiary.id(boss)),
                reward: reward(level),
                rooms: rooms(level),
            })
        };
        let mut regions: Vec<RegionEntry> = dungeon.levels.iter().filter_map(region).collect();
        regions.sort_by_key(|region| region.level);
        let prefix_of =
            |wing| rules.variants[prefix(rules, &dungeon.setup, wing).taint(&rules.variants)].id.get_ref().as_str();
        let (setup, is_an_expedition) = (&dungeon.setup, dungeon.setup.mode == Mode::Catacombs);
        let nights = (0..NIGHTS_LISTED).filter(|_| is_an_expedition);
        Self {
            seed: setup.seed.to_string(),
            difficulty: setup.difficulty,
            start: setup.start.elements(),
            mode: setup.mode,
            prefix: is_an_expedition.then(|| prefix_of(0)),
            prefixes: (0..WINGS)
                .filter(|_| is_an_expedition && rules.catacombs.floors.prefixes_differ)
                .map(prefix_of)
                .collect(),
            terms: setup.terms,
            regions,
            garrisons: nights.filter_map(|night| level_of(&Encounter::garrison(rules, setup, night))).collect(),
            levels: first_way(&dungeon.levels).map(level).collect(),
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
        let is_charms = |prize: Prize| matches!(prize, Prize::Charms | Prize::Tome | Prize::Pedlar);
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
            coins: room.hoard.loot.coins + room.spoils.coins,
            sign: room.sign,
            event: room.event.map(|id| rules.side_rooms[id].id.get_ref().as_str()),
            ingredient: room.hoard.ingredient.map(|it| rules.id(it)),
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
        let terms: String = self.terms.in_words().iter().map(|term| format!(", {term}")).collect();
        writeln!(f, "Seed {}, {}{terms}, starting with {first} and {second}", self.seed, self.difficulty)?;
        if let Some(prefix) = self.prefix {
            let prefix = if self.prefixes.is_empty() { prefix.to_owned() } else { self.prefixes.join(", ") };
            let garrisons: Vec<String> = self.garrisons.iter().map(i32::to_string).collect();
            writeln!(f, "The Catacombs are {prefix}. The garrisons' levels, night by night: {}", garrisons.join(" "))?;
        }
        for region in &self.regions {
            write!(f, "\nLevel {}: {}", region.level, region.name)?;
            region.boss.map_or(Ok(()), |boss| write!(f, ", held by {boss}"))?;
            region.reward.map_or(Ok(()), |reward| write!(f, ", which gives {reward}"))?;
            writeln!(f)?;
            region.rooms.iter().try_for_each(|room| write!(f, "{room}"))?;
        }
        for level in self.levels.iter().filter(|_| self.regions.is_empty()) {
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
        self.event.map_or(Ok(()), |event| writeln!(f, "       event: {event}"))?;
        for prize in self.prizes.iter().filter(|&&prize| prize != Prize::Charms) {
            writeln!(f, "       prize: {prize}")?;
        }
        let coins = (self.coins > 0).then(|| format!("{} coins", self.coins));
        coins
            .into_iter()
            .chain(self.item.map(|item| item.to_string()))
            .chain(self.ingredient.map(str::to_owned))
            .try_for_each(|it| writeln!(f, "       holding: {it}"))?;
        let mut offers =
            [("charms", &self.charms), ("catalysts", &self.catalysts)].into_iter().filter(|it| !it.1.is_empty());
        offers.try_for_each(|(what, ids)| writeln!(f, "       {what}: {}", ids.join(", ")))
    }
}
