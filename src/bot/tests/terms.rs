//! Heat, endless runs and the apothecaries.

use super::*;
use crate::dungeon::Dungeon;
use crate::rules::{Apothecary, HOTTEST, Word};
use crate::sim::Source;

fn setup(seed: u64, terms: Terms) -> Setup {
    Setup { terms, ..Setup::new(Seed::from(seed)) }
}

fn hot(heat: u8) -> Terms {
    Terms { heat, ..Terms::default() }
}

fn sturdy(terms: Terms) -> World {
    World::new(Rules::from_files(sturdy_files()).unwrap(), setup(1, terms))
}

#[test]
fn every_rung_of_heat_adds_a_rule_of_its_own() {
    let rules = Rules::built_in();
    let in_force = |heat: u8| {
        let knacks = rules.terms.rungs(hot(heat)).filter_map(|rung| rung.knack.as_ref()).count();
        format!("{:?} {knacks}", rules.terms.heat_of(hot(heat)))
    };
    assert!((1..=HOTTEST).all(|heat| in_force(heat) != in_force(heat - 1)));
}

#[test]
fn heat_brings_more_enemies_elites_and_modifiers_to_the_same_rooms() {
    let rooms = |heat: u8| {
        let levels = (1..=5).flat_map(|seed| Dungeon::generate(&Rules::built_in(), setup(seed, hot(heat))).levels);
        Vec::from_iter(levels.flat_map(|level| level.rooms))
    };
    let counts = |heat: u8| {
        let waves = Vec::from_iter(rooms(heat).into_iter().flat_map(|room| room.waves));
        let spawns = || waves.iter().flat_map(|wave| &wave.spawns);
        [
            spawns().count(),
            spawns().filter(|it| it.affix.is_some()).count(),
            waves.iter().flat_map(|it| it.modifier).count(),
        ]
    };
    assert!(counts(1)[0] > counts(0)[0] && counts(5)[1] > counts(4)[1] && counts(8)[2] > counts(7)[2]);
    assert!(rooms(0).iter().map(|room| &room.tiles).eq(rooms(HOTTEST).iter().map(|room| &room.tiles)));
}

#[test]
fn a_boss_gains_a_move_at_the_third_rung() {
    let rules = Rules::built_in();
    for boss in rules.bestiary.enemies().map(|kind| &rules.bestiary[kind]).filter(|it| it.boss.is_some()) {
        assert!(boss.moves.iter().any(|each| each.heat) || boss.id.get_ref() == "gravekeeper", "{}", boss.name);
    }
    let uses_it = |heat: u8| {
        let mut world = sturdy(hot(heat));
        play_until(&mut world, |view| view.enemies().any(|enemy| enemy.is_a_boss(view.rules())));
        (0..1000).any(|_| {
            let events = world.tick(None);
            events
                .iter()
                .any(|it| matches!(*it, Event::WoundUp { actor, with } if world.view().species(actor)[with].heat))
        })
    };
    assert_eq!([2, 3].map(uses_it), [false, true]);
}

#[test]
fn the_favourite_brew_goes_stale_at_the_fourth_and_a_chest_holds_less_at_the_tenth() {
    let on_the_second_level = |heat: u8| {
        let mut world = sturdy(hot(heat));
        play_until(&mut world, |view| view.deepest() == 2 && !view.offer().is_empty());
        (world.view().hero().habits().stale().is_some(), world.view().offer().len())
    };
    assert_eq!([3, 4, 10].map(on_the_second_level), [(false, 3), (true, 3), (true, 2)]);
}

#[test]
fn an_endless_run_has_no_way_out_and_ends_in_death_below_the_last_level() {
    let mut deepest = 0;
    for seed in 1..=2 {
        let mut world = World::new(Rules::built_in(), setup(seed, Terms { endless: true, ..Terms::default() }));
        bot(Skill::Expert, true).play(&mut world, |_, world, _| {
            assert!(world.view().stairs().all(|stair| stair.leads != Leads::Out));
        });
        assert!(matches!(world.view().outcome(), Some(Outcome::Died(_))), "seed {seed}");
        deepest = deepest.max(world.view().deepest());
    }
    assert!(deepest > 5);
}

#[test]
fn no_apothecary_changes_what_a_seed_holds() {
    let levels = |apothecary| Dungeon::generate(&Rules::built_in(), setup(3, Terms { apothecary, ..hot(0) })).levels;
    assert!(Apothecary::ALL.iter().all(|&other| levels(other) == levels(Apothecary::Journeyman)));
}

#[test]
fn each_apothecary_has_a_blade_and_a_catalyst_of_their_own() {
    let kit = |&apothecary: &Apothecary| {
        let mut world = sturdy(Terms { apothecary, ..hot(0) });
        let (view, mut bot, mut furthest) = (world.view(), bot(Skill::Expert, false), 0);
        let catalysts =
            Vec::from_iter(view.belt().catalysts().iter().map(|&id| view.rules().catalysts[id].id.to_string()));
        let tiles = view.swing(Dir::E).2.len();
        while world.view().kills() < 6 {
            assert_still_going(&world);
            for event in world.tick(bot.decide(world.view())) {
                if let Event::Damaged { source: Source::Blade(PLAYER), at, .. } = event {
                    furthest = furthest.max(at.steps_to(world.view().player().body.at));
                }
            }
        }
        (tiles, furthest > 3, catalysts.concat())
    };
    let kits = [(3, false, ""), (8, false, "resin"), (3, false, "needle"), (6, true, "slow_match")];
    assert_eq!(Vec::from_iter(Apothecary::ALL.iter().map(kit)), kits.map(|(a, b, c)| (a, b, c.to_owned())));
}
