//! Families, their bonuses, duos, and the charms that cost something.

use super::charms::{self, Trial, has, last_hit};
use super::*;
use crate::rules::Charm;

/// What one potion takes from a Dummy with a status, two tiles off, by hits alone.
fn potion_on(charms: &str, potion: &str, status: &str) -> i32 {
    hall("@.d").charmed(charms).having(FIRST, status).throw(potion, 40).total(FIRST, "hit")
}

fn strike_on(charms: &str, status: &str) -> i32 {
    hall("@d").charmed(charms).having(FIRST, status).play("attack e").total(FIRST, "hit")
}

fn strike_while(charms: &str, status: &str) -> i32 {
    hall("@d").charmed(charms).having(YOU, status).play("attack e").total(FIRST, "hit")
}

/// What a bystander is left with when a Slime with a status is killed beside it.
fn bystander(charms: &str, status: &str) -> Report {
    hall("@sd").charmed(charms).having(FIRST, status).with(FIRST, "hp = 1").play("attack e, wait 5")
}

/// The third strike sweeps, and the pillar keeps the Dummy in reach.
fn sweeping(charms: &str) -> Report {
    hall("@dO").paced().charmed(charms).belt("small_bomb water water").play(&(strikes(3) + "wait 5"))
}

fn orb(charms: &str) -> Report {
    hall("@...d.d")
        .and("dummy", 5, 3)
        .charmed(charms)
        .belt("small_bomb water water")
        .with(YOU, "orb = [1, 6]")
        .play("orb e, wait 8")
}

fn rolling_up(charms: &str, then: &str) -> Report {
    hall("@...d").charmed(charms).belt("small_bomb water water").play(&format!("roll e, {then}"))
}

fn dodging(charms: &str) -> Report {
    hall("@...s").charmed(charms).scripted(FIRST, "attack w").play("roll e, wait 3")
}

fn struck(charms: &str) -> Report {
    hall("@s").charmed(charms).with(FIRST, "attack = 20").scripted(FIRST, "attack w").play("wait 2")
}

fn quench(charms: &str) -> i32 {
    hall("@d").charmed(charms).having(FIRST, "burning").throw("small_bomb cold cold", 1).total(FIRST, "reaction")
}

fn ready(charms: &str, potion: &str) -> i32 {
    cooldown(hall("@").charmed(charms).belt(potion), "use 1")
}

