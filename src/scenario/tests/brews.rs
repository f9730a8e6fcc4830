//! All 105 potions.

use super::*;
use crate::rules::{Pair, Start, Vial};

/// The hit of a small bomb, a big bomb, a room-wide potion and a coating, and the statuses that follow.
fn expected(pair: Pair) -> ([i32; 4], &'static str) {
    const PURE: [i32; 4] = [15, 10, 5, 3];
    const BLEND: [i32; 4] = [14, 10, 4, 2];
    match Rules::built_in().ids.pair_id(pair).replace('+', " ").as_str() {
        "fire fire" => (PURE, "burning"),
        "water water" => (PURE, "wet"),
        "earth earth" => (PURE, "grounded"),
        "electric electric" => (PURE, "shocked"),
        "air air" => (PURE, "hovering"),
        "cold cold" => (PURE, "chilled"),
        "fire air" => (BLEND, "burning hovering"),
        "water earth" => (BLEND, "grounded wet"),
        "water electric" => (BLEND, "shocked wet"),
        "water air" => (BLEND, "hovering wet"),
        "electric cold" => (BLEND, "chilled shocked"),
        "air cold" => (BLEND, "chilled hovering"),
        "fire water" | "electric air" => ([14, 8, 4, 2], ""),
        "water cold" => ([17, 12, 7, 2], "frozen"),
        "earth cold" => ([16, 10, 4, 2], "chilled"),
        "fire electric" => ([20, 14, 8, 4], "burning"),
        "fire earth" => ([20, 13, 7, 4], "burning"),
        "fire cold" | "earth air" | "earth electric" => ([1, 1, 0, 0], ""),
        other => panic!("{other}"),
    }
}

#[test]
fn every_potion_deals_its_damage_and_statuses() {
    let ids = &Rules::built_in().ids;
    assert_eq!(ids.potions().count(), 105);
    for potion in ids.potions() {
        let id = ids.potion_id(potion);
        let (hits, statuses) = expected(potion.pair);
        let room = |row| hall(row).belt(&id);
        let (report, who, hit) = match potion.vial {
            Vial::SmallBomb => (room("@...d").play("use 1 e, wait 1"), FIRST, hits[0]),
            Vial::BigBomb => (room("@...d").play("use 1 e, wait 1"), FIRST, hits[1]),
            Vial::Room => (room("@...........d").play("use 1"), FIRST, hits[2]),
            Vial::Coating => (room("@d").play("use 1, attack e"), FIRST, hits[3] + 5),
            Vial::Drink => (room("@").play("use 1"), YOU, 0),
        };
        assert_eq!((report.total(who, "hit"), report.gained(who)), (hit, statuses.into()), "{id}");
    }
}

#[test]
fn vials_and_purity_scale_how_long_statuses_last() {
    let lasted = |potion| hall("@d").belt(potion).play("use 1 e, attack e, wait 90").lasted(FIRST, "wet");
    let potions =
        ["big_bomb water earth", "big_bomb water water", "room water earth", "room water water", "coating water water"];
    assert_eq!(potions.map(lasted), [50, 75, 25, 37, 37]);
}

#[test]
fn a_coating_lasts_five_seconds_or_half_as_long_again_and_replaces_the_last() {
    let hit = |potion, wait: u32| hall("@d").belt(potion).play(&format!("use 1, wait {wait}, attack e")).hits(FIRST);
    assert_eq!([hit("coating water earth", 47), hit("coating water earth", 48)], [[7], [5]]);
    assert_eq!([hit("coating fire fire", 72), hit("coating fire fire", 73)], [[8], [5]]);
    let report = hall("@d").belt("coating fire fire, coating water earth").play("use 1, use 2, attack e");
    assert_eq!(report.gained(FIRST), "grounded wet");
}

#[test]
fn a_neighbour_whose_hit_lands_catches_what_was_drunk() {
    let caught = |room: Draft, script| room.scripted(FIRST, "wait 3, attack w").play(script).holds(FIRST);
    assert_eq!(caught(hall("@s").belt("self fire fire"), "use 1, wait 4"), "burning");
    assert_eq!(caught(hall("@s").having(YOU, "burning"), "wait 6"), "");
}

#[test]
fn drunk_ice_is_armour_for_as_long_as_it_stays_frozen() {
    let room = hall("@s").belt("self cold water, self fire cold").scripted(FIRST, "attack w, wait 10, attack w");
    assert_eq!(room.clone().play("use 1, wait 20").total(YOU, "hit"), 0);
    assert_eq!(room.play("use 1, wait 6, use 2, wait 10").hits(YOU), [5]);
}

#[test]
fn a_drunk_explosion_throws_neighbours_back_and_launches_the_drinker() {
    let report = hall("....d@:").belt("self fire electric").play("use 1");
    assert_eq!((report.at(FIRST), report.at(YOU), report.hits(FIRST)), ([2, 6], [10, 6], vec![]));
}

#[test]
fn dissonance_strips_statuses_and_wipes_zones() {
    assert_eq!(hall("@").having(YOU, "frozen, grounded, cursed").throw("self air earth", 1).holds(YOU), "");
    for cure in ["small_bomb fire cold", "room earth electric"] {
        let report =
            hall("@...d").belt(&format!("small_bomb fire earth, {cure}")).play("use 1 e, wait 2, use 2 e, wait 20");
        assert_eq!(report.spells(FIRST, "burning").len(), 2, "{cure}");
        assert_eq!(report.holds(FIRST), "", "{cure}");
    }
}

#[test]
fn a_storm_marks_five_bolts_and_the_odd_ones_fall_under_an_enemy() {
    for (potion, damage) in [("small_bomb", 7), ("big_bomb", 4), ("room", 2), ("self", 4)] {
        let report = hall("@.d").throw(&format!("{potion} air electric"), 70);
        let (marks, hits) = (report.marks(), report.losses(FIRST, "hit"));
        assert_eq!(
            marks.iter().map(|&(shown, _, lands)| (shown, lands)).collect::<Vec<_>>(),
            [(5, 11), (15, 21), (25, 31), (35, 41), (45, 51)]
        );
        assert!([11, 31, 51].iter().all(|&tick| hits.contains(&(tick, damage))), "{potion}: {hits:?}");
        assert_eq!((report.gained(FIRST), report.hp(YOU)), ("shocked".into(), 100));
    }
    assert_eq!(hall("@d").belt("coating air electric").play("use 1, attack e, wait 60").hits(FIRST), [7, 1]);
}

#[test]
fn no_starting_belt_can_hurt_its_owner() {
    let rules = Rules::built_in();
    for pair in Start::all() {
        let belt = rules.alchemy.starting_belt(pair).unwrap().map(|potion| rules.ids.potion_id(potion)).join(",");
        let report = hall("..@d").belt(&belt).play("use 4, attack e, use 1 e, use 2 e, use 3 e, attack e, wait 90");
        assert_eq!((report.hp(YOU), report.refusals()), (100, vec![]), "{belt}");
    }
}
