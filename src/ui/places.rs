//! Doors, stairways, events and regions' rules, in words.

use ratatui::text::{Line, Span};

use super::prizes::portrait;
use super::theme::{self, fg, strong};
use super::words::{seconds, whole_seconds};
use crate::dungeon::{Leads, Sign};
use crate::grid::Point;
use crate::rules::{Change, EventGoal, Forbidden, Item, Loot, Potion, Prize, Rgb, RoomEvent, RoomKind, Ticks, Vial};
use crate::sim::{EventState, Signpost, View};

/// On a map, and in a few words.
pub fn sign(sign: Sign) -> (char, &'static str, Rgb) {
    match sign {
        Sign::Coins => ('c', "coins", theme::GOLD),
        Sign::Catalyst => ('!', "catalyst", theme::GHOST),
        Sign::Elite => ('E', "elite+charm", theme::ARCANE),
        Sign::Traps => ('^', "traps", theme::TEXT),
        Sign::Cache => ('$', "charm", theme::GOLD),
        Sign::Shop => ('P', "pedlar", theme::GOOD),
        Sign::Event => ('?', "event", theme::ARCANE),
        Sign::Vault => ('V', "vault", theme::GOOD),
        Sign::Boss => ('B', "BOSS", theme::BAD),
    }
}

/// Where each stairway is and what lies below, if there is more than one to a region.
pub fn fork(view: View<'_>) -> Vec<(Point, Signpost<'_>)> {
    let below = |leads| if let Leads::To { level, .. } = leads { view.signpost(level) } else { None };
    let ways = view.stairs().filter_map(|stair| Some((stair.at, below(stair.leads)?)));
    Some(Vec::from_iter(ways.filter(|(_, below)| below.region.is_some()))).filter(|it| it.len() > 1).unwrap_or_default()
}

pub fn side_of(view: View, stair: Point) -> &'static str {
    if stair.x < view.tiles().middle().x { "west" } else { "east" }
}

/// A few short lines, the region's name first.
pub fn stairway(view: View, below: Signpost) -> Vec<Span<'static>> {
    let (rules, region) = (view.rules(), below.region.map(|id| &view.rules().descent[id]));
    let name = strong(below.name.to_owned(), region.map_or(theme::GOLD, |region| region.palette.accent));
    let rule =
        region.and_then(|region| region.rule.as_ref()).map(|rule| fg(format!("rule: {}", rule.name), theme::DIM));
    let boss = below.boss.map(|boss| fg(format!("boss: {}", rules.bestiary[boss].name), rules.bestiary[boss].colour));
    let reward = below.reward.map(|it| match view.belt().has(it) {
        true => fg(format!("{} (you have it)", rules.id(it)), theme::DIM),
        false => fg(format!("gives {}", rules.id(it)), rules.alchemy.ingredients[it].colour),
    });
    [Some(name), rule, boss, reward].into_iter().flatten().collect()
}

/// What to do in a room that has just been entered, and that `{go_on}` would pass by.
pub fn welcome(view: View) -> Option<String> {
    view.prizes().iter().find_map(|&(at, prize)| match prize {
        Prize::Pedlar => Some("The pedlar. Step up to the stall to see what your coins will buy.".to_owned()),
        Prize::Shrine => Some(format!("{}. Step on the shrine to hear the terms.", view.event()?.rule.name)),
        Prize::Ingredient | Prize::Socket if view.room()?.kind == Some(RoomKind::Vault) => {
            let seals = view.tiles().points().filter(|&tile| {
                let terrain = view.terrain(tile);
                (terrain.solid || terrain.pit) && !terrain.reactions.is_empty()
            });
            let seal = view.terrain(seals.min_by_key(|tile| tile.distance_squared(at))?);
            Some(format!("A vault. One brew or another will get you past the {}.", seal.name.to_lowercase()))
        }
        _ => None,
    })
}

