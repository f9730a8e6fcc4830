//! What the bot's runs add up to.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::protocol::{RunResult, Story};
use crate::rules::Ticks;
use crate::sim::{Event, Outcome, Source, View};
use crate::term::printable;
use crate::ui::words::game_time;

/// An id and never prose, which may be reworded.
fn culprit(view: View, source: Source) -> String {
    let rules = view.rules();
    match source {
        Source::Blade(id) | Source::Move(id, _) | Source::Potion(id, _) => view.species(id).id.to_string(),
        Source::Orb(_) => "orb".to_owned(),
        Source::Trap(terrain) => rules.terrain[terrain].id.to_string(),
        Source::Status(status) => rules.id(status).to_owned(),
        Source::Reaction(_) => "reaction".to_owned(),
        Source::Charm(charm) => rules.charms[charm].id.to_string(),
        Source::Fall => "fall".to_owned(),
        Source::Time => "time".to_owned(),
    }
}

pub fn add_to_story(story: &mut Story, view: View, events: &[Event]) {
    for event in events {
        match *event {
            Event::Damaged { target, amount, source, .. } if view.is_the_player(target) => {
                *story.wounds.entry(culprit(view, source)).or_default() += amount as u32;
            }
            Event::Used { actor, potion } if view.is_the_player(actor) => {
                *story.potions.entry(view.rules().ids.potion_id(potion)).or_default() += 1;
            }
            _ => {}
        }
    }
}

pub fn end_story(story: Story, view: View) -> Story {
    Story {
        room: view.template().unwrap_or_default().to_owned(),
        killer: if let Some(Outcome::Died(source)) = view.outcome() { Some(culprit(view, source)) } else { None },
        charms: view.hero().charms().iter().map(|&charm| view.rules().charms[charm].id.to_string()).collect(),
        ..story
    }
}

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
    wounds: BTreeMap<String, u64>,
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
    }

    pub fn write(mut self, who: &str, out: &mut impl Write) -> io::Result<()> {
        let lists = [
            ("Deaths by level", self.levels),
            ("Deaths by room", self.rooms),
            ("Deaths by cause", self.killers),
            ("Health lost", self.wounds),
            ("Potions used", self.potions),
            ("Charms taken", self.charms),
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
