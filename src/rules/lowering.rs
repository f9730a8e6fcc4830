//! The one place where old forms of data become today's, before anything else reads them.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Edition;

const IMPLIED_IN_1: &str = include_str!("../../data/released/1/implied.toml");
/// A parsed number borrows its digits.
const LEVEL_NUMBERS: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20";

/// Brings the file `name`, written for `edition`, up to date. A file that the edition did not have starts empty.
pub fn lower(name: &str, table: &mut DeTable, edition: Edition) {
    if !edition.states_engine_numbers() {
        let mut implied = DeTable::parse(IMPLIED_IN_1).expect("it is built in").into_inner();
        if let Some(DeValue::Table(implied)) = implied.remove(name).map(|value| value.into_inner()) {
            lay_under(table, implied);
        }
    }
    if !edition.has_regions() && name == "levels.toml" {
        lower_levels(table);
    }
    if !edition.shares_one_vocabulary() {
        entries(table, "charms").for_each(lower_charm);
        for creature in entries(table, "creatures") {
            entries(creature, "moves").for_each(lower_move);
            if let Some(DeValue::Table(boss)) = creature.get_mut("boss").map(Spanned::get_mut) {
                rename(boss, "second_phase", "phases", list_of);
            }
        }
    }
}

type Value<'a> = Spanned<DeValue<'a>>;

/// Each level was its own one region, with one boss.
fn lower_levels(file: &mut DeTable) {
    fn take<'a>(from: &mut DeTable<'a>, keys: &[&str]) -> DeTable<'a> {
        keys.iter().filter_map(|&key| from.remove_entry(key)).collect()
    }
    let Some(span) = file.get("levels").map(Spanned::span) else { return };
    let mut regions = Vec::new();
    for (number, level) in LEVEL_NUMBERS.split(' ').zip(entries(file, "levels")) {
        let place = level.get("name").map_or(span.clone(), Spanned::span);
        let mut region = take(level, &["name", "palette", "dressing", "enemies"]);
        let lair = Spanned::new(place.clone(), DeValue::Table(take(level, &["boss", "arena"])));
        let added = [
            ("id", Spanned::new(place.clone(), DeValue::String(format!("level_{number}").into()))),
            ("level", DeValue::parse(number).expect("it is a number")),
            ("bosses", list_of(lair)),
        ];
        region.extend(added.map(|(key, value)| (Spanned::new(place.clone(), key.into()), value)));
        regions.push(Spanned::new(place, DeValue::Table(region)));
    }
    let regions = Spanned::new(span.clone(), DeValue::Array(regions.into_iter().collect()));
    file.insert(Spanned::new(span, "regions".into()), regions);
}

/// A charm had one trigger, under `when`, with one effect.
fn lower_charm(charm: &mut DeTable) {
    rename(charm, "when", "traits", |mut when| {
        if let DeValue::Table(trigger) = when.get_mut() {
            rename(trigger, "on", "when", |moment| moment);
            rename(trigger, "does", "do", list_of);
            rename(trigger, "victim_has", "if", |status| table_of("victim_has", list_of(status)));
        }
        table_of("triggers", list_of(when))
    });
}

/// A move had one condition, under `when`.
fn lower_move(each: &mut DeTable) {
    rename(each, "when", "if", |mut when| {
        let span = when.span();
        match when.get_mut() {
            DeValue::String(word) if word == "player_in_front" => {
                return table_of("in_front", Spanned::new(span, DeValue::Boolean(true)));
            }
            DeValue::Table(test) => {
                for (old, new) in [("has", "has"), ("lacks", "lacks"), ("player_has", "victim_has")] {
                    rename(test, old, new, list_of);
                }
            }
            _ => {}
        }
        when
    });
}

/// The tables in the list under a key. Anything else there is left for the reader to refuse.
fn entries<'t, 'a>(table: &'t mut DeTable<'a>, key: &str) -> impl Iterator<Item = &'t mut DeTable<'a>> {
    let list = match table.get_mut(key).map(Spanned::get_mut) {
        Some(DeValue::Array(list)) => list.as_mut(),
        _ => &mut [],
    };
    list.iter_mut().filter_map(|entry| if let DeValue::Table(table) = entry.get_mut() { Some(table) } else { None })
}

/// What is made keeps the place of what it is made from, so that an error names the right line.
fn rename<'a>(table: &mut DeTable<'a>, old: &str, new: &'static str, change: impl FnOnce(Value<'a>) -> Value<'a>) {
    if let Some(value) = table.remove(old) {
        table.insert(Spanned::new(value.span(), new.into()), change(value));
    }
}

fn list_of(value: Value) -> Value {
    Spanned::new(value.span(), DeValue::Array([value].into_iter().collect()))
}

fn table_of<'a>(key: &'static str, value: Value<'a>) -> Value<'a> {
    let span = value.span();
    Spanned::new(span.clone(), DeValue::Table([(Spanned::new(span, key.into()), value)].into_iter().collect()))
}

/// Whatever `table` says itself wins.
fn lay_under<'a>(table: &mut DeTable<'a>, under: DeTable<'a>) {
    for (key, value) in under {
        // A key that is an id may be written in any letter case.
        let own = table.iter_mut().find(|(own, _)| own.get_ref().trim().eq_ignore_ascii_case(key.get_ref()));
        match own.map(|(_, own)| own.get_mut()) {
            None => _ = table.insert(key, value),
            Some(DeValue::Table(own)) => {
                if let DeValue::Table(under) = value.into_inner() {
                    lay_under(own, under);
                }
            }
            Some(_) => {}
        }
    }
}
