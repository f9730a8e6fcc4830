//! The charms of the first release, the combo and the score. `families.rs` has the rest.

use super::*;
use crate::dungeon::Setup;
use crate::grid::Dir;

/// For each charm: what is measured with it and without it, and both results.
pub type Trial = (&'static str, fn(&str) -> i32, [i32; 2]);

fn on_a_dummy(charms: &str, script: &str) -> Report {
    hall("@d").charmed(charms).belt("small_bomb water water").play(script)
}

pub fn last_hit(charms: &str, script: &str) -> i32 {
    *on_a_dummy(charms, script).hits(FIRST).last().unwrap()
}

pub fn has(report: &Report, who: Who, status: &str) -> i32 {
    report.gained(who).contains(status).into()
}

fn wounds(charms: &str, status: &str) -> i32 {
    hall("@d").charmed(charms).having(FIRST, status).play("attack e").total(FIRST, "reaction")
}

fn struck_by_a_slime(charms: &str) -> Report {
    hall("@s").charmed(charms).with(FIRST, "attack = 50").scripted(FIRST, "attack w").play("wait 2")
}

/// Waves come only in a run, so this walks into one's first fight.
fn shields_as_a_wave_is_called(charms: &str) -> i32 {
    let rules = Rules::built_in();
    let mut world = World::new(rules.clone(), Setup::new(1.into()));
    if let Ok(charm) = rules.charms.by_id(charms) {
        world.give_charm(HeroId::FIRST, charm);
    }
    while world.view().wave().is_none() {
        assert_still_going(&world);
        let door = world.view().room().unwrap().doors[0];
        let way = Dir::nearest(door.at - world.view().player().body.at).unwrap();
        act(&mut world, Command::Step(way));
    }
    world.view().player().shields
}

pub const TRIALS: [Trial; 33] = [
    ("whetstone", |c| last_hit(c, "attack e"), [7, 5]),
    ("bark_skin", |c| struck_by_a_slime(c).hp(YOU), [110 - 44, 50]),
    ("hare_foot", |c| hall("@").charmed(c).play(&"move e,".repeat(10)).tick as i32, [14, 20]),
    ("long_cape", |c| hall("@").charmed(c).play("roll e, wait 3, roll e").at(YOU)[0], [9, 4]),
    ("leech", |c| hall("@d").charmed(c).with(YOU, "hp = 1\nattack = 50").play(&strikes(4)).hp(YOU), [7, 1]),
    ("honey", |c| hall("@").charmed(c).with(YOU, "hp = 1").play("heal").hp(YOU), [51, 31]),
    ("keen_eye", |c| *on_a_dummy(c, &strikes(40)).hits(FIRST).iter().max().unwrap(), [10, 5]),
    (
        "cruel_edge",
        |c| *on_a_dummy(&format!("keen_eye, {c}"), &strikes(40)).hits(FIRST).iter().max().unwrap(),
        [15, 10],
    ),
    ("bell", |c| has(&on_a_dummy(&format!("keen_eye, {c}"), &strikes(40)), FIRST, "stunned"), [1, 0]),
    ("thorn", |c| on_a_dummy(c, "attack e, wait 40").total(FIRST, "status"), [6, 0]),
    ("salt", |c| wounds(c, "bleeding") + 10 * wounds(c, "wet"), [2, 0]),
    ("pestle", |c| has(&on_a_dummy(c, &strikes(40)), FIRST, "stunned"), [1, 0]),
    ("crow_skull", |c| last_hit(c, "use 1 e, attack e"), [7, 5]),
    ("strong_spirit", |c| last_hit(c, "use 1 e") + last_hit(c, "attack e"), [25, 20]),
    ("bellows", |c| cooldown(hall("@").charmed(c).belt("big_bomb air air"), "use 1"), [76, 101]),
    (
        "wide_flask",
        |c| hall("@............d").charmed(c).throw("small_bomb water water", 9).total(FIRST, "hit"),
        [15, 0],
    ),
    (
        "vortex",
        |c| {
            hall("@")
                .and("dummy", 4, 9)
                .charmed(c)
                .belt("small_bomb water water")
                .play("use 1 at 4 6")
                .total(FIRST, "hit")
        },
        [15, 0],
    ),
    ("resin", |c| on_a_dummy(c, "use 1 e, wait 150").lasted(FIRST, "wet") as i32, [112, 75]),
    (
        "catalyst",
        |c| hall("@d").charmed(c).having(FIRST, "burning").throw("small_bomb cold cold", 1).total(FIRST, "reaction"),
        [13, 5],
    ),
    (
        "spore_pod",
        |c| has(&hall("@s.d").charmed(c).having(FIRST, "wet").with(FIRST, "hp = 1").play("attack e"), SECOND, "wet"),
        [1, 0],
    ),
    (
        "cinder",
        |c| cooldown(hall("@s").charmed(c).belt("big_bomb fire fire").with(FIRST, "hp = 12"), "use 1 e, attack e"),
        [71, 101],
    ),
    ("icicle", |c| wounds(c, "frozen") + 10 * wounds(c, "chilled"), [6, 0]),
    ("copper_wire", |c| wounds(c, "shocked"), [3, 0]),
    (
        "leaky_cork",
        |c| {
            let report = hall("@d").charmed(c).belt("self fire fire").play("roll e, move w, wait 1");
            has(&report, FIRST, "burning") - has(&report, YOU, "burning")
        },
        [1, 0],
    ),
    ("hot_still", |c| has(&hall("@.d").charmed(c).play("brew 2 room cold water"), FIRST, "frozen"), [1, 0]),
    (
        "second_wind",
        |c| {
            let room = hall("@...s").charmed(c).belt("self air air").scripted(FIRST, "wait 2, attack w");
            cooldown(room, "use 1, roll e")
        },
        [11, 51],
    ),
    ("eggshell", shields_as_a_wave_is_called, [1, 0]),
    ("nettle", |c| struck_by_a_slime(c).hp(FIRST), [10, 20]),
    ("kettle", |c| last_hit(c, &strikes(9)), [7, 5]),
    ("pressure", |c| last_hit(c, &(strikes(8) + "use 1 e")), [20, 15]),
    (
        "fever",
        |c| {
            on_a_dummy(c, &strikes(60))
                .hits(FIRST)
                .iter()
                .position(|&hit| hit > 5)
                .map_or(0, |first| (first >= 4).into())
        },
        [1, 0],
    ),
    ("slow_match", |c| hall("@d").charmed(c).with(YOU, "hp = 1").play(&"attack e, wait 30,".repeat(4)).hp(YOU), [3, 1]),
    ("lead_glass", |c| hall("@.d").charmed(c).with(YOU, "orb = [1, 6]").play("orb e").total(FIRST, "hit"), [7, 2]),
];

#[test]
fn every_charm_makes_its_difference() {
    for (id, measure, expected) in TRIALS {
        assert_eq!([measure(id), measure("")], expected, "{id}");
    }
}

#[test]
fn charms_that_work_on_potions_work_on_a_coating_except_by_the_first_rules() {
    let coated = |rules, charms| {
        let room = hall("@d").charmed(charms).belt("coating water water").scripted(YOU, "use 1, attack e");
        let report = Report::of(room.scenario_by(rules));
        (report.hits(FIRST)[0], report.holds(FIRST))
    };
    let (today, first) = (Rules::built_in, || crate::rules::RuleSet::FIRST.rules());
    assert_eq!(coated(today(), "strong_spirit, crow_skull"), (9, "cursed wet".into()));
    assert_eq!(coated(first(), "strong_spirit, crow_skull"), (8, "wet".into()));
}

#[test]
fn the_combo_multiplies_what_a_kill_scores() {
    let score =
        |room: Draft, hp: i32| room.with(FIRST, &format!("hp = {hp}")).scripted(FIRST, "").play(&strikes(40)).score;
    assert_eq!([25, 60, 180].map(|hp| score(hall("@sO").paced(), hp)), [100, 125, 150]);
    assert_eq!(score(hall("@sO"), 180), 100, "not in a bare scenario");
}

#[test]
fn more_of_a_charm_does_more() {
    assert_eq!([last_hit("whetstone, whetstone", "attack e"), wounds("salt, salt", "bleeding")], [9, 4]);
}

#[test]
fn no_charms_take_a_stat_out_of_its_range() {
    let room =
        hall("@").with(YOU, "attack = 100\ndefense = 75\nspeed = 100").charmed("whetstone, bark_skin, hare_foot");
    let world = room.world();
    assert_eq!(
        [world.view().player().attack, world.view().player().defense, world.view().player().speed],
        [100, 75, 100]
    );
}

#[test]
fn nothing_that_rewards_a_hit_pays_on_a_refused_one() {
    let greedy = |draft: Draft| {
        let charms = format!("{}thorn, salt, crow_skull, bell, {}", "leech,".repeat(9), "keen_eye, pestle,".repeat(5));
        draft
            .charmed(&charms)
            .with(YOU, "hp = 1\nattack = 50")
            .with(FIRST, "hp = 999")
            .scripted(FIRST, "")
            .belt("small_bomb water water")
    };
    let pay = |report: Report| {
        (report.hp(YOU) - 1, report.combo, report.gained(FIRST).replace("wet", ""), report.total(FIRST, "reaction"))
    };
    let nothing = (0, 0, String::new(), 0);
    assert_eq!(pay(greedy(hall("@b")).play("attack e, use 1 e")), nothing, "a guard arc");
    assert_eq!(pay(greedy(hall("@s")).with(FIRST, "elite = 'warded'").play("attack e, use 1 e")), nothing, "a shield");
    // The spikes hit it on tick 11, and the player strikes on tick 12.
    assert_eq!(pay(greedy(hall("@s")).on(2, 6, "^").play("wait 11, attack e")), nothing, "the moment of immunity");
    assert_eq!(pay(greedy(hall("@s")).play("attack e, attack e")), (53, 2, "bleeding stunned".into(), 2));
}

#[test]
fn hits_within_two_seconds_build_a_combo_and_taking_one_ends_it() {
    let combo = |wait: u32| on_a_dummy("", &format!("attack e, wait {wait}, attack e")).combo;
    assert_eq!([combo(16), combo(17)], [2, 1]);
    let hurt = hall("@s").with(FIRST, "hp = 99").scripted(FIRST, "wait 9, attack w").play(&strikes(4));
    assert_eq!(hurt.combo, 1);
    let burnt = hall("@d").having(YOU, "burning").play(&strikes(4));
    assert_eq!(burnt.combo, 4, "raw damage is no hit");
    let tier = |count| hall("@d").after(&strikes(count)).view().tier().map(|tier| tier.name.clone());
    assert_eq!([3, 4, 8].map(tier), [None, Some("Simmer".into()), Some("Bubble".into())]);
}

#[test]
fn a_kill_is_worth_more_for_an_elite_a_boss_and_a_modifier() {
    let score = |kind: &str, toml: &str| {
        hall("@")
            .and(kind, 2, 5 + i32::from(kind == "slime"))
            .with(FIRST, &format!("hp = 1\n{toml}"))
            .play("attack e")
            .score
    };
    let both = "elite = 'fiery'\nmodifier = 'swift'";
    assert_eq!(
        [score("slime", ""), score("slime", "elite = 'fiery'"), score("slime", both), score("slime_mother", "")],
        [100, 300, 390, 2000]
    );
}
