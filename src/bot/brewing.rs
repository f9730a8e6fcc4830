//! The belt that the bot carries into a fight.

use std::cmp::Reverse;

use crate::rules::{BELT_SLOTS, Hit, Pair, Potion, Rules, StatusApplication, Vial};
use crate::sim::{Command, View};

const VIALS: [Vial; BELT_SLOTS] = [Vial::SmallBomb, Vial::BigBomb, Vial::SmallBomb, Vial::Coating];

/// The next brew that brings the belt nearer to the best one its ingredients allow.
pub fn improve_belt(view: View) -> Option<Command> {
    let (rules, belt) = (view.rules(), view.belt());
    let mut chosen: Vec<Potion> = Vec::new();
    for vial in VIALS {
        let is_to_hand = |pair: &Pair| pair.elements().iter().all(|element| belt.has(*element));
        let brewable = rules.ids.pairs().filter(is_to_hand).map(|pair| Potion { vial, pair });
        // A zone left under the blade's victim would be left under the bot next.
        let usable = brewable.filter(|&potion| vial.is_bomb() || !covers_the_ground(rules, potion));
        chosen.extend(usable.filter(|potion| !chosen.contains(potion)).min_by_key(|&potion| {
            let hit = &rules.recipe(potion).hit;
            // Knocking an enemy away from the blade costs a walk.
            Reverse(hit.damage() + worth_of_statuses(rules, hit) - if vial.is_bomb() { 0 } else { 3 * hit.knockback })
        }));
    }
    let mut slots = chosen.into_iter().enumerate();
    slots
        .find(|&(slot, potion)| belt.potions()[slot] != Some(potion))
        .map(|(slot, potion)| Command::Brew { slot, potion })
}

pub fn covers_the_ground(rules: &Rules, potion: Potion) -> bool {
    rules.recipe(potion).zone.is_some_and(|zone| rules.zone(zone).is_on_the_ground())
}

/// Roughly, in health: the damage they deal over time, and something for each second of a hold.
pub fn worth_of_statuses(rules: &Rules, hit: &Hit) -> i32 {
    let worth = |application: &StatusApplication| {
        let rule = rules.status(application.status);
        let damage =
            rule.damage.as_ref().map_or(0, |damage| damage.amount * (application.lasts.0 / damage.every.0) as i32);
        damage / 2 + if rule.stops_attacks { application.lasts.0 as i32 / 10 } else { 0 }
    };
    hit.applications.iter().map(worth).sum()
}
