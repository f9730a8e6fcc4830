//! What is written on the floor to name things, and the line about whatever the player is standing beside.

use ratatui::text::Line;

use super::Scene;
use crate::dungeon::Leads;
use crate::grid::Point;
use crate::rules::Prize;
use crate::sim::View;
use crate::ui::prizes::portrait;
use crate::ui::theme::{self, ink};
use crate::ui::words::encounter;

const BESIDE: i32 = 2;

/// Each with the tile that it goes beneath.
pub fn labels(scene: Scene) -> Vec<(Point, String)> {
    let view = scene.view;
    let folk = scene.folk.iter().map(|folk| (folk.at, folk.role.to_string()));
    let wings = view.stairs().filter_map(|stair| match stair.leads {
        Leads::Wing(wing) => Some((stair.at, view.rules().catacombs.wings[wing].name.clone())),
        _ => None,
    });
    let fixtures =
        view.prizes().iter().filter(|(_, prize)| matches!(prize, Prize::Fountain | Prize::Gravekeeper | Prize::Gate));
    let fixtures = fixtures.filter(|_| view.wave().is_none()).map(|&(at, prize)| (at, prize.to_string()));
    folk.chain(wings).chain(fixtures).collect()
}

pub fn beside(scene: Scene) -> Option<Line<'static>> {
    let (view, here) = (scene.view, scene.view.player().body.at);
    let folk = scene.folk.iter().find(|folk| folk.at.steps_to(here) <= BESIDE);
    let prize = || {
        let is_near =
            |&&(at, prize): &&(Point, Prize)| at.steps_to(here) == 1 && prize > Prize::Orb && view.wave().is_none();
        let portrait = portrait(view.prizes().iter().find(is_near)?.1);
        Some(ink(format!("{}. {}", portrait.name, portrait.about), theme::GOLD).into())
    };
    folk.map(|folk| ink(format!("The {}: {}", folk.role, folk.says), theme::GOLD).into())
        .or_else(prize)
        .or_else(|| stair(view))
}

/// Only where the way is the player's to choose.
fn stair(view: View) -> Option<Line<'static>> {
    let (sky, here) = (view.sky()?, view.player().body.at);
    let stair =
        view.stairs().find(|stair| stair.at.steps_to(here) == 1 && stair.terrain != view.rules().terrain.door)?;
    let beyond = view.signpost(view.progress()?.beyond(stair)?)?;
    let mut line: Line = match beyond.number {
        0 if sky.is_dark => ink("Up to the graveyard, where it is night.", theme::BAD).into(),
        0 => ink("Up to the graveyard, where it is day.", theme::GOOD).into(),
        number => {
            vec![ink(format!("Down to the {}: ", beyond.name), theme::GOLD), encounter(view, number as i32)].into()
        }
    };
    let stake = if beyond.number == 0 { " You would give up" } else { ". Winning it pays" };
    line.extend((view.nerve() > 0).then(|| ink(format!("{stake} {} coins.", view.nerve()), theme::GOLD)));
    Some(line)
}
