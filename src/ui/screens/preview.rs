//! What a potion would do, for the brewing screen.

use std::collections::BTreeSet;

use ratatui::text::{Line, Span};

use crate::rules::{Effect, Hit, Percent, Potion, Recipe, Rules, Vial};
use crate::sim::{Actor, ActorId, Event, Trial, View};
use crate::ui::describe::{side_effects, status_effects};
use crate::ui::theme::{self, fg, strong};
use crate::ui::words::{reach, seconds};

/// Rounded up, as a hit is.
fn total(hit: &Hit, power: Percent) -> i32 {
    (hit.damage().saturating_mul(power.0) as u32).div_ceil(100) as i32
}

/// `7 fire + 7 air`.
fn damage(rules: &Rules, hit: &Hit, power: Percent) -> Vec<Span<'static>> {
    let mut spans = Vec::new();
    for part in hit.parts.iter().filter(|part| part.amount > 0) {
        spans.extend((!spans.is_empty()).then(|| fg(" + ", theme::DIM)));
        spans.push(match part.element {
            Some(element) => {
                fg(format!("{} {}", part.amount, rules.id(element)), rules.alchemy.ingredients[element].colour)
            }
            None => fg(part.amount.to_string(), theme::TEXT),
        });
    }
    if total(hit, power) != hit.damage() {
        spans.insert(0, fg(format!("{} with your build, from ", total(hit, power)), theme::GOLD));
    }
    if spans.is_empty() { vec![fg("none", theme::DIM)] } else { spans }
}

/// A few words, for a list of brews.
pub fn gist(rules: &Rules, recipe: &Recipe, power: Percent) -> Vec<Span<'static>> {
    let damage = match total(&recipe.hit, power) {
        0 => "   ".to_owned(),
        damage => format!("{damage:>2} "),
    };
    let name = strong(format!("{:<9}", recipe.brew.clone() + " "), recipe.colour);
    let statuses =
        recipe.hit.applications.iter().map(|application| {
            fg(format!("{} ", rules.id(application.status)), rules.status(application.status).colour)
        });
    let zone = recipe.zone.map(|zone| fg(rules.id(zone).to_owned(), rules.alchemy.zones[zone].colour));
    let cure = recipe.hit.cleanses.then(|| fg("cancels all", recipe.colour));
    [fg(damage, theme::TEXT), name].into_iter().chain(statuses).chain(zone).chain(cure).collect()
}

pub fn details(view: View, slot: usize, potion: Potion, target: Option<ActorId>) -> Vec<Line<'static>> {
    let (rules, is_drunk) = (view.rules(), potion.vial == Vial::Drink);
    let (recipe, dose) = (rules.recipe(potion), view.dose(slot, potion));
    let row = |label: &str, spans: Vec<Span<'static>>| {
        Line::from([vec![fg(format!("{label} "), theme::DIM)], spans].concat())
    };
    let plain = |text: String| vec![fg(text, theme::TEXT)];

    let mut lines = vec![row("Reach", plain(reach(view, &dose)))];
    lines.extend((!is_drunk).then(|| row("Damage", damage(rules, &recipe.hit, view.power(&dose)))));
    for application in &recipe.hit.applications {
        let name = fg(
            format!("{} {}", rules.id(application.status), seconds(application.lasts)),
            rules.status(application.status).colour,
        );
        lines.push(row(
            "Status",
            vec![name, fg(format!(": {}", status_effects(rules, application.status)), theme::DIM)],
        ));
    }
    if let Some(zone) = recipe.zone {
        let rule = &rules.alchemy.zones[zone];
        lines.push(row(
            "Leaves",
            vec![fg(rules.id(zone).to_owned(), rule.colour), fg(format!(". {}", rule.about), theme::DIM)],
        ));
    }
    for catalyst in view.belt().sockets(slot).into_iter().flatten().map(|id| &rules.catalysts[id]) {
        let fit = catalyst
            .fit(potion.vial)
            .map_or(fg("does not fit this vial", theme::BAD), |fit| fg(fit.about.clone(), theme::TEXT));
        lines.push(vec![fg(format!("{} ", catalyst.short_name), catalyst.colour), fit].into());
    }
    let mut extras = side_effects(rules, potion);
    extras.extend(dose.third.filter(|_| dose.edits.third).map(|third| format!("takes {} too", rules.id(third))));
    if potion.vial == Vial::Room {
        extras.push("all room-wide potions cool down together".to_owned());
    }
    lines.extend((!extras.is_empty()).then(|| row("Also", plain(extras.join("; ")))));
    lines.extend(is_drunk.then(|| what_ends_it(view, recipe)).flatten().map(|about| row("Beware", plain(about))));
    let target = target.and_then(|id| view.actor(id));
    let target = target.filter(|enemy| !is_drunk || enemy.body.gap_to(view.player().body) == 1);
    let fate = |victim: &Actor| {
        let name = if view.is_the_player(victim.id) { "You" } else { view.species(victim.id).short_name() };
        let name = strong(format!("{name} "), view.species(victim.id).colour);
        [name].into_iter().chain(outcome(view, slot, potion, victim)).collect()
    };
    // Of all the rows, these are the ones that must not be cut off.
    is_drunk.then(|| view.player()).into_iter().chain(target).map(fate).chain(lines).collect()
}

