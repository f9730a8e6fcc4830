//! Things explained in words, with every figure taken from the rules.

use ratatui::text::{Line, Span};

use super::prizes::{Portrait, portrait};
use super::theme::{self, fg, strong};
use super::words::{capitalised, seconds, source_name, whole_seconds};
use crate::grid::{Dir, Point};
use crate::rules::{CharmId, Percent, Potion, Rules, Status, Ticks, Vial};
use crate::sim::{Actor, Held, Mark, OrbState, Passage, View};

/// What a status does, such as `-1 every 0.5s, takes water x0`.
pub fn status_effects(rules: &Rules, status: Status) -> String {
    let rule = rules.status(status);
    let times = |Percent(percent): Percent| format!("x{}", f64::from(percent) / 100.0);
    let mut effects: Vec<String> = Vec::new();
    effects.extend(rule.damage.as_ref().map(|damage| format!("-{} every {}", damage.amount, seconds(damage.every))));
    effects.extend(match (rule.stops_everything, rule.movement.0 == 0, rule.stops_attacks) {
        (true, ..) => Some("cannot act".to_owned()),
        (_, true, true) => Some("cannot move or attack".to_owned()),
        (_, true, false) => Some("cannot move".to_owned()),
        (_, false, true) => Some("cannot attack".to_owned()),
        _ => None,
    });
    effects.extend((![0, 100].contains(&rule.movement.0)).then(|| format!("speed {}", times(rule.movement))));
    effects.extend((rule.attack_time > Percent::WHOLE).then(|| "slow attacks".to_owned()));
    effects.extend(rule.lifts.then(|| "above pits and traps".to_owned()));
    effects.extend((rule.hits_taken != Percent::WHOLE).then(|| format!("hits {}", times(rule.hits_taken))));
    let modifiers: Vec<String> =
        rule.modifiers.iter().map(|(&element, &by)| format!("{} {}", rules.id(element), times(by))).collect();
    effects.extend((!modifiers.is_empty()).then(|| format!("takes {}", modifiers.join(", "))));
    effects.join(", ")
}

/// What a potion does besides its damage, statuses and zone.
pub fn side_effects(rules: &Rules, potion: Potion) -> Vec<String> {
    let (recipe, is_drunk) = (rules.recipe(potion), potion.vial == Vial::Drink);
    let whom = if is_drunk { "neighbours " } else { "" };
    let extras = [
        (recipe.hit.knockback > 0).then(|| format!("knocks {whom}back {} tiles", recipe.hit.knockback)),
        (recipe.hit.chains && !is_drunk).then(|| format!("hops on to {} enemies", rules.id(rules.alchemy.chains_to))),
        recipe.blasts.then(|| "breaks cracked walls".to_owned()),
        recipe.hit.cleanses.then(|| "strips every status and wipes zones".to_owned()),
        (is_drunk && recipe.armours).then(|| "no hit can touch you meanwhile".to_owned()),
        (is_drunk && recipe.launches > 0).then(|| format!("launches you {} tiles", recipe.launches)),
        (is_drunk && !recipe.armours && !recipe.hit.applications.is_empty()).then(|| "attackers catch it".to_owned()),
    ];
    extras.into_iter().flatten().collect()
}

/// `3 east and 1 north`.
pub fn bearing(offset: Point) -> String {
    let part = |amount: i32, less: &str, more: &str| match amount {
        0 => None,
        _ => Some(format!("{} {}", amount.abs(), if amount < 0 { less } else { more })),
    };
    let parts: Vec<String> =
        part(offset.x, "west", "east").into_iter().chain(part(offset.y, "north", "south")).collect();
    if parts.is_empty() { "here".to_owned() } else { parts.join(" and ") }
}

fn threat(view: View, mark: &Mark) -> String {
    let (name, damage) = (capitalised(&source_name(view, mark.source)), view.damage(&mark.hit, view.player()));
    match view.steps_before(mark) {
        _ if mark.lands < view.now() => format!("{name}: {damage} damage, now."),
        0 => format!("{name}: {damage} damage, and only a roll is fast enough."),
        1 => format!("{name}: {damage} damage after 1 step."),
        steps => format!("{name}: {damage} damage after {steps} steps."),
    }
}

fn statuses(view: View, actor: &Actor) -> Vec<Line<'static>> {
    let line = |held: &Held| {
        let (rule, left) =
            (view.rules().status(held.status), whole_seconds(view.now().until(held.ends).max(Ticks::ONE)));
        let name = strong(format!("{} {} {left}", rule.icon, view.rules().id(held.status)), rule.colour);
        Line::from(vec![name, fg(format!(": {}", status_effects(view.rules(), held.status)), theme::DIM)])
    };
    actor.statuses.iter().map(line).collect()
}

/// Each charm held: its name with its count, and what it does.
pub fn charms(view: View) -> Vec<(String, String)> {
    let held = view.hero().charms();
    let firsts = held.iter().enumerate().filter(|&(index, id)| !held[..index].contains(id));
    let entry = |(_, &id): (usize, &CharmId)| {
        let charm = &view.rules().charms[id];
        match held.iter().filter(|&&other| other == id).count() {
            1 => (charm.name.clone(), charm.about.clone()),
            count => (format!("{} x{count}", charm.name), charm.about.clone()),
        }
    };
    firsts.map(entry).collect()
}

/// Whether there is more to say of a tile than that it is floor or wall.
pub fn is_notable(view: View, at: Point) -> bool {
    let kinds = &view.rules().terrain;
    let is_plain = view.tiles().get(at).is_none_or(|tile| [kinds.floor, kinds.wall].contains(&tile.terrain));
    !is_plain
        || view.occupant(at).is_some()
        || view.heard().any(|heard| heard.body.contains(at))
        || view.top_zone(at).is_some()
        || view.prizes().iter().any(|&(tile, _)| tile == at)
}

