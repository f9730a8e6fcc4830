//! Every state of the orb.

use super::*;
use crate::sim::OrbState;

fn holding(row: &str) -> Draft {
    let x = row.find('@').unwrap() + 1;
    hall(row).with(YOU, &format!("orb = [{x}, 6]"))
}

fn orb_after(draft: Draft, script: &str) -> (OrbState, [i32; 2]) {
    let orb = draft.after(script).view().hero().orb().unwrap();
    (orb.state(), orb.tile().into())
}

#[test]
fn it_flies_slows_and_comes_to_rest() {
    assert_eq!(orb_after(holding("@"), "orb e"), (OrbState::Flying, [6, 6]));
    assert_eq!(orb_after(holding("@"), "orb e, wait 30"), (OrbState::Resting, [11, 6]));
    assert_eq!(hall("@").play("orb e").refusals(), ["no_orb"]);
}

#[test]
fn it_bounces_off_walls() {
    assert!(matches!(orb_after(holding("........@..O"), "orb e, wait 30"), (OrbState::Resting, [3..=4, 6])));
}

#[test]
fn it_carries_the_last_brew_used_through_everyone_out_and_back() {
    let room = holding("@.d.d").belt("self air air, big_bomb water water");
    let report = room.play("use 2 n, orb e, wait 20, orb, wait 20");
    assert_eq!(
        (report.hits(FIRST), report.hits(SECOND), report.gained(SECOND)),
        (vec![5, 5], vec![5, 5], "wet".into())
    );
}

#[test]
fn recalled_it_comes_to_where_the_player_is_now() {
    assert_eq!(orb_after(holding("@"), "orb e, wait 30, orb, roll s, wait 9").0, OrbState::InHand);
}

#[test]
fn scenery_stops_a_recall_until_the_player_steps_aside_or_it_gives_up() {
    let behind_a_pillar = || hall("@...O").with(YOU, "orb = [8, 6]");
    assert!(matches!(orb_after(behind_a_pillar(), "orb, wait 40"), (OrbState::Recalled { .. }, [6, 6])));
    assert_eq!(orb_after(behind_a_pillar(), "orb, wait 20, roll s, wait 15").0, OrbState::InHand);
    assert_eq!(orb_after(behind_a_pillar(), "orb, wait 60"), (OrbState::Resting, [6, 6]));
}

#[test]
fn walled_in_it_phases_towards_the_player_and_stops_in_the_open() {
    let sealed = || hall("@.....#.#").on(7, 5, "###").on(7, 7, "###").with(YOU, "orb = [8, 6]");
    assert_eq!(
        [14, 15].map(|wait| orb_after(sealed(), &format!("wait {wait}")).0),
        [OrbState::Resting, OrbState::Phasing]
    );
    assert!(matches!(orb_after(sealed(), "wait 60"), (OrbState::Resting, [3..=6, 6])));
}

#[test]
fn by_a_straight_wall_it_stays_until_it_is_walked_up_to() {
    let by_the_wall = || hall("..@").with(YOU, "orb = [1, 6]");
    assert_eq!(orb_after(by_the_wall(), "wait 99"), (OrbState::Resting, [1, 6]));
    assert_eq!(orb_after(by_the_wall(), "move w, move w").0, OrbState::InHand);
}
