//! What the bomb that is being aimed would do.

use ratatui::text::Line;

use crate::grid::Point;
use crate::rules::Potion;
use crate::sim::{Actor, Aim, Block, Event, Rehearsal, Source, Throw, Trial, Until, View};
use crate::ui::theme::{self, fg, strong};

pub fn forecast(view: View, slot: usize, potion: Potion, at: Point, width: usize) -> Line<'static> {
    let (throw, recipe) = (view.throw(slot, potion, Aim::At(at)), view.rules().recipe(potion));
    let (losses, is_a_mine): (Vec<String>, bool) =
        view.rehearse(slot, potion, Trial::Aimed(Aim::At(at)), |rehearsal| {
            let is_a_mine = rehearsal.after.waiting().iter().any(|it| matches!(it.until, Until::Foe { .. }));
            (view.enemies().filter_map(|enemy| fate(view, &throw, &rehearsal, enemy)).collect(), is_a_mine)
        });
    let range = view.range(potion.vial);
    let verdict = match losses[..] {
        [] if is_a_mine => " would lie in wait.".to_owned(),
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

/// Every tile that it and its children would burst on.
pub fn reach(view: View, slot: usize, potion: Potion, at: Point) -> Vec<Point> {
    let mut tiles = view.rehearse(slot, potion, Trial::Aimed(Aim::At(at)), |rehearsal| {
        let bursts = rehearsal.events.iter().filter_map(|event| match event {
            Event::Burst { tiles, .. } => Some(tiles),
            _ => None,
        });
        Vec::from_iter(bursts.flatten().copied())
    });
    tiles.extend(view.throw(slot, potion, Aim::At(at)).burst);
    tiles.sort_unstable();
    tiles.dedup();
    tiles
}

/// None for someone whom it would not reach.
fn fate(view: View, throw: &Throw, rehearsal: &Rehearsal, enemy: &Actor) -> Option<String> {
    let (rules, name, id) = (view.rules(), view.species(enemy.id).one_word_name(), enemy.id);
    let (mut lost, mut reactions, mut refusal, mut is_pushed) = (0i32, String::new(), None, false);
    for event in rehearsal.events {
        match *event {
            Event::Fell { target } if target == id => return Some(format!("{name} into a pit")),
            Event::Batted { actor } if actor == id => return Some(format!("{name} (bats it back)")),
            Event::Damaged { target, amount, source: Source::Reaction(it), .. }
                if target == id && reactions.is_empty() =>
            {
                reactions = format!(" and {} -{amount}", rules.chemistry[it].name)
            }
            Event::Damaged { target, amount, .. } if target == id => lost = lost.saturating_add(amount),
            Event::Blocked { target, by: Block::Guard } if target == id => {
                refusal = Some("guarded: aim behind it".to_owned())
            }
            Event::Blocked { target, .. } if target == id => refusal = Some("shielded".to_owned()),
            Event::Shrugged { target } if target == id => refusal = Some("proof against it".to_owned()),
            Event::Healed { target, .. } if target == id => refusal = Some("feeds on it".to_owned()),
            Event::Unharmed { target, thanks_to } if target == id => {
                refusal =
                    Some(thanks_to.map_or("just hit".to_owned(), |it| format!("no damage while {}", rules.id(it))))
            }
            Event::Dashed { actor, .. } if actor == id => is_pushed = true,
            _ => {}
        }
    }
    if lost == 0 && reactions.is_empty() {
        return refusal.map(|why| format!("{name} ({why})"));
    }
    let notes = match (is_pushed, view.could_walk_clear(enemy, throw)) {
        (false, false) => "",
        (false, true) => " (may move)",
        (true, false) => " (pushed)",
        (true, true) => " (pushed; may move)",
    };
    Some(format!("{name} -{lost}{reactions}{notes}"))
}
