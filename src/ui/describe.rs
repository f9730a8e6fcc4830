//! Things explained in words, with every figure taken from the rules.

use ratatui::text::{Line, Span};

use super::places;
use super::prizes::{Portrait, portrait};
use super::theme::{self, fg, strong};
use super::words::{capitalised, seconds, source_name, whole_seconds};
use crate::grid::{Dir, Point};
use crate::rules::{
    CatalystId, Charm, CharmId, Charms, Element, FamilyId, Link, Percent, Potion, Rules, Status, Ticks, Traits, Vial,
};
use crate::sim::{Actor, Held, Mark, OrbState, Passage, Then, View};

/// As a catalyst tells them apart, each with a vial of its kind.
pub const KINDS_OF_VIAL: [(Vial, &str); 4] =
    [(Vial::SmallBomb, "Bomb"), (Vial::Room, "Room-wide"), (Vial::Coating, "Coating"), (Vial::Drink, "Self")];

fn times(Percent(percent): Percent) -> String {
    format!("x{}", f64::from(percent) / 100.0)
}

/// What a status does, such as `-1 every 0.5s, takes water x0`.
pub fn status_effects(rules: &Rules, status: Status) -> String {
    let rule = rules.status(status);
    let mut effects: Vec<String> = Vec::from_iter(rule.about.clone());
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
    let (name, damage) = (capitalised(&source_name(view, mark.source)), view.damage_of(mark));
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

/// Each charm at work, the knacks last.
pub fn charms(view: View) -> Vec<Line<'static>> {
    let charms = &view.rules().charms;
    let mut working = view.hero().build().working().to_vec();
    working.sort_by_key(|&(id, _)| charms.knacks().any(|knack| knack == id));
    let line = |(id, count): (CharmId, i32)| {
        let charm = &charms[id];
        let woken = charms.families().find(|&family| charms[family].bonus.get() == id);
        let colour = charm.family().or(woken).map_or(theme::GOOD, |family| charms[family].colour);
        let name = if count > 1 { format!("{} x{count}", charm.name) } else { charm.name.clone() };
        let drawback = charm.drawback.as_ref().map(|drawback| fg(format!(" {drawback}"), theme::BAD));
        [strong(name, colour), format!(". {}", charm.about).into()].into_iter().chain(drawback).collect()
    };
    working.into_iter().map(line).collect()
}

/// A charm's family, or the two that make it a duo.
pub fn kin(charms: &Charms, charm: &Charm) -> Vec<Span<'static>> {
    let families = charm.family().into_iter().chain(charm.needs.families.iter().map(Link::get));
    let names = families.map(|id| [fg(" + ", theme::DIM), fg(charms[id].name.clone(), charms[id].colour)]);
    names.flatten().skip(1).chain(charm.is_a_duo().then(|| strong(" duo", theme::GOLD))).collect()
}

/// How many of each family are held.
pub fn families(view: View) -> Line<'static> {
    let (charms, build) = (&view.rules().charms, view.hero().build());
    let entry = |id: FamilyId| {
        let (family, count) = (&charms[id], build.count_in(charms, id));
        match family.wakes_at.0 {
            _ if count == 0 => None,
            needed if count < needed => Some(fg(format!("  {} {count}/{needed}", family.name), family.colour)),
            _ => Some(strong(format!("  {} {count}: {}", family.name, charms[family.bonus.get()].name), family.colour)),
        }
    };
    let held: Vec<Span> = charms.families().filter_map(entry).collect();
    (!held.is_empty()).then(|| fg("Your charms:", theme::DIM)).into_iter().chain(held).collect()
}

/// The belt's potions, each with its catalysts.
pub fn belt(view: View) -> Line<'static> {
    let rules = view.rules();
    let entry = |(slot, potion): (usize, Option<Potion>)| {
        let name =
            potion.map_or(fg("empty", theme::DIM), |it| fg(rules.recipe(it).name.clone(), rules.recipe(it).colour));
        let held = view.belt().sockets(slot).into_iter().flatten().map(|id| &rules.catalysts[id]);
        let held = held.map(|catalyst| fg(format!(" +{}", catalyst.short_name), catalyst.colour));
        [fg(format!("  {} ", slot + 1), theme::GOLD), name].into_iter().chain(held)
    };
    [fg("Your belt:", theme::DIM)]
        .into_iter()
        .chain(view.belt().potions().into_iter().enumerate().flat_map(entry))
        .collect()
}

