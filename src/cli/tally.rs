//! What the bot's runs add up to.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::protocol::{RunResult, Story};
use crate::rules::Ticks;
use crate::term::printable;
use crate::ui::words::{game_time, seconds};

#[derive(Default)]
pub struct Tally {
    runs: u64,
    unfinished: u64,
    /// The length of each win.
    wins: Vec<Ticks>,
    levels: BTreeMap<String, u64>,
    rooms: BTreeMap<String, u64>,
    killers: BTreeMap<String, u64>,
    potions: BTreeMap<String, u64>,
    charms: BTreeMap<String, u64>,
    catalysts: BTreeMap<String, u64>,
    wounds: BTreeMap<String, u64>,
    fight_ticks: u64,
    idle_ticks: u64,
    fight_potions: u64,
    /// Of each run.
    biggest_hits: Vec<i32>,
}

impl Tally {
    pub fn add(&mut self, result: &RunResult, story: &Story) {
        let count = |counts: &mut BTreeMap<String, u64>, name: &str, more: u32| {
            *counts.entry(name.to_owned()).or_default() += u64::from(more)
        };
        self.runs += 1;
        self.unfinished += u64::from(result.ending == "unfinished");
        self.wins.extend((result.outcome == "won").then_some(result.ticks));
        if let Some(killer) = &story.killer {
            count(&mut self.levels, &format!("level {}", result.level), 1);
            count(&mut self.rooms, &story.room, 1);
            count(&mut self.killers, killer, 1);
        }
        story.potions.iter().for_each(|(potion, &uses)| count(&mut self.potions, potion, uses));
        story.wounds.iter().for_each(|(cause, &amount)| count(&mut self.wounds, cause, amount));
        story.charms.iter().for_each(|charm| count(&mut self.charms, charm, 1));
        story.catalysts.iter().for_each(|catalyst| count(&mut self.catalysts, catalyst, 1));
        self.fight_ticks += u64::from(story.fight_ticks);
        self.idle_ticks += u64::from(story.idle_ticks);
        self.fight_potions += u64::from(story.fight_potions);
        self.biggest_hits.push(story.biggest_hit);
    }

    pub fn write(mut self, who: &str, out: &mut impl Write) -> io::Result<()> {
        let lists = [
            ("Deaths by level", self.levels),
            ("Deaths by room", self.rooms),
            ("Deaths by cause", self.killers),
            ("Health lost", self.wounds),
            ("Potions used", self.potions),
            ("Charms taken", self.charms),
            ("Catalysts taken", self.catalysts),
        ];
        for (heading, counts) in lists.into_iter().filter(|(_, counts)| !counts.is_empty()) {
            let (total, mut counts) = (counts.values().sum::<u64>(), Vec::from_iter(counts));
            counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            writeln!(out, "\n{heading}")?;
            counts.iter().try_for_each(|(name, count)| {
                writeln!(out, "{count:>8} {:>3}%  {}", count * 100 / total, printable(name))
            })?;
        }
        self.wins.sort_unstable();
        writeln!(out)?;
        self.biggest_hits.sort_unstable();
        if let Some((idle, biggest)) =
            (self.idle_ticks * 100).checked_div(self.fight_ticks).zip(self.biggest_hits.last())
        {
            let between = self.fight_ticks.checked_div(self.fight_potions);
            let potions = between.map(|ticks| format!(", and used a potion every {}", seconds(Ticks(ticks as u32))));
            writeln!(out, "In fights it was idle {idle}% of the time{}.", potions.unwrap_or_default())?;
            let median = self.biggest_hits[self.biggest_hits.len() / 2];
            writeln!(out, "A run's biggest hit was {median} in the median, and at most {biggest}.")?;
        }
        if let [fastest, .., slowest] = self.wins[..] {
            let [fastest, median, slowest] = [fastest, self.wins[self.wins.len() / 2], slowest].map(game_time);
            writeln!(out, "A win took {median} in the median, and from {fastest} to {slowest}.")?;
        }
        if self.unfinished > 0 {
            writeln!(out, "It got stuck in {}.", self.unfinished)?;
        }
        writeln!(out, "The {who} bot won {} of {}.", self.wins.len(), self.runs)
    }
}
