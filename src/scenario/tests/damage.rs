//! Hits, raw damage and the moment of immunity.

use super::*;

#[test]
fn the_fixed_stats() {
    for (letter, hp, attack) in [("s", 20, 5), ("e", 15, 5), ("G", 35, 20), ("t", 25, 10)] {
        let report = hall(&format!("@{letter}")).scripted(FIRST, "attack w").play("wait 1");
        assert_eq!((report.hp(FIRST), report.hp(YOU)), (hp, 100 - attack), "{letter}");
    }
    assert_eq!(hall("@d").play("attack e, wait 99").hp(FIRST), 999_994);
}

#[test]
fn the_table_of_modifiers() {
    let statuses = ["burning", "wet", "grounded", "shocked", "hovering", "chilled", "frozen"];
    let table = [
        ("fire", [10, 0, 10, 10, 10, 12, 20]),
        ("water", [0, 10, 10, 12, 10, 10, 10]),
        ("electric", [10, 20, 0, 10, 12, 10, 10]),
        ("earth", [10, 10, 10, 15, 8, 10, 10]),
        ("air", [10, 10, 12, 10, 10, 10, 10]),
        ("cold", [8, 12, 10, 10, 10, 10, 11]),
    ];
    for (element, row) in table {
        let potion = format!("big_bomb {element} {element}");
        let hit = |status| hall("@...d").having(FIRST, status).throw(&potion, 1).total(FIRST, "hit");
        assert_eq!(statuses.map(hit), row, "{element}");
    }
}

#[test]
fn modifiers_multiply_and_the_hit_is_rounded_up_once() {
    let hit = |statuses, defense: i32, potion| {
        hall("@...d").having(FIRST, statuses).with(FIRST, &format!("defense = {defense}")).throw(potion, 1).hits(FIRST)
    };
    assert_eq!(hit("wet, hovering", 1, "small_bomb electric electric"), [36]);
    assert_eq!(hit("", 50, "small_bomb fire air"), [7]);
    assert_eq!(hit("wet", 1, "small_bomb fire electric"), [20]);
    assert_eq!(hit("cursed", 1, "big_bomb water water"), [13]);
    assert_eq!(hit("", 75, "small_bomb fire cold"), [1]);
}

#[test]
fn potions_ignore_attack_and_raw_damage_ignores_defense() {
    let room = hall("@...d").with(YOU, "attack = 100").with(FIRST, "defense = 75").having(FIRST, "frozen");
    let report = room.throw("small_bomb fire fire", 10);
    assert_eq!((report.hits(FIRST), report.total(FIRST, "reaction"), report.total(FIRST, "status")), (vec![8], 20, 2));
}

#[test]
fn the_player_is_immune_for_half_a_second() {
    for (wait, hits) in [(4, 1), (5, 2)] {
        let room = hall("s@s").scripted(FIRST, "attack e").scripted(SECOND, &format!("wait {wait}, attack w"));
        assert_eq!(room.play("wait 9").hits(YOU).len(), hits);
    }
}

/// The first bomb takes three ticks to arrive, and the second, thrown two ticks later, takes two.
fn two_bombs(status: &str, belt: &str) -> Report {
    hall("@....d").having(FIRST, status).belt(belt).play("use 1 e, use 2 at 5 6, wait 4")
}

#[test]
fn statuses_reach_an_enemy_in_its_moment_of_immunity() {
    let report = two_bombs("", "small_bomb fire fire, big_bomb air air");
    assert_eq!(
        (report.hits(FIRST), report.holds(FIRST), report.at(FIRST)),
        (vec![15], "burning hovering".into(), [6, 6])
    );
}

#[test]
fn a_hit_of_nothing_grants_no_immunity() {
    let report = two_bombs("wet", "small_bomb fire fire, big_bomb earth earth");
    assert_eq!((report.hits(FIRST), report.holds(FIRST)), (vec![10], "burning grounded".into()));
}

#[test]
fn an_amount_is_not_cut_down_to_the_health_that_was_left() {
    let report = hall("@s").with(YOU, "attack = 100").scripted(FIRST, "").play("attack e");
    assert_eq!((report.hits(FIRST), report.hp(FIRST)), (vec![99], 0));
}