const TRIALS: &[Trial] = &[
    (
        "incense",
        |c| has(&hall("@d.d").paced().charmed(c).having(FIRST, "wet").play(&strikes(3)), SECOND, "wet"),
        [1, 0],
    ),
    (
        "point_first",
        |c| {
            has(
                &hall("@.d").charmed(c).belt("coating water water").socketed("needle").play("use 1, attack e"),
                FIRST,
                "bleeding",
            )
        },
        [1, 0],
    ),
    (
        "hedge_lore",
        |c| cooldown(hall("@").charmed(c).belt("big_bomb air air"), "use 1, brew 2 self air air"),
        [91, 101],
    ),
    ("hush", |c| hall("@").charmed(c).throw("small_bomb water water", 20).hp(YOU), [82, 100]),
    ("thin_blood", |c| hall("@").charmed(c).with(YOU, "hp = 1").play("heal").hp(YOU), [23, 31]),
    (
        "spite",
        |c| {
            (1..20)
                .any(|seed| {
                    hall("@s").seed(seed).charmed(c).with(FIRST, "hp = 1").play("attack e, wait 20").hp(YOU) < 100
                })
                .into()
        },
        [1, 0],
    ),
    ("heavy_cloak", |c| hall("@").charmed(c).after("roll e").view().player().roll_ready.0 as i32, [10, 9]),
    ("last_drop", |c| hall("@").charmed(c).world().view().player().full_health, [80, 100]),
    (
        "inferno",
        |c| potion_on(c, "small_bomb fire fire", "") + has(&bystander(c, "burning"), SECOND, "burning"),
        [31, 15],
    ),
    ("tinder", |c| hall("@d").charmed(c).having(FIRST, "burning").play("wait 50").total(FIRST, "status"), [30, 10]),
    ("pyre", |c| bystander(c, "burning").total(SECOND, "hit") + bystander(c, "wet").total(SECOND, "hit"), [15, 0]),
    ("kindling", |c| potion_on(c, "small_bomb earth earth", "burning") + strike_on(c, "burning"), [31, 20]),
    (
        "salamander",
        |c| strike_while(c, "burning") + hall("@").charmed(c).having(YOU, "burning").play("wait 50").hp(YOU),
        [109, 95],
    ),
    ("flood_tide", |c| potion_on(c, "small_bomb water water", "") + ready(c, "room air air"), [131, 216]),
    ("three_tides", |c| potion_on(c, "room water water", ""), [12, 5]),
    ("fumes", |c| potion_on(c, "self water water", ""), [10, 0]),
    ("erosion", |c| strike_on(c, "wet"), [9, 5]),
    ("solvent", |c| strike_on(c, "wet, bleeding"), [8, 5]),
    ("bedrock", |c| potion_on(c, "small_bomb water water", ""), [27, 15]),
    ("millstone", |c| strike_on(c, "grounded"), [10, 5]),
    (
        "aftershock",
        |c| potion_on(c, "small_bomb earth earth", "") + potion_on(c, "small_bomb water water", ""),
        [45, 30],
    ),
    (
        "discord",
        |c| {
            let report = hall("@d").charmed(c).having(FIRST, "wet, bleeding").throw("small_bomb fire cold", 1);
            report.total(FIRST, "reaction") + has(&report, FIRST, "cursed")
        },
        [51, 0],
    ),
    ("live_wire", |c| potion_on(c, "small_bomb electric electric", "") + has(&struck(c), FIRST, "shocked"), [31, 15]),
    ("static", |c| has(&sweeping(c), FIRST, "shocked"), [1, 0]),
    ("arc_lamp", |c| hall("@.d...d").charmed(c).throw("small_bomb electric electric", 4).total(SECOND, "hit"), [15, 0]),
    ("leyden_jar", |c| strike_on(c, "shocked"), [9, 5]),
    (
        "third_spoon",
        |c| {
            has(
                &hall("@d").charmed(c).belt("self water water, small_bomb earth earth").play("use 1, use 2 e"),
                FIRST,
                "wet",
            )
        },
        [1, 0],
    ),
    ("eye_of_the_storm", |c| dodging(c).at(FIRST)[0], [8, 5]),
    ("updraft", |c| strike_on(c, "hovering"), [9, 5]),
    ("gale", |c| hall("@d.O").charmed(c).throw("small_bomb air air", 1).total(FIRST, "reaction"), [20, 0]),
    ("feather", |c| strike_while(c, "hovering"), [9, 5]),
    ("long_arm", |c| hall("@.....d").charmed(c).throw("small_bomb water water", 5).total(FIRST, "hit"), [30, 15]),
    ("long_winter", quench, [10, 5]),
    ("brittle", |c| strike_on(c, "chilled"), [9, 5]),
    ("rime", |c| has(&sweeping(c), FIRST, "chilled"), [1, 0]),
    ("cold_shoulder", |c| has(&struck(c), FIRST, "chilled"), [1, 0]),
    ("hoarfrost", |c| potion_on(c, "small_bomb cold cold", ""), [33, 15]),
    ("crucible", quench, [15, 5]),
    ("sword_dance", |c| strike_on(c, "bleeding"), [30, 5]),
    (
        "oiled_edge",
        |c| hall("@d").charmed(c).belt("coating water water").play("use 1, attack e").hits(FIRST)[0],
        [11, 8],
    ),
    ("flourish", |c| has(&sweeping(c), FIRST, "wet"), [1, 0]),
    ("coup", |c| hall("@d").charmed(c).with(FIRST, "hp = 99").play("attack e").hits(FIRST)[0], [10, 5]),
    ("slipstream", |c| rolling_up(c, "attack e").hits(FIRST)[0], [10, 5]),
    (
        "tumbler",
        |c| rolling_up(c, "attack e").hits(FIRST)[0] + rolling_up(c, "wait 11, attack e").hits(FIRST)[0],
        [13, 10],
    ),
    ("caltrops", |c| has(&rolling_up(c, ""), FIRST, "bleeding"), [1, 0]),
    ("smoke_pellet", |c| has(&dodging(c), FIRST, "stunned"), [1, 0]),
    ("loose_stopper", |c| rolling_up(c, "wait 3").total(FIRST, "hit"), [15, 0]),
    ("crystal_heart", |c| orb(c).hits(FIRST)[0], [25, 5]),
    ("prism", |c| orb(c).total(FIRST, "hit"), [20, 5]),
    ("hex_glass", |c| has(&orb(c), FIRST, "cursed"), [1, 0]),
    ("bell_jar", |c| has(&orb(c), FIRST, "stunned"), [1, 0]),
    ("fish_hook", |c| orb(c).at(FIRST)[0], [2, 5]),
    ("glass_splinter", |c| orb(c).total(enemy(3), "hit"), [12, 0]),
    ("rolling_boil", |c| last_hit(c, &strikes(9)), [7, 5]),
    (
        "crescendo",
        |c| hall("@d").charmed(c).belt("self water water").play(&(strikes(4) + "wait 3")).total(FIRST, "hit"),
        [32, 20],
    ),
    ("flash_point", |c| quench(&format!("{c}, {}", "keen_eye,".repeat(5))), [10, 5]),
    ("splinters", |c| bystander(c, "frozen").total(SECOND, "hit"), [30, 0]),
    (
        "charged_mist",
        |c| {
            let room = hall("@.d.d").charmed(c).belt("small_bomb fire water, small_bomb electric electric");
            has(&room.play("use 1 e, wait 2, use 2 e"), SECOND, "shocked")
        },
        [1, 0],
    ),
    (
        "perpetual_still",
        |c| cooldown(hall("@d").charmed(c).having(FIRST, "wet").belt("big_bomb cold cold"), "use 1 e"),
        [0, 101],
    ),
    ("magma", |c| has(&hall("@d").charmed(c).throw("small_bomb fire fire", 1), FIRST, "grounded"), [1, 0]),
    ("firestorm", |c| potion_on(c, "small_bomb fire air", ""), [29, 14]),
    ("ball_lightning", |c| has(&orb(c), FIRST, "shocked"), [1, 0]),
    ("hailstones", |c| has(&hall("@d").charmed(c).throw("small_bomb air air", 1), FIRST, "frozen"), [1, 0]),
    ("wind_dancer", |c| has(&rolling_up(c, ""), YOU, "hovering"), [1, 0]),
    ("quicksand", |c| has(&hall("@d").charmed(c).throw("small_bomb water water", 1), FIRST, "grounded"), [1, 0]),
    ("juggler", |c| orb(c).hits(FIRST)[0], [10, 5]),
    ("dervish", |c| rolling_up(c, "attack e").hits(FIRST)[0], [10, 5]),
    ("blunt_blade", |c| ready(c, "big_bomb air air") + strike_on(c, ""), [52, 106]),
    ("hair_shirt", |c| strike_while(c, "wet, cursed"), [11, 5]),
    ("glass_heart", |c| strike_on(c, "") + struck(c).hp(YOU), [78, 85]),
    ("heavy_flask", |c| potion_on(c, "small_bomb water water", "") + ready(c, "big_bomb air air"), [239, 116]),
];

