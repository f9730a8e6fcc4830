//! A room and a script in TOML: the form for tests, puzzles and bug reports.

mod file;
mod hub;
mod script;
#[cfg(test)]
pub mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use hub::{Challenge, Feat, Npc, Role, challenges, hub, lessons};

use self::file::ScenarioFile;
use crate::rules::{DataError, Document, Rules, Ticks};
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

/// The built-in puzzles, each a scenario with a name, a goal and its known solutions.
pub fn puzzles(rules: &Arc<Rules>) -> Result<Vec<Scenario>, DataError> {
    read_list(rules, Document { name: "puzzles.toml", text: include_str!("../../data/puzzles.toml") })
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
