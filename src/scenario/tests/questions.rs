//! Enemies that ask a question, and the vocabulary that they are written in.

use super::*;
use crate::rules::{Element, Species};

/// Three tiles east of the player, with no mind of its own.
fn facing(kind: &str) -> Draft {
    hall("@").and(kind, 4, 6).scripted(FIRST, "")
}

#[test]
fn fire_feeds_a_newt_and_it_trails_embers() {
    let fed = facing("newt").with(FIRST, "hp = 5").throw("small_bomb fire fire", 3);
    assert_eq!((fed.hp(FIRST), fed.holds(FIRST).as_str()), (20, ""));
    assert!(facing("newt").after("wait 5").view().is_harmful(Point::new(4, 6)));
    assert!(!facing("newt").having(FIRST, "wet").after("wait 5").view().is_harmful(Point::new(4, 6)));
}

#[test]
fn shock_splits_a_wisp_once() {
    let report = facing("storm_wisp")
        .belt("room electric electric")
        .play("use 1, wait 5, brew 2 small_bomb electric electric, use 2 e, wait 20");
    assert_eq!((report.enemies.len(), report.hits(FIRST)), (2, vec![]));
}

#[test]
fn water_washes_a_tar_slime_into_a_slime_with_the_same_share_of_health() {
    let world = facing("tar_slime").belt("small_bomb water water").after("use 1 e, wait 3");
    let slime = &world.actors()[1];
    assert_eq!((world.rules().bestiary.id(slime.kind), slime.health, slime.full_health), ("slime", 16, 20));
}

#[test]
fn a_beetle_bursts_on_a_mark_unless_it_is_wet_or_falls() {
    let blast = |room: Draft| room.with(FIRST, "hp = 1").and("dummy", 3, 6).play("attack e, wait 9");
    let beetle = || hall("@").and("beetle", 2, 6);
    let report = blast(beetle());
    assert_eq!((report.losses(YOU, "hit"), report.hits(SECOND), report.marks()[0].2), (vec![(8, 22)], vec![22], 8));
    assert!(blast(beetle().having(FIRST, "wet")).marks().is_empty());
    assert!(facing("beetle").on(5, 6, ":").throw("small_bomb air air", 9).marks().is_empty());
}

#[test]
fn a_mirror_knight_bats_a_bomb_back_from_the_front_only() {
    let report = facing("mirror_knight").throw("small_bomb fire fire", 15);
    assert_eq!((report.hits(FIRST), report.hits(YOU), report.marks().len()), (vec![], vec![15], 1));
    assert_eq!(facing("mirror_knight").with(FIRST, "facing = 'e'").throw("small_bomb fire fire", 15).hits(FIRST), [15]);
}

#[test]
fn a_leech_that_has_bitten_follows_a_roll() {
    let report = hall("@").and("leech", 2, 6).play("wait 10, roll n, wait 2");
    assert_eq!((report.holds(FIRST).as_str(), report.at(YOU), report.at(FIRST)[1]), ("latched", [1, 3], 4));
}

#[test]
fn a_hexer_wards_its_side_until_it_dies() {
    let room = || hall("@").and("hexer", 2, 6).with(FIRST, "hp = 1").and("dummy", 6, 6).with(YOU, "hp = 999");
    assert_eq!(
        [room().play("wait 90").holds(SECOND), room().belt("room air air").play("wait 90, use 1").holds(SECOND)],
        ["warded", "hovering"]
    );
}

#[test]
fn a_mimic_is_proof_against_the_last_brew_to_reach_it() {
    let room = facing("mimic")
        .with(FIRST, "hp = 999")
        .belt("small_bomb fire fire, small_bomb water water, big_bomb water earth");
    let report = room.play("use 1 e, wait 3, use 2 e, wait 3, use 3 e, wait 3");
    assert_eq!((report.hits(FIRST), report.gained(FIRST).as_str()), (vec![42, 14], "wet"));
}

#[test]
fn a_candle_relights_its_twin() {
    let report = hall("@").and("candle", 2, 6).with(FIRST, "hp = 1").and("candle", 20, 6).play("attack e, wait 40");
    assert_eq!(Vec::from_iter(report.enemies.iter().map(|candle| candle.hp)), [0, 20, 20]);
}

#[test]
fn a_lodestone_golem_drags_in_whoever_stands_on_the_floor() {
    let room = || hall("@").and("lodestone_golem", 9, 6).having(FIRST, "grounded");
    assert_eq!(
        [room().play("wait 12").at(YOU), room().having(YOU, "hovering").play("wait 12").at(YOU)],
        [[8, 6], [1, 6]]
    );
}

#[test]
fn a_troll_mends_unless_it_burns() {
    let troll = || facing("bog_troll").with(FIRST, "hp = 30");
    assert_eq!(
        [troll().play("wait 20").hp(FIRST), troll().having(FIRST, "burning").play("wait 20").hp(FIRST)],
        [39, 26]
    );
}

#[test]
fn vines_cut_whoever_walks_into_them_on_foot() {
    let walked = |status| {
        let room = hall("@").and("thorn_idol", 20, 6).with(YOU, "hp = 999").having(YOU, status);
        room.play("wait 16, move e, move w").gained(YOU)
    };
    assert_eq!([walked(""), walked("hovering")], ["bleeding", ""]);
}

#[test]
fn an_elite_has_traits_too() {
    let report = hall("@s").with(FIRST, "elite = 'earthed'").throw("small_bomb electric electric", 1);
    assert_eq!((report.hits(FIRST), report.holds(FIRST).as_str()), (vec![], ""));
}

#[test]
fn a_boss_goes_through_every_phase_however_great_the_hit() {
    let mut world = hall("@").and("rival", 9, 6).with(FIRST, "hp = 10").world();
    let events: Vec<Event> = (0..5).flat_map(|_| world.tick(None)).collect();
    assert_eq!(events.iter().filter(|event| matches!(event, Event::NewPhase { .. })).count(), 2);
}

#[test]
fn each_has_three_words_a_hint_that_fits_its_line_and_two_answers_from_different_ingredients() {
    let rules = Rules::built_in();
    let asking = rules.bestiary.enemies().map(|kind| &rules.bestiary[kind]).filter(|it| it.question.is_some());
    let asking: Vec<&Species> = asking.collect();
    assert_eq!(asking.len(), 18);
    for species in asking {
        assert_eq!(species.question.as_ref().unwrap().split(' ').count(), 3, "{}", species.name);
        assert!(species.hint().unwrap().len() < 80, "{}", species.name);
        let differ = |a: &Vec<Element>| species.answers.iter().any(|b| a != b);
        assert!(species.answers.iter().any(differ), "{}", species.name);
    }
}