#[test]
fn every_later_charm_makes_its_difference() {
    let results = TRIALS.iter().map(|&(id, measure, expected)| (id, [measure(id), measure("")], expected));
    assert_eq!(Vec::from_iter(results.filter(|(_, found, expected)| found != expected)), []);
}

#[test]
fn every_charm_but_the_knacks_has_a_trial() {
    let all = &Rules::built_in().charms;
    let is_tried = |id: &str| TRIALS.iter().chain(&charms::TRIALS).any(|trial| trial.0 == id);
    let untried = all.all().filter(|&id| !is_tried(all[id].id.get_ref()));
    assert_eq!(
        Vec::from_iter(untried.filter(|&id| all.knacks().all(|knack| knack != id)).map(|id| &all[id].name)),
        [""; 0]
    );
}

#[test]
fn there_are_seventy_with_ten_duos_some_costs_and_at_most_a_quarter_of_plain_numbers() {
    let rules = Rules::built_in();
    let count = |is_so: fn(&Charm) -> bool| rules.charms.cards().filter(|&id| is_so(&rules.charms[id])).count();
    let is_plain = |it: &Charm| {
        it.potions.is_none() && it.traits.triggers.is_empty() && it.traits.deals.is_empty() && !it.is_a_duo()
    };
    assert!(count(|_| true) >= 70 && count(Charm::is_a_duo) >= 10 && count(|it| it.drawback.is_some()) >= 3);
    assert!(4 * count(is_plain) <= count(|_| true));
}

#[test]
fn the_third_charm_of_a_family_wakes_its_bonus_once() {
    let fire = |charms| hall("@.d").paced().charmed(charms).throw("small_bomb fire fire", 40).total(FIRST, "hit");
    assert_eq!(potion_on("cinder, pyre, tinder", "small_bomb fire fire", ""), 15, "not in a bare scenario");
    assert_eq!(["cinder, pyre", "cinder, pyre, tinder", "cinder, pyre, tinder, hot_still"].map(fire), [15, 30, 30]);
}

#[test]
fn bonuses_add_up_within_a_family_and_multiply_between_them() {
    let hit = |charms| {
        let room = hall("@d").charmed(charms).with(YOU, "attack = 100").having(YOU, "hovering");
        room.having(FIRST, "hovering, wet").play("attack e").hits(FIRST)[0]
    };
    assert_eq!(["updraft", "updraft, feather", "updraft, erosion"].map(hit), [169, 238, 287]);
}
