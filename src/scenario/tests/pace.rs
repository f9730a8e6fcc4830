//! What a run has on top of the fixed rules, and a bare scenario has not.

use super::*;

/// With the pace of a run, and without.
fn both<T>(draft: Draft, measure: impl Fn(Draft) -> T) -> [T; 2] {
    [measure(draft.clone().paced()), measure(draft)]
}

#[test]
fn a_strike_feeds_the_belt_once_however_many_it_hits_and_not_if_it_misses() {
    let room = |row| hall(row).and("dummy", 2, 5).belt("self water water");
    assert_eq!(both(room("@d"), |room| cooldown(room, "use 1, attack e, attack e")), [45, 51]);
    assert_eq!(cooldown(room("@d").paced(), "use 1, attack w"), 51);
}

#[test]
fn a_reaction_and_a_roll_through_a_hit_feed_it_more() {
    let reacting = hall("@d").having(FIRST, "wet").belt("big_bomb cold cold");
    assert_eq!(both(reacting, |room| cooldown(room, "use 1 e")), [91, 101]);
    let dodging = hall("@...s").belt("self water water").scripted(FIRST, "wait 2, attack w");
    assert_eq!(both(dodging, |room| cooldown(room, "use 1, roll e")), [31, 51]);
}

#[test]
fn the_third_strike_in_a_row_is_wider_and_knocks_back() {
    let swept = |report: Report| (report.hits(FIRST), report.at(FIRST)[0], report.hits(SECOND));
    let room = hall("@d").and("dummy", 1, 7);
    assert_eq!(
        both(room.clone(), |room| swept(room.play(&strikes(3)))),
        [(vec![5, 5, 7], 3, vec![7]), (vec![5; 3], 2, vec![])]
    );
    assert_eq!(room.paced().play("attack e, attack e, wait 10, attack e").hits(FIRST), [5; 3]);
}

#[test]
fn a_strike_out_of_a_roll_lunges_but_only_at_someone_and_never_over_a_pit() {
    let lunge = |room: Draft| {
        let report = room.play("roll e, attack e");
        (report.at(YOU)[0], report.total(FIRST, "hit"))
    };
    assert_eq!(both(hall("@.....d"), lunge), [(6, 8), (4, 0)]);
    assert_eq!(["@......d", "@...:.d"].map(|row| lunge(hall(row).paced())), [(4, 0); 2]);
}

#[test]
fn a_hit_brings_a_hovering_hero_down() {
    let room = hall("@s").having(YOU, "hovering").scripted(FIRST, "attack w");
    assert_eq!(both(room, |room| room.play("wait 2").holds(YOU)), ["", "hovering"]);
}

#[test]
fn whoever_has_been_held_shakes_it_off_sooner() {
    let second_hold = |room: Draft| {
        let spells = room.play("use 1 e, wait 120, use 1 e, wait 90").spells(FIRST, "shocked");
        spells[3] - spells[2]
    };
    assert_eq!(both(hall("@d").belt("small_bomb electric electric"), second_hold), [45, 75]);
}

#[test]
fn an_enemy_that_is_left_standing_grows_restless() {
    let attack =
        |room: Draft| ["wait 150", "wait 151", "wait 201"].map(|wait| room.clone().after(wait).actors()[1].attack);
    assert_eq!(both(hall("@..t").with(YOU, "hp = 9999"), attack), [[10, 12, 14], [10; 3]]);
}

#[test]
fn standing_still_in_fog_is_no_answer() {
    let wounds = |room: Draft| room.with(YOU, "hp = 9999").play(&"use 1, wait 48,".repeat(6)).total(YOU, "hit");
    for kind in ["eye", "slime"] {
        let [paced, bare] = both(hall("...@").and(kind, 12, 6).belt("self fire water"), wounds);
        assert!(paced > 0 && bare == 0, "{kind}: {paced} {bare}");
    }
}

#[test]
fn every_boss_of_a_run_has_a_move_for_a_player_who_hides() {
    let rules = Rules::built_in();
    for lair in rules.descent.regions().flat_map(|id| rules.descent[id].bosses.get_ref()) {
        let id = rules.bestiary.id(lair.boss.get());
        let walled_in = hall(".@").on(1, 5, "###").on(1, 7, "###").on(3, 6, "#").on(1, 6, "#").and(id, 15, 5);
        assert!(walled_in.play("wait 100").total(YOU, "hit") > 0, "{id}");
    }
}

#[test]
fn a_rooted_enemy_that_grows_restless_comes_after_you() {
    let has_moved = |room: Draft| room.with(YOU, "hp = 9999").play("wait 200").at(FIRST) != [20, 6];
    assert_eq!(both(hall("@").and("hoarfrost", 20, 6), has_moved), [true, false]);
}

#[test]
fn attacking_from_fog_shows_where_you_are() {
    let is_seen = |room: Draft| {
        let world = room.after("use 1, attack w");
        world.view().intent(world.actors()[1].id) != Some(crate::sim::Intent::Searching)
    };
    assert_eq!(both(hall("...@..........s").belt("self fire water"), is_seen), [true, false]);
}

#[test]
fn a_chaser_hurries_from_afar_and_a_shooter_leads() {
    assert_eq!(both(hall("@....................s"), |room| room.play("wait 20").at(FIRST)[0]), [12, 17]);
    let leads = |room: Draft| {
        let script = "move n, move n, move n, move s, move s, move s,".repeat(20);
        let mut scenario = room.with(YOU, "hp = 999").having(FIRST, "grounded").scripted(YOU, &script).scenario();
        let mut misses = 0;
        scenario.play(|world, events| {
            let marks = || {
                events.iter().filter_map(|it| if let Event::Marked { tiles, .. } = it { Some(tiles[0]) } else { None })
            };
            misses += usize::from(marks().count() > 0 && marks().all(|tile| tile != world.view().player().body.at));
        });
        misses > 0
    };
    assert_eq!(both(hall("@....e"), leads), [true, false]);
}

#[test]
fn life_steal_and_shields_have_limits_in_a_fight() {
    let greedy = hall("@dO").charmed("leech, leech").with(YOU, "hp = 1\nattack = 100");
    assert_eq!(both(greedy, |room| room.play(&strikes(6)).hp(YOU)), [13, 36]);
    let battered =
        hall("@s").charmed("cold_shoulder").with(YOU, "hp = 999").scripted(FIRST, &"attack w, wait 50,".repeat(20));
    let blocks = |room: Draft| room.play("wait 1200").to_string().matches("blocks").count();
    assert_eq!(both(battered, blocks), [3, 10]);
}
