//! The rules, tested through scenarios that are drawn as ASCII rooms.

mod actions;
mod brews;
pub mod catalysts;
mod charms;
mod chemistry;
mod crowds;
mod damage;
mod enemies;
mod families;
mod ground;
mod orb;
mod pace;
mod questions;
mod reach;
mod reading;
mod squads;
mod statuses;

use proptest::test_runner::{Config as ProptestConfig, RngSeed};

use super::Scenario;
use crate::grid::Point;
use crate::protocol::{EventJson, Report, Standing, Who};
use crate::rules::{Document, Potion, Rules, Status};
use crate::sim::{ActorId, Command, Event, HeroId, View, World};

pub const YOU: Who = Who::Player;
pub const FIRST: Who = Who::Enemy(0);
pub const SECOND: Who = Who::Enemy(1);

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

pub const PLAYER: ActorId = HeroId::FIRST.actor();

/// Counted from 1.
pub const fn enemy(number: usize) -> Who {
    Who::Enemy(number - 1)
}

const LETTERS: [(char, &str); 8] = [
    ('b', "shieldbearer"),
    ('B', "brute"),
    ('m', "mender"),
    ('d', "dummy"),
    ('s', "slime"),
    ('e', "eye"),
    ('G', "golem"),
    ('t', "specter"),
];

/// A scenario being written.
#[derive(Clone, Debug)]
pub struct Draft {
    seed: u64,
    has_knacks: bool,
    rows: Vec<String>,
    /// The player's table first, then the enemies' in reading order.
    tables: Vec<String>,
    allies: Vec<String>,
}

/// `@` is the player and a letter is an enemy's top left tile. Both stand on floor.
pub fn drawn(room: &str) -> Draft {
    let mut draft =
        Draft { seed: 1, has_knacks: false, rows: Vec::new(), tables: vec![String::new()], allies: Vec::new() };
    for (y, row) in room.split_whitespace().enumerate() {
        let mut tile = |(x, glyph): (usize, char)| match LETTERS.iter().find(|(letter, _)| *letter == glyph) {
            Some((_, kind)) => {
                draft.tables.push(format!("kind = '{kind}'\nat = [{x}, {y}]\n"));
                '.'
            }
            None if glyph == '@' => {
                draft.tables[0] = format!("at = [{x}, {y}]\n");
                '.'
            }
            None => glyph,
        };
        let row = row.chars().enumerate().map(&mut tile).collect();
        draft.rows.push(row);
    }
    draft
}

/// One row of a walled hall that has five empty rows above and below it. That row is row 6, from column 1.
pub fn hall(row: &str) -> Draft {
    let (wall, empty) = ("#".repeat(25) + "\n", format!("#{}#\n", ".".repeat(23)).repeat(5));
    drawn(&format!("{wall}{empty}#{row:.<23}#\n{empty}{wall}"))
}

impl Draft {
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// With the pace of a run.
    pub fn paced(self) -> Self {
        Self { has_knacks: true, ..self }
    }

    pub fn charmed(self, charms: &str) -> Self {
        self.list(YOU, "charms", charms)
    }

    /// In the first slot.
    pub fn socketed(self, catalysts: &str) -> Self {
        self.with(YOU, &format!("catalysts = [{:?}]", Vec::from_iter(catalysts.split_whitespace())))
    }

    /// Adds lines of TOML to someone's table.
    pub fn with(mut self, who: Who, toml: &str) -> Self {
        let table = match who {
            Who::Enemy(number) => &mut self.tables[number + 1],
            Who::Ally(number) => &mut self.allies[number],
            _ => &mut self.tables[0],
        };
        *table += &format!("{toml}\n");
        self
    }

    pub fn and(mut self, kind: &str, x: i32, y: i32) -> Self {
        self.tables.push(format!("kind = '{kind}'\nat = [{x}, {y}]\n"));
        self
    }

    pub fn ally(mut self, kind: &str, x: i32, y: i32) -> Self {
        self.allies.push(format!("[[allies]]\nkind = '{kind}'\nat = [{x}, {y}]\n"));
        self
    }

    /// Changes the terrain of one tile.
    pub fn on(mut self, x: usize, y: usize, glyph: &str) -> Self {
        self.rows[y].replace_range(x..x + glyph.len(), glyph);
        self
    }

    fn list(self, who: Who, key: &str, items: &str) -> Self {
        let items: Vec<&str> = items.split(',').map(str::trim).filter(|item| !item.is_empty()).collect();
        self.with(who, &format!("{key} = {items:?}"))
    }

    pub fn having(self, who: Who, statuses: &str) -> Self {
        self.list(who, "statuses", statuses)
    }

    pub fn scripted(self, who: Who, lines: &str) -> Self {
        self.list(who, "script", lines)
    }

    pub fn belt(self, potions: &str) -> Self {
        self.list(YOU, "belt", potions)
    }

    pub fn scenario(&self) -> Scenario {
        self.scenario_by(Rules::built_in())
    }

    pub fn scenario_by(&self, rules: std::sync::Arc<Rules>) -> Scenario {
        let (seed, room, tables) =
            (self.seed, self.rows.join("\n"), self.tables.join("[[enemies]]\n") + &self.allies.concat());
        let knacks = self.has_knacks;
        let text = format!("seed = '{seed}'\nknacks = {knacks}\nroom = '''\n{room}\n'''\n[player]\n{tables}");
        Scenario::read(rules, Document { name: "drawn", text: &text }).unwrap()
    }

