//! What the bot would like to do in a fight, the best first. Whether each is safe is judged elsewhere.

use std::cmp::Reverse;

use super::Skill;
use super::brewing::{covers_the_ground, worth_of_statuses};
use super::journey::{approaches, going};
use crate::grid::{Dir, DistanceMap, Going, Point, Square};
use crate::rules::{Agent, Class, Potion, Vial};
use crate::sim::{Actor, Aim, Command, OrbState, Throw, View};

pub fn wishes(view: View, uses_potions: bool, skill: Skill) -> Vec<Command> {
    let potions = if uses_potions { potions(view, skill) } else { Vec::new() };
    let strike = strike(view);
    let approach = if strike.is_some() { Vec::new() } else { approach(view) };
    heal(view).into_iter().chain(potions).chain(strike).chain(orb(view)).chain(approach).collect()
}

fn is_guarded_from(view: View, enemy: &Actor, from: Point) -> bool {
    Dir::nearest(enemy.body.offset_to(Square::tile(from))).is_some_and(|side| enemy.guards(view.rules(), side))
}

/// Thrown at whoever is in the open but out of the blade's reach, and recalled as soon as it has stopped.
fn orb(view: View) -> Option<Command> {
    let at = view.player().body.at;
    let is_a_mark = |enemy: &&Actor| {
        let tile = enemy.body.nearest_to(at);
        (2..=7).contains(&at.steps_to(tile)) && view.in_the_open(at, tile) && !is_guarded_from(view, enemy, at)
    };
    match view.hero().orb()?.state() {
        OrbState::InHand => {
            view.enemies().find(is_a_mark).map(|enemy| Command::Orb(Aim::At(enemy.body.nearest_to(at))))
        }
        OrbState::Resting => Some(Command::Orb(Aim::Ahead)),
        OrbState::Flying | OrbState::Recalled { .. } | OrbState::Phasing => None,
    }
}

pub fn heal(view: View) -> Option<Command> {
    let (player, healing) = (view.player(), &view.rules().combat.healing);
    let wastes_none = player.full_health - player.health >= healing.restores;
    let is_needed = 2 * player.health < player.full_health || view.belt().healing() == healing.most;
    (wastes_none && is_needed).then_some(Command::Heal)
}

fn strike(view: View) -> Option<Command> {
    let at = view.player().body.at;
    let victims = |dir: Dir| {
        [-1, 0, 1]
            .into_iter()
            .filter(|&turn| view.enemy_on(at + dir.turned(turn)).is_some_and(|enemy| !is_guarded_from(view, enemy, at)))
            .count()
    };
    Dir::ALL.into_iter().filter(|&dir| victims(dir) > 0).max_by_key(|&dir| victims(dir)).map(Command::Strike)
}

fn approach(view: View) -> Vec<Command> {
    let player = view.player().body;
    let mut going = going(view);
    for tile in view.enemy_bodies().flat_map(Square::tiles) {
        going[tile] = Going::Gap;
    }
    let bodies: Vec<Square> = view.enemy_bodies().collect();
    // A healer undoes work on anyone else.
    let heals = |enemy: &Actor| {
        view.species(enemy.id).boss.is_none()
            && view.species(enemy.id).moves.iter().any(|each| each.class == Class::Heal)
    };
    let quarry = view.enemies().filter(|enemy| heals(enemy) || !view.enemies().any(heals));
    let beside = quarry.flat_map(|enemy| enemy.body.grown(1).rim().filter(|&tile| !is_guarded_from(view, enemy, tile)));
    let heard = view.heard().filter(|_| !view.enemies().any(heals)).flat_map(|heard| heard.body.grown(1).rim());
    let goals: Vec<Point> =
        beside.chain(heard).filter(|&tile| matches!(going.get(tile), Some(Going::Open(_)))).collect();
    // A roll spent on getting there is not there for getting away.
    let may_roll = bodies.iter().all(|body| body.gap_to(player) > 3)
        || view.enemies().any(|enemy| is_guarded_from(view, enemy, player.at));
    approaches(view, &DistanceMap::new(&going, goals), may_roll)
}

