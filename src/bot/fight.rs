//! What the bot would like to do in a fight, the best first. Whether each is safe is judged elsewhere.

use std::cmp::Reverse;

use super::brewing::worth_of_statuses;
use super::journey::{approaches, going};
use crate::grid::{Dir, DistanceMap, Going, Point, Square};
use crate::rules::{Element, Potion, Vial, Zone};
use crate::sim::{Actor, Aim, Command, View};

pub fn wishes(view: View, uses_potions: bool) -> Vec<Command> {
    let potions = if uses_potions { potions(view) } else { Vec::new() };
    let strike = strike(view);
    let approach = if strike.is_some() { Vec::new() } else { approach(view) };
    heal(view).into_iter().chain(potions).chain(strike).chain(approach).collect()
}

pub fn heal(view: View) -> Option<Command> {
    let (player, healing) = (view.player(), &view.rules().combat.healing);
    let wastes_none = player.full_health - player.health >= healing.restores;
    let is_needed = 2 * player.health < player.full_health || view.belt().healing == healing.most;
    (wastes_none && is_needed).then_some(Command::Heal)
}

fn strike(view: View) -> Option<Command> {
    let at = view.player().body.at;
    let victims =
        |dir: Dir| [-1, 0, 1].into_iter().filter(|&turn| view.occupant(at + dir.turned(turn)).is_some()).count();
    Dir::ALL.into_iter().filter(|&dir| victims(dir) > 0).max_by_key(|&dir| victims(dir)).map(Command::Strike)
}

fn approach(view: View) -> Vec<Command> {
    let player = view.player().body;
    let mut going = going(view);
    for tile in view.enemies().flat_map(|enemy| enemy.body.tiles()) {
        going[tile] = Going::Gap;
    }
    let bodies: Vec<Square> = view.enemies().map(|enemy| enemy.body).collect();
    let beside = bodies.iter().flat_map(|body| body.grown(1).tiles());
    let goals: Vec<Point> = beside.filter(|&tile| matches!(going.get(tile), Some(Going::Open(_)))).collect();
    // A roll spent on getting there is not there for getting away.
    let may_roll = bodies.iter().all(|body| body.gap_to(player) > 3);
    approaches(view, &DistanceMap::new(&going, goals), may_roll)
}

fn potions(view: View) -> Vec<Command> {
    let mut uses: Vec<(i32, Command)> = Vec::new();
    for (slot, potion) in view.belt().potions.into_iter().enumerate() {
        let Some(potion) = potion.filter(|_| view.check(Command::Use { slot, aim: Aim::Ahead }).is_ok()) else {
            continue;
        };
        let aims: Vec<Aim> = if potion.vial.is_bomb() {
            view.enemies().map(|enemy| Aim::At(enemy.body.nearest_to(view.player().body.at))).collect()
        } else {
            vec![Aim::Ahead]
        };
        uses.extend(aims.into_iter().map(|aim| (worth(view, potion, aim), Command::Use { slot, aim })));
    }
    // Anything less is better done with the blade.
    uses.retain(|&(worth, _)| worth > view.player().attack + 2);
    uses.sort_by_key(|&(worth, _)| Reverse(worth));
    uses.into_iter().map(|(_, command)| command).collect()
}

/// Roughly, in health.
fn worth(view: View, potion: Potion, aim: Aim) -> i32 {
    let (player, rules) = (view.player(), view.rules());
    let recipe = rules.recipe(potion);
    let against =
        |enemy: &Actor| (view.damage(&recipe.blow, enemy) + worth_of_statuses(rules, &recipe.blow)).min(enemy.health);
    match potion.vial {
        Vial::SmallBomb | Vial::BigBomb => {
            let burst = view.throw(potion, aim).burst;
            let underfoot = recipe.zone.is_some_and(Zone::is_on_the_ground) && burst.contains(&player.body.at);
            let wading = view.terrain(player.body.at).reactions.iter().any(|reaction| reaction.conducts.is_some());
            let backfires = underfoot || (wading && recipe.touches.contains(&Element::Electric));
            let caught = view.enemies().filter(|enemy| enemy.body.tiles().any(|tile| burst.contains(&tile)));
            if backfires { 0 } else { caught.map(against).sum() }
        }
        Vial::Room => view.enemies().map(against).sum(),
        Vial::Coating => {
            let beside = view.enemies().filter(|enemy| enemy.body.gap_to(player.body) == 1);
            beside.map(|enemy| (4 * against(enemy)).min(enemy.health)).sum()
        }
        Vial::Drink if recipe.blow.cleanses => {
            let ills = player.statuses.iter().map(|held| rules.status(held.status));
            10 * ills.filter(|effect| effect.hold || effect.damage.is_some()).count() as i32
        }
        Vial::Drink => 0,
    }
}