/// All that is on one tile.
pub fn tile(view: View, at: Point) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    let entry = |name: Span<'static>, about: &str| [name.into(), fg(about, theme::DIM).into()];
    lines.extend(
        view.threats().filter(|mark| mark.tiles.contains(&at)).map(|mark| fg(threat(view, mark), theme::BAD).into()),
    );
    if view.heard().any(|heard| heard.body.contains(at)) {
        lines.extend(entry(strong("Something", theme::TEXT), "It is too dark to see what."));
    } else if let Some(actor) = view.occupant(at) {
        let species = view.species(actor.id);
        lines.push(strong(&species.name, species.colour).into());
        lines.push(format!("Health {}/{}", actor.health, actor.full_health).into());
        lines.push(format!("Att {} Def {} Speed {}", actor.attack, actor.defense, actor.speed).into());
        lines.extend((actor.shields > 0).then(|| fg(format!("Shields {}", actor.shields), theme::GOLD).into()));
        lines.extend(species.turns_every.map(|_| format!("Facing {}", actor.facing.name()).into()));
        lines.extend(statuses(view, actor));
        for variant in actor.variants().map(|variant| &view.rules().variants[variant]) {
            lines.push(
                vec![strong(&variant.name, variant.colour), fg(format!(". {}", variant.about), theme::DIM)].into(),
            );
        }
        lines.push(fg(&species.about, theme::DIM).into());
    }
    if view.arrivals().iter().any(|arrival| arrival.body.contains(at)) {
        lines.extend(entry(strong("Arrival", theme::ARCANE), "An enemy is about to appear here."));
    }
    for &(_, prize) in view.prizes().iter().filter(|&&(tile, _)| tile == at) {
        let Portrait { name, about, .. } = portrait(prize);
        lines.extend(entry(strong(name, theme::GOOD), about));
    }
    if view.hero().orb().is_some_and(|orb| orb.state() != OrbState::InHand && orb.tile() == at) {
        lines.extend(entry(strong("Your orb", theme::GHOST), "It waits to be recalled."));
    }
    for zone in view.zones(at) {
        let rule = &view.rules().alchemy.zones[zone];
        lines.extend(entry(strong(capitalised(view.rules().id(zone)), rule.colour), &rule.about));
    }
    let terrain = view.terrain(at);
    if lines.is_empty() || view.tiles()[at].terrain != view.rules().terrain.floor {
        lines.extend(entry(strong(&terrain.name, theme::TEXT), &terrain.about));
    }
    lines
}

/// The room in plain sentences, the most urgent first.
pub fn room(view: View) -> Vec<String> {
    let player = view.player();
    let here = player.body.at;
    let holding = |actor: &Actor| {
        actor.statuses.iter().map(|held| format!(", {}", view.rules().id(held.status))).collect::<String>()
    };
    let mut threats: Vec<&Mark> = view.threats().collect();
    let distance = |mark: &Mark| mark.tiles.iter().map(|&tile| tile - here).min_by_key(|offset| offset.dot(*offset));
    threats.sort_by_key(|mark| (distance(mark).map(|offset| offset.dot(offset)), mark.lands));

    let mut sentences = vec![format!("You have {} health{}.", player.health, holding(player))];
    for (index, mark) in threats.iter().enumerate() {
        if threats[..index].iter().any(|nearer| nearer.source == mark.source) {
            continue;
        }
        let place = distance(mark).filter(|&offset| offset != Point::default());
        let place = place.map_or("On you".to_owned(), |offset| format!("Marked {}", bearing(offset)));
        sentences.push(format!("{place}. {}", threat(view, mark)));
    }
    if view.threats().any(|mark| mark.tiles.contains(&here)) {
        let is_clear = |&dir: &Dir| {
            view.passage(here, dir) == Passage::Open && view.threats().all(|mark| !mark.tiles.contains(&(here + dir)))
        };
        let ways: Vec<&str> = Dir::ALL.into_iter().filter(is_clear).map(Dir::name).collect();
        sentences.push(if ways.is_empty() {
            "No one step is clear.".to_owned()
        } else {
            format!("Clear: {}.", ways.join(", "))
        });
    }
    for enemy in view.enemies().chain(view.allies()) {
        let (species, place) = (view.species(enemy.id), bearing(player.body.offset_to(enemy.body)));
        let affix = enemy.affix.map(|affix| format!("{} ", view.rules().variants[affix].name)).unwrap_or_default();
        let facing = species.turns_every.map(|_| format!(", facing {}", enemy.facing.name())).unwrap_or_default();
        sentences.push(format!("{affix}{}, {} health{}, {place}{facing}.", species.name, enemy.health, holding(enemy)));
    }
    sentences
        .extend(view.heard().map(|it| format!("Something in the dark, {}.", bearing(player.body.offset_to(it.body)))));
    sentences.extend(
        view.arrivals().iter().map(|arrival| format!("An enemy is arriving {}.", bearing(arrival.body.at - here))),
    );
    sentences
        .extend(view.prizes().iter().map(|&(at, prize)| format!("{}, {}.", portrait(prize).name, bearing(at - here))));
    let doors = view.room().into_iter().flat_map(|room| room.doors).map(|door| door.at);
    let ways_on = doors.chain(view.stairs().map(|stair| stair.at));
    sentences.extend(ways_on.map(|at| format!("{}, {}.", view.terrain(at).name, bearing(at - here))));
    sentences
}
