//! A room and a script in TOML: the form for tests, puzzles and bug reports.

mod file;
mod hub;
mod practice;
mod script;
#[cfg(test)]
pub mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use hub::{Challenge, Feat, Npc, Role, challenges, hub, lessons};
pub use practice::{Practice, Target};
pub use script::Line;

use self::file::ScenarioFile;
use crate::rules::{DataError, Document, Mod, Rules, Ticks};
use crate::sim::{Command, Commands, Event, World};

#[derive(Clone)]
pub struct Scenario {
    pub name: Option<String>,
    pub about: Option<String>,
    /// It stays on the screen throughout.
    pub hint: Option<String>,
    pub world: World,
    /// The player's.
    pub script: Vec<Command>,
    /// One for each other hero.
    pub friends_scripts: Vec<Vec<Command>>,
    pub solutions: Vec<Vec<Command>>,
}

/// Each is a scenario with a name, a goal and its known solutions.
pub fn puzzles(rules: &Arc<Rules>) -> Result<Vec<Scenario>, DataError> {
    with_those_of_mods(rules, Document { name: Mod::PUZZLES, text: include_str!("../../data/puzzles.toml") })
}

/// Whether the lessons and puzzles that mods have brought can be played, and have names of their own.
pub fn check_those_of_mods(rules: &Arc<Rules>) -> Result<(), DataError> {
    [Mod::LESSONS, Mod::PUZZLES].into_iter().try_for_each(|name| those_of_mods(rules, name).map(drop))
}

/// A mod's comes after those that are built in, or in place of one of the same name.
fn with_those_of_mods(rules: &Arc<Rules>, built_in: Document) -> Result<Vec<Scenario>, DataError> {
    let mut list = read_list(rules, built_in)?;
    for added in those_of_mods(rules, built_in.name)? {
        match list.iter_mut().find(|other| other.name == added.name) {
            Some(other) => *other = added,
            None => list.push(added),
        }
    }
    Ok(list)
}

fn those_of_mods(rules: &Arc<Rules>, name: &str) -> Result<Vec<Scenario>, DataError> {
    let mut all: Vec<(Scenario, Document)> = Vec::new();
    for file in rules.scenario_files(name) {
        for added in read_list(rules, file)? {
            let Some(name) = added.name.as_deref().filter(|_| added.world.view().goal().is_some()) else {
                return Err(file.error_at(0, "each of its `[[puzzles]]` needs a `name` and a `goal`"));
            };
            if let Some((_, other)) = all.iter().find(|(other, _)| other.name == added.name) {
                let cause = format!("`{name}` clashes with one of that name in {}", other.name);
                return Err(file.error_at(file.text.rfind(name).unwrap_or(0), cause));
            }
            all.push((added, file));
        }
    }
    Ok(all.into_iter().map(|(scenario, _)| scenario).collect())
}

fn read_list(rules: &Arc<Rules>, file: Document) -> Result<Vec<Scenario>, DataError> {
    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct PuzzleFile {
        puzzles: Vec<ScenarioFile>,
    }
    // One that has knacks is about things that the first release's rules do not have.
    let suits = |puzzle: &ScenarioFile| !puzzle.knacks || rules.combat.pace.is_some();
    let puzzles = rules.parse::<PuzzleFile>(file)?.puzzles.into_iter().filter(suits);
    puzzles.map(|puzzle| puzzle.build(Arc::clone(rules), file)).collect()
}

impl Scenario {
    pub fn read(rules: Arc<Rules>, file: Document) -> Result<Self, DataError> {
        rules.parse::<ScenarioFile>(file)?.build(rules, file)
    }

    /// For each known solution, the names of the potions it brews.
    pub fn answers(&self) -> Vec<String> {
        let name = |command: &Command| match *command {
            Command::Brew { potion, .. } => Some(self.world.view().rules().recipe(potion).name.clone()),
            _ => None,
        };
        let answer = |script: &Vec<Command>| script.iter().filter_map(name).collect::<Vec<_>>().join(" + ");
        let mut seen = BTreeSet::new();
        self.solutions.iter().map(answer).filter(|answer| seen.insert(answer.clone())).collect()
    }

    /// Plays the script out, showing `watch` the world and the events after each tick.
    pub fn play(&mut self, mut watch: impl FnMut(&World, Vec<Event>)) {
        // A long wait is many short ones: enemies time their marks by the action in hand, and would wait it out too.
        let in_single_ticks = |command| match command {
            Command::Wait(ticks) => std::iter::repeat_n(Command::Wait(Ticks::ONE), ticks.0 as usize),
            _ => std::iter::repeat_n(command, 1),
        };
        let scripts = [std::mem::take(&mut self.script)].into_iter().chain(std::mem::take(&mut self.friends_scripts));
        let mut scripts = Vec::from_iter(scripts.map(|script| script.into_iter().flat_map(in_single_ticks).peekable()));
        loop {
            let (mut commands, mut is_over) = (Commands::default(), true);
            for ((view, script), command) in self.world.view().party().zip(&mut scripts).zip(&mut commands.0) {
                *command = script.next_if(|_| view.player_is_free());
                is_over &= view.player_is_free() && command.is_none();
            }
            if is_over || self.world.view().outcome().is_some() {
                return;
            }
            let events = self.world.tick(commands);
            watch(&self.world, events);
        }
    }
}
