//! A room and a script in TOML: the form for tests, lessons and bug reports.

mod report;
mod script;
#[cfg(test)]
pub mod tests;

use std::sync::Arc;

pub use report::Report;
use serde::Deserialize;
use toml::Spanned;

use self::script::Line;
use crate::dungeon::Setup;
use crate::grid::Point;
use crate::rng::Seed;
use crate::rules::{
    Attack, BELT_SLOTS, Bestiary, Defense, Document, Fault, Health, Potion, Rules, Speed, Status, Ticks, Tile,
    read_drawing,
};
use crate::sim::{Command, Event, MOST_ACTORS, Part, Passage, Stage, View, World};

pub const LARGEST_FILE: u64 = 1 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioFile {
    seed: Option<Seed>,
    room: Spanned<String>,
    player: Spanned<Entry>,
    #[serde(default)]
    enemies: Vec<Spanned<Entry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    kind: Option<Spanned<String>>,
    at: Spanned<script::Place>,
    belt: Option<Spanned<Vec<Potion>>>,
    hp: Option<Health>,
    attack: Option<Attack>,
    defense: Option<Defense>,
    speed: Option<Speed>,
    #[serde(default)]
    statuses: Vec<Status>,
    script: Option<Vec<Spanned<Line>>>,
}

#[derive(Clone)]
pub struct Scenario {
    pub world: World,
    /// The player's.
    script: Vec<Command>,
}

impl Scenario {
    pub fn read(rules: Arc<Rules>, file: Document) -> Result<Self, Fault> {
        let ScenarioFile { seed, room, player, enemies } = file.parse()?;
        let tiles = read_drawing(file, &room, |glyph| rules.terrain.by_glyph(glyph).map(Tile::from))?;
        if let Some(extra) = enemies.get(MOST_ACTORS - 1) {
            return Err(file.fault(extra, format_args!("a room holds at most {MOST_ACTORS} actors")));
        }
        if let Some(kind) = &player.get_ref().kind {
            return Err(file.fault(kind, "the player has no `kind`"));
        }
        let script = player.get_ref().commands().unwrap_or_default();
        let waits = script.iter().map(|&command| if let Command::Wait(ticks) = command { ticks.0.into() } else { 0 });
        file.require(waits.sum::<u64>() <= Ticks::DAY.0.into(), &player, "a script lasts at most 24 hours")?;

        let mut cast = vec![player.get_ref().part(Bestiary::PLAYER)];
        for enemy in &enemies {
            cast.push(enemy_part(&rules, file, enemy)?);
        }
        let (size, belt) = (tiles.size(), player.get_ref().belt(file)?);
        let stage = Stage { setup: Setup::new(seed.unwrap_or(Seed::from(1))), tiles, belt, cast };
        let world = World::staged(rules, stage).map_err(|(number, obstacle)| {
            let entry = number.checked_sub(1).map_or(&player, |enemy| &enemies[enemy]).get_ref();
            file.fault(&entry.at, misplaced(entry.at.get_ref().0, size, obstacle))
        })?;
        Ok(Self { world, script })
    }

    /// Plays the script out, showing `watch` the world and the events after each tick.
    pub fn play(&mut self, mut watch: impl FnMut(View, Vec<Event>)) {
        // A long wait is many short ones: enemies time their marks by the action in hand, and would wait it out too.
        let in_single_ticks = |command| match command {
            Command::Wait(ticks) => std::iter::repeat_n(Command::Wait(Ticks::ONE), ticks.0 as usize),
            _ => std::iter::repeat_n(command, 1),
        };
        let mut script = std::mem::take(&mut self.script).into_iter().flat_map(in_single_ticks).peekable();
        loop {
            let is_free = self.world.view().player_is_free();
            if self.world.view().outcome().is_some() || (is_free && script.peek().is_none()) {
                return;
            }
            let events = self.world.tick(script.next_if(|_| is_free));
            watch(self.world.view(), events);
        }
    }
}

fn enemy_part(rules: &Rules, file: Document, enemy: &Spanned<Entry>) -> Result<Part, Fault> {
    let entry = enemy.get_ref();
    if let Some(belt) = &entry.belt {
        return Err(file.fault(belt, "only the player has a `belt`"));
    }
    for line in entry.script.iter().flatten() {
        let is_allowed = matches!(line.get_ref().0, Command::Step(_) | Command::Strike(_) | Command::Wait(_));
        file.require(is_allowed, line, "an enemy can only `move`, `attack` and `wait`")?;
    }
    let kind = entry.kind.as_ref().ok_or_else(|| file.fault(enemy, "missing field `kind`"))?;
    Ok(entry.part(rules.bestiary.enemy(kind.get_ref()).map_err(|cause| file.fault(kind, cause))?))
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

    fn part(&self, kind: crate::rules::Kind) -> Part {
        Part {
            kind,
            at: self.at.get_ref().0,
            health: self.hp.map(|hp| hp.0),
            attack: self.attack.map(|attack| attack.0),
            defense: self.defense.map(|defense| defense.0),
            speed: self.speed.map(|speed| speed.0),
            statuses: self.statuses.clone(),
            script: self.commands(),
        }
    }

    fn belt(&self, file: Document) -> Result<[Option<Potion>; BELT_SLOTS], Fault> {
        let Some(belt) = &self.belt else { return Ok([None; _]) };
        file.require(belt.get_ref().len() <= BELT_SLOTS, belt, format_args!("the belt has {BELT_SLOTS} slots"))?;
        Ok(std::array::from_fn(|slot| belt.get_ref().get(slot).copied()))
    }
}
