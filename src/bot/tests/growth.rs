//! A later game, with one more data file, status, zone and ingredient, beside what the first release made.

use super::*;
use crate::protocol::Report;
use crate::rules::{Edition, Element, Mod, RuleSet, Sources};
use crate::run_file::tests::{header, verify};
use crate::run_file::{Clock, Recorder};
use crate::scenario::tests::{FIRST, YOU, hall};

const UNFINISHED_RUN: &[u8] = include_bytes!("../../../tests/format_1/home/unfinished/2026-12-25-154232-01.run");

fn grown() -> Sources {
    let today = RuleSet::Current.sources();
    let text = |name: &str| today.files().find(|&(other, _)| other == name).unwrap().1.to_owned();
    let pairs = ["fire", "water", "earth", "electric", "air", "cold", "tar"]
        .map(|other| format!("{{ name = 'Tar', of = ['tar', '{other}'], colour = '#404040' }}"));
    let potions = text("potions.toml").replace(
        "[ingredients]\n",
        "[ingredients]\ntar = { name = 'Pitch Pine', colour = '#404040', applies = 'gummed' }\n",
    ) + "[zones.tar_pool]\nform = 'ground'\nglyph = 'o'\ncolour = '#404040'\nabout = ''\nlasts = 30\nstatus = 'gummed'\n"
        + &format!("[[brews]]\npairs = [{}]\nstatuses = []\nzone = 'tar_pool'\n", pairs.join(", "))
        + "damage = { small_bomb = [4], big_bomb = [3], room = [2], coating = [1] }\n";
    let statuses = text("statuses.toml")
        + "[statuses.gummed]\nicon = 'g'\ncolour = '#404040'\nlasts = 40\nmovement = 40\nmodifiers = { fire = 300 }\n";
    today
        .clone()
        .with_file("potions.toml", potions)
        .with_file("statuses.toml", statuses)
        .with_file("tides.toml", "edition = 2".into())
}

/// The rules of a mod when the built-in ones have grown.
fn modded(files: Vec<(String, String)>) -> Arc<Rules> {
    let edits = [Mod::new("", files).unwrap()];
    let base = Mod::base_of(&edits);
    Mod::lay_over(&if base == RuleSet::Current { grown() } else { base.sources() }, &edits).unwrap()
}

fn recorded(rules: Arc<Rules>, ticks: u32) -> (Vec<u8>, World) {
    let header = header(1, Clock::Realtime);
    let (mut recorder, mut world) = (Recorder::new(&header, &rules), World::new(rules, header.setup()));
    play_on(&mut world, &mut recorder, ticks);
    (recorder.unsaved, world)
}

fn play_on(world: &mut World, recorder: &mut Recorder, ticks: u32) {
    let mut bot = bot(Skill::Expert, true).fumbling(10);
    let end = world.view().elapsed().0 + ticks;
    while world.view().outcome().is_none() && (world.view().elapsed().0 < end || !world.view().player_is_free()) {
        let command = bot.decide(world.view());
        let events = world.tick(command);
        recorder.note(command, world, &events, world.view().elapsed().into());
    }
    recorder.checkpoint(world, world.view().elapsed().into());
}

#[test]
fn a_new_ingredient_status_and_zone_work_with_no_new_code() {
    let rules = Rules::new(grown()).unwrap();
    assert_eq!((rules.all::<Element>().count(), rules.ids.potions().count()), (7, 140));
    let room = hall("@...d")
        .belt("small_bomb tar tar, small_bomb fire fire")
        .scripted(YOU, "use 1 e, wait 3, use 2 e, wait 3");
    let report = Report::of(room.scenario_by(rules));
    assert_eq!((report.hits(FIRST), report.holds(FIRST).as_str()), (vec![4, 45], "burning gummed"));
}

#[test]
fn a_run_by_grown_rules_carries_them_and_verifies() {
    let (file, world) = recorded(Rules::new(grown()).unwrap(), 1500);
    let run = verify(&file).unwrap();
    assert_eq!((run.world.checkpoint(), run.file.rules.sources()), (world.checkpoint(), &grown()));
}

#[test]
fn a_first_release_mod_is_untouched_by_growth_and_a_later_one_gains_it() {
    let edited = |set: RuleSet| {
        let edit = |(name, text): (&str, &str)| (name.to_owned(), text.replace("melee = 4", "melee = 3"));
        Vec::from_iter(set.sources().files().map(edit))
    };
    let only_combat =
        |files: Vec<(String, String)>| files.into_iter().filter(|(name, _)| name == "combat.toml").collect();
    let as_stored = Rules::stored(Sources::stored(Edition::FIRST, edited(RuleSet::FIRST))).unwrap();
    for old in [modded(edited(RuleSet::FIRST)), modded(only_combat(edited(RuleSet::FIRST)))] {
        assert_eq!((old.edition(), old.fingerprint()), (Edition::FIRST, as_stored.fingerprint()));
        assert_eq!(recorded(old, 300).1.checkpoint(), recorded(Arc::clone(&as_stored), 300).1.checkpoint());
    }
    let later = modded(only_combat(edited(RuleSet::Current)));
    assert!(later.combat.busy.melee == Ticks(3) && later.ids.potion("self tar fire").is_ok());
}

#[test]
fn an_unfinished_run_of_the_first_release_goes_on_in_its_own_edition() {
    let mut run = verify(UNFINISHED_RUN).unwrap();
    let (mut recorder, _) = Recorder::continuing(&run.file, &run.world, run.file.header.origin);
    play_on(&mut run.world, &mut recorder, 300);
    let longer = verify(&[UNFINISHED_RUN, &recorder.unsaved].concat()).unwrap();
    assert_eq!(longer.world.checkpoint(), run.world.checkpoint());
    assert!(longer.file.rules.edition() == Edition::FIRST && longer.file.rules.are_official());

    // Taking a replay over records afresh by the old file's rules.
    let taken_over = verify(&recorded(Arc::clone(&run.file.rules), 10).0).unwrap();
    assert_eq!(taken_over.file.rules.edition(), Edition::FIRST);
}
