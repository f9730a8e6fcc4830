use super::*;
use crate::grid::{DistanceMap, Going};
use crate::protocol::Catalogue;

fn dungeon(seed: u64) -> Dungeon {
    Dungeon::generate(&Rules::built_in(), Setup::new(Seed::from(seed)))
}

/// Every room is reached through doors that match, and every open tile of it by walking.
fn check_reachable(seed: u64) {
    let rules = Rules::built_in();
    for level in dungeon(seed).levels {
        let mut reached = vec![0];
        let mut next = 0;
        while let Some(&index) = reached.get(next) {
            next += 1;
            let room = &level.rooms[index];
            let going = room.tiles.map(|tile| rules.terrain[tile.terrain].going());
            let walks = DistanceMap::surveyed(&going, [room.doors[0].threshold()]);
            // A trap room's prize may lie on an island.
            let is_whole = going.iter().all(|(at, going)| walks.at(at).is_some() == matches!(going, Going::Open(_)));
            assert!(is_whole || (room.kind == RoomKind::Trap && !room.prizes.is_empty()), "seed {seed}");
            for door in &room.doors {
                let back = level.rooms[door.to].doors.iter().find(|back| back.to == index).unwrap();
                assert_eq!((back.side, back.cell), (door.side.opposite(), door.cell + door.side), "seed {seed}");
                assert!(walks.at(door.threshold()).is_some() && door.is_secret == (going[door.at] == Going::Solid));
                let beyond = &level.rooms[door.to];
                assert!(!door.is_secret || (beyond.kind == RoomKind::Cache && beyond.doors.len() == 1));
                assert!(rules.terrain[room.tiles[door.threshold()].terrain].is_safe());
                reached.extend(Some(door.to).filter(|to| !reached.contains(to)));
            }
        }
        assert!(reached.len() == level.rooms.len() && (6..=11).contains(&reached.len()), "seed {seed}");
        let bosses: Vec<&Room> = level.rooms.iter().filter(|room| room.kind == RoomKind::Boss).collect();
        assert!(
            matches!(bosses[..], [boss] if boss.tiles[boss.tiles.middle()].terrain == rules.terrain.floor),
            "seed {seed}"
        );
    }
}

#[test]
fn every_room_and_exit_is_reachable_without_potions() {
    (1..=100).for_each(check_reachable);
}

#[test]
#[ignore = "takes a minute or two; .ci/sweeps runs it"]
fn every_room_and_exit_is_reachable_in_ten_thousand_seeds() {
    (1..=10_000).for_each(check_reachable);
}

#[test]
fn rooms_never_overlap_and_come_in_all_their_sizes() {
    let mut sizes = Vec::new();
    for level in (1..=30).flat_map(|seed| dungeon(seed).levels) {
        let mut cells: Vec<Point> =
            level.rooms.iter().flat_map(|room| room.cells.cells().map(|cell| room.cell + cell)).collect();
        cells.sort();
        assert!(cells.windows(2).all(|pair| pair[0] != pair[1]));
        sizes.extend(level.rooms.iter().map(|room| format!("{} {}", room.kind, room.cells)));
    }
    sizes.sort();
    sizes.dedup();
    assert_eq!(
        sizes.join(", "),
        "boss 2x2, cache 1x1, combat 1x1, combat 1x2, combat 2x1, combat 2x2, spawn 1x1, trap 1x1, trap 2x1"
    );
}

#[test]
fn a_gauntlet_replaces_at_most_one_of_the_first_three_bosses() {
    let is_a_gauntlet =
        |level: &Level| level.rooms.iter().any(|room| room.kind == RoomKind::Boss && room.waves.len() > 1);
    let gauntlets = |seed| -> Vec<usize> {
        (1..).zip(&dungeon(seed).levels).filter(|(_, level)| is_a_gauntlet(level)).map(|(n, _)| n).collect()
    };
    let mut found: Vec<Vec<usize>> = (1..=60).map(gauntlets).collect();
    found.sort();
    found.dedup();
    assert_eq!(found, [vec![], vec![1], vec![2], vec![3]]);
}

#[test]
fn four_levels_give_the_four_missing_ingredients() {
    let mut rewards: Vec<Element> = dungeon(7).levels.iter().filter_map(|level| level.reward).collect();
    rewards.sort();
    assert_eq!(rewards, [Starter::Water, Starter::Earth, Starter::Electric, Starter::Cold].map(Element::from));
}

#[test]
fn difficulty_changes_the_waves_but_not_the_rooms() {
    let rules = Rules::built_in();
    let on = |difficulty| Dungeon::generate(&rules, Setup { difficulty, ..Setup::new(Seed::from(3)) });
    let rooms = |dungeon: Dungeon| dungeon.levels.into_iter().flat_map(|level| level.rooms);
    let enemies = |difficulty| rooms(on(difficulty)).flat_map(|room| room.waves).flat_map(|wave| wave.spawns).count();
    assert!(
        enemies(Difficulty::Easy) < enemies(Difficulty::Normal)
            && enemies(Difficulty::Normal) < enemies(Difficulty::Hard)
    );
    assert!(rooms(on(Difficulty::Easy)).map(|room| room.tiles).eq(rooms(on(Difficulty::Hard)).map(|room| room.tiles)));
}

#[test]
fn the_catalogue_of_seed_one() {
    let catalogue = Catalogue::new(&Rules::built_in(), &dungeon(1)).to_string();
    crate::snapshot("catalogue", &catalogue);
}

#[test]
fn the_catalogue_of_an_expedition() {
    let (rules, setup) = (Rules::built_in(), Setup { mode: Mode::Catacombs, ..Setup::new(Seed::from(1)) });
    crate::snapshot("catalogue_catacombs", &Catalogue::new(&rules, &Dungeon::generate(&rules, setup)).to_string());
}