    pub fn world(&self) -> World {
        self.scenario().world
    }

    /// Plays the player's script, whose lines are separated by commas.
    pub fn play(self, script: &str) -> Report {
        Report::of(self.scripted(YOU, script).scenario())
    }

    pub fn after(self, script: &str) -> World {
        let mut scenario = self.scripted(YOU, script).scenario();
        scenario.play(|_, _| {});
        scenario.world
    }

    /// Uses one potion eastwards, and waits.
    pub fn throw(self, potion: &str, wait: u32) -> Report {
        self.belt(potion).play(&format!("use 1 e, wait {wait}"))
    }
}

pub fn status(id: &str) -> Status {
    Rules::built_in().ids.find(id).unwrap()
}

pub fn potion(id: &str) -> Potion {
    Rules::built_in().ids.potion(id).unwrap()
}

pub fn strikes(count: usize) -> String {
    "attack e,".repeat(count)
}

/// The tick on which the first slot is ready, after a script.
pub fn cooldown(draft: Draft, script: &str) -> i32 {
    draft.after(script).view().belt().cooldown(0).ends.0 as i32
}

/// For each turn of a loop that waits for something, so that it fails in place of hanging.
pub fn assert_still_going(world: &World) {
    let (outcome, elapsed) = (world.view().outcome(), world.view().elapsed());
    assert!(outcome.is_none() && elapsed.0 < 60_000, "it had not happened by tick {}: {outcome:?}", elapsed.0);
}

/// Runs ticks with an idle player until one has an event that is wanted, and gives that tick's events.
pub fn wait_for(world: &mut World, wanted: impl Fn(&Event) -> bool) -> Vec<Event> {
    (0..3000).map(|_| world.tick(None)).find(|events| events.iter().any(&wanted)).expect("it never happened")
}

/// Every other ten seconds, a step towards the first enemy that stops short of striking it.
pub fn chase(view: View) -> Option<Command> {
    let (player, enemy) = (view.player().body, view.actors().nth(1)?.body);
    let is_due = view.player_is_free() && view.now().0 / 100 % 2 == 1;
    let way = player.bearing_to(enemy).filter(|&dir| is_due && view.occupant(player.at + dir).is_none());
    way.map(Command::Step)
}

/// One command, and the ticks until the player is free again.
pub fn act(world: &mut World, command: Command) -> Vec<Event> {
    let mut events = world.tick(Some(command));
    while !world.view().player_is_free() && world.view().outcome().is_none() {
        events.extend(world.tick(None));
    }
    events
}

impl Report {
    fn found<T>(&self, pick: impl Fn(u32, &EventJson) -> Option<T>) -> Vec<T> {
        self.events.iter().filter_map(|entry| pick(entry.tick, &entry.what)).collect()
    }

    /// Ticks and amounts.
    pub fn losses(&self, who: Who, by: &str) -> Vec<(u32, i32)> {
        self.found(|tick, what| match *what {
            EventJson::Damage { target, amount, cause } if target == who && cause == by => Some((tick, amount)),
            _ => None,
        })
    }

    pub fn hits(&self, who: Who) -> Vec<i32> {
        self.losses(who, "hit").into_iter().map(|(_, amount)| amount).collect()
    }

    pub fn total(&self, who: Who, by: &str) -> i32 {
        self.losses(who, by).into_iter().map(|(_, amount)| amount).sum()
    }

    /// The ticks on which a status was gained and lost.
    pub fn spells(&self, who: Who, of: &str) -> Vec<u32> {
        self.found(|tick, what| match what {
            EventJson::StatusGained { target, status } | EventJson::StatusLost { target, status } => {
                (*target == who && status == of).then_some(tick)
            }
            _ => None,
        })
    }

    pub fn lasted(&self, who: Who, status: &str) -> u32 {
        let spells = self.spells(who, status);
        spells[1] - spells[0]
    }

    /// In alphabetical order, separated by spaces.
    pub fn gained(&self, who: Who) -> String {
        sorted(self.found(|_, what| match what {
            EventJson::StatusGained { target, status } if *target == who => Some(status.clone()),
            _ => None,
        }))
    }

    fn standing(&self, who: Who) -> &Standing {
        match who {
            Who::Enemy(number) => &self.enemies[number],
            Who::Ally(number) => &self.allies[number],
            _ => &self.player,
        }
    }

    pub fn holds(&self, who: Who) -> String {
        sorted(self.standing(who).statuses.clone())
    }

    pub fn at(&self, who: Who) -> [i32; 2] {
        self.standing(who).at.into()
    }

    pub fn hp(&self, who: Who) -> i32 {
        self.standing(who).hp
    }

    pub fn refusals(&self) -> Vec<&'static str> {
        self.found(|_, what| if let EventJson::Refused { reason, .. } = *what { Some(reason) } else { None })
    }

    /// When each was shown, its tiles, and when it lands.
    pub fn marks(&self) -> Vec<(u32, Vec<Point>, u32)> {
        self.found(|tick, what| match what {
            EventJson::Mark { tiles, lands, .. } => Some((tick, tiles.clone(), lands.0)),
            _ => None,
        })
    }
}

fn sorted(mut names: Vec<String>) -> String {
    names.sort();
    names.dedup();
    names.join(" ")
}
