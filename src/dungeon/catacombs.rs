//! The levels of an expedition: the graveyard, the hall, and then each wing's floors in order.

use super::encounters::Encounter;
use super::furnish::{catalyst_order, charm_order, furnish, spot_for_a_find};
use super::layout::lay_out;
use super::side_rooms::{SideRooms, Wanted};
use super::waves::deal_out_drops;
use super::{BESIDE_THE_MIDDLE, Design, Hoard, Leads, Level, Room, Setup, Site, Spoils, Stair};
use crate::grid::{Grid, Point};
use crate::rules::{
    Element, EventFight, FLOORS, Footprint, HIGHEST_LEVEL, Item, Loot, LootRule, Palette, Percent, Prefix, Prize,
    RoomKind, Rules, SurfacePlace, Tile, WINGS, Within,
};

const GRAVEYARD: usize = 0;
pub const HALL: usize = 1;

/// The levels that are a wing's floors.
pub fn floors_of(wing: usize) -> std::ops::Range<usize> {
    HALL + 1 + wing * FLOORS..HALL + 1 + (wing + 1) * FLOORS
}

pub fn prefix<'a>(rules: &'a Rules, setup: &Setup, wing: usize) -> &'a Prefix {
    let (all, mut dice) = (rules.catacombs.prefixes.get_ref(), setup.seed.stream("prefix", &[]));
    let mut order: Vec<usize> = (0..all.len()).collect();
    order.rotate_left(dice.below(all.len()));
    dice.shuffle(&mut order[1..]);
    &all[order[if rules.catacombs.floors.prefixes_differ { wing % all.len() } else { 0 }]]
}

pub fn levels(rules: &Rules, setup: &Setup) -> Vec<Level> {
    let floors = (0..WINGS).flat_map(|wing| (0..FLOORS).map(move |floor| self::floor(rules, setup, wing, floor)));
    surface(rules, setup).into_iter().chain(floors).collect()
}

fn surface(rules: &Rules, setup: &Setup) -> [Level; 2] {
    let (surface, terrain) = (&rules.catacombs.surface, &rules.terrain);
    let outdoors = surface.tiles.clone().unwrap_or_else(|| Grid::filled(Point::new(1, 1), terrain.floor.into()));
    let roofed = |tile: &Tile| {
        let change = surface.indoors.iter().find(|[outdoors, _]| outdoors.get() == tile.terrain);
        change.map_or(*tile, |[_, indoors]| indoors.get().into())
    };
    let stair = |at, terrain, leads| Stair { at, terrain, leads, ends_a_split: false };
    let door = |level| stair(surface.door, terrain.door, Leads::To { level, at: Some(surface.doorstep) });
    let stairways = (0..WINGS).map(|wing| stair(surface.stairways[wing], terrain.stairs, Leads::Wing(wing)));
    let hall = Room {
        prizes: vec![(surface.fountain, Prize::Fountain), (surface.gravekeeper, Prize::Gravekeeper)],
        stairs: [door(GRAVEYARD)].into_iter().chain(stairways).collect(),
        charms: charm_order(rules, WINGS, setup.seed.stream("wares", &[])),
        catalysts: catalyst_order(rules, setup.seed.stream("catalysts for sale", &[])),
        ..Room::bare("hall", outdoors.map(roofed))
    };
    let graveyard = Room {
        prizes: vec![(surface.gate, Prize::Gate)],
        stairs: vec![door(HALL)],
        is_garrisoned: true,
        ..Room::bare("graveyard", outdoors)
    };
    let level = |place: &SurfacePlace, room| Level {
        says: place.says.clone(),
        ..Level::new(0, &place.name, place.palette, vec![room])
    };
    [
        Level {
            start: surface.start,
            by_night: Some(surface.graveyard_by_night),
            ..level(&surface.graveyard, graveyard)
        },
        level(&surface.hall, hall),
    ]
}

