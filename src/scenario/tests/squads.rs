//! Allies, and the undead who act on their own side.

use std::sync::Arc;

use super::*;
use crate::grid::Dir;
use crate::sim::{Intent, Source};

const ALLY: Who = Who::Ally(0);

#[test]
fn trading_places_comes_before_any_attack_and_can_save_you_from_one() {
    let room = || hall(".@s").with(FIRST, "speed = 100").scripted(FIRST, "attack w");
    let traded = room().ally("revenant", 1, 6).scripted(ALLY, "").play("move w");
    assert_eq!((traded.at(YOU), traded.at(ALLY)), ([1, 6], [2, 6]));
    assert_eq!((traded.hits(YOU), traded.hits(ALLY)), (vec![], vec![5]));
    assert_eq!(room().play("move w").hits(YOU), [5], "a plain step is slower than the strike");
}

#[test]
fn no_ally_can_shut_you_in_a_corridor() {
    for status in ["", "frozen", "grounded", "stunned"] {
        let corridor = drawn("####### #@....# #######").ally("revenant", 2, 1).ally("angel", 3, 1);
        let report =
            corridor.having(ALLY, status).play("move e, move e, move e, move e, move w, move w, move w, move w");
        assert_eq!((report.refusals(), report.at(YOU)), (vec![], [1, 1]), "{status}");
    }
}

#[test]
fn you_cannot_trade_onto_a_pit_or_round_a_corner() {
    let over_a_pit = hall("@:").ally("angel", 2, 6).scripted(ALLY, "").play("move e");
    let round_a_corner = hall("@#").ally("revenant", 2, 7).scripted(ALLY, "").play("move se");
    assert_eq!([over_a_pit.refusals(), round_a_corner.refusals()], [["blocked"]; 2]);
}

#[test]
fn an_ally_fights_draws_blows_and_is_spared_by_your_bursts() {
    let report = hall("@........s").with(FIRST, "hp = 60").ally("revenant", 8, 6).throw("small_bomb water water", 120);
    assert!(report.hp(FIRST) < 30 && report.gained(ALLY).is_empty(), "{report}");
    assert!(!report.hits(ALLY).is_empty() && report.hits(YOU).is_empty(), "{report}");
}

#[test]
fn an_ally_s_death_scores_nothing_and_with_no_enemy_it_follows() {
    let slain = hall("@..s").scripted(FIRST, "attack w").ally("revenant", 3, 6).with(ALLY, "hp = 1").play("wait 9");
    assert_eq!((slain.hp(ALLY), slain.score), (0, 0));
    assert_eq!(hall("@").ally("angel", 20, 6).play("wait 80").at(ALLY), [3, 6]);
}

#[test]
fn an_angel_heals_in_a_fight_and_never_between_them() {
    let wounded = |room: Draft| room.with(YOU, "hp = 50").ally("angel", 2, 7).play("wait 400").hp(YOU);
    assert_eq!([wounded(hall("@")), wounded(hall("@.....d"))], [50, 60]);
}

/// Four creatures of one Speed, each with one move of its own class, all of which take as long.
fn rules_with_one_of_each_class() -> Arc<Rules> {
    let shapes = [
        ("attack", "rings = { first = 1, last = 1, gap = 0 }"),
        ("debuff", "rings = { first = 1, last = 1, gap = 0 }"),
        ("buff", "potion = 'coating fire fire'"),
        ("heal", "heal = 1"),
    ];
    let creature = |(class, shape): (&str, &str)| {
        format!(
            "[[creatures]]\nid = '{class}'\nname = ''\nglyph = 'x'\ncolour = '#ffffff'\nabout = ''\nsize = 1\nhealth = 99\n\
             attack = 1\ndefense = 1\nspeed = 30\nimmunity = 0\n\
             moves = [{{ id = 'it', class = '{class}', weight = 1, windup = 20, recovery = 99, shape.{shape} }}]\n"
        )
    };
    let mut files = Rules::built_in_files();
    files.iter_mut().find(|(name, _)| name == "undead.toml").unwrap().1 += &shapes.map(creature).concat();
    Rules::from_files(files).unwrap()
}

#[test]
fn at_equal_speed_heal_buff_debuff_and_attack_resolve_in_that_order_on_both_sides() {
    let mut room = hall("@");
    for (x, class) in [5, 10, 15, 20].into_iter().zip(["attack", "debuff", "buff", "heal"]) {
        room = room.and(class, x, 2).ally(class, x, 10);
    }
    let mut world = room.scenario_by(rules_with_one_of_each_class()).world;
    let events = wait_for(&mut world, |event| matches!(event, Event::Landed { .. }));
    let mover = |event: &Event| match *event {
        Event::Healed { target: id, .. }
        | Event::Used { actor: id, .. }
        | Event::Landed { source: Source::Move(id, _), .. } => Some(id),
        _ => None,
    };
    let order: Vec<&str> =
        events.iter().filter_map(mover).map(|id| world.view().species(id).id.get_ref().as_str()).collect();
    assert_eq!(order, ["heal", "heal", "buff", "buff", "debuff", "debuff", "attack", "attack"]);
}

#[test]
fn a_bell_ringer_rallies_its_side_but_never_out_of_range() {
    let room = hall("@").with(YOU, "hp = 9999").and("ringer", 7, 6).and("zombie", 9, 6).and("zombie", 9, 8);
    let world =
        room.scripted(SECOND, "").scripted(enemy(3), "").with(enemy(3), "attack = 99\ndefense = 74").after("wait 600");
    let stats: Vec<_> = world.actors()[2..].iter().map(|actor| (actor.attack, actor.defense)).collect();
    let usual = world.view().species(world.actors()[2].id).attack.0;
    assert_eq!(stats, [(usual + 6, 25), (100, 75)]);
}

#[test]
fn a_necromancer_raises_each_of_the_dead_once_and_for_no_score() {
    let room = hall("@").with(YOU, "hp = 9999\nattack = 100").and("skeleton", 2, 6).and("necromancer", 8, 6);
    let mut world = room.world();
    for _ in 0..150 {
        let view = world.view();
        let skeleton = view.enemies().find(|enemy| view.species(enemy.id).name == "Skeleton");
        let way = skeleton
            .filter(|it| it.body.gap_to(view.player().body) == 1)
            .and_then(|it| view.player().body.bearing_to(it.body));
        act(&mut world, way.map_or(Command::Wait(crate::rules::Ticks(3)), Command::Strike));
    }
    let view = world.view();
    assert_eq!((world.actors().len(), view.kills()), (4, 2));
    assert_eq!(view.score(), i64::from(view.species(world.actors()[1].id).worth));
}

#[test]
fn trading_places_cancels_the_ally_s_own_wind_up() {
    let mut world = hall("@.d").ally("revenant", 2, 6).world();
    wait_for(&mut world, |event| matches!(event, Event::WoundUp { .. }));
    act(&mut world, Command::Step(Dir::E));
    assert_eq!((world.view().marks().len(), world.view().intent(world.actors()[2].id)), (0, Some(Intent::Resting)));
}

#[test]
fn an_ally_raises_nobody() {
    let world =
        hall("@").and("skeleton", 2, 6).with(FIRST, "hp = 1").ally("necromancer", 5, 6).after("attack e, wait 300");
    assert_eq!((world.actors().len(), world.view().enemies().count()), (3, 0));
}