fn potions(view: View, skill: Skill) -> Vec<Command> {
    let mut uses: Vec<(i32, Command)> = Vec::new();
    for (slot, potion) in view.belt().potions().into_iter().enumerate() {
        let Some(potion) = potion.filter(|_| view.check(Command::Use { slot, aim: Aim::Ahead }).is_ok()) else {
            continue;
        };
        let aims: Vec<Aim> = if potion.vial.is_bomb() {
            view.enemies().map(|enemy| Aim::At(enemy.body.nearest_to(view.player().body.at))).collect()
        } else {
            vec![Aim::Ahead]
        };
        let throws = aims.into_iter().map(|aim| (aim, potion.vial.is_bomb().then(|| view.throw(potion, aim))));
        let Some((aim, throw)) = throws.max_by_key(|(_, throw)| worth(view, potion, throw.as_ref())) else { continue };
        let as_it_is = worth(view, potion, throw.as_ref());
        uses.push((as_it_is, Command::Use { slot, aim }));
        if skill == Skill::Expert && throw.is_some() {
            let to_hand =
                view.rules().ids.pairs().filter(|pair| pair.elements().iter().all(|&one| view.belt().has(one)));
            let brews =
                to_hand.map(|pair| Potion { pair, ..potion }).map(|other| (worth(view, other, throw.as_ref()), other));
            // Brewing takes as long as a strike, so it must gain more than one.
            let better =
                brews.max_by_key(|&(worth, _)| worth).filter(|&(worth, _)| worth > as_it_is + view.player().attack + 2);
            uses.extend(better.map(|(worth, potion)| (worth, Command::Brew { slot, potion })));
        }
    }
    // Anything less is better done with the blade.
    uses.retain(|&(worth, _)| worth > view.player().attack + 2);
    uses.sort_by_key(|&(worth, _)| Reverse(worth));
    uses.into_iter().map(|(_, command)| command).collect()
}

/// Roughly, in health.
fn worth(view: View, potion: Potion, throw: Option<&Throw>) -> i32 {
    let (player, rules) = (view.player(), view.rules());
    let recipe = rules.recipe(potion);
    let against = |enemy: &Actor| {
        if enemy.shields > 0 {
            0
        } else {
            let reaction = view.reaction_to(&recipe.hit, enemy).map_or(0, |reaction| reaction.damage);
            let weaknesses = view.species(enemy.id).boss.iter().flat_map(|boss| &boss.weak_while);
            let exposes = weaknesses.copied().any(|status| {
                !enemy.has(status) && recipe.hit.applications.iter().any(|application| application.status == status)
            });
            let statuses = worth_of_statuses(rules, &recipe.hit) + i32::from(exposes) * 2 * player.attack;
            (view.potion_damage(potion, enemy) + reaction + statuses).min(enemy.health)
        }
    };
    match potion.vial {
        Vial::SmallBomb | Vial::BigBomb => {
            let Some(throw) = throw else { return 0 };
            let burst = &throw.burst;
            let underfoot = covers_the_ground(rules, potion) && burst.contains(&player.body.at);
            let mut conducting = view.terrain(player.body.at).reactions.iter().filter(|it| it.conducts.is_some());
            let backfires =
                underfoot || conducting.any(|it| recipe.touches.iter().any(|&one| it.to == Agent::Element(one)));
            let caught = view.enemies().filter(|enemy| enemy.body.tiles().any(|tile| burst.contains(&tile)));
            if backfires { 0 } else { caught.filter(|enemy| !view.is_guarded(enemy, throw)).map(against).sum() }
        }
        Vial::Room => view.enemies().map(against).sum(),
        Vial::Coating => {
            let beside = view.enemies().filter(|enemy| enemy.body.gap_to(player.body) == 1);
            beside.map(|enemy| (4 * against(enemy)).min(enemy.health)).sum()
        }
        Vial::Drink if recipe.hit.cleanses => {
            let ills = player.statuses.iter().map(|held| rules.status(held.status));
            10 * ills.filter(|effect| effect.hold || effect.damage.is_some()).count() as i32
        }
        Vial::Drink => 0,
    }
}
