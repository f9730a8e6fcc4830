//! Each catalyst in each vial that it fits, and how two compose.

use super::*;
use crate::rules::{Ticks, Vial, Word};
use crate::sim::{Aim, Refusal, Trial};

const BOMB: &str = "small_bomb water water";
const WAVE: &str = "room water water";
const COAT: &str = "coating water water";
const DRINK: &str = "self water water";

fn with(catalysts: &str, row: &str, potion: &str) -> Draft {
    hall(row).socketed(catalysts).belt(potion)
}

fn thrown(catalysts: &str, row: &str, potion: &str) -> Report {
    with(catalysts, row, potion).play("use 1 e, wait 45")
}

fn coated(catalysts: &str, row: &str) -> Report {
    with(catalysts, row, COAT).play("use 1, attack e, wait 15")
}

fn ticks(report: &Report, who: Who) -> Vec<u32> {
    report.losses(who, "hit").into_iter().map(|(tick, _)| tick).collect()
}

#[test]
fn a_forked_twig_fans_out_strikes_all_round_and_shares() {
    let fan = with("forked_twig", "@.....d", BOMB).and("dummy", 7, 3).and("dummy", 7, 9).play("use 1 at 7 6, wait 9");
    assert_eq!([1, 2, 3].map(|n| fan.hits(enemy(n))), [[10], [10], [10]]);
    assert_eq!(coated("forked_twig", "d@").hits(FIRST), [9]);
    assert_eq!(with("forked_twig", "@", DRINK).ally("angel", 9, 9).play("use 1").holds(Who::Ally(0)), "wet");
}

#[test]
fn an_echo_comes_again() {
    assert_eq!(ticks(&thrown("echo_shell", "@d", BOMB), FIRST), [1, 11]);
    assert_eq!(ticks(&thrown("echo_shell", "@d", WAVE), FIRST), [1, 11]);
    assert_eq!(coated("echo_shell", "@d").losses(FIRST, "hit"), [(3, 8), (5, 8)]);
    assert_eq!(with("echo_shell", "@", DRINK).play("use 1, wait 200").lasted(YOU, "wet"), 150);
}

#[test]
fn a_slow_match_waits_for_a_foe_a_while_or_a_hit() {
    let mine = with("slow_match", "@......d", BOMB).scripted(FIRST, "wait 30, move w, move w");
    assert_eq!(mine.play("use 1 at 5 6, wait 45").losses(FIRST, "hit"), [(35, 30)]);
    assert_eq!(thrown("slow_match", "@d", WAVE).losses(FIRST, "hit"), [(31, 15)], "no wave is to come");
    assert_eq!(coated("slow_match", "@dd").losses(SECOND, "hit"), [(13, 3)]);
    let hit = with("slow_match", "@s", DRINK).scripted(FIRST, "wait 20, attack w").play("use 1, wait 30");
    assert_eq!((hit.spells(YOU, "wet"), hit.hits(FIRST)), (vec![21], vec![20]));
}

#[test]
fn a_skipping_stone_hops_to_two_more() {
    let report = thrown("skipping_stone", "@d....d...d........d", BOMB);
    assert_eq!([1, 2, 3, 4].map(|n| ticks(&report, enemy(n))), [vec![1], vec![3], vec![5], vec![]]);
    assert_eq!(coated("skipping_stone", "@d..d").hits(SECOND), [5]);
}

#[test]
fn a_needle_goes_through_bodies_guards_and_shields() {
    let report = with("needle", "@.b...d", BOMB).scripted(FIRST, "").play("use 1 at 3 6, wait 9");
    assert_eq!([report.hits(FIRST), report.hits(SECOND)], [[19], [19]]);
    assert_eq!(with("needle", "@d", WAVE).with(FIRST, "elite = 'warded'").play("use 1").hits(FIRST), [8]);
    assert_eq!(coated("needle", "@..d").hits(FIRST), [8]);
}

#[test]
fn resin_keeps_applying_it_and_makes_a_coating_last() {
    assert_eq!(thrown("resin", "@d", BOMB).hits(FIRST), [15, 6, 6, 6]);
    assert_eq!(thrown("resin", "@d", WAVE).hits(FIRST), [5, 2, 2, 2]);
    assert_eq!(with("resin", "@d", COAT).play("use 1, wait 200, attack e").hits(FIRST), [8]);
    let walked = with("resin", "@", DRINK).after("use 1, move e, move e, move e, move e");
    assert!(walked.view().trail(Point::new(4, 6)).is_some());
}

#[test]
fn chalk_makes_a_wall_and_a_ring() {
    let wall = with("chalk", "@....dd", BOMB).and("dummy", 6, 2).play("use 1 e, wait 5");
    assert_eq!([1, 2, 3].map(|n| wall.total(enemy(n), "hit")), [23, 0, 23]);
    assert_eq!(thrown("chalk", "d.@", DRINK).hits(FIRST), [13]);
}

#[test]
fn a_lodestone_draws_them_in() {
    assert_eq!(thrown("lodestone", "@d...d", BOMB).at(SECOND), [3, 6]);
    let herded = thrown("lodestone", "@d.......d", WAVE);
    assert_eq!([herded.at(FIRST), herded.at(SECOND)], [[6, 6], [7, 6]]);
    assert_eq!(coated("lodestone", "@..d").hits(FIRST), [8]);
    assert_eq!(thrown("lodestone", "@....d", DRINK).at(FIRST), [2, 6]);
}

