//! Where bombs burst, whom they reach, and where the victims end up.

use super::*;

fn struck(report: &Report) -> Vec<bool> {
    (1..=report.enemies.len()).map(|n| !report.hits(enemy(n)).is_empty()).collect()
}

#[test]
fn a_bomb_flies_two_tiles_a_tick_to_the_first_body() {
    let report = hall("@......d.d").throw("small_bomb fire fire", 5);
    assert_eq!((report.losses(FIRST, "hit"), report.hits(SECOND)), (vec![(4, 15)], vec![]));
}

#[test]
fn a_bomb_bursts_at_the_end_of_its_range() {
    assert_eq!(struck(&hall("@.........dd").throw("small_bomb fire fire", 9)), [true, false]);
    assert_eq!(struck(&hall("@......dd").throw("big_bomb fire fire", 9)), [true, false]);
}

#[test]
fn a_bomb_bursts_at_the_aimed_tile_in_a_round_area() {
    let room = drawn("@...... ....d.d ....... ....... ....d..").and("dummy", 1, 4);
    assert_eq!(struck(&room.belt("big_bomb fire fire").play("use 1 at 3 2, wait 3")), [true, false, true, false]);
}

#[test]
fn walls_stop_bombs_and_shelter_from_bursts() {
    assert_eq!(struck(&drawn("...d. @..Od .....").throw("big_bomb fire fire", 3)), [true, false]);
}

#[test]
fn nobody_walks_through_a_bomb() {
    for gap in 3..9 {
        let room = hall(&format!("@{}s", ".".repeat(gap)))
            .with(FIRST, "speed = 100")
            .scripted(FIRST, "move w, move w, move w");
        assert_eq!(room.throw("small_bomb water water", 6).hits(FIRST), [15], "{gap}");
    }
}

#[test]
fn lightning_hops_to_the_nearest_wet_enemy_and_on_from_there() {
    let wet = |room: Draft| (2..=5).fold(room, |room, n| room.having(enemy(n), "wet"));
    let report = wet(hall("@.d..dd..d...d")).throw("small_bomb electric cold", 2);
    let hits: Vec<Vec<i32>> = (1..=5).map(|n| report.hits(enemy(n))).collect();
    assert_eq!(hits, [vec![14], vec![14], vec![14], vec![14], vec![]]);
    assert_eq!(report.holds(SECOND), "shocked wet", "only the electric part hops");
}

#[test]
fn knockback_is_two_tiles_or_three_and_stops_at_walls_and_bodies() {
    let ends = |row, potion| hall(row).throw(potion, 2).at(FIRST)[0];
    assert_eq!(
        ["small_bomb water air", "small_bomb air air", "small_bomb fire electric"].map(|potion| ends("@.d", potion)),
        [5, 6, 6]
    );
    assert_eq!(["@.d.O", "@.d..d"].map(|row| ends(row, "small_bomb air air")), [4, 5]);
    assert_eq!(hall("@.d").having(FIRST, "grounded").throw("small_bomb fire electric", 2).at(FIRST), [3, 6]);
}

#[test]
fn knockback_runs_away_from_the_centre_farthest_first() {
    let report = hall("@..ddd").and("dummy", 4, 5).throw("big_bomb water air", 3);
    assert_eq!([1, 2, 3, 4].map(|n| report.at(enemy(n))), [[6, 6], [7, 6], [8, 6], [4, 3]]);
}

#[test]
fn whoever_is_thrown_onto_a_pit_falls_unless_already_airborne() {
    let hp = |room: Draft| room.with(FIRST, "hp = 99").scripted(FIRST, "").throw("small_bomb air air", 3).hp(FIRST);
    assert_eq!(["@.s.:", "@.G..:", "@.e.::"].map(|row| hp(hall(row))), [0, 0, 84]);
    assert_eq!(hp(hall("@.s.:").having(FIRST, "hovering")), 84);
    assert_eq!(hp(hall("@.....:").and("colossus", 4, 5)), 99 - 7, "bosses never fall");
}
