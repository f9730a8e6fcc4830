//! Reading a scenario's TOML into a world.

use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::Scenario;
use super::script::{Line, Position, dir};
use crate::grid::{Grid, Point};
use crate::rng::Seed;
use crate::rules::{
    Arrangement, Attack, BELT_SLOTS, Bestiary, DataError, Defense, Document, Element, Health, Kind, MOST_HEROES,
    MOST_SOCKETS, Potion, Rules, Speed, Status, Ticks, Tile, Within, read_drawing,
};
use crate::sim::{Command, FixedRoom, Goal, Kit, MOST_ACTORS, Passage, Placement, Side, World};

const MOST_CHARMS: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScenarioFile {
    pub name: Option<String>,
    pub about: Option<String>,
    hint: Option<String>,
    seed: Option<Seed>,
    room: Spanned<String>,
    goal: Option<Goal>,
    /// Whether it has the pace of a run.
    #[serde(default)]
    pub knacks: bool,
    player: Spanned<Entry>,
    /// The rest of the party.
    #[serde(default)]
    heroes: Vec<Spanned<Entry>>,
    #[serde(default)]
    enemies: Vec<Spanned<Entry>>,
    #[serde(default)]
    allies: Vec<Spanned<Entry>>,
    /// Scripts that are known to solve a puzzle, or to bring it to where a blade and a roll can.
    #[serde(default)]
    solutions: Vec<Vec<Line>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    at: Spanned<Position>,
    facing: Option<Spanned<String>>,
    hp: Option<Health>,
    attack: Option<Attack>,
    defense: Option<Defense>,
    speed: Option<Speed>,
    #[serde(default)]
    statuses: Vec<Status>,
    script: Option<Vec<Spanned<Line>>>,

    kind: Option<Spanned<String>>,
    elite: Option<Spanned<String>>,
    modifier: Option<Spanned<String>>,

    belt: Option<Spanned<Vec<Potion>>>,
    ingredients: Option<Spanned<Vec<Element>>>,
    healing: Option<Spanned<Within<0, 9>>>,
    charms: Option<Spanned<Vec<Spanned<String>>>>,
    /// For each slot.
    catalysts: Option<Spanned<Vec<Vec<Spanned<String>>>>>,
    orb: Option<Spanned<Position>>,
}

