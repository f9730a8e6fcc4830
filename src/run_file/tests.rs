use std::sync::Arc;

use super::record::{Fact, RecordKind, Summary};
use super::*;
use crate::dungeon::Setup;
use crate::grid::{Dir, Point};
use crate::rng::{Seed, Stream};
use crate::rules::{BELT_SLOTS, Edition, Rules};
use crate::sim::{Aim, Command, View, World};

pub fn header(seed: u64, clock: Clock) -> Header {
    let setup = Setup::new(Seed::from(seed));
    Header {
        category: Category::new(&setup, clock, 100, SeedKind::Chosen),
        seed: setup.seed,
        origin: Origin::Local,
        started: 0,
    }
}

/// The built-in rules with one piece of text replaced.
pub fn edited_rules(from: &str, to: &str) -> Vec<(String, String)> {
    let files = Rules::built_in_files();
    assert!(files.iter().any(|(_, text)| text.contains(from)), "{from}");
    files.into_iter().map(|(name, text)| (name, text.replacen(from, to, 1))).collect()
}

/// A command in any of the forms that a file can hold.
fn one_of_each_form(dice: &mut Stream, view: View) -> Command {
    let (dir, slot) = (Dir::ALL[dice.below(8)], dice.below(BELT_SLOTS));
    let aim = [Aim::Ahead, Aim::Along(dir), Aim::At(view.player().body.at + dir)][dice.below(3)];
    let potion = view.belt().potions()[dice.below(BELT_SLOTS)].unwrap();
    let forms = [
        Command::Step(dir),
        Command::Strike(dir),
        Command::Roll(dir),
        Command::Use { slot, aim },
        Command::Heal,
        Command::Brew { slot, potion },
        Command::Wait(Ticks(2)),
        Command::Orb(aim),
        Command::Choose(slot),
    ];
    *dice.pick(&forms).unwrap()
}

/// Walks into seed 1's first fight and flails there. Gives the file and the checkpoint after each tick.
fn flail(rules: Arc<Rules>, ticks: u32) -> (Recorder, Vec<u64>) {
    let header = header(1, Clock::Realtime);
    let (mut recorder, mut world) = (Recorder::new(&header, &rules), World::new(rules, header.setup()));
    let (mut dice, mut hashes) = (Stream::from_entropy(1), vec![world.checkpoint()]);
    while world.view().elapsed().0 < ticks && world.view().outcome().is_none() {
        let view = world.view();
        let is_on_the_way = view.wave().is_none() && view.elapsed().0 < 40;
        let command = if is_on_the_way { Command::Step(Dir::S) } else { one_of_each_form(&mut dice, view) };
        let command = view.player_is_free().then_some(command);
        let events = world.tick(command);
        recorder.note(command, &world, &events, world.view().elapsed().into());
        hashes.push(world.checkpoint());
    }
    recorder.checkpoint(&world, world.view().elapsed().into());
    (recorder, hashes)
}

pub fn verify(bytes: &[u8]) -> Result<Verified, String> {
    RunFile::read(bytes).and_then(|file| Verified::new(Arc::new(file))).map_err(|error| error.to_string())
}

fn bytes_of(command: Command) -> Vec<u8> {
    postcard::to_allocvec(&RecordKind::of(command, &Rules::built_in().ids)).unwrap()
}

fn error_of(bytes: &[u8]) -> String {
    verify(bytes).err().expect("it was accepted")
}

#[test]
fn a_run_that_uses_every_command_verifies_to_the_same_hash() {
    let (recorder, hashes) = flail(Rules::built_in(), 400);
    let run = verify(&recorder.unsaved).unwrap();
    assert_eq!((Some(&run.world.checkpoint()), run.times.wall), (hashes.last(), Millis(40_000)));
    let number_of = |fact| match fact {
        Fact::Command(_, command) => bytes_of(command)[0],
        other => u8::from(other != Fact::Time),
    };
    let mut kinds: Vec<u8> = run.file.entries.iter().map(|entry| number_of(entry.fact)).collect();
    kinds.sort_unstable();
    kinds.dedup();
    assert_eq!(kinds, [0, 1, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17]);
}

/// If these change, no released file can be read.
#[test]
fn the_bytes_of_a_record_are_pinned() {
    assert_eq!(bytes_of(Command::Roll(Dir::SW)), [7, 5]);
    assert_eq!(bytes_of(Command::Use { slot: 2, aim: Aim::At(Point::new(3, -1)) }), [10, 2, 6, 1]);
    assert_eq!(
        bytes_of(Command::Brew { slot: 0, potion: Rules::built_in().ids.potion("self air fire").unwrap() }),
        b"\x0c\0\x04self\x04fire\x03air"
    );
}

#[test]
fn a_file_cut_at_any_byte_is_an_earlier_run_or_an_error() {
    let (recorder, hashes) = flail(Rules::built_in(), 90);
    let header_length = Recorder::new(&header(1, Clock::Realtime), &Rules::built_in()).unsaved.len();
    for cut in 0..recorder.unsaved.len() {
        let bytes = &recorder.unsaved[..cut];
        if cut < header_length {
            assert!(verify(bytes).is_err());
            continue;
        }
        for torn in [bytes, &[bytes, &[0; 40]].concat()] {
            let run = verify(torn).unwrap();
            assert_eq!(run.world.checkpoint(), hashes[run.world.view().elapsed().0 as usize]);
        }
    }
}