/// What it does to each kind of vial.
pub fn catalyst(rules: &Rules, id: CatalystId) -> Vec<Line<'static>> {
    let line = |&(vial, name): &(Vial, &str)| match rules.catalysts[id].fit(vial) {
        Some(fit) => vec![fg(format!("{name}: "), theme::GOLD), fg(fit.about.clone(), theme::BRIGHT)].into(),
        None => fg(format!("{name}: does not fit."), theme::DIM).into(),
    };
    KINDS_OF_VIAL.iter().map(line).collect()
}

/// The elements and statuses that a creature's nature turns aside or gives way to.
pub fn resistances(rules: &Rules, traits: &Traits) -> Option<String> {
    let share = |(place, (&element, &by))| {
        format!("{}{} {}", if place == 0 { "takes " } else { "" }, rules.id::<Element>(element), times(by))
    };
    let shares = traits.resists.iter().enumerate().map(share);
    let immune = traits.immune.iter().map(|&status| format!("never {}", rules.id(status)));
    Some(shares.chain(immune).collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty())
}

/// What is turned aside as things stand, a line for each.
fn defences(view: View, actor: &Actor) -> Vec<String> {
    let (rules, [any, blade]) = (view.rules(), view.shares_taken(actor));
    let lines = [
        (actor.is_an_enemy() && any != Percent::WHOLE).then(|| format!("Hits do {}%", any.0)),
        (actor.is_an_enemy() && blade != any).then(|| format!("Your blade does {}%", blade.0)),
        resistances(rules, &view.species(actor.id).traits).map(|text| capitalised(&text)),
        actor.proof.map(|pair| match pair.elements().map(|element| rules.id(element)) {
            [first, second] if first == second => format!("Proof against {first}"),
            [first, second] => format!("Proof against {first} and {second}"),
        }),
    ];
    lines.into_iter().flatten().collect()
}

/// Whether there is more to say of a tile than that it is floor or wall.
pub fn is_notable(view: View, at: Point) -> bool {
    let kinds = &view.rules().terrain;
    let is_plain = view.tiles().get(at).is_none_or(|tile| [kinds.floor, kinds.wall].contains(&tile.terrain));
    !is_plain
        || view.occupant(at).is_some()
        || view.heard().any(|heard| heard.body.contains(at))
        || view.top_zone(at).is_some()
        || view.waiting().iter().any(|waiting| waiting.at == at && waiting.is_on_the_floor())
        || view.prizes().iter().any(|&(tile, _)| tile == at)
}

/// All that is on one tile.
pub fn tile(view: View, at: Point) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    let entry = |name: Span<'static>, about: &str| [name.into(), fg(about.to_owned(), theme::DIM).into()];
    lines.extend(
        view.threats().filter(|mark| mark.tiles.contains(&at)).map(|mark| fg(threat(view, mark), theme::BAD).into()),
    );
    if view.heard().any(|heard| heard.body.contains(at)) {
        lines.extend(entry(strong("Something", theme::TEXT), "It is too dark to see what."));
    } else if let Some(actor) = view.occupant(at) {
        let species = view.species(actor.id);
        lines.push(strong(species.name.clone(), species.colour).into());
        lines.push(format!("Health {}/{}", actor.health, actor.full_health).into());
        lines.extend((actor.shields > 0).then(|| fg(format!("Shields {}", actor.shields), theme::GOLD).into()));
        lines.extend(defences(view, actor).into_iter().map(|text| fg(text, theme::GOLD).into()));
        lines.push(format!("Att {} Def {} Speed {}", actor.attack, actor.defense, actor.speed).into());
        lines.extend(species.turns_every.map(|_| format!("Facing {}", actor.facing.name()).into()));
        // What is particular to it comes before its statuses, which may not all fit.
        lines.push(fg(species.about.clone(), theme::DIM).into());
        for variant in actor.variants().map(|variant| &view.rules().variants[variant]) {
            lines.push(
                vec![strong(variant.name.clone(), variant.colour), fg(format!(". {}", variant.about), theme::DIM)]
                    .into(),
            );
        }
        lines.extend(actor.is_restless.then(|| fg("Restless: quicker, and its Attack is rising", theme::BAD).into()));
        lines.extend(statuses(view, actor));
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
    if let Some(waiting) = view.waiting().iter().find(|waiting| waiting.at == at && waiting.is_on_the_floor()) {
        let recipe = view.rules().recipe(waiting.dose.potion);
        let about =
            if waiting.then == Then::Throw { "Your still throws it." } else { "Your mine. It waits for an enemy." };
        lines.extend(entry(strong(recipe.name.clone(), recipe.colour), about));
    }
    for zone in view.zones(at) {
        let rule = &view.rules().alchemy.zones[zone];
        lines.extend(entry(strong(capitalised(view.rules().id(zone)), rule.colour), &rule.about));
    }
    let terrain = view.terrain(at);
    if lines.is_empty() || view.tiles()[at].terrain != view.rules().terrain.floor {
        lines.extend(entry(strong(terrain.name.clone(), theme::TEXT), &terrain.about));
    }
    lines
}

