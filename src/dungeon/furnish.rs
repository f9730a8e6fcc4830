//! Turns a plot into a room: picks its template, mirrors and dresses it, and cuts its doors.

use super::layout::Plot;
use super::{Door, Room, Site};
use crate::grid::{Going, Grid, Point};
use crate::rng::Stream;
use crate::rules::{CatalystId, CharmId, Link, Prize, RoomKind, Rules, Terrain, Tile};

pub fn furnish(site: Site, plots: &[Plot], index: usize) -> Room {
    furnish_as(site, plots, index, pick_template(site, plots, index))
}

pub fn furnish_as(site: Site, plots: &[Plot], index: usize, template: usize) -> Room {
    let (rules, plot) = (site.rules, &plots[index]);
    let mut drawn = rules.rooms[template].clone();
    let mut dice = site.stream("dressing", &[index]);

    let (size, flip_x, flip_y) = (drawn.tiles.size(), dice.chance(50), dice.chance(50));
    let mirrored = |along: i32, length: i32, flip: bool| if flip { length - 1 - along } else { along };
    let source = |at: Point| Point::new(mirrored(at.x, size.x, flip_x), mirrored(at.y, size.y, flip_y));
    let swaps = if plot.kind == RoomKind::Combat { site.design.swaps } else { &[] };
    let suited = |terrain: Terrain| {
        let terrain = swaps.iter().find(|[from, _]| from.get() == terrain).map_or(terrain, |[_, to]| to.get());
        if flip_x { rules.terrain.mirrored(terrain) } else { terrain }
    };
    let changes = Vec::from_iter(rules.terrain.all().map(suited));
    drawn.tiles.mirror(flip_x, flip_y);
    if !changes.iter().copied().eq(rules.terrain.all()) {
        drawn.tiles.values_mut().flatten().for_each(|tile| tile.terrain = changes[tile.terrain.index()]);
    }

    let doors: Vec<Door> = (plot.doorways.iter())
        .filter_map(|doorway| {
            let at = drawn.doorway(doorway.cell - plot.cell, doorway.side, &rules.terrain)?;
            Some(Door {
                at,
                side: doorway.side,
                cell: doorway.cell,
                to: doorway.to,
                is_secret: plots[doorway.to].is_secret,
            })
        })
        .collect();

    let dressing = site.design.dressing;
    let undressed = Vec::from_iter(drawn.tiles.places_of(Option::is_none));
    for at in undressed {
        if drawn.tiles[at].is_none() {
            let terrain = dice.pick(dressing).map_or(rules.terrain.floor, |link| link.get());
            let tile = Tile { terrain, beat: dice.below(4) as u8 };
            drawn.tiles.patch(at, Option::is_none).into_iter().for_each(|at| drawn.tiles[at] = Some(tile));
        }
    }
    let mut tiles = drawn.tiles.map(|tile| tile.unwrap_or(rules.terrain.floor.into()));
    for door in &doors {
        tiles[door.at] = if door.is_secret { rules.terrain.cracked_wall } else { rules.terrain.door }.into();
    }
    for secret in doors.iter().filter(|door| door.is_secret) {
        leave_a_keg(site, &mut tiles, secret, &doors);
    }
    let prizes = drawn.prizes.iter().map(|&at| (source(at), Prize::Healing)).collect();
    Room {
        kind: plot.kind,
        cell: plot.cell,
        cells: plot.cells,
        doors,
        prizes,
        ..Room::bare(&rules.rooms.ids[template], tiles)
    }
}

/// So that fire or electric will open a secret too, where a keg can stand without cutting anything off.
fn leave_a_keg(site: Site, tiles: &mut Grid<Tile>, secret: &Door, doors: &[Door]) {
    let terrain = &site.rules.terrain;
    let walkable = |tiles: &Grid<Tile>| {
        tiles.patch(secret.threshold(), |tile| matches!(terrain[tile.terrain].going(), Going::Open(_))).len()
    };
    let (at, before) = (secret.threshold() + secret.side.turned(2), walkable(tiles));
    if tiles[at].terrain == terrain.floor && doors.iter().all(|door| door.threshold() != at) {
        tiles[at] = terrain.keg.into();
        if walkable(tiles) + 1 != before {
            tiles[at] = terrain.floor.into();
        }
    }
}

pub fn charm_order(rules: &Rules, stage: usize, dice: Stream) -> Vec<CharmId> {
    let charms = &rules.charms;
    let due = charms.cards().filter(|&charm| charms.odds(charm).first_level as usize <= stage + 1);
    drawn_by_weight(due.collect(), |charm| charms.odds(charm).weight, dice)
}

/// Duos first.
pub fn rare_charm_order(rules: &Rules, stage: usize, dice: Stream) -> Vec<CharmId> {
    let mut order = charm_order(rules, stage, dice);
    order.sort_by_key(|&charm| !rules.charms.odds(charm).is_a_duo);
    order
}

/// Bare floor that can be walked to, and is not by a door.
pub fn spot_for_a_find(rules: &Rules, room: &Room, dice: &mut Stream) -> Option<Point> {
    let mut places = room.tiles.patch(room.doors[0].threshold(), |tile| rules.terrain[tile.terrain].is_safe());
    places.retain(|&at| {
        room.tiles[at].terrain == rules.terrain.floor && room.doors.iter().all(|door| door.at.steps_to(at) > 2)
    });
    dice.pick(&places).copied()
}

pub fn catalyst_order(rules: &Rules, dice: Stream) -> Vec<CatalystId> {
    drawn_by_weight(rules.catalysts.all().collect(), |id| rules.catalysts[id].weight.0, dice)
}

/// All of them, one after another.
fn drawn_by_weight<T: Copy>(all: Vec<T>, weight: impl Fn(T) -> i32, mut dice: Stream) -> Vec<T> {
    let mut left = Vec::from_iter(all.into_iter().map(|one| (one, weight(one))));
    let mut total: i32 = left.iter().map(|(_, weight)| weight).sum();
    let mut drawn = Vec::with_capacity(left.len());
    drawn.extend(std::iter::from_fn(|| {
        let (next, weight) = left.remove(dice.place_by_weight(left.iter().map(|&(_, weight)| weight), total)?);
        total -= weight;
        Some(next)
    }));
    drawn
}

/// Templates are dealt like cards, so that a level repeats one only when it has run out.
fn pick_template(site: Site, plots: &[Plot], index: usize) -> usize {
    let plot = &plots[index];
    if plot.kind == RoomKind::Boss {
        return site.design.arena;
    }
    let mut deck: Vec<usize> = site.rules.rooms.of(site.setup.mode, plot.kind, plot.cells, site.design.stage).collect();
    site.stream("templates", &[]).shuffle(&mut deck);
    let mut own: Vec<usize> = site.design.own_rooms.iter().map(Link::get).collect();
    own.retain(|&own| (site.rules.rooms[own].kind, site.rules.rooms[own].cells) == (plot.kind, plot.cells));
    site.stream("own templates", &[]).shuffle(&mut own);
    deck.splice(..0, own);
    let dealt = plots[..index].iter().filter(|other| (other.kind, other.cells) == (plot.kind, plot.cells)).count();
    deck[dealt % deck.len()]
}
