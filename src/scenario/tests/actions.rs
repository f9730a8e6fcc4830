//! Time, the player's actions, and the order within a tick.

use super::*;

#[test]
fn each_action_keeps_the_player_busy_for_its_time() {
    let times = [("move e", 2), ("attack e", 4), ("roll e", 3), ("use 1", 2), ("heal", 2), ("brew 1 room air air", 5)];
    for (line, ticks) in times {
        assert_eq!(hall("@").belt("small_bomb fire fire").play(line).tick, ticks, "{line}");
    }
}

#[test]
fn the_remainder_of_a_step_is_carried() {
    let ticks = |speed: i32| hall("@").with(YOU, &format!("speed = {speed}")).play(&"move e,".repeat(6)).tick;
    assert_eq!([100, 50, 40, 30].map(ticks), [6, 12, 15, 20]);
}

#[test]
fn a_refused_line_costs_one_tick_and_says_why() {
    let report = hall("@:").play("move w, move e, use 2, heal, heal, heal, roll s, roll s");
    assert_eq!(report.refusals(), ["blocked", "blocked", "empty_slot", "no_healing", "cooldown"]);
    assert_eq!(report.tick, 3 + 2 + 2 + 1 + 3 + 1);
}

#[test]
fn no_step_or_roll_cuts_a_wall_corner() {
    let room = drawn("@O.. .... ....");
    assert_eq!(room.play("move se, roll se").refusals(), ["blocked", "blocked"]);
}

#[test]
fn a_strike_covers_the_faced_tile_and_its_two_neighbours() {
    let ring = drawn("ddd d@d ddd");
    let struck = |script| -> Vec<usize> {
        let report = ring.clone().play(script);
        (1..=8).filter(|&n| report.hits(enemy(n)) == [5]).collect()
    };
    assert_eq!(struck("attack e"), [3, 5, 8]);
    assert_eq!(struck("attack nw"), [1, 2, 4]);
    assert_eq!(struck("move s"), [6, 7, 8], "a step into an enemy is a strike");
}

#[test]
fn a_roll_goes_through_bodies_and_over_pits_to_the_farthest_free_tile() {
    let lands = |row| hall(row).play("roll e").at(YOU)[0];
    assert_eq!(["@d:.", "@.:d", "@..O", "@.O."].map(lands), [4, 2, 3, 2]);
    assert_eq!(hall("@:::").play("roll e").refusals(), ["blocked"]);
}

#[test]
fn a_roll_is_untouchable_for_three_ticks_and_ready_after_eight() {
    for (wait, hits) in [(2, vec![]), (3, vec![5])] {
        let report = hall("@...s").scripted(FIRST, &format!("wait {wait}, attack w")).play("roll e, wait 5");
        assert_eq!(report.hits(YOU), hits);
    }
    assert_eq!(hall("@").play("roll e, wait 4, roll e, roll e").refusals(), ["cooldown"]);
}

#[test]
fn healing_restores_thirty_up_to_the_maximum() {
    assert_eq!([40, 90].map(|hp| hall("@").with(YOU, &format!("hp = {hp}")).play("heal").hp(YOU)), [70, 100]);
}

#[test]
fn a_slot_keeps_its_cooldown_when_rebrewed() {
    let report = hall("@").belt("small_bomb fire fire").play("use 1, brew 1 self air air, use 1");
    assert_eq!(report.refusals(), ["cooldown"]);
}

#[test]
fn room_wide_potions_share_one_cooldown() {
    let room = hall("@").belt("room fire fire, room air air, small_bomb air air");
    assert_eq!(room.play("use 1, use 3, wait 195, use 2, use 2, use 1").refusals(), ["cooldown", "cooldown"]);
}

#[test]
fn cooldowns_end_on_the_tick() {
    for (vial, ticks) in [("small_bomb", 100), ("big_bomb", 100), ("room", 200), ("coating", 150), ("self", 50)] {
        let report =
            hall("@").belt(&format!("{vial} air air")).play(&format!("use 1, wait {}, use 1, use 1", ticks - 3));
        assert_eq!((report.refusals(), report.tick), (vec!["cooldown"], ticks + 2), "{vial}");
    }
}

/// The player and a slime of Speed 40, each one hit from death.
fn duel(speed: i32, line: &str) -> (i32, i32) {
    let room = hall("...@s").belt("coating fire fire, self cold water").with(YOU, &format!("hp = 5\nspeed = {speed}"));
    let report = room.with(FIRST, "hp = 5\nspeed = 40").scripted(FIRST, "attack w").play(line);
    (report.hp(YOU), report.hp(FIRST))
}

#[test]
fn the_faster_kills_first_and_equals_kill_each_other() {
    assert_eq!([41, 40, 39].map(|speed| duel(speed, "attack e")), [(5, 0), (0, 0), (0, 5)]);
}

#[test]
fn at_equal_speed_heals_and_buffs_come_before_attacks_and_steps_after() {
    assert_eq!([duel(40, "heal"), duel(40, "use 2"), duel(40, "move w")], [(30, 5), (5, 5), (0, 5)]);
    assert_eq!([duel(39, "heal"), duel(39, "use 2"), duel(41, "move w")], [(0, 5), (0, 5), (5, 5)]);
}

#[test]
fn a_roll_comes_before_any_speed() {
    assert_eq!(duel(1, "roll w"), (5, 5));
}

#[test]
fn statuses_change_who_is_first() {
    for (status, hp) in [("hovering", (5, 0)), ("chilled", (0, 5)), ("grounded", (0, 5))] {
        let room = hall("@s").with(YOU, "hp = 5").having(YOU, status).with(FIRST, "hp = 5\nspeed = 50");
        let report = room.scripted(FIRST, "attack w").play("attack e");
        assert_eq!((report.hp(YOU), report.hp(FIRST)), hp, "{status}");
    }
}

#[test]
fn a_scenario_ends_on_the_tick_of_death() {
    let report = hall("@s").with(YOU, "hp = 5").scripted(FIRST, "wait 6, attack w").play("wait 50");
    assert_eq!((report.tick, report.hp(YOU)), (7, 0));
}
