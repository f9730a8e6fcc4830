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
            // The prize of a trap room or a vault may be shut off.
            let is_whole = going.iter().all(|(at, going)| walks.at(at).is_some() == matches!(going, Going::Open(_)));
            let has_a_prize_to_get_at =
                matches!(room.kind, RoomKind::Trap | RoomKind::Vault) && !room.prizes.is_empty();
            assert!(is_whole || has_a_prize_to_get_at, "seed {seed}: {}", room.template);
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
        assert!(reached.len() == level.rooms.len() && (6..=15).contains(&reached.len()), "seed {seed}");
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
        "boss 2x2, cache 1x1, combat 1x1, combat 1x2, combat 2x1, combat 2x2, event 1x1, shop 1x1, spawn 1x1, trap 1x1, \
         trap 2x1, vault 1x1"
    );
}

#[test]
fn by_the_first_rules_a_gauntlet_replaces_at_most_one_of_the_first_three_bosses() {
    let is_a_gauntlet =
        |level: &Level| level.rooms.iter().any(|room| room.kind == RoomKind::Boss && room.waves.len() > 1);
    let gauntlets = |seed: u64| -> Vec<usize> {
        let dungeon = Dungeon::generate(&crate::rules::RuleSet::FIRST.rules(), Setup::new(Seed::from(seed)));
        (1..).zip(&dungeon.levels).filter(|(_, level)| is_a_gauntlet(level)).map(|(n, _)| n).collect()
    };
    let mut found: Vec<Vec<usize>> = (1..=60).map(gauntlets).collect();
    found.sort();
    found.dedup();
    assert_eq!(found, [vec![], vec![1], vec![2], vec![3]]);
}

#[test]
fn keeping_to_either_side_gives_the_four_missing_ingredients() {
    let levels = dungeon(7).levels;
    let second_way = (1..=5).filter_map(|number| levels.iter().rfind(|level| level.number == number));
    for way in [Vec::from_iter(first_way(&levels)), second_way.collect()] {
        let mut rewards: Vec<Element> = way.iter().filter_map(|level| level.reward).collect();
        rewards.sort();
        assert_eq!(rewards, [Starter::Water, Starter::Earth, Starter::Electric, Starter::Cold].map(Element::from));
    }
}

#[test]
fn two_stairways_after_each_of_three_levels_differ_in_region_boss_and_ingredient() {
    for levels in (1..=20).map(|seed| dungeon(seed).levels) {
        for level in &levels {
            let stairs = level.rooms.iter().flat_map(|room| &room.stairs);
            let below =
                |stair: &Stair| if let Leads::To { level, .. } = stair.leads { Some(&levels[level]) } else { None };
            match Vec::from_iter(stairs.filter_map(below))[..] {
                [a, b] => {
                    assert!(level.number <= 3 && a.region != b.region && a.boss != b.boss && a.reward != b.reward)
                }
                ref ways => assert_eq!((level.number > 3, ways.len()), (true, 5 - level.number)),
            }
        }
    }
}

#[test]
fn every_door_but_the_way_back_has_a_sign_and_every_fight_pays() {
    for room in (1..=10).flat_map(|seed| dungeon(seed).levels).flat_map(|level| level.rooms) {
        assert_eq!(room.sign.is_none(), room.kind == RoomKind::Spawn);
        let Spoils { coins, catalyst, chest, wins, .. } = room.spoils;
        assert!(room.waves.is_empty() || coins > 0 || catalyst || chest || wins);
    }
}

#[test]
fn belts_lead_to_the_lava_however_their_room_is_mirrored() {
    let rules = Rules::built_in();
    let rooms = (1..=20).flat_map(|seed| dungeon(seed).levels).flat_map(|level| level.rooms);
    let rooms = Vec::from_iter(rooms.filter(|room| room.template == "feed_line"));
    let runs_east = |room: &Room| rules.terrain[room.tiles[Point::new(4, 3)].terrain].carries.as_ref().unwrap().east;
    assert!(rooms.len() > 8 && rooms.iter().all(runs_east));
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
