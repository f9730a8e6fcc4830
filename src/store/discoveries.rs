//! What a run has come across and achieved, read off its events.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Discovery, Find};
use crate::rules::{Potion, RoomKind, Rules};
use crate::run_file::{Origin, RunFile, Verified};
use crate::scenario::{Feat, challenges};
use crate::sim::{Event, Side, Source, View};

#[derive(Clone, Debug, Default)]
pub struct Discoveries {
    pub discoveries: BTreeSet<Discovery>,
    feats: BTreeMap<Feat, usize>,
    potions: BTreeSet<Potion>,
    was_hit_in_this_room: bool,
}

impl Discoveries {
    /// Only a run of the player's own, by official rules, adds to their profile.
    pub fn count_in(origin: Origin, rules: &Rules) -> bool {
        matches!(origin, Origin::Local | Origin::Hosted) && rules.are_official()
    }

    /// All that a run has added to its player's profile. None, if it does not count or does not replay.
    pub(super) fn made_in(file: Arc<RunFile>) -> Option<BTreeSet<Discovery>> {
        let (counts, mut found) = (Self::count_in(file.header.origin, &file.rules), Self::default());
        counts.then(|| Verified::watching(file, |world, events| found.hear(world.view(), events)))?.ok()?;
        Some(found.discoveries)
    }

    pub fn hear(&mut self, view: View, events: &[Event]) {
        // Its file is each member's, and cannot say whose a feat was.
        if view.terms().party > 1 {
            return;
        }
        let (you, is_an_enemy) = (view.player().id, |id| view.side(id) == Side::Enemy);
        for event in events {
            if matches!(event, Event::Found(_) | Event::SocketFound)
                && view.room().is_some_and(|room| room.kind == Some(RoomKind::Vault))
            {
                self.count(Feat::Vaults);
            }
            match *event {
                Event::Damaged { target, source, .. } if target == you => self.was_hit_in_this_room |= source.is_hit(),
                Event::Damaged { amount, source, .. } if source.actor() == Some(you) => {
                    self.reach(Feat::BiggestHit, amount as usize);
                    self.reach(Feat::Combo, view.hero().combo().best as usize);
                }
                Event::Damaged { target, source: Source::Trap(_), .. }
                    if is_an_enemy(target) && view.actor(target).is_some_and(|actor| !actor.is_alive()) =>
                {
                    self.count(Feat::TrapKills)
                }
                Event::Fell { target } if is_an_enemy(target) => self.count(Feat::PitKills),
                Event::Hopped { .. } => {
                    self.reach(Feat::Chain, events.iter().filter(|event| matches!(event, Event::Hopped { .. })).count())
                }
                Event::Reacted { target, .. } if is_an_enemy(target) => self.count(Feat::Reactions),
                Event::Dodged { actor } if actor == you => self.count(Feat::Dodges),
                Event::Judged { is_won: true } => self.count(Feat::Events),
                Event::SecretFound => self.count(Feat::Secrets),
                Event::Used { actor, potion } if actor == you && self.potions.insert(potion) => {
                    self.discoveries.insert((Find::Brew, view.rules().ids.pair_id(potion.pair)));
                    self.count(Feat::Potions);
                }
                Event::Arrived { actor } => {
                    _ = self.discoveries.insert((Find::Enemy, view.species(actor).id.to_string()))
                }
                Event::Found(element) => {
                    _ = self.discoveries.insert((Find::Ingredient, view.rules().id(element).to_owned()))
                }
                Event::EnteredRoom => self.was_hit_in_this_room = false,
                Event::Cleared
                    if !self.was_hit_in_this_room
                        && view.room().is_some_and(|room| room.kind == Some(RoomKind::Boss)) =>
                {
                    self.count(Feat::FlawlessBosses);
                }
                _ => {}
            }
        }
        self.reach(Feat::Levels, view.progress().map_or(0, |progress| progress.splits().len()));
    }

    fn count(&mut self, feat: Feat) {
        self.reach(feat, self.feats.get(&feat).unwrap_or(&0) + 1);
    }

    fn reach(&mut self, feat: Feat, amount: usize) {
        if amount > *self.feats.get(&feat).unwrap_or(&0) {
            self.feats.insert(feat, amount);
            let earned = challenges().iter().filter(|challenge| challenge.feat == feat && challenge.at_least <= amount);
            self.discoveries.extend(earned.map(|challenge| (Find::Challenge, challenge.id.clone())));
        }
    }
}