fn floor(rules: &Rules, setup: &Setup, wing_number: usize, floor: usize) -> Level {
    let (catacombs, prefix) = (&rules.catacombs, prefix(rules, setup, wing_number));
    let (wing, floors, level) =
        (&catacombs.wings[wing_number], &catacombs.floors, floors_of(wing_number).start + floor);
    let (has_a_lord, has_a_warden) = (floor + 1 == FLOORS, floor as i32 + 1 == floors.warden_floor.0);
    let (warden, warden_arena) = catacombs.warden_of(wing);
    let is_among = |floors: &[Within<1, 5>]| floors.iter().any(|it| it.0 as usize == floor + 1);
    let missing = setup.missing_ingredients(rules);
    let held = setup.start.elements().map(Element::from).into_iter().collect();
    let wanted = Wanted { shop: false, vault: false, events: is_among(&floors.events_on).into() };
    // Wings can be taken in any order, so only the starting pair is sure to be held.
    let side_rooms = SideRooms::choose(rules, setup.seed.stream("side rooms", &[]), level / 2, wanted, &[held]);
    let design = Design {
        rooms: floors.rooms.range(),
        side_rooms: floors.side_rooms.range(),
        trap_rooms: 0..=0,
        extras: side_rooms.kinds(),
        own_rooms: &[],
        swaps: &[],
        reward: None,
        combat_sizes: floors.sizes.get_ref(),
        trap_sizes: &[],
        loop_chance: 0,
        secret_chance: None,
        last: if has_a_lord || has_a_warden {
            (RoomKind::Boss, Footprint::BOSS)
        } else {
            (RoomKind::Stairwell, Footprint::SPAWN)
        },
        arena: if has_a_lord { wing.arena.get() } else { warden_arena },
        dressing: &prefix.dressing,
        stage: wing_number,
    };
    let (site, number) = (Site { rules, setup, level, design: &design }, wing_number * FLOORS + floor + 1);
    let encounter = Encounter { rules, setup, level: number as i32, taint: Some(prefix.taint(&rules.variants)) };
    let plots = lay_out(site);
    let room = |index: usize| {
        let wave = |fight: &EventFight, number| {
            encounter.single_wave(fight.budget, &mut site.stream("waves", &[index, number]))
        };
        if let Some(event) = side_rooms.furnish(site, &plots, index, wave) {
            return event;
        }
        let (mut room, dice) = (furnish(site, &plots, index), &mut site.stream("waves", &[index]));
        room.waves = match room.kind {
            RoomKind::Spawn => Vec::new(),
            RoomKind::Boss if has_a_lord => encounter.led_by(wing.lord.get(), Percent(0), dice),
            RoomKind::Boss => encounter.led_by(warden, floors.escort, dice),
            _ => encounter.waves(design.scale_of(room.cells), dice),
        };
        deal_out_drops(site, index, &mut room.waves, catacombs.encounters.drops);
        let stair = |side: i32, terrain, level| {
            let at = room.tiles.middle() + BESIDE_THE_MIDDLE * side;
            Stair { at, terrain, leads: Leads::To { level, at: None }, ends_a_split: false }
        };
        let (up, down) = (stair(-1, rules.terrain.way_up, GRAVEYARD), stair(1, rules.terrain.stairs, level + 1));
        match room.kind {
            RoomKind::Spawn => room.stairs = vec![up],
            RoomKind::Combat => add_a_feature(site, &mut room, index, encounter),
            _ if has_a_lord => {
                (room.stairs, room.spoils) = (vec![up], Spoils { ends_a_split: true, ..Spoils::default() })
            }
            _ => room.stairs = vec![up, down],
        }
        room
    };
    let name = format!("{} {}", rules.variants[prefix.taint(&rules.variants)].name, wing.name);
    let Palette { accent, wall, floor: ground } = wing.palette;
    let palette = Palette {
        accent: accent.mixed(prefix.tint, 45),
        wall: wall.mixed(prefix.tint, 14),
        floor: ground.mixed(prefix.tint, 4),
    };
    let level = Level {
        says: wing.says[floor].clone(),
        sight: prefix.sight.map(|sight| sight.0),
        reward: missing.get(wing_number).copied().filter(|_| has_a_lord),
        bounty: has_a_lord.then_some(wing.lord_bounty).or(has_a_warden.then_some(wing.warden_bounty)),
        ..Level::new(number, &name, palette, (0..plots.len()).map(room).collect())
    };
    match site.stream("rule", &[]).pick(&floors.rules_of).filter(|_| is_among(&floors.rules_on)) {
        Some(region) => level.by_the_rule_of(rules, region.get()),
        None => level,
    }
}

fn add_a_feature(site: Site, room: &mut Room, index: usize, encounter: Encounter) {
    let (catacombs, mut dice) = (&site.rules.catacombs, site.stream("features", &[index]));
    let (finds, level) = (&catacombs.finds, encounter.level);
    let feature =
        dice.weighted(&finds.features, |feature| feature.weight.at(level)).and_then(|feature| feature.is.as_ref());
    let spot = spot_for_a_find(site.rules, room, &mut dice);
    let Some((&feature, at)) = feature.map(|feature| feature.get_ref()).zip(spot) else { return };
    let mut loot = |table: &[LootRule]| {
        let found = dice.weighted(table, |loot| loot.weight.0);
        found.map_or(Loot::default(), |loot| Loot {
            coins: loot.purses.0 * catacombs.encounters.coins.at(level),
            item: loot.item,
        })
    };
    room.hoard = match feature {
        Prize::Remains => Hoard { loot: loot(&finds.remains), ..Hoard::default() },
        Prize::Sarcophagus => {
            let guard = Encounter { level: (level + finds.sarcophagus_guard.0).min(HIGHEST_LEVEL), ..encounter };
            Hoard { loot: loot(&finds.sarcophagi), guards: guard.waves(Percent::WHOLE, &mut dice), ..Hoard::default() }
        }
        _ => Hoard::default(),
    };
    room.prizes.push((at, feature));
    room.charms = charm_order(site.rules, site.design.stage, site.stream("offers", &[index]));
    if room.hoard.loot.item == Some(Item::Catalyst) {
        room.catalysts = catalyst_order(site.rules, site.stream("catalysts", &[index]));
    }
}