#[test]
fn a_looking_glass_moves_you_or_leaves_a_decoy() {
    let traded = thrown("looking_glass", "@....d", BOMB);
    assert_eq!([traded.at(YOU), traded.at(FIRST)], [[6, 6], [1, 6]]);
    let blinked = with("looking_glass", "@s.....d", COAT).with(FIRST, "hp = 1").play("use 1, attack e");
    assert_eq!(blinked.at(YOU), [7, 6]);
    let lured = with("looking_glass", "s.....@", DRINK).play("use 1, wait 60");
    assert!(!lured.hits(Who::Ally(0)).is_empty() && lured.hp(Who::Ally(0)) == 0);
}

#[test]
fn whoever_dies_under_a_puffball_bursts() {
    let frail = |room: Draft| (1..=4).fold(room, |room, n| room.with(enemy(n), "hp = 5").scripted(enemy(n), ""));
    let killed = |catalyst, potion, script| {
        let report = frail(with(catalyst, "@ssss", potion)).play(script);
        report.enemies.iter().filter(|it| it.hp == 0).count()
    };
    assert_eq!(
        [killed("puffball", COAT, "use 1, attack e, wait 20"), killed("", COAT, "use 1, attack e, wait 20")],
        [4, 1]
    );
    assert_eq!([killed("puffball", BOMB, "use 1 e, wait 20"), killed("", BOMB, "use 1 e, wait 20")], [4, 2]);
}

#[test]
fn quicksilver_and_lead_trade_strength_against_cooldown() {
    let trial =
        |catalyst| (thrown(catalyst, "@d", BOMB).hits(FIRST)[0], cooldown(with(catalyst, "@", BOMB), "use 1") - 1);
    assert_eq!(["quicksilver", "", "lead"].map(trial), [(9, 33), (15, 100), (45, 200)]);
    assert_eq!(thrown("lead", "@d.d", BOMB).hits(SECOND), [45]);
}

#[test]
fn a_still_throws_three_times_from_where_it_was_planted() {
    let report = with("alembic", "@.d", BOMB).play("use 1, roll n, wait 40");
    assert_eq!(report.losses(FIRST, "hit"), [(2, 11), (12, 11), (22, 11)]);
}

#[test]
fn a_wire_sets_off_the_next_slot_s_brew() {
    let wired = |potion: &str, script| with("copper_wire", "@d", &format!("{potion}, self cold cold")).play(script);
    assert_eq!(wired(BOMB, "use 1 e, wait 3").holds(FIRST), "frozen");
    assert_eq!(wired(WAVE, "use 1 e, wait 3").holds(FIRST), "frozen");
    assert_eq!(wired(DRINK, "use 1, wait 3").holds(YOU), "frozen");
    assert_eq!(wired(COAT, "use 1, attack e, attack e, attack e").hits(FIRST).len(), 4, "on the first strike alone");
}

#[test]
fn one_that_does_not_fit_changes_nothing() {
    assert_eq!(thrown("alembic", "@d", WAVE).to_string(), thrown("", "@d", WAVE).to_string());
}

#[test]
fn a_forked_echo_is_six_bursts_and_all_of_them_count() {
    assert_eq!(with("forked_twig echo_shell", "@d", BOMB).play("use 1 at 2 6, wait 45").hits(FIRST), [10; 6]);
}

#[test]
fn a_mine_with_a_wire_soaks_and_then_shocks() {
    let room = with("slow_match copper_wire", "@......d", &format!("{BOMB}, self electric electric"));
    let report = room.scripted(FIRST, "wait 30, move w, move w").play("use 1 at 5 6, wait 45");
    assert_eq!((report.losses(FIRST, "hit"), report.holds(FIRST).as_str()), (vec![(35, 30), (37, 46)], "shocked wet"));
}

#[test]
fn catalysts_move_only_between_sockets_that_there_are() {
    let mut world = with("lead", "@", &format!("{BOMB}, {BOMB}")).world();
    let lead = world.view().belt().sockets(0)[0];
    let other = world.rules().catalysts.by_id("needle").ok();
    let none = [None; 2];
    for wrong in [[[None, lead], none, none, none], [[lead, None]; 4], [[other, None], none, none, none]] {
        assert_eq!(world.view().check(Command::Arrange(wrong)), Err(Refusal::NoSocket));
    }
    act(&mut world, Command::Arrange([none, [lead, None], none, none]));
    assert_eq!(
        [0, 1].map(|slot| world.view().cooldown(&world.view().dose(slot, potion(BOMB)))),
        [Ticks(100), Ticks(200)]
    );
}

/// Every catalyst alone, and every two.
pub fn every_pair() -> Vec<String> {
    let all = &Rules::built_in().catalysts;
    let ids: Vec<&str> = all.all().map(|id| all[id].id.get_ref().as_str()).collect();
    let pairs = (0..ids.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    ids.iter().map(|&id| id.to_owned()).chain(pairs.map(|(a, b)| format!("{} {}", ids[a], ids[b]))).collect()
}

#[test]
fn the_preview_of_any_pair_is_what_then_happens() {
    assert_eq!(every_pair().len(), 14 + 91);
    for (catalysts, vial) in every_pair().iter().flat_map(|pair| Vial::ALL[..2].iter().map(move |vial| (pair, vial))) {
        let id = format!("{vial} water water");
        let room = with(catalysts, "@...dd..d", &format!("{id}, self water water")).and("dummy", 5, 3);
        let (mut world, aim) = (room.world(), Aim::At(Point::new(5, 6)));
        let health = |view: View| Vec::from_iter(view.actors().map(|actor| (actor.health, actor.body.at)));
        let foretold = world.view().rehearse(0, potion(&id), Trial::Aimed(aim), |rehearsal| health(rehearsal.after));
        world.tick(Some(Command::Use { slot: 0, aim }));
        (0..40).for_each(|_| drop(world.tick(None)));
        assert_eq!(foretold, health(world.view()), "{catalysts} in a {vial}");
    }
}
