//! Every reaction in the table of terrain, and the chains that come of them.

use super::*;
use crate::rules::Agent;

/// Row 6 of a hall after a script, as the terrains' ids.
fn row_after(draft: Draft, script: &str) -> Vec<String> {
    let world = draft.after(script);
    (1..=14).map(|x| world.view().terrain(Point::new(x, 6)).id.get_ref().clone()).collect()
}

fn count(row: &[String], id: &str) -> usize {
    row.iter().filter(|found| *found == id).count()
}

/// The table is written out again here, so that a change to either is noticed.
#[test]
fn each_terrain_becomes_what_it_should() {
    let table = [
        ("~", "cold cold", "ice"),
        ("~", "fire fire", "water"),
        ("~", "electric electric", "water"),
        ("=", "fire fire", "water"),
        ("\"", "fire fire", "flames"),
        ("\"", "water water", "wet_grass"),
        ("w", "water water", "floor"),
        ("w", "cold cold", "floor"),
        ("&", "water water", "floor"),
        ("&", "cold cold", "floor"),
        (":", "earth earth", "floor"),
        ("^", "cold cold", "jammed_spikes"),
        ("{", "water water", "doused_jet"),
        ("|", "earth earth", "dead_plate"),
        ("x", "fire fire", "flames"),
        ("x", "water water", "floor"),
        ("%", "earth earth", "floor"),
        ("%", "fire electric", "floor"),
        ("(", "fire fire", "lit_keg"),
        ("(", "electric electric", "lit_keg"),
        ("_", "fire fire", "icy_water"),
        ("_", "earth earth", "icy_water"),
        ("S", "fire fire", "flames"),
        ("]", "cold cold", "floor"),
        ("[", "cold cold", "floor"),
        ("I", "fire fire", "water"),
        ("F", "water water", "floor"),
        ("F", "cold cold", "floor"),
        ("D", "air air", "floor"),
        ("D", "water water", "floor"),
        ("G", "electric electric", "floor"),
    ];
    let rules = Rules::built_in();
    for (glyph, brew, becomes) in table {
        let room = hall(&format!("@...{glyph}")).belt(&format!("small_bomb {brew}"));
        assert_eq!(row_after(room, "use 1 at 5 6")[4], becomes, "{glyph} + {brew}");
    }
    for glyph in (' '..='~').filter_map(|glyph| rules.terrain.by_glyph(glyph).ok().map(|terrain| (glyph, terrain))) {
        for reaction in &rules.terrain[glyph.1].reactions {
            let brew = if let Agent::Element(element) = reaction.to {
                [rules.id(element); 2].join(" ")
            } else {
                "fire electric".into()
            };
            assert!(
                table.iter().any(|row| row.0 == glyph.0.to_string() && row.1 == brew),
                "{} + {brew} is untested",
                glyph.0
            );
        }
    }
    assert_eq!(row_after(hall("@...%").belt("small_bomb fire fire"), "use 1 e, wait 2")[4], "cracked_wall");
}

#[test]
fn fire_spreads_through_grass_burns_whoever_is_in_it_and_leaves_floor() {
    let room = || hall("@...........d").on(4, 6, &"\"".repeat(10)).belt("small_bomb fire fire");
    assert_eq!(count(&row_after(room(), "use 1 at 3 6, wait 8"), "flames"), 4);
    assert_eq!(count(&row_after(room(), "use 1 at 3 6, wait 60"), "floor"), 14);
    assert_eq!(room().play("use 1 at 3 6, wait 40").gained(FIRST), "burning");
}

#[test]
fn water_stops_the_spread_until_the_grass_dries() {
    let room = || hall("@").on(4, 6, &"\"".repeat(10)).belt("small_bomb fire fire, small_bomb water water");
    let row = |wait: u32| row_after(room(), &format!("use 2 at 8 6, use 1 at 3 6, wait {wait}"));
    assert_eq!([count(&row(60), "wet_grass"), count(&row(60), "grass"), count(&row(160), "grass")], [3, 4, 7]);
}

#[test]
fn air_drives_flames_across_bare_floor() {
    let row = row_after(hall("@...w..\"").belt("small_bomb air air"), "use 1 at 4 6");
    assert_eq!(row[4..9], ["flames", "flames", "flames", "flames", "floor"]);
}

