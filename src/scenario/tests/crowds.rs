//! Crowds, and the enemies that change one: guards, healers, elites and modified waves.

use super::*;
use crate::grid::Square;
use crate::rules::Ticks;
use crate::sim::Actor;

/// Shocked, enemies can only walk, for five seconds.
fn walkers(mut draft: Draft, count: usize) -> World {
    for number in 1..=count {
        draft = draft.having(enemy(number), "shocked").with(enemy(number), "speed = 100\nhp = 99");
    }
    draft.world()
}

fn bodies(world: &World) -> Vec<Square> {
    world.view().enemies().map(|enemy: &Actor| enemy.body).collect()
}

#[test]
fn nobody_scrapes_along_pillars() {
    let mut world = walkers(hall("@....OOOOOOOO....s"), 1);
    for _ in 0..30 {
        world.tick(None);
        let at = bodies(&world)[0].at;
        assert!(at.neighbours().all(|tile| world.view().terrain(tile).glyph != 'O'), "{at:?}");
    }
    assert_eq!(bodies(&world)[0].gap_to(world.view().player().body), 1);
}

#[test]
fn a_nook_keeps_out_only_the_large_who_wait_in_the_open() {
    let room = "
        ################
        ####...........#
        ####...........#
        ####...........#
        #@.....B......s#
        ####...........#
        ####...........#
        ####...........#
        ################";
    let mut world = walkers(drawn(room), 2);
    act(&mut world, Command::Wait(Ticks(40)));
    let [brute, slime] = bodies(&world)[..] else { panic!() };
    assert_eq!(slime.at, Point::new(2, 4));
    assert!(brute.gap_to(Square::tile(Point::new(3, 4))) >= 3, "{brute:?}");
}

#[test]
fn a_crowd_that_comes_in_single_file_surrounds_the_player() {
    let mut world = walkers(hall("...@...ssssssss"), 8);
    act(&mut world, Command::Wait(Ticks(45)));
    assert!(bodies(&world).iter().all(|body| body.gap_to(world.view().player().body) == 1), "{:?}", bodies(&world));
}

#[test]
fn the_larger_displaces_the_smaller_unless_it_is_held() {
    let gap_after = |status| {
        let mut room = drawn("########### #@........# #.........# ###########").and("brute", 7, 1);
        room = room.and("dummy", 5, 1).and("dummy", 5, 2).having(SECOND, status).having(enemy(3), status);
        let mut world = walkers(room, 1);
        act(&mut world, Command::Wait(Ticks(20)));
        bodies(&world)[0].at.x
    };
    assert!(gap_after("") < 6);
    assert_eq!([gap_after("frozen"), gap_after("grounded")], [6, 6]);
}

#[test]
fn a_charger_passes_through_its_own_side() {
    let report = drawn("####### #@dds.# #######").play("wait 12");
    assert_eq!((report.hits(YOU), report.at(FIRST)), (vec![7], [2, 1]));
}

#[test]
fn a_straggler_comes_in_again_ahead_of_the_player_but_a_boss_never_does() {
    let far_behind = |kind| {
        let row = ".".repeat(90);
        let room =
            drawn(&format!("{row} {row} {}@{} {row}", &row[..45], &row[..44])).and(kind, 0, 0).with(FIRST, "speed = 1");
        [50, 62]
            .map(|ticks| room.clone().having(FIRST, "stunned, grounded").play(&format!("wait {ticks}")).at(FIRST)[0])
    };
    assert!(matches!(far_behind("slime"), [0, 59..=60]), "just outside the view, to the east");
    assert!(matches!(far_behind("slime_mother"), [..30, ..30]));
}

#[test]
fn a_guard_refuses_blades_and_bombs_from_the_front_only() {
    let bearer = |facing: &str| hall("@b").with(FIRST, &format!("facing = '{facing}'")).scripted(FIRST, "");
    assert_eq!(["w", "nw", "n", "e"].map(|facing| bearer(facing).play("attack e").hp(FIRST)), [24, 24, 19, 19]);
    let thrown = |potion, line: &str| hall("@..b").scripted(FIRST, "").belt(potion).play(&format!("{line}, wait 2"));
    let head_on = thrown("small_bomb water water", "use 1 e");
    assert_eq!((head_on.hp(FIRST), head_on.holds(FIRST)), (24, String::new()));
    assert_eq!(thrown("small_bomb water water", "move n, use 1 at 5 5").hp(FIRST), 9);
    assert_eq!(thrown("room water water", "use 1").hp(FIRST), 19);
    assert_eq!(bearer("w").having(FIRST, "shocked").play("attack e").hp(FIRST), 19);
}

#[test]
fn a_guard_turns_slowly() {
    let hits_after = |wait: u32| {
        hall("..@b").with(FIRST, "hp = 99").play(&format!("roll e, wait {wait}, attack w")).hits(FIRST).len()
    };
    assert_eq!([hits_after(8), hits_after(14)], [1, 0]);
}

#[test]
fn a_brute_sweeps_wide_and_shrugs_off_much_of_a_hit() {
    let report = hall("....@B").play("attack e, wait 14");
    assert_eq!((report.hits(FIRST), report.hits(YOU)), (vec![3], vec![18]));
    assert!(report.marks()[0].1.len() > 15);
}

#[test]
fn a_mender_heals_and_shields_its_side_but_never_its_own_kind() {
    let room =
        hall("@......smm").with(FIRST, "hp = 1").scripted(FIRST, "").with(SECOND, "hp = 1").with(enemy(3), "hp = 1");
    let world = room.after("wait 120");
    let state: Vec<(i32, i32)> = world.view().enemies().map(|enemy| (enemy.health, enemy.shields)).collect();
    assert_eq!(state, [(20, 1), (1, 0), (1, 0)]);
}

#[test]
fn each_affix_does_what_it_says() {
    let elite = |affix: &str| hall("@s").with(FIRST, &format!("elite = '{affix}'"));
    assert_eq!(
        (elite("fiery").play("wait 1").hp(FIRST), elite("fiery").play("wait 12").gained(YOU)),
        (44, "burning".into())
    );
    assert_eq!(elite("fiery").having(YOU, "wet").play("wait 12").hits(YOU).len(), 0);
    assert_eq!(elite("frosty").play("wait 12").gained(YOU), "chilled");
    assert_eq!(elite("warded").scripted(FIRST, "").play(&"attack e,".repeat(4)).hits(FIRST), [5]);
    let halves = |room: Draft| room.with(FIRST, "hp = 20").belt("small_bomb air air").with(YOU, "attack = 50");
    assert_eq!(halves(elite("splitting")).play("attack e, wait 12").enemies.len(), 3);
    assert_eq!(halves(elite("splitting").on(3, 6, ":")).play("use 1 e, wait 12").enemies.len(), 1);
}

#[test]
fn each_modifier_does_what_it_says() {
    let slime =
        |modifier: &str| hall("@s").with(FIRST, &format!("modifier = '{modifier}'")).world().actors()[1].clone();
    assert_eq!([slime("swift").speed, slime("armoured").defense, slime("swarm").health], [37, 36, 10]);
    assert!(slime("soaked").has(status("wet")));
}