/// Looks a word up, and gives any failure its line.
fn found<T>(
    file: Document,
    word: &Option<Spanned<String>>,
    find: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, DataError> {
    word.as_ref().map(|word| find(word.get_ref()).map_err(|cause| file.error(word, cause))).transpose()
}

impl ScenarioFile {
    pub fn build(self, rules: Arc<Rules>, file: Document) -> Result<Scenario, DataError> {
        let Self { name, about, hint, seed, room, goal, knacks, player, heroes, enemies, allies, solutions } = self;
        let others: Vec<_> = enemies
            .iter()
            .map(|entry| (entry, Side::Enemy))
            .chain(allies.iter().map(|entry| (entry, Side::Player)))
            .collect();
        let tiles = read_drawing(file, &room, |glyph| rules.terrain.by_glyph(glyph).map(Tile::from))?;
        if let Some((extra, _)) = others.get(MOST_ACTORS.saturating_sub(1 + heroes.len())) {
            return Err(file.error(extra, format_args!("a room holds at most {MOST_ACTORS} actors")));
        }
        if let Some(extra) = heroes.get(MOST_HEROES - 1) {
            return Err(file.error(extra, format_args!("a party has at most {MOST_HEROES} heroes")));
        }
        let party = Vec::from_iter([&player].into_iter().chain(&heroes));
        let (mut actors, mut kits, mut scripts) = (Vec::new(), Vec::new(), Vec::new());
        for hero in &party {
            kits.push(kit_of(&rules, file, hero, &tiles)?);
            actors.push(hero.get_ref().placement(&rules, file, Bestiary::PLAYER)?);
            scripts.push(hero.get_ref().commands().unwrap_or_default());
        }
        for &(entry, side) in &others {
            let placement = Placement { side, ..placement_of_another(&rules, file, entry)? };
            file.require(
                side == Side::Enemy || rules.bestiary[placement.kind].size == 1,
                entry,
                "an ally is of size 1",
            )?;
            actors.push(placement);
        }
        let size = tiles.size();
        let mut fixed = FixedRoom { kits, goal, is_paced: knacks, ..FixedRoom::plain(tiles, actors) };
        fixed.setup.seed = seed.unwrap_or(fixed.setup.seed);
        let world = World::in_fixed_room(rules, fixed).map_err(|(number, obstacle)| {
            let entry = party.get(number).copied().unwrap_or_else(|| others[number - party.len()].0).get_ref();
            file.error(&entry.at, misplaced(entry.at.get_ref().0, size, obstacle))
        })?;
        let solutions = solutions.into_iter().map(|lines| lines.into_iter().map(|line| line.0).collect()).collect();
        Ok(Scenario { name, about, hint, world, script: scripts.remove(0), friends_scripts: scripts, solutions })
    }
}

fn kit_of(rules: &Rules, file: Document, player: &Spanned<Entry>, tiles: &Grid<Tile>) -> Result<Kit, DataError> {
    let own = player.get_ref();
    if let Some(word) = [&own.kind, &own.elite, &own.modifier].into_iter().flatten().next() {
        return Err(file.error(word, "only an enemy has a `kind`, an `elite` or a `modifier`"));
    }
    let script = own.commands().unwrap_or_default();
    let waits = script.iter().map(|&command| if let Command::Wait(ticks) = command { ticks.0.into() } else { 0 });
    file.require(waits.sum::<u64>() <= Ticks::DAY.0.into(), player, "a script lasts at most 24 hours")?;
    if let Some(orb) = &own.orb {
        let is_open = tiles.get(orb.get_ref().0).is_some_and(|tile| !rules.terrain[tile.terrain].solid);
        file.require(is_open, orb, "the orb must lie on an open tile of the room")?;
    }
    let charms = own.charms.iter().flat_map(|charms| charms.get_ref()).enumerate().map(|(number, id)| {
        file.require(number < MOST_CHARMS, id, format_args!("the limit is {MOST_CHARMS} charms"))?;
        rules.charms.by_id(id.get_ref()).map_err(|cause| file.error(id, cause))
    });

    if let Some(ingredients) = &own.ingredients {
        file.require(!ingredients.get_ref().is_empty(), ingredients, "at least one ingredient is needed")?;
    }
    Ok(Kit {
        belt: own.belt(file)?,
        ingredients: own.ingredients.as_ref().map(|ingredients| ingredients.get_ref().clone()),
        healing: own.healing.as_ref().map(|healing| healing.get_ref().0),
        charms: charms.collect::<Result<_, _>>()?,
        catalysts: own.catalysts(rules, file)?,
        orb: own.orb.as_ref().map(|orb| orb.get_ref().0),
    })
}

fn placement_of_another(rules: &Rules, file: Document, enemy: &Spanned<Entry>) -> Result<Placement, DataError> {
    let entry = enemy.get_ref();
    let has_a_kit = entry.belt.is_some()
        || entry.ingredients.is_some()
        || entry.healing.is_some()
        || entry.charms.is_some()
        || entry.catalysts.is_some()
        || entry.orb.is_some();
    file.require(
        !has_a_kit,
        enemy,
        "only the player has a `belt`, `ingredients`, `healing`, `charms`, `catalysts` or an `orb`",
    )?;
    for line in entry.script.iter().flatten() {
        let is_allowed = matches!(line.get_ref().0, Command::Step(_) | Command::Strike(_) | Command::Wait(_));
        file.require(is_allowed, line, "an enemy can only `move`, `attack` and `wait`")?;
    }
    let kind = found(file, &entry.kind, |id| rules.bestiary.enemy(id))?;
    entry.placement(rules, file, kind.ok_or_else(|| file.error(enemy, "missing field `kind`"))?)
}

fn misplaced(at: Point, room: Point, obstacle: Passage) -> String {
    let place = format!("[{}, {}]", at.x, at.y);
    match obstacle {
        _ if at.x >= room.x || at.y >= room.y => {
            format!("{place} is outside the room, which is {} x {}", room.x, room.y)
        }
        Passage::Taken => format!("a body at {place} would overlap someone else"),
        Passage::Pit => format!("a body at {place} would be over a pit"),
        Passage::Solid | Passage::Open => format!("a body at {place} would be in a wall"),
    }
}

impl Entry {
    fn commands(&self) -> Option<Vec<Command>> {
        let lines = self.script.as_ref()?.iter().map(|line| line.get_ref().0);
        Some(lines.filter(|&command| command != Command::Wait(Ticks(0))).collect())
    }

    fn placement(&self, rules: &Rules, file: Document, kind: Kind) -> Result<Placement, DataError> {
        let variants = &rules.variants;
        Ok(Placement {
            facing: found(file, &self.facing, dir)?,
            affix: found(file, &self.elite, |id| variants.find("affix", &variants.affixes(), id))?,
            modifier: found(file, &self.modifier, |id| variants.find("modifier", &variants.modifiers(), id))?,
            health: self.hp.map(|hp| hp.0),
            attack: self.attack.map(|attack| attack.0),
            defense: self.defense.map(|defense| defense.0),
            speed: self.speed.map(|speed| speed.0),
            statuses: self.statuses.clone(),
            script: self.commands(),
            ..Placement::plain(kind, self.at.get_ref().0)
        })
    }

    fn catalysts(&self, rules: &Rules, file: Document) -> Result<Arrangement, DataError> {
        let mut arrangement = Arrangement::default();
        let Some(slots) = &self.catalysts else { return Ok(arrangement) };
        file.require(slots.get_ref().len() <= BELT_SLOTS, slots, format_args!("the belt has {BELT_SLOTS} slots"))?;
        for (sockets, ids) in arrangement.iter_mut().zip(slots.get_ref()) {
            file.require(ids.len() <= MOST_SOCKETS, slots, format_args!("a slot has at most {MOST_SOCKETS} sockets"))?;
            for (socket, id) in sockets.iter_mut().zip(ids) {
                *socket = Some(rules.catalysts.by_id(id.get_ref()).map_err(|cause| file.error(id, cause))?);
            }
        }
        Ok(arrangement)
    }

    fn belt(&self, file: Document) -> Result<[Option<Potion>; BELT_SLOTS], DataError> {
        let Some(belt) = &self.belt else { return Ok([None; _]) };
        file.require(belt.get_ref().len() <= BELT_SLOTS, belt, format_args!("the belt has {BELT_SLOTS} slots"))?;
        Ok(std::array::from_fn(|slot| belt.get_ref().get(slot).copied()))
    }
}
