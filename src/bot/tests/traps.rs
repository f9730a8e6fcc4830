//! A search through the real simulation, for ways across each trap room without losing any health.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use crate::grid::{Dir, DistanceMap, Going, Point};
use crate::rules::{Bestiary, Difficulty, RoomKind, Rules, Template, Ticks};
use crate::scenario::tests::act;
use crate::sim::{Aim, Command, FixedRoom, Passage, Placement, World};

fn standing_in(room: &Template, at: Point, difficulty: Difficulty, potion: Option<&str>) -> World {
    let rules = Rules::built_in();
    let mut fixed =
        FixedRoom::plain(room.tiles.map(|tile| tile.unwrap()), vec![Placement::plain(Bestiary::PLAYER, at)]);
    (fixed.setup.difficulty, fixed.kits[0].belt[0]) = (difficulty, potion.map(crate::scenario::tests::potion));
    World::in_fixed_room(rules, fixed).ok().unwrap()
}

/// The ticks taken by a way there unhurt. It is the fastest way if `haste` is 1, and found sooner if that is more.
fn crossing(start: World, goal: Point, haste: u32) -> Option<u32> {
    let view = start.view();
    let going =
        view.tiles().map(|tile| if view.rules().terrain[tile.terrain].solid { Going::Solid } else { Going::Open(1) });
    let left = DistanceMap::new(&going, [goal]);
    let mut commands = vec![Command::Wait(Ticks(2)), Command::Use { slot: 0, aim: Aim::Ahead }];
    commands.extend(Dir::ALL.map(Command::Step).into_iter().chain(Dir::ALL.map(Command::Roll)));

    let (mut worlds, mut seen, mut queue) = (vec![Some(start)], BTreeSet::new(), BinaryHeap::from([(Reverse(0), 0)]));
    while let Some((_, index)) = queue.pop() {
        let world = worlds[index].take()?;
        if world.view().player().body.at == goal {
            return Some(world.view().elapsed().0);
        }
        for &command in commands.iter().filter(|&&command| world.view().check(command).is_ok()) {
            let mut next = world.clone();
            act(&mut next, command);
            let (view, player) = (next.view(), next.view().player());
            let state =
                (player.body.at, view.now(), view.now().until(player.roll_ready), view.belt().cooldown(0).ends.0 > 0);
            if player.health == player.full_health && view.elapsed() < Ticks(250) && seen.insert(state) {
                // Nothing covers more than a tile a tick.
                queue.push((Reverse(view.elapsed().0 + haste * left.at(player.body.at)?), worlds.len()));
                worlds.push(Some(next));
            }
        }
    }
    None
}

/// Each trap room with its name and the tiles inside its doors.
fn trap_rooms() -> Vec<(String, Template, Vec<Point>)> {
    let rules = Rules::built_in();
    let rooms = (0..rules.rooms.ids.len()).filter(|&index| rules.rooms[index].kind == RoomKind::Trap);
    let with_doors = |index: usize| {
        let room = &rules.rooms[index];
        let sides = room.cells.cells().flat_map(|cell| Dir::STRAIGHT.map(|side| (cell, side)));
        let doors: BTreeSet<Point> =
            sides.map(|(cell, side)| room.doorway(cell, side, &rules.terrain).unwrap() + side.opposite()).collect();
        (rules.rooms.ids[index].clone(), room.clone(), doors.into_iter().collect())
    };
    rooms.map(with_doors).collect()
}

#[test]
fn timing_alone_gets_from_any_door_to_any_other_unhurt() {
    for (name, room, doors) in trap_rooms() {
        for (&from, &to) in doors.iter().flat_map(|from| doors.iter().map(move |to| (from, to))) {
            for difficulty in [Difficulty::Normal, Difficulty::Hard] {
                assert!(
                    crossing(standing_in(&room, from, difficulty, None), to, 6).is_some(),
                    "{name}: {from:?} to {to:?}"
                );
            }
        }
    }
}

#[test]
fn a_potion_reaches_each_rooms_prize_or_crosses_it_faster() {
    for (name, room, doors) in trap_rooms() {
        let (west, east) = (doors[0], doors[doors.len() - 1]);
        let with = |potion| standing_in(&room, west, Difficulty::Normal, potion);
        if let Some(&prize) = room.prizes.first() {
            assert!(crossing(with(Some("self air air")), prize, 6).is_some(), "{name}");
            assert!(!can_walk_or_roll(&with(None), prize), "{name}: its prize needs no potion");
        } else {
            let fastest = |potion| crossing(with(potion), east, 1).unwrap();
            assert!(fastest(Some("self water air")) < fastest(None), "{name}");
        }
    }
}

fn can_walk_or_roll(world: &World, goal: Point) -> bool {
    let view = world.view();
    let (mut reached, mut next) = (vec![view.player().body.at], 0);
    while let Some(&at) = reached.get(next) {
        next += 1;
        let steps = Dir::ALL.into_iter().filter(|&dir| view.passage(at, dir) == Passage::Open).map(|dir| at + dir);
        for to in steps.chain(Dir::ALL.into_iter().filter_map(|dir| view.roll_landing(at, dir))) {
            reached.extend((!reached.contains(&to)).then_some(to));
        }
    }
    reached.contains(&goal)
}