#[test]
fn lava_burns_and_quenching_it_raises_fog() {
    assert_eq!(hall("@&").play("move e").holds(YOU), "burning");
    let world = hall("@..&").belt("small_bomb water water").after("use 1 at 4 6");
    assert_eq!(world.view().zones(Point::new(4, 6)).count(), 1);
}

#[test]
fn a_keg_is_marked_then_bursts_on_friend_and_foe_and_sets_off_the_next() {
    let report = hall("...@.(.(.d").belt("coating fire fire").play("use 1, move e, attack e, wait 30");
    let fuses: Vec<u32> = report.marks().iter().map(|&(shown, _, lands)| lands - shown).collect();
    assert_eq!((fuses, report.hits(YOU), report.hits(FIRST)), (vec![8, 8], vec![20], vec![20]));
    assert_eq!([report.at(YOU), report.at(FIRST)], [[2, 6], [13, 6]]);
}

#[test]
fn a_keg_breaks_a_cracked_wall() {
    assert_eq!(row_after(hall("@...(.%").belt("small_bomb fire fire"), "use 1 e, wait 12")[6], "floor");
}

#[test]
fn a_jet_burns_the_hovering_too_but_not_the_wet() {
    let hits = |status| hall("@..{").having(YOU, status).play("wait 45").hits(YOU);
    assert_eq!(["", "hovering", "wet"].map(hits), [vec![12, 12], vec![12, 12], vec![]]);
    let doused = hall("@..{").throw("small_bomb water water", 130);
    assert!(matches!(doused.losses(YOU, "hit")[..], [(tick, 12), ..] if tick > 80), "it lights again");
}

#[test]
fn a_slit_shoots_only_at_what_it_sees() {
    assert_eq!(hall("@....}").play("wait 12").hits(YOU), [8]);
    assert!(
        hall("@..O.}").play("wait 40").marks().is_empty() && hall("@").on(6, 5, "}").play("wait 40").marks().is_empty()
    );
    assert!(hall("@....}").throw("self fire water", 45).marks().is_empty());
}

#[test]
fn a_plate_shocks_but_not_the_grounded_or_the_hovering() {
    let report = |status| hall("@").on(1, 6, "|").having(YOU, status).play("wait 20");
    assert_eq!((report("").hits(YOU), report("").holds(YOU)), (vec![8], "shocked".into()));
    assert_eq!([report("grounded").hp(YOU), report("hovering").hp(YOU)], [100, 100]);
}

#[test]
fn a_coating_and_a_drink_touch_the_ground_under_their_targets() {
    assert_eq!(
        row_after(hall("@d").on(1, 6, "~~").belt("coating cold cold"), "use 1, attack e")[..2],
        ["water", "ice"]
    );
    assert_eq!(row_after(hall("@d").on(1, 6, "~~").belt("self air cold"), "use 1")[..2], ["ice", "water"]);
}

#[test]
fn thin_ice_gives_way_behind_a_walker_chills_whoever_is_in_it_and_freezes_over() {
    let after = |wait: u32| row_after(hall("@_"), &format!("move e, move e, wait {wait}")).remove(1);
    assert_eq!([1, 20, 70].map(after), ["cracked_ice", "icy_water", "thin_ice"]);
    assert_eq!(hall("@_").play("move e, wait 30").holds(YOU), "chilled");
    assert_eq!(row_after(hall("@_").having(YOU, "hovering"), "move e, wait 5")[1], "thin_ice");
}

#[test]
fn a_belt_carries_an_enemy_into_a_pit_and_stops_a_hero_short_of_it() {
    let room = hall("@").on(1, 6, "]]]:").on(1, 2, "]]]:").and("slime", 1, 2).scripted(FIRST, "");
    let report = room.and("dummy", 20, 9).play("wait 30");
    assert_eq!((report.hp(FIRST), report.at(YOU), report.hp(YOU)), (0, [3, 6], 100));
}

#[test]
fn a_belt_never_moves_a_hero_who_is_near_a_mark() {
    let mut world = hall("@......s").on(1, 6, "]]]]]").with(YOU, "hp = 9999").world();
    wait_for(&mut world, |event| matches!(event, Event::Marked { .. }));
    let (at, lands) = (world.view().player().body.at, world.view().marks()[0].lands);
    while world.view().now() < lands {
        assert_eq!(world.view().player().body.at, at);
        world.tick(None);
    }
    assert!(world.view().terrain(at).carries.is_some());
}