/// The nearest tile of each kind of ground that hurts, within a roll.
fn hazards_near(view: View) -> Vec<String> {
    let here = view.player().body.at;
    let is_a_hazard = |&at: &Point| view.tiles().contains(at) && (view.terrain(at).harmful || view.terrain(at).pit);
    let mut tiles =
        Vec::from_iter(view.player().body.grown(view.rules().combat.roll.reach).tiles().filter(is_a_hazard));
    tiles.sort_by_key(|&at| (&view.terrain(at).name, at.distance_squared(here)));
    tiles.dedup_by_key(|&mut at| &view.terrain(at).name);
    tiles.into_iter().map(|at| format!("{}, {}.", view.terrain(at).name, bearing(at - here))).collect()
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
        let is_too_late = view.threats().any(|mark| mark.tiles.contains(&here) && view.steps_before(mark) == 0);
        sentences.push(if is_too_late {
            "No step is quick enough.".to_owned()
        } else if ways.is_empty() {
            "No one step is clear.".to_owned()
        } else {
            format!("Clear: {}.", ways.join(", "))
        });
    }
    for enemy in view.enemies().chain(view.allies()) {
        let (species, place) = (view.species(enemy.id), bearing(player.body.offset_to(enemy.body)));
        let affix = enemy.affix.map(|affix| format!("{} ", view.rules().variants[affix].name)).unwrap_or_default();
        let facing = species.turns_every.map(|_| format!(", facing {}", enemy.facing.name())).unwrap_or_default();
        let question = species.question.as_ref().map(|question| format!(" ({question})")).unwrap_or_default();
        let (name, health) = (&species.name, enemy.health);
        sentences.push(format!("{affix}{name}{question}, {health} health{}, {place}{facing}.", holding(enemy)));
    }
    sentences
        .extend(view.heard().map(|it| format!("Something in the dark, {}.", bearing(player.body.offset_to(it.body)))));
    sentences.extend(hazards_near(view));
    sentences.extend(
        view.arrivals().iter().map(|arrival| format!("An enemy is arriving {}.", bearing(arrival.body.at - here))),
    );
    sentences
        .extend(view.prizes().iter().map(|&(at, prize)| format!("{}, {}.", portrait(prize).name, bearing(at - here))));
    let doors = view.room().into_iter().flat_map(|room| room.doors).map(|door| door.at);
    let ways_on = doors.chain(view.stairs().map(|stair| stair.at));
    for (at, below) in places::fork(view) {
        let parts = Vec::from_iter(places::stairway(view, below).into_iter().map(|part| part.content));
        sentences.push(format!("The {} stairway: {}.", places::side_of(view, at), parts.join(", ")));
    }
    sentences.extend(view.region_s_rule().map(|rule| rule.about.clone()));
    let task = view.event().filter(|event| event.is_open).map(|event| places::task(view, event).join(", "));
    sentences.extend(task.map(|task| format!("The event: {task}.")));
    let rooms = view.known_rooms();
    let behind = |at: Point| {
        let door = view.room()?.doors.into_iter().find(|door| door.at == at)?;
        let sign = rooms.iter().find(|room| room.index == door.to && !room.is_visited)?.sign?;
        Some(format!(" ({})", places::sign(sign).1))
    };
    sentences.extend(
        ways_on
            .map(|at| format!("{}{}, {}.", view.terrain(at).name, behind(at).unwrap_or_default(), bearing(at - here))),
    );
    sentences
}
