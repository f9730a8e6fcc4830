//! What the end of a run has to tell, counted as it goes.

use std::collections::BTreeMap;

use super::theme;
use crate::rules::{Bearer, Potion, Rgb, Vial};
use crate::sim::{Event, Side, Source, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Means {
    Potion(Potion),
    Blade,
    Orb,
    Reactions,
    Statuses,
    Charms,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    damage: BTreeMap<Means, i64>,
    pub biggest_hit: i32,
    /// The place of each split so far, and of the one in progress.
    pub route: Vec<(String, Rgb)>,
}

impl Tally {
    pub fn hear(&mut self, view: View, events: &[Event]) {
        for event in events {
            let &Event::Damaged { target, amount, source, cause, .. } = event else { continue };
            let is_yours = source.actor().is_some_and(|id| view.is_the_player(id));
            let means = match source {
                _ if view.side(target) != Side::Enemy => continue,
                Source::Reaction(_) => Means::Reactions,
                Source::Status(_) => Means::Statuses,
                Source::Trait(Bearer::Charm(_)) => Means::Charms,
                _ if !is_yours => continue,
                Source::Potion(_, potion) => Means::Potion(potion),
                Source::Blade(_) => {
                    cause.brew.map_or(Means::Blade, |pair| Means::Potion(Potion { vial: Vial::Coating, pair }))
                }
                Source::Orb(_) => Means::Orb,
                _ => Means::Charms,
            };
            *self.damage.entry(means).or_default() += i64::from(amount);
            self.biggest_hit = self.biggest_hit.max(if is_yours { amount } else { 0 });
        }
        let Some((progress, level)) = view.progress().zip(view.level()) else { return };
        let (done, here) = (progress.splits().len(), || (level.name.to_owned(), view.palette().accent));
        if view.outcome().is_none() && events.contains(&Event::EnteredLevel) {
            self.route.truncate(done);
        }
        if self.route.len() < done + usize::from(view.outcome().is_none()) || self.route.is_empty() {
            self.route.push(here());
        }
    }

    /// Each source's name, colour and total, the greatest first.
    pub fn damage(&self, view: View) -> Vec<(String, Rgb, i64)> {
        let entry = |(&means, &total): (&Means, &i64)| {
            let plain = |name: &str| (name.to_owned(), theme::TEXT, total);
            match means {
                Means::Potion(it) => (view.rules().recipe(it).name.clone(), view.rules().recipe(it).colour, total),
                Means::Blade => plain("Blade"),
                Means::Orb => plain("Orb"),
                Means::Reactions => plain("Reactions"),
                Means::Statuses => plain("Statuses"),
                Means::Charms => plain("Charms"),
            }
        };
        let mut all = Vec::from_iter(self.damage.iter().map(entry));
        all.sort_by_key(|entry| -entry.2);
        all
    }
}
