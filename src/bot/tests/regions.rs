//! Each region's own rule, and what the choice of stairways comes to.

use std::collections::BTreeSet;

use super::*;
use crate::rules::Ticks;
use crate::sim::Aim;

/// In the first fight of a run that begins there.
fn fighting_in(id: &str) -> World {
    let mut files = sturdy_files();
    let (_, levels) = files.iter_mut().find(|(name, _)| name == "levels.toml").unwrap();
    let heading = |id: &str| {
        let from = &levels[levels.find(&format!("id = \"{id}\"")).unwrap()..];
        Vec::from_iter(from.lines().take(3)).join("\n")
    };
    let own = heading(id);
    let moved = |heading: String, level: &str| (heading[..heading.len() - 1].to_owned() + level, heading);
    let others = ["cellar", "loft"].into_iter().filter(|&first| first != id);
    let level = Some(&own[own.len() - 1..]).filter(|&level| level != "1").unwrap_or("2");
    for (new, old) in Vec::from_iter(others.map(|first| moved(heading(first), level)).chain([moved(own.clone(), "1")]))
    {
        *levels = levels.replace(&old, &new);
    }
    let mut world = World::new(Rules::from_files(files).unwrap(), Setup::new(Seed::from(1)));
    play_until(&mut world, |view| view.wave().is_some());
    world
}

/// All that is on the floor at any time in twenty seconds of standing still.
fn terrain_seen_in(id: &str) -> BTreeSet<String> {
    let (mut world, mut seen) = (fighting_in(id), BTreeSet::new());
    for _ in 0..200 {
        world.tick(None);
        seen.extend(world.view().tiles().points().map(|at| world.view().terrain(at).id.to_string()));
    }
    seen
}

#[test]
fn vines_creep_the_tide_comes_in_gas_comes_up_and_ice_gives_way_each_in_its_own_region() {
    let own = [("cisterns", "tide"), ("mire", "gas"), ("mere", "icy_water"), ("cellar", "vines")];
    for (region, terrain) in own {
        let seen = terrain_seen_in(region);
        assert!(own.iter().all(|&(_, other)| seen.contains(other) == (other == terrain)), "{region}: {seen:?}");
    }
}

#[test]
fn gusts_come_from_each_side_in_turn_and_drop_no_hero_into_a_pit() {
    let (mut world, mut winds, mut moves) = (fighting_in("loft"), Vec::new(), 0);
    for _ in 0..200 {
        let turn = world.view().next_turn().map(|it| (it.due_in, it.wind()));
        let before = Vec::from_iter(world.view().actors().map(|actor| (actor.id, actor.body.at)));
        let events = world.tick(None);
        if let Some((Ticks(0), wind)) = turn {
            winds.push(wind);
            moves += before.iter().filter(|&&(id, at)| world.view().body(id).at == at + wind + wind).count();
            assert!(!events.contains(&Event::Fell { target: PLAYER }));
        }
    }
    assert!(winds == [Dir::E, Dir::S, Dir::W, Dir::N] && moves > 0, "{winds:?} {moves}");
}

#[test]
fn fumes_steep_the_enemies_and_the_gallery_is_dark() {
    let mut world = fighting_in("still");
    wait_for(&mut world, |event| matches!(*event, Event::Gained { target, .. } if target != PLAYER));
    assert!(world.view().enemies().all(|enemy| enemy.has(status("wet"))) && !world.view().player().has(status("wet")));
    assert!(fighting_in("gallery").view().is_dark() && !world.view().is_dark());
}

#[test]
fn a_bomb_brings_books_down_in_the_library_alone() {
    let books_fall = |id: &str| {
        let mut world = fighting_in(id);
        act(&mut world, Command::Use { slot: 0, aim: Aim::Ahead });
        let here = world.view().player().body.at;
        world.view().threats().any(|mark| mark.source.actor().is_none() && mark.tiles.contains(&here))
    };
    assert_eq!(["library", "cisterns"].map(books_fall), [true, false]);
}

#[test]
fn there_are_nine_regions_each_with_a_rule_rooms_and_three_enemies_of_its_own_and_twelve_bosses() {
    let rules = Rules::built_in();
    let regions = Vec::from_iter(rules.descent.regions().map(|id| &rules.descent[id]));
    let homes =
        |kind| regions.iter().filter(|it| it.enemies.get_ref().iter().any(|one| one.kind.get() == kind)).count();
    for region in &regions {
        let own = region.enemies.get_ref().iter().filter(|one| homes(one.kind.get()) == 1).count();
        assert!(region.rule.is_some() && region.rooms.len() >= 3 && own >= 3, "{}: {own}", region.name);
    }
    let lairs = regions.iter().flat_map(|region| region.bosses.get_ref());
    let lairs = BTreeMap::from_iter(lairs.map(|lair| (lair.boss.get(), lair.arena.get())));
    assert_eq!([regions.len(), lairs.len(), BTreeSet::from_iter(lairs.values()).len()], [9, 12, 12]);
    for (&boss, &arena) in &lairs {
        let tiles = &rules.rooms[arena].tiles;
        let changes = rules.bestiary[boss].boss.as_ref().unwrap().phases[0].reshapes.iter();
        let is_there = |terrain| tiles.iter().any(|(_, tile)| tile.is_some_and(|it| it.terrain == terrain));
        assert!(changes.map(|[from, _]| from.get()).any(is_there), "{} changes nothing", rules.bestiary.id(boss));
    }
}

#[test]
fn the_bot_takes_both_stairways() {
    let stairway = |seed: u64| {
        let (mut world, mut bot) = (run(seed), Bot::new(Seed::from(seed), Skill::Expert, true));
        play_until(&mut world, |view| view.stairs().count() == 2);
        let ways = Vec::from_iter(world.view().stairs().map(|stair| stair.leads));
        while world.view().deepest() < 2 {
            assert_still_going(&world);
            world.tick(bot.decide(world.view()));
        }
        let level = world.view().progress().unwrap().level();
        ways.iter().position(|leads| matches!(*leads, Leads::To { level: to, .. } if to == level)).unwrap()
    };
    assert_eq!(BTreeSet::from_iter((1..=6).map(stairway)), BTreeSet::from([0, 1]));
}
