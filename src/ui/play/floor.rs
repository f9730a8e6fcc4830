//! What is written on the floor to name things, and the line about whatever the player is standing beside.

use ratatui::text::Line;

use super::state::PlayState;
use crate::dungeon::{Door, Leads};
use crate::grid::Point;
use crate::rules::Prize;
use crate::scenario::Npc;
use crate::sim::View;
use crate::ui::places;
use crate::ui::prizes::portrait;
use crate::ui::theme::{self, fg};
use crate::ui::words::encounter;

const BESIDE: i32 = 2;

/// Each with the tile that it goes beneath.
pub fn labels(play: PlayState) -> Vec<(Point, String)> {
    let view = play.view;
    let npcs = play.npcs.iter().map(|npc| (npc.at, npc.role.to_string()));
    let wings = view.stairs().filter_map(|stair| match stair.leads {
        Leads::Wing(wing) => Some((stair.at, view.rules().catacombs.wings[wing].name.clone())),
        _ => None,
    });
    let fixtures = view.prizes().iter().filter(|(_, prize)| {
        matches!(
            prize,
            Prize::Fountain | Prize::Gravekeeper | Prize::Gate | Prize::Pedlar | Prize::Shrine | Prize::Socket
        )
    });
    let fixtures = fixtures.filter(|_| view.wave().is_none()).map(|&(at, prize)| (at, prize.to_string()));
    let ingredient = view.prizes().iter().find(|(_, prize)| *prize == Prize::Ingredient).zip(view.ingredient_here());
    let ingredient = ingredient.map(|(&(at, _), it)| (at, view.rules().id(it).to_owned()));
    let stairways = places::fork(view).into_iter().map(|(at, _)| (at, places::side_of(view, at).to_owned()));
    let mut labels = Vec::new();
    npcs.chain(wings).chain(fixtures).chain(ingredient).chain(stairways).for_each(|label| labels.push(label));
    labels.extend(doors(view));
    labels
}

/// What lies behind each that has not been gone through, just inside it.
fn doors(view: View) -> Vec<(Point, String)> {
    let rooms = if view.wave().is_none() { view.known_rooms() } else { Vec::new() };
    let label = |door: &Door| {
        let behind = rooms.iter().find(|room| room.index == door.to && !room.is_visited)?;
        let (_, words, _) = places::sign(behind.sign?);
        let inwards = door.side.opposite().offset();
        let aside = Point::new(inwards.x * (words.len() as i32 / 4 + 1), inwards.y * 2 - 1 - inwards.x.abs());
        Some((door.at + aside, words.to_owned()))
    };
    let here = rooms.iter().find(|room| Some(room.index) == view.progress().map(|progress| progress.room()));
    here.iter().flat_map(|here| &here.doors).filter_map(label).collect()
}

pub fn npc_beside(play: PlayState<'_>) -> Option<&Npc> {
    play.npcs.iter().find(|npc| npc.at.steps_to(play.view.player().body.at) <= BESIDE)
}

pub fn beside(play: PlayState) -> Option<Line<'static>> {
    let (view, here) = (play.view, play.view.player().body.at);
    let npcs = npc_beside(play);
    let prize = || {
        let is_near =
            |&&(at, prize): &&(Point, Prize)| at.steps_to(here) == 1 && prize > Prize::Orb && view.wave().is_none();
        let portrait = portrait(view.prizes().iter().find(is_near)?.1);
        Some(fg(format!("{}. {}", portrait.name, portrait.about), theme::GOLD).into())
    };
    npcs.map(|npc| fg(format!("The {}: {}", npc.role, npc.says), theme::GOLD).into())
        .or_else(prize)
        .or_else(|| stair(view))
        .or_else(|| rule_below(view))
}

fn rule_below(view: View) -> Option<Line<'static>> {
    let (_, below) = places::fork(view).into_iter().find(|(at, _)| at.steps_to(view.player().body.at) == 1)?;
    Some(fg(view.rules().descent[below.region?].rule.as_ref()?.about.clone(), theme::GOLD).into())
}

/// Only where the way is the player's to choose.
fn stair(view: View) -> Option<Line<'static>> {
    let (sky, here) = (view.sky()?, view.player().body.at);
    let stair =
        view.stairs().find(|stair| stair.at.steps_to(here) == 1 && stair.terrain != view.rules().terrain.door)?;
    let beyond = view.signpost(view.progress()?.beyond(stair)?)?;
    let mut line: Line = match beyond.number {
        0 if sky.is_dark => fg("Up to the graveyard, where it is night.", theme::BAD).into(),
        0 => fg("Up to the graveyard, where it is day.", theme::GOOD).into(),
        number => {
            vec![fg(format!("Down to the {}: ", beyond.name), theme::GOLD), encounter(view, number as i32)].into()
        }
    };
    let stake = if beyond.number == 0 { " You would give up" } else { ". Winning it pays" };
    line.extend((view.streak_pay() > 0).then(|| fg(format!("{stake} {} coins.", view.streak_pay()), theme::GOLD)));
    Some(line)
}
