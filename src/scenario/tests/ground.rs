//! Terrain and zones.

use super::*;

#[test]
fn water_wets_on_entry_and_then_once_a_second() {
    let report = hall("@~").play("move e, wait 20, move w, wait 60");
    assert_eq!(report.spells(YOU, "wet"), [1, 21 + 50]);
    assert_eq!(hall("@~").having(YOU, "hovering").play("move e, wait 5").holds(YOU), "hovering");
}

#[test]
fn a_shock_runs_through_a_whole_pool_and_no_further() {
    let room = hall("@.........d.d").on(1, 6, "~~~~~~~~~~~.~").belt("small_bomb electric electric");
    let report = room.play("use 1 at 5 6, wait 3");
    assert_eq!([YOU, FIRST, SECOND].map(|who| report.holds(who)), ["shocked wet", "shocked wet", "wet"]);
}

#[test]
fn cold_freezes_water_and_fire_melts_the_ice() {
    let wades = |belt| hall("@.~").belt(belt).play("use 1 at 3 6, use 2 at 3 6, move e, move e").holds(YOU);
    assert_eq!([wades("small_bomb cold cold"), wades("small_bomb cold cold, small_bomb fire fire")], ["", "wet"]);
}

#[test]
fn knockback_slides_twice_as_far_on_ice() {
    assert_eq!(hall("@.d").on(3, 6, "=====").throw("small_bomb water air", 2).at(FIRST), [7, 6]);
}

#[test]
fn earth_fills_a_pit() {
    assert_eq!(hall("@:").belt("small_bomb earth earth").play("move e, use 1 at 2 6, move e").refusals(), ["blocked"]);
}

#[test]
fn the_player_falls_when_hovering_ends_over_a_pit() {
    let report = hall("@:").having(YOU, "hovering").play("move e, wait 55");
    assert_eq!(report.losses(YOU, "terrain"), [(50, 10)]);
    assert_eq!(report.player.at.distance_squared(Point::new(2, 6)), 1);
}

#[test]
fn spikes_rise_on_a_marked_rhythm_under_friend_and_foe() {
    let room = hall("@d").on(1, 6, "^^");
    let report = room.clone().play("wait 80");
    let landings: Vec<(u32, i32)> = report.marks().iter().map(|&(.., lands)| (lands, 8)).collect();
    assert_eq!(landings, [(11, 8), (39, 8), (67, 8)]);
    assert_eq!([report.losses(YOU, "hit"), report.losses(FIRST, "hit")], [landings.clone(), landings]);
    assert_eq!(room.clone().having(YOU, "hovering").play("wait 45").hp(YOU), 100);
    assert_eq!(room.throw("small_bomb cold cold", 80).hp(YOU), 100, "cold jams them");
}

#[test]
fn a_ground_zone_gives_half_a_status_each_second_for_five_seconds() {
    let report = hall("@.d").throw("small_bomb cold earth", 90);
    assert_eq!(report.spells(FIRST, "chilled"), [1, 41 + 25]);
}

#[test]
fn a_burst_spares_its_thrower_but_its_zone_does_not() {
    let report = hall("@d").throw("small_bomb fire earth", 2);
    assert_eq!((report.hits(YOU), report.holds(YOU)), (vec![], "burning".into()));
}

#[test]
fn a_tile_holds_only_its_newest_ground_zone() {
    let room = hall("@").belt("small_bomb fire earth, small_bomb cold earth");
    assert_eq!(room.play("use 1 at 4 6, use 2 at 4 6, wait 2, roll e").gained(YOU), "chilled");
}

#[test]
fn nobody_aims_into_fog_until_it_lifts() {
    let first_mark = |script| drawn("@O... .O.e. ..... .....").belt("self fire water").play(script).marks()[0].0;
    assert!(first_mark("wait 90") < 30);
    assert!(first_mark("use 1, wait 90") > 50);
}

#[test]
fn fire_raises_fog_from_water_and_air_pushes_it_along() {
    let foggy = |script| {
        let world = hall("@...~").belt("small_bomb fire fire, small_bomb air air").after(script);
        let view = world.view();
        view.tiles().points().filter(|&tile| view.zones(tile).next().is_some()).collect::<Vec<_>>()
    };
    assert_eq!(foggy("use 1 at 5 6, wait 2"), [Point::new(5, 6)]);
    assert_eq!(foggy("use 1 at 5 6, use 2 at 4 6, wait 2"), [Point::new(8, 6)]);
}