/// In its own words, a knack that takes away a status that the drink gives.
fn what_ends_it(view: View, recipe: &Recipe) -> Option<String> {
    let is_its_cure = |effect: &Effect| {
        recipe.hit.applications.iter().any(|it| matches!(*effect, Effect::Cure(cured) if cured == it.status))
    };
    let charms = &view.rules().charms;
    let mut knacks = charms.knacks().filter(|&knack| view.hero().build().count_of(knack) > 0).map(|id| &charms[id]);
    let knack = knacks.find(|knack| knack.traits.triggers.iter().flat_map(|it| &it.effects).any(is_its_cure))?;
    Some(knack.about.clone())
}

fn outcome(view: View, slot: usize, potion: Potion, victim: &Actor) -> Vec<Span<'static>> {
    let (rules, target) = (view.rules(), victim.id);
    let (mut lost, mut results) = (0i32, Vec::new());
    let tried_on = if potion.vial == Vial::Drink { view.player().id } else { target };
    for event in view.rehearse(slot, potion, Trial::On(tried_on), |rehearsal| rehearsal.events.to_vec()) {
        match event {
            Event::Damaged { target: id, amount, .. } if id == target => lost = amount.saturating_add(lost),
            Event::Reacted { target: id, reaction } if id == target => {
                results.push(strong(format!("{}!", rules.chemistry[reaction].name), theme::GOLD))
            }
            Event::Gained { target: id, status } if id == target => {
                results.push(fg(rules.id(status).to_owned(), rules.status(status).colour))
            }
            Event::Lost { target: id, status } if id == target && rules.recipe(potion).hit.cleanses => {
                results.push(fg(format!("no longer {}", rules.id(status)), theme::TEXT));
            }
            Event::Resisted { target: id, status } if id == target => {
                results.push(fg(format!("resists being {}", rules.id(status)), theme::DIM))
            }
            Event::Blocked { target: id, .. } if id == target => results.push(strong("blocks it", theme::BAD)),
            Event::Shrugged { target: id } if id == target => results.push(strong("is proof against it", theme::BAD)),
            Event::Batted { actor } if actor == target => results.push(strong("bats it back", theme::BAD)),
            Event::Triggered { actor, bearer, trigger } if actor == target => {
                let says = bearer.triggers(rules)[trigger].says.as_deref().unwrap_or_default();
                results.push(strong(says.trim_end_matches(['.', '!']).to_owned(), theme::GOLD))
            }
            Event::Fell { target: id } if id == target => results.push(strong("falls in a pit", theme::GOLD)),
            Event::Died { target: id } if id == target => results.push(strong("dies", theme::GOOD)),
            _ => {}
        }
    }
    let mut seen = BTreeSet::from([String::new()]);
    results.retain(|result| seen.insert(result.content.to_string()));
    let health = victim.health;
    let loss = match lost {
        ..=0 => "would lose nothing".to_owned(),
        _ if lost > health => format!("would take {lost} with {health} left"),
        _ => format!("would lose {lost} of {health}"),
    };
    let loss = fg(loss, if lost > 0 && view.is_the_player(target) { theme::BAD } else { theme::TEXT });
    [loss].into_iter().chain(results.into_iter().flat_map(|result| [fg(", ", theme::DIM), result])).collect()
}
