//! Every puzzle needs a brew, and more than one will do.

use std::collections::BTreeSet;

use super::{assert_still_going, bot, danger};
use crate::bot::Skill;
use crate::bot::journey::{approaches, going};
use crate::grid::{DistanceMap, Going, Grid};
use crate::rules::{Element, Potion, RuleSet, Rules, Starter, Vial, Word};
use crate::scenario::{Scenario, puzzles};
use crate::sim::{Command, Outcome, Task, View};

/// Straight for the stairs, over anything that hovering clears.
fn make_for_the_stairs(view: View) -> Command {
    let (on_foot, is_aloft) = (going(view), view.player().is_airborne(view.rules()));
    let going = Grid::from_fn(on_foot.size(), |tile| match on_foot[tile] {
        Going::Gap | Going::Open(_) if is_aloft => Going::Open(1),
        going => going,
    });
    let wishes = approaches(
        view,
        &DistanceMap::new(
            &going,
            [view.tiles().iter().find(|(_, tile)| tile.terrain == view.rules().terrain.stairs).unwrap().0],
        ),
        true,
    );
    let is_proof = |element| {
        view.player()
            .statuses
            .iter()
            .any(|held| view.rules().status(held.status).modifiers.get(&element).is_some_and(|by| by.0 == 0))
    };
    wishes
        .first()
        .copied()
        .filter(|_| is_proof(Element::from(Starter::Fire)))
        .unwrap_or_else(|| danger(view).first_safe(wishes))
}

/// Plays a script, and then goes on with blade and roll alone.
fn is_solved_by(puzzle: &Scenario, script: &[Command]) -> bool {
    let (mut attempt, mut bot) = (Scenario { script: script.to_vec(), ..puzzle.clone() }, bot(Skill::Expert, false));
    attempt.play(|_, _| {});
    let world = &mut attempt.world;
    while world.view().outcome().is_none() {
        assert_still_going(world);
        let view = world.view();
        let is_running = view.goal().unwrap().to == Task::Reach && view.player_is_free();
        world.tick(if is_running { Some(make_for_the_stairs(view)) } else { bot.decide(view) });
    }
    matches!(world.view().outcome(), Some(Outcome::Won(_)))
}

fn brewed(script: &[Command]) -> Vec<Potion> {
    script
        .iter()
        .filter_map(|command| if let Command::Brew { potion, .. } = *command { Some(potion) } else { None })
        .collect()
}

#[test]
fn each_puzzle_defeats_a_bare_blade_and_yields_to_two_different_brews() {
    let all = puzzles(&Rules::built_in()).unwrap();
    assert!(all.len() >= 20);
    for puzzle in all {
        let name = puzzle.name.as_ref().unwrap();
        assert!(!is_solved_by(&puzzle, &[]), "{name} needs no potion");
        puzzle.solutions.iter().for_each(|script| assert!(is_solved_by(&puzzle, script), "{name}: {script:?}"));
        let brews: BTreeSet<Vec<_>> =
            puzzle.solutions.iter().map(|script| brewed(script).iter().map(|potion| potion.pair).collect()).collect();
        assert!(brews.len() >= 2, "{name}");
    }
}

#[test]
fn between_them_the_solutions_use_every_ingredient_vial_and_synergy() {
    let rules = Rules::built_in();
    let used: Vec<Potion> = puzzles(&rules)
        .unwrap()
        .iter()
        .flat_map(|puzzle| &puzzle.solutions)
        .flat_map(|script| brewed(script))
        .collect();
    assert!(Vial::ALL.iter().all(|&vial| used.iter().any(|potion| potion.vial == vial)));
    assert!(
        Rules::built_in()
            .all::<Element>()
            .all(|element| used.iter().any(|potion| potion.pair.elements().contains(&element)))
    );
    for synergy in ["Fog", "Ice", "Permafrost", "Thunderstorm", "Explosion", "Lava", "Dissonance"] {
        assert!(used.iter().any(|&potion| rules.recipe(potion).brew == synergy), "{synergy}");
    }
}

#[test]
fn each_enemy_that_asks_a_question_has_a_puzzle_and_the_first_rules_keep_their_own() {
    let rules = Rules::built_in();
    let all = puzzles(&rules).unwrap();
    for kind in rules.bestiary.enemies().filter(|&kind| rules.bestiary[kind].question.is_some()) {
        let has_it = |puzzle: &Scenario| puzzle.world.actors().iter().any(|actor| actor.kind == kind);
        assert!(all.iter().any(has_it), "{}", rules.bestiary.id(kind));
    }
    assert_eq!(puzzles(&RuleSet::FIRST.rules()).unwrap().len(), all.len() - 18);
}