/// The region's rule, and what it is about to do.
pub fn omen(view: View) -> Option<Span<'static>> {
    let (rule, Some(turn)) = (view.region_s_rule()?, view.next_turn()) else { return None };
    let what = match turn.change {
        Change::Gust(_) => format!("gust {}", turn.wind().name()),
        Change::Steep(statuses) => format!("foes {}", view.rules().id(*statuses.iter().cycle().nth(turn.count)?)),
        Change::Spread { .. } | Change::Sprout { .. } => rule.name.to_lowercase(),
    };
    let colour = if turn.due_in < Ticks::SECOND { theme::BRIGHT } else { view.palette().accent };
    Some(fg(format!("{what} {}", whole_seconds(turn.due_in.max(Ticks::ONE))), colour))
}

pub fn loot(Loot { coins, item }: Loot) -> String {
    let item = item.map(|item| match item {
        Item::Charms => "a choice of rare charms".to_owned(),
        Item::Catalyst => "a choice of catalysts".to_owned(),
        _ => format!("a {}", portrait(item.into()).name.to_lowercase()),
    });
    Vec::from_iter(item.into_iter().chain((coins > 0).then(|| format!("{coins} coins")))).join(" and ")
}

pub fn stake(event: &RoomEvent) -> Option<String> {
    let parts = [(event.stake.health.0, "health"), (event.stake.coins.0, "coins")];
    let parts = parts.into_iter().filter(|it| it.0 > 0).map(|(amount, what)| format!("{amount} {what}"));
    Some(Vec::from_iter(parts).join(" and ")).filter(|text| !text.is_empty())
}

/// What an event asks, each in a few words.
pub fn task(view: View, event: EventState) -> Vec<String> {
    let (rules, (count, target)) = (view.rules(), event.count.unwrap_or_default());
    let laid = event.rule.lays.as_ref().map(|laid| laid.get());
    let left = event.spots.iter().filter(|&&at| !event.is_open || Some(view.tiles()[at].terrain) == laid).count();
    let goal = match event.rule.goal {
        EventGoal::Pay => None,
        EventGoal::Clear => Some("kill them all".to_owned()),
        EventGoal::Survive => Some("stay alive".to_owned()),
        EventGoal::Brew => {
            event.brew.map(|pair| format!("throw in {}", rules.recipe(Potion { vial: Vial::SmallBomb, pair }).brew))
        }
        EventGoal::Undo => Some(format!("{left} to go")),
        EventGoal::Gather => Some("take every purse".to_owned()),
        EventGoal::Reactions(_) => Some(format!("reactions {count}/{target}")),
        EventGoal::Falls(_) => Some(format!("falls {count}/{target}")),
        EventGoal::Hit(_) => Some(format!("one hit of {target}")),
    };
    let rule = event.rule.forbids.map(|forbidden| match forbidden {
        Forbidden::Wounds => "take no hit",
        Forbidden::Potions => "use no potion",
        Forbidden::Strikes => "make no strike",
        Forbidden::Losses => "lose no ally",
    });
    let time = event.time_left.map(|left| match event.rule.goal {
        _ if event.is_open => format!("{} left", whole_seconds(left)),
        EventGoal::Survive => format!("for {}", seconds(left)),
        _ => format!("within {}", seconds(left)),
    });
    [goal, rule.map(str::to_owned), time].into_iter().flatten().collect()
}

/// For whoever is deciding whether to accept.
pub fn terms(view: View, event: EventState) -> Vec<Line<'static>> {
    let row =
        |label: &str, text: String, colour| Line::from(vec![fg(format!("{label:<7}"), theme::DIM), fg(text, colour)]);
    let task = Some(task(view, event).join(", ")).filter(|task| !task.is_empty());
    let rows = [
        task.map(|task| row("Task", task, theme::BRIGHT)),
        stake(event.rule).map(|stake| row("Stake", stake, theme::BAD)),
        Some(row("Prize", loot(event.rule.prize), theme::GOOD)),
    ];
    [event.rule.about.clone().into(), "".into()].into_iter().chain(rows.into_iter().flatten()).collect()
}
