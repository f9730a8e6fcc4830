//! Traits spelt out from their data, so that the wiki's figures cannot drift from play.

use crate::rules::{Effect, Id, Means, Rules, Scaling, Test, Ticks, Traits, Trigger, Whom, Word};
use crate::ui::describe::resistances;
use crate::ui::words::seconds;

pub fn all(rules: &Rules, traits: &Traits) -> Vec<String> {
    let deals = traits.deals.iter().map(|it| scaling(rules, "deals", it));
    let takes = traits.takes.iter().map(|it| scaling(rules, "takes", it));
    let triggers = traits.triggers.iter().map(|it| trigger(rules, it));
    resistances(rules, traits).into_iter().chain(deals).chain(takes).chain(triggers).collect()
}

fn scaling(rules: &Rules, verb: &str, scaling: &Scaling) -> String {
    let each = scaling.each.map(|each| format!(" for each {}", each.id().replace('_', " "))).unwrap_or_default();
    format!("{verb} {}%{each}{}", scaling.times.0, provided(rules, &scaling.test))
}

pub fn trigger(rules: &Rules, trigger: &Trigger) -> String {
    let when =
        trigger.every.map_or(format!("on {}", trigger.when), |it| format!("every {}", seconds(Ticks(it.0 as u32))));
    let effects: Vec<String> = trigger.effects.iter().map(|it| effect(rules, it)).collect();
    let to = trigger.to.map(|whom| match whom {
        Whom::Holder => "to itself".to_owned(),
        Whom::Victim => "to the victim".to_owned(),
        Whom::Foes(radius) => format!("to foes within {}", radius.0),
        Whom::Comrades(radius) => format!("to its side within {}", radius.0),
        Whom::RoundVictim(radius) => format!("to others within {}", radius.0),
        Whom::FoesInFog => "to all in fog".to_owned(),
    });
    let notes = [
        to,
        trigger.chance.map(|chance| format!("{}% of the time", chance.0)),
        trigger.limit.map(|limit| format!("{} times a room", limit.0)),
        (trigger.rests > Ticks(0)).then(|| format!("once in {}", seconds(trigger.rests))),
    ];
    let notes: String = notes.into_iter().flatten().map(|note| format!(", {note}")).collect();
    format!("{when}{}: {}{notes}", provided(rules, &trigger.test), effects.join(" and "))
}

fn provided(rules: &Rules, test: &Test) -> String {
    let conditions = conditions(rules, test);
    if conditions.is_empty() { String::new() } else { format!(" ({})", conditions.join(", ")) }
}

pub fn conditions(rules: &Rules, test: &Test) -> Vec<String> {
    fn one_of(lead: &str, names: impl Iterator<Item = impl ToString>) -> Option<String> {
        let names: Vec<String> = names.map(|name| name.to_string()).collect();
        (!names.is_empty()).then(|| format!("{lead}{}", names.join(" or ")))
    }
    fn ids<T: Id>(rules: &Rules, lead: &str, list: &[T]) -> Option<String> {
        one_of(lead, list.iter().map(|&id| rules.id(id)))
    }
    let means = |lead, list: &[Means]| one_of(lead, list.iter());
    let flag = |is_so: bool, words: &str| is_so.then(|| words.to_owned());
    let conditions = [
        means("by ", &test.by),
        means("not by ", &test.not_by),
        ids(rules, "", &test.element),
        one_of("", test.brew.iter().map(|&pair| rules.ids.pair_id(pair))),
        ids(rules, "", &test.status),
        ids(rules, "while ", &test.has),
        ids(rules, "unless ", &test.lacks),
        ids(rules, "the other is ", &test.victim_has),
        ids(rules, "the other is not ", &test.victim_lacks),
        test.within.map(|steps| format!("within {}", steps.0)),
        test.beyond.map(|steps| format!("beyond {}", steps.0)),
        test.health_below.map(|percent| format!("below {}% health", percent.0)),
        test.victim_health_below.map(|percent| format!("the other is below {}% health", percent.0)),
        test.rolled.map(|ago| format!("within {} of a roll", seconds(ago))),
        test.phase.map(|phase| format!("from phase {}", phase.0)),
        flag(test.in_front, "the other is in front"),
        flag(test.in_fog, "in fog"),
        flag(test.victim_in_fog, "the other is in fog"),
        flag(test.victim_hides, "the other hides"),
        flag(test.alone, "the last of its kind"),
    ];
    conditions.into_iter().flatten().collect()
}

pub fn effect(rules: &Rules, effect: &Effect) -> String {
    match effect {
        &Effect::Inflict(status) => rules.id(status).to_owned(),
        &Effect::Cure(status) => format!("no longer {}", rules.id(status)),
        Effect::Wound(amount) => format!("wound {}", amount.0),
        Effect::Maim(share) => format!("wound {}% of full health", share.0),
        Effect::Spread(radius) => format!("spread statuses in radius {}", radius.0),
        Effect::Splash(radius) => format!("splash the brew in radius {}", radius.0),
        Effect::Burst(strength) => format!("burst the brew at {}%", strength.0),
        &Effect::Pour(potion) => rules.recipe(potion).name.clone(),
        Effect::Shards { damage, .. } => format!("shards of {}", damage.0),
        Effect::Pull(tiles) => format!("pull {}", tiles.0),
        Effect::Push(tiles) => format!("push {}", tiles.0),
        Effect::Heal(amount) => format!("heal {}", amount.0),
        Effect::Shield(count) => format!("shield {}", count.0),
        Effect::Rally(more) => format!("Attack +{}", more.0),
        Effect::Become(kind) => format!("become a {}", rules.bestiary[kind.get()].name),
        Effect::Spawn(kind) => format!("spawn a {}", rules.bestiary[kind.get()].name),
        Effect::Leave { terrain, zone, .. } => {
            let terrain = terrain.as_ref().map(|it| rules.terrain[it.get()].name.to_lowercase());
            format!("leave {}", terrain.as_deref().or(zone.map(|zone| rules.id(zone))).unwrap_or("nothing"))
        }
        Effect::Explode { damage, radius, .. } => format!("explode for {} in radius {}", damage.0, radius.0),
        Effect::Mimic => "become proof against the brew".to_owned(),
        Effect::Blink => "blink to a foe".to_owned(),
        Effect::TradePlaces => "trade places".to_owned(),
        Effect::Trail => "leave a trail".to_owned(),
        &Effect::Recharge(ticks) => format!("recharge {}", seconds(ticks)),
        Effect::Refund => "refund the slot".to_owned(),
        Effect::ReadyRoll => "ready the roll".to_owned(),
    }
}
