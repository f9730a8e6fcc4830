//! Shopping, events and vaults.

use super::journey::{Destination, going};
use super::secrets::{bomb_for, throw_at};
use super::sparring::Sparring;
use crate::grid::{DistanceMap, Going, Grid, Point};
use crate::rules::{EventGoal, FamilyId, Forbidden, Pair, Potion, Prize, Vial};
use crate::sim::{Command, Deal, Goods, View};

/// What the terms of an open event forbid. Once the enemy grows restless, the prize is no longer worth keeping to them.
pub fn forbidden(view: View) -> Option<Forbidden> {
    view.event().filter(|event| event.is_open && !view.enemies().any(|enemy| enemy.is_restless))?.rule.forbids
}

/// A stall or a shrine that is worth a look.
pub fn destination(view: View, shelf: &[Pair]) -> Option<Destination> {
    let is_wanted = |prize: Prize| match prize {
        Prize::Pedlar => true,
        Prize::Shrine => would_accept(view, shelf),
        _ => false,
    };
    view.prizes().iter().find(|&&(_, prize)| is_wanted(prize)).map(|&(at, _)| Destination::Tile(at))
}

pub fn would_accept(view: View, shelf: &[Pair]) -> bool {
    let (Some(event), player) = (view.event(), view.player()) else { return false };
    let (rule, left) = (event.rule, player.health - event.rule.stake.health.0);
    let has_the_means = match rule.goal {
        EventGoal::Brew => event.brew.is_some_and(|brew| shelf.contains(&brew)),
        EventGoal::Undo | EventGoal::Reactions(_) => !shelf.is_empty(),
        _ => rule.forbids != Some(Forbidden::Strikes) || !shelf.is_empty(),
    };
    let is_safe = rule.fight.is_none() && rule.stake.health.0 == 0 || 10 * left >= 6 * player.full_health;
    has_the_means && is_safe && view.price(Deal::Accept).is_ok_and(|price| price <= view.hero().coins())
}

/// A place among the deals: a socket for a catalyst that has none, a catalyst for an empty socket, or else the best charm.
pub fn purchase(view: View, deals: &[Deal], sparring: &Sparring, plays_for: Option<FamilyId>) -> Option<usize> {
    let affordable = |(place, deal): (usize, &Deal)| match *deal {
        Deal::Take(goods) => view.check(Command::Choose(place)).ok().map(|()| goods),
        _ => None,
    };
    let (goods, belt) = (Vec::from_iter(deals.iter().enumerate().filter_map(affordable)), view.belt());
    let charms = Vec::from_iter(goods.iter().filter_map(|it| if let Goods::Charm(id) = *it { Some(id) } else { None }));
    let catalysts =
        Vec::from_iter(goods.iter().filter_map(|it| if let Goods::Catalyst(id) = *it { Some(id) } else { None }));
    let sockets: usize = (0..belt.potions().len()).map(|slot| belt.socket_count(slot)).sum();
    let wanted = if belt.catalysts().len() > sockets && goods.contains(&Goods::Socket) {
        Goods::Socket
    } else if belt.catalysts().len() + 1 < sockets && !catalysts.is_empty() {
        Goods::Catalyst(catalysts[sparring.choose_catalyst(&catalysts).0])
    } else {
        Goods::Charm(*charms.get(sparring.choose_charm(&charms, plays_for))?)
    };
    deals.iter().position(|&deal| deal == Deal::Take(wanted))
}

/// What to throw, for an open event or a vault that is still shut.
pub fn wishes(view: View, shelf: &[Pair]) -> Option<Vec<Command>> {
    let (target, potion) = event_target(view, shelf).or_else(|| seal(view, shelf))?;
    throw_at(view, target, potion)
}

fn event_target(view: View, shelf: &[Pair]) -> Option<(Point, Potion)> {
    let event = view.event().filter(|event| event.is_open)?;
    let laid = event.rule.lays.as_ref()?.get();
    let spots = event.spots.iter().copied().filter(|&spot| view.tiles()[spot].terrain == laid);
    let spot = spots.min_by_key(|spot| spot.steps_to(view.player().body.at))?;
    match event.rule.goal {
        EventGoal::Brew => Some((spot, Potion { vial: Vial::SmallBomb, pair: event.brew? })),
        _ => Some((spot, bomb_for(view, shelf, spot)?)),
    }
}

/// The first thing on the way to a vault's prize that a bomb would clear.
fn seal(view: View, shelf: &[Pair]) -> Option<(Point, Potion)> {
    let &(prize, _) = view.prizes().iter().find(|(_, prize)| matches!(prize, Prize::Ingredient | Prize::Socket))?;
    let on_foot = going(view);
    let is_shut = |tile: Point| !matches!(on_foot[tile], Going::Open(_));
    let opened = Grid::from_fn(on_foot.size(), |tile| match on_foot[tile] {
        _ if is_shut(tile) && bomb_for(view, shelf, tile).is_some() => Going::Open(9),
        Going::Gap => Going::Solid,
        going => going,
    });
    let map = DistanceMap::new(&opened, [prize]);
    let nearer = |&at: &Point| {
        let onwards = at.neighbours().filter(|&next| map.at(next).is_some_and(|left| Some(left) < map.at(at)));
        // Straight steps first, since none can be taken round a corner that is shut.
        onwards.min_by_key(|&next| (next.x != at.x && next.y != at.y, map.at(next)))
    };
    let first = std::iter::successors(Some(view.player().body.at), nearer).find(|&tile| is_shut(tile))?;
    Some((first, bomb_for(view, shelf, first)?))
}