#[test]
fn a_file_with_any_byte_changed_is_an_error_unless_only_its_last_record_is_lost() {
    let (recorder, hashes) = flail(Rules::built_in(), 90);
    for place in 0..recorder.unsaved.len() {
        for change in [0x01, 0x80, 0xff] {
            let mut bytes = recorder.unsaved.clone();
            bytes[place] ^= change;
            if let Ok(run) = verify(&bytes) {
                assert!(place >= run.file.length && bytes.len() - run.file.length < 20, "byte {place}");
                assert_eq!(run.world.checkpoint(), hashes[run.world.view().elapsed().0 as usize]);
            }
        }
    }
}

#[test]
fn damage_is_reported_with_its_tick() {
    let mut bytes = flail(Rules::built_in(), 90).0.unsaved;
    let sixty_ticks = flail(Rules::built_in(), 60).0.unsaved.len();
    bytes[sixty_ticks] ^= 1;
    let tick: u32 = error_of(&bytes).strip_prefix("it is damaged after tick ").unwrap().parse().unwrap();
    assert!((58..=64).contains(&tick));
}

#[test]
fn records_that_are_well_formed_but_untrue_are_refused() {
    let forged = |kinds: &[(u32, RecordKind)]| {
        let mut recorder = Recorder::new(&header(1, Clock::Turn), &Rules::built_in());
        kinds.iter().for_each(|&(tick, kind)| recorder.write(Ticks(tick), Millis(0), kind));
        error_of(&recorder.unsaved)
    };
    let won = RecordKind::Summary(Summary { won: true, score: 9, hash: [0; 8] });
    assert_eq!(forged(&[(7, RecordKind::Checkpoint([0; 8]))]), "its commands do not lead to what it records at tick 7");
    assert_eq!(forged(&[(3, won)]), "its commands do not lead to what it records at tick 3");
    assert_eq!(
        forged(&[(3, RecordKind::Heal), (3, RecordKind::Heal)]),
        "its commands do not lead to what it records at tick 3"
    );
    assert_eq!(forged(&[(3, won), (4, RecordKind::Heal)]), "it is damaged after tick 3");
    assert_eq!(forged(&[(0, RecordKind::Step(8))]), "it is damaged after tick 0");
    assert_eq!(forged(&[(800_000, RecordKind::Time)]), "it is damaged after tick 0");
}

#[test]
fn a_newer_file_is_refused_by_name() {
    let mut bytes = flail(Rules::built_in(), 5).0.unsaved;
    bytes[8] = 2;
    assert_eq!(error_of(&bytes), "it was made by a newer Crowfoot: its format is 2, and this version knows up to 1");
    assert_eq!(error_of(b"room = '''"), "this is not a Crowfoot run file");
}

#[test]
fn a_run_verifies_by_its_own_numbers_and_edited_ones_are_not_official() {
    let edited = Rules::from_files(edited_rules("melee = 4", "melee = 2")).unwrap();
    let ((recorder, hashes), (_, usual)) = (flail(edited, 200), flail(Rules::built_in(), 200));
    let run = verify(&recorder.unsaved).unwrap();
    assert_eq!(Some(&run.world.checkpoint()), hashes.last());
    assert!(hashes != usual && !run.file.rules.are_official());
}

#[test]
fn oversized_or_hostile_rules_are_refused() {
    let carrying = |files: Vec<(String, String)>| {
        let packed = miniz_oxide::deflate::compress_to_vec(&postcard::to_allocvec(&files).unwrap(), 1);
        error_of(&Recorder::with_rules(&header(1, Clock::Turn), Edition::LATEST, &packed).unsaved)
    };
    let cases = [
        (edited_rules("# In every", &"#".repeat(5 << 20)), "over the limit of 4 MiB"),
        (edited_rules("melee = 4", &format!("melee = {}", "[".repeat(100_000))), "combat.toml:"),
        (edited_rules("bursts.\"\nsolid = true", "bursts.\""), "a terrain `wall` that is solid"),
        (edited_rules("size = 2", "size = 200"), "200 is out of range"),
        (edited_rules("small_bomb cold earth", "room cold earth"), "cannot use a room-wide potion"),
        (Vec::new(), "statuses.toml:1: the file is missing"),
    ];
    for (files, cause) in cases {
        let error = carrying(files);
        assert!(error.contains(cause), "{error:.200}");
    }
}

#[test]
fn a_finished_run_never_grows_again() {
    let frail = Rules::from_files(edited_rules("health = 100", "health = 1")).unwrap();
    let run = verify(&flail(frail, 5000).0.unsaved).unwrap();
    assert!(run.world.view().outcome().is_some());
    assert!(Recorder::continuing(&run.file, &run.world, Origin::Hosted).0.unsaved.is_empty());
}

#[test]
fn a_run_that_is_carried_on_elsewhere_says_so_and_is_practice() {
    let begun = flail(Rules::built_in(), 20).0.unsaved;
    let resumed = |bytes: &[u8], here| {
        let run = verify(bytes).unwrap();
        let (recorder, header) = Recorder::continuing(&run.file, &run.world, here);
        let bytes = [bytes, &recorder.unsaved].concat();
        let file = verify(&bytes).unwrap().file;
        assert_eq!(file.header, header);
        ((header.origin, file.carried_on_from), bytes)
    };
    assert_eq!(resumed(&begun, Origin::Local).0, (Origin::Local, None));
    let (origins, moved) = resumed(&begun, Origin::Hosted);
    assert_eq!(origins, (Origin::Practice, Some(Origin::Local)));
    assert_eq!(resumed(&moved, Origin::Local).0, origins);
}
