//! The macro that a fight must not reward: throw what is ready, strike whoever is adjacent, and otherwise wait. It
//! keeps the starting belt, but for a drink of Fog to hide in.

use super::fight;
use crate::rules::{BELT_SLOTS, Pair, Potion, Vial, ZoneForm};
use crate::sim::{Aim, Command, View};

/// The best first. Stepping off a mark is left to whoever judges them.
pub fn wishes(view: View, shelf: &[Pair]) -> Vec<Command> {
    let (player, belt) = (view.player().body, view.belt());
    let nearest = view.enemies().min_by_key(|enemy| enemy.body.gap_to(player));
    let throw = |slot: usize| {
        let (potion, at) = (belt.potions()[slot]?, nearest?.body.nearest_to(player.at));
        let reaches = !potion.vial.is_bomb() || view.throw(slot, potion, Aim::At(at)).burst.contains(&at);
        (reaches && shelf.contains(&potion.pair)).then_some(Command::Use { slot, aim: Aim::At(at) })
    };
    let strike = nearest.filter(|enemy| enemy.body.gap_to(player) == 1).and_then(|_| fight::strike(view));
    fight::heal(view).into_iter().chain((0..BELT_SLOTS).filter_map(throw)).chain(strike).collect()
}

/// Into the slot of the belt's own drink, or else the last.
pub fn brew_fog(view: View, shelf: &[Pair]) -> Option<Command> {
    let (rules, potions) = (view.rules(), view.belt().potions());
    let hides =
        |potion: &Potion| rules.recipe(*potion).zone.is_some_and(|zone| rules.zone(zone).form == ZoneForm::Cloud);
    let potion = shelf.iter().map(|&pair| Potion { vial: Vial::Drink, pair }).find(hides)?;
    let slot = potions.iter().position(|held| held.is_some_and(|held| held.vial == Vial::Drink));
    (!potions.contains(&Some(potion))).then_some(Command::Brew { slot: slot.unwrap_or(BELT_SLOTS - 1), potion })
}
