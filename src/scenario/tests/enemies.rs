//! Enemies with minds of their own: their marks, their moves and their ways.

use std::collections::BTreeSet;

use super::*;
use crate::grid::Dir;
use crate::rules::Ticks;
use crate::sim::{Aim, Form};

fn is_marked(event: &Event) -> bool {
    matches!(event, Event::Marked { .. })
}

fn hurts_you(event: &Event) -> bool {
    matches!(event, Event::Damaged { target, .. } if target.index() == 0)
}

#[test]
fn a_slime_charges_down_the_line_it_marked_and_does_not_follow() {
    let report = hall("@..s").play("wait 12");
    let (_, tiles, lands) = &report.marks()[0];
    assert!(tiles.contains(&Point::new(1, 6)) && tiles.iter().all(|tile| tile.y == 6));
    assert_eq!((report.losses(YOU, "hit"), report.at(FIRST)), (vec![(*lands, 7)], [2, 6]));
    assert_eq!(hall("@..s").play("wait 5, move n, wait 8").hp(YOU), 100);
}

#[test]
fn a_feint_is_withdrawn_and_hits_nobody() {
    let mut world = hall("@..s").with(YOU, "hp = 9999").world();
    wait_for(&mut world, |event| matches!(event, Event::Feinted { .. }));
    assert!(world.view().marks().is_empty());
    assert!(!act(&mut world, Command::Wait(Ticks(5))).iter().any(hurts_you));
}

#[test]
fn pushing_disabling_or_killing_an_attacker_cancels_its_mark() {
    for potion in
        ["room air air", "room electric electric", "room earth earth", "room water cold", "small_bomb fire earth"]
    {
        let mut world = hall("@..s").belt(potion).world();
        wait_for(&mut world, is_marked);
        act(&mut world, Command::Use { slot: 0, aim: Aim::Ahead });
        assert!(world.view().marks().is_empty(), "{potion}");
    }
}

#[test]
fn a_wind_up_begun_while_chilled_takes_twice_as_long() {
    let length = |status| {
        hall("@..s").having(FIRST, status).play("wait 20").marks().first().map(|(shown, _, lands)| lands - shown)
    };
    assert_eq!([length(""), length("chilled")], [Some(7), Some(14)]);
}

#[test]
fn a_mark_waits_for_a_slow_player_to_finish_and_get_out() {
    let mut world = hall("@..s").with(YOU, "speed = 4").world();
    let stepping = act(&mut world, Command::Step(Dir::E));
    assert!(stepping.iter().any(is_marked) && !stepping.iter().any(hurts_you));
}

#[test]
fn air_turns_a_missile_back_on_the_eye() {
    let mut world = hall("@....e").belt("room water air").with(FIRST, "hp = 20").having(FIRST, "grounded").world();
    wait_for(&mut world, is_marked);
    while !world.view().marks().iter().all(|mark| mark.released) {
        assert_still_going(&world);
        world.tick(None);
    }
    let mut events = act(&mut world, Command::Use { slot: 0, aim: Aim::Ahead });
    events.extend(act(&mut world, Command::Wait(Ticks(8))));
    assert!(events.contains(&Event::MissilesTurned) && !events.iter().any(hurts_you));
    assert_eq!(world.view().enemies().count(), 0);
}

#[test]
fn a_laid_trap_waits_for_whoever_steps_on_it_and_is_then_spent() {
    let mut world = hall("...@....t").world();
    wait_for(&mut world, is_marked);
    let snares = |world: &World| world.view().marks().iter().filter(|mark| mark.form == Form::Snare).count();
    assert_eq!(snares(&world), 3);
    wait_for(&mut world, hurts_you);
    assert_eq!(snares(&world), 2);
    assert_eq!(hall("...@....t").having(YOU, "hovering").play("wait 45").hp(YOU), 100);
}

#[test]
fn a_large_body_walks_round_the_gap_that_a_small_one_takes() {
    let room = "
        #############
        #...........#
        #...........#
        #.....#.....#
        #.....#.....#
        #@..........#
        #.....#.....#
        #############";
    for (kind, crosses_at) in [("slime", 5), ("golem", 1)] {
        // Shocked, it can only walk.
        let mut world = drawn(room).and(kind, 9, 5).having(FIRST, "shocked").with(FIRST, "speed = 100").world();
        while world.actors()[1].body.at.x > 6 {
            assert_still_going(&world);
            assert!(world.tick(None).len() < 9 && world.view().elapsed() < Ticks(40), "{kind}");
        }
        assert_eq!(world.actors()[1].body.at.y, crosses_at, "{kind}");
    }
}

#[test]
fn a_dummy_returns_when_destroyed() {
    let room = hall("@d").with(FIRST, "hp = 5");
    assert_eq!(["attack e", "attack e, wait 30"].map(|script| room.clone().play(script).hp(FIRST)), [0, 999_999]);
}

#[test]
fn a_charge_into_stone_stuns_the_slime_mother() {
    let mut world = hall("...@").and("slime_mother", 8, 5).with(YOU, "hp = 9999").having(FIRST, "burning").world();
    let is_a_charge = |world: &World, event: &Event| match *event {
        Event::WoundUp { actor, with } => world.view().species(actor)[with].name() == "charge",
        _ => false,
    };
    while !world.tick(None).iter().any(|event| is_a_charge(&world, event)) {
        assert_still_going(&world);
    }
    let lane = world.view().marks()[0].tiles.clone();
    let is_clear = |&dir: &Dir| {
        world.view().roll_landing(world.view().player().body.at, dir).is_some_and(|at| !lane.contains(&at))
    };
    let aside = Dir::ALL.into_iter().find(is_clear).unwrap();
    act(&mut world, Command::Roll(aside));
    wait_for(&mut world, |event| matches!(event, Event::Landed { .. }));
    assert!(world.actors()[1].has(status("stunned")));
}

#[test]
fn every_boss_has_four_moves_in_each_phase_and_new_ones_in_the_second() {
    let rules = Rules::built_in();
    for boss in rules.bestiary.enemies().filter(|&kind| rules.bestiary[kind].boss.is_some()) {
        let used = |hp: i32| -> BTreeSet<usize> {
            let room = hall("@")
                .and(rules.bestiary.id(boss), 10, 5)
                .with(YOU, "hp = 999999")
                .with(FIRST, &format!("hp = {hp}"));
            let mut world = room.world();
            let events: Vec<Event> = (0..3000).flat_map(|_| world.tick(chase(world.view()))).collect();
            let with = |event: Event| match event {
                Event::WoundUp { actor, with } if actor.index() == 1 => Some(with.0),
                _ => None,
            };
            events.into_iter().filter_map(with).collect()
        };
        let (first, second) = (used(99_999), used(rules.bestiary[boss].health.0 / 2));
        let name = rules.bestiary.id(boss);
        assert!(first.len() >= 4 && second.len() >= 4, "{name}: {first:?} {second:?}");
        assert!(second.difference(&first).count() >= 2, "{name}: {first:?} {second:?}");
    }
}
