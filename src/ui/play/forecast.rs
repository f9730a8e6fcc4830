//! What the bomb that is being aimed would do.

use ratatui::text::Line;

use crate::grid::Point;
use crate::rules::Potion;
use crate::sim::{Actor, Aim, Event, Throw, View};
use crate::ui::theme::{self, fg, strong};

pub fn forecast(view: View, potion: Potion, at: Point, width: usize) -> Line<'static> {
    let (throw, recipe) = (view.throw(potion, Aim::At(at)), view.rules().recipe(potion));
    let caught = view.enemies().filter(|enemy| enemy.body.tiles().any(|tile| throw.burst.contains(&tile)));
    let events = view.rehearse_throw(potion, &throw);
    let losses: Vec<String> = caught.map(|enemy| fate(view, potion, &throw, &events, enemy)).collect();
    let range = view.vial(potion.vial).0;
    let verdict = match losses[..] {
        [] if view.player().body.at.steps_to(at) > range => format!(" falls short: it flies {range} tiles."),
        [] if throw.centre != at => " is stopped on the way.".to_owned(),
        [] => " would hit nobody.".to_owned(),
        _ => {
            let first = |count: usize| match losses.len() - count {
                0 => format!(" would hit: {}.", losses.join(", ")),
                more => format!(" would hit: {} and {more} more.", losses[..count].join(", ")),
            };
            (1..=losses.len()).rev().map(first).find(|text| recipe.name.len() + text.len() <= width).unwrap_or(first(1))
        }
    };
    let spares_you = throw.burst.contains(&view.player().body.at);
    let aside = Some(" The burst spares you.")
        .filter(|aside| spares_you && recipe.name.len() + verdict.len() + aside.len() <= width);
    vec![strong(&recipe.name, recipe.colour), fg(verdict, theme::TEXT), fg(aside.unwrap_or_default(), theme::DIM)]
        .into()
}

fn fate(view: View, potion: Potion, throw: &Throw, events: &[Event], enemy: &Actor) -> String {
    let (name, hit) = (view.species(enemy.id).one_word_name(), &view.rules().recipe(potion).hit);
    let is_a_push = |event: &Event| matches!(*event, Event::Dashed { actor, .. } if actor == enemy.id);
    let falls = events.contains(&Event::Fell { target: enemy.id });
    let harm = match view.shield_against(hit, enemy) {
        _ if view.is_guarded(enemy, throw) => return format!("{name} (guarded: aim behind it)"),
        _ if enemy.shields > 0 => return format!("{name} (shielded)"),
        _ if falls => "into a pit".to_owned(),
        Some(status) => format!("(no damage while {})", view.rules().id(status)),
        None => {
            let reaction = view.reaction_to(hit, enemy).map(|it| format!(" and {} -{}", it.name, it.damage));
            format!("-{}{}", view.potion_damage(potion, enemy), reaction.unwrap_or_default())
        }
    };
    let notes = match (!falls && events.iter().any(is_a_push), view.could_walk_clear(enemy, throw)) {
        (false, false) => "",
        (false, true) => " (may move)",
        (true, false) => " (pushed)",
        (true, true) => " (pushed; may move)",
    };
    format!("{name} {harm}{notes}")
}
