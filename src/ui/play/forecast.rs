//! What the bomb that is being aimed, or the potion that is being brewed, would do.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use ratatui::text::Line;

use crate::grid::Point;
use crate::rules::{Potion, Vial};
use crate::sim::{Actor, ActorId, Aim, Block, Dose, Event, Rehearsal, Source, Throw, Trial, Until, View};
use crate::ui::numbers::Number;
use crate::ui::theme::{self, fg, strong};

pub fn forecast(view: View, slot: usize, potion: Potion, at: Point, width: usize) -> Line<'static> {
    let (throw, recipe) = (view.throw(slot, potion, Aim::At(at)), view.rules().recipe(potion));
    let dose = view.dose(slot, potion);
    let (losses, is_a_mine, moves_you): (Vec<String>, bool, bool) =
        view.rehearse(slot, potion, Trial::Aimed(Aim::At(at)), |rehearsal| {
            let is_a_mine = rehearsal.after.waiting().iter().any(|it| matches!(it.until, Until::Foe { .. }));
            let moves_you = rehearsal.after.player().body != view.player().body;
            (
                view.enemies().filter_map(|enemy| fate(view, &dose, &throw, &rehearsal, enemy)).collect(),
                is_a_mine,
                moves_you,
            )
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
    let spares_you = throw.burst.contains(&view.player().body.at).then_some(" The burst spares you.");
    let aside = moves_you.then_some(" You would be moved.").or(spares_you);
    let aside = aside.filter(|aside| recipe.name.len() + verdict.len() + aside.len() <= width);
    vec![
        strong(recipe.name.clone(), recipe.colour),
        fg(verdict, theme::TEXT),
        fg(aside.unwrap_or_default(), theme::DIM),
    ]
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

/// The tiles that any potion would burst on, and what each body would lose by it.
pub fn of_a_brew(view: View, slot: usize, potion: Potion, target: Option<ActorId>) -> (Vec<Point>, Vec<Number>) {
    let trial = match target {
        Some(target) if potion.vial == Vial::Coating => Trial::On(target),
        Some(target) => Trial::Aimed(Aim::At(view.body(target).nearest_to(view.player().body.at))),
        None => Trial::Aimed(Aim::Ahead),
    };
    let (mut reached, mut losses) = (BTreeSet::new(), BTreeMap::new());
    for event in view.rehearse(slot, potion, trial, |rehearsal| rehearsal.events.to_vec()) {
        match event {
            Event::Burst { tiles, .. } => reached.extend(tiles),
            Event::Damaged { target, amount, .. } => {
                losses.entry(target).and_modify(|lost: &mut i32| *lost = lost.saturating_add(amount)).or_insert(amount);
            }
            _ => {}
        }
    }
    let number = |actor: &Actor| {
        let (target, is_over_you) = (actor.id, view.is_the_player(actor.id));
        let (over, amount, colour) = (actor.body.middle(), -losses.get(&target)?, is_over_you.then_some(theme::BAD));
        Some(Number { over, amount, colour, is_critical: false, target, is_over_you, shown: Duration::ZERO })
    };
    (reached.into_iter().collect(), view.actors().filter_map(number).collect())
}

/// None for someone whom it would not reach.
fn fate(view: View, dose: &Dose, throw: &Throw, rehearsal: &Rehearsal, enemy: &Actor) -> Option<String> {
    let (rules, name, id) = (view.rules(), view.species(enemy.id).one_word_name(), enemy.id);
    let (mut lost, mut reactions, mut refusal, mut is_pushed) = (0i32, String::new(), None, false);
    let mut says = None;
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
            Event::Triggered { actor, bearer, trigger } if actor == id => {
                says = bearer.triggers(rules)[trigger].says.as_deref().or(says)
            }
            Event::Dashed { actor, .. } if actor == id => is_pushed = true,
            _ => {}
        }
    }
    let says = says.map(|says| says.trim_end_matches(['.', '!']));
    if lost == 0 && reactions.is_empty() {
        return says.or(refusal.as_deref()).map(|why| format!("{name} ({why})"));
    }
    let may_move = view.could_get_clear(enemy, dose, throw).then_some("may move");
    let notes: Vec<&str> = [says, is_pushed.then_some("pushed"), may_move].into_iter().flatten().collect();
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
    Some(format!("{name} -{lost}{reactions}{notes}"))
}
