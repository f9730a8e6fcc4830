//! Statuses and their reactions.

use super::*;

#[test]
fn the_table_of_reactions_holds_for_enemies_and_the_player_alike() {
    let table = [
        ("wet", "fire fire", 0, "burning"),
        ("burning", "water water", 0, "wet"),
        ("wet", "cold cold", 5, "frozen"),
        ("chilled", "water water", 0, "frozen"),
        ("burning", "cold cold", 5, "chilled"),
        ("burning", "water cold", 10, "frozen"),
        ("chilled", "fire fire", 5, "burning"),
        ("frozen", "fire fire", 20, "burning"),
        ("frozen", "water water", 0, "frozen"),
        ("frozen", "cold cold", 0, "frozen"),
        ("wet", "water cold", 0, "frozen"),
        ("chilled", "water cold", 0, "frozen"),
        ("hovering", "earth earth", 15, "grounded"),
        ("grounded", "air air", 0, "hovering"),
        ("shocked", "earth earth", 0, "grounded"),
        ("grounded", "electric electric", 0, "grounded"),
        ("hovering, shocked", "earth earth", 15, "grounded"),
        ("burning", "air air", 0, "burning hovering"),
    ];
    for (has, brew, raw, ends_up) in table {
        let thrown = hall("@.d").having(FIRST, has).throw(&format!("small_bomb {brew}"), 1);
        let drunk = hall("@").having(YOU, has).throw(&format!("self {brew}"), 1);
        for (report, who) in [(thrown, FIRST), (drunk, YOU)] {
            assert_eq!(
                (report.total(who, "reaction"), report.holds(who)),
                (raw, ends_up.into()),
                "{who}: {has} + {brew}"
            );
        }
    }
}

#[test]
fn an_eye_crashes_when_grounded_and_then_cannot_stay_over_a_pit() {
    let eye = hall("@...e").with(FIRST, "hp = 99").scripted(FIRST, "");
    assert_eq!(eye.clone().throw("small_bomb earth earth", 2).total(FIRST, "reaction"), 15);
    let filled = eye.on(5, 6, ":").throw("small_bomb earth earth", 2);
    assert_eq!(filled.hp(FIRST), 99 - 15 - 15, "the same earth fills the pit beneath it");
}

#[test]
fn a_status_deals_its_damage_up_to_and_including_its_last_tick() {
    let report = hall("@").having(YOU, "burning, shocked").play("wait 60");
    assert_eq!(report.spells(YOU, "burning"), [50]);
    assert_eq!((report.total(YOU, "status"), report.losses(YOU, "status").last()), (15, Some(&(50, 1))));
}

#[test]
fn gaining_it_again_keeps_the_later_end_and_the_period() {
    let again = |potion| hall("@.d").having(FIRST, "burning").belt(potion).play("wait 2, use 1 e, wait 99");
    let longer = again("small_bomb fire fire");
    assert_eq!(longer.spells(FIRST, "burning"), [3 + 75]);
    assert!(longer.losses(FIRST, "status").iter().all(|(tick, _)| tick % 5 == 0));
    assert_eq!(again("room fire air").spells(FIRST, "burning"), [50]);
}

#[test]
fn frozen_from_wet_and_chilled_lasts_five_seconds_whatever_the_dose() {
    for potion in ["small_bomb cold cold", "room air cold"] {
        assert_eq!(hall("@.d").having(FIRST, "wet").throw(potion, 80).lasted(FIRST, "frozen"), 50);
    }
}

#[test]
fn what_each_status_forbids() {
    let lines = ["move e", "roll e", "attack e", "use 1", "use 2", "use 3", "use 4", "heal", "brew 1 room air air"];
    let forbidden = |status: &str| -> String {
        let room = hall("@").having(YOU, status).belt("big_bomb air air, room air air, coating air air, self air air");
        lines.map(|line| if room.clone().play(line).refusals().is_empty() { '.' } else { 'x' }).iter().collect()
    };
    assert_eq!(["shocked", "frozen", "grounded"].map(forbidden), ["..xxx....", "xxxxx....", "xx......."]);
    assert_eq!(["stunned", "chilled", "wet"].map(forbidden), ["xxxxxxxxx", ".........", "........."]);
}

#[test]
fn chill_slows_steps_strikes_and_throws_and_hovering_speeds_steps() {
    let ticks =
        |status, script: &str| hall("@").having(YOU, status).belt("big_bomb air air, self air air").play(script).tick;
    assert_eq!(["move e", "attack e", "use 1", "use 2", "roll e"].map(|line| ticks("chilled", line)), [4, 8, 4, 2, 3]);
    assert_eq!(ticks("hovering", &"move e,".repeat(13)), 20);
}

#[test]
fn a_hold_is_never_extended_and_none_takes_for_two_seconds_after() {
    let report = |wait: u32| {
        let room = hall("@.d").having(FIRST, "grounded").belt("small_bomb earth earth, small_bomb cold water");
        room.play(&format!("use 1 e, wait {wait}, use 2 e"))
    };
    assert_eq!(report(66).spells(FIRST, "grounded"), [50]);
    assert_eq!([66, 67].map(|wait| report(wait).holds(FIRST)), ["", "frozen"]);
}

#[test]
fn a_hold_lasts_a_third_as_long_on_a_boss() {
    let report = hall("@").and("colossus", 4, 5).scripted(FIRST, "").throw("small_bomb electric cold", 60);
    assert_eq!(["shocked", "chilled"].map(|status| report.lasted(FIRST, status)), [16, 50]);
}
