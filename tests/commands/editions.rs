//! Released rule sets, old mods, and what counts as a change to the rules.

use std::fs;

use serde_json::Value;

use super::Desk;
use super::folders::copy_of;

const RULE_SET_1: &str = "caf73f8cf305374e51c40f03cc5e8f97a53d24a512abe57a2b51e8c4d11f6677";

impl Desk {
    /// What `verify` says of a short run by the rules that some flags choose.
    fn proof_by(&self, flags: &str) -> Value {
        let played = self.json(format!("{flags} bot --seeds 1 --fumble 100 --record . --json").trim());
        self.json(&format!("verify {} --json", played[0]["file"].as_str().unwrap())).remove(0)
    }

    fn edit(&self, name: &str, from: &str, to: &str) {
        let (path, text) = (self.0.path().join(name), String::from_utf8(self.read(name)).unwrap());
        assert!(text.contains(from), "{name} has no `{from}`");
        fs::write(path, text.replacen(from, to, 1)).unwrap();
    }
}

#[test]
fn a_run_under_a_released_rule_set_is_official_and_has_that_set_s_fingerprint() {
    let desk = Desk::new();
    let (old, new) = (desk.proof_by("--rules 1"), desk.proof_by(""));
    assert_eq!((&old["official"], &old["rules"]), (&true.into(), &RULE_SET_1.into()));
    assert!(new["official"] == true && new["rules"] != RULE_SET_1);

    let (code, _, error) = desk.run(&["seed", "1", "--rules", "9"]);
    assert!(code == 2 && error.contains("no such rule set has been released (one of: 1"), "{error}");
}

#[test]
fn rule_set_1_is_what_the_first_release_exported() {
    let desk = Desk(copy_of("tests/format_1/home"));
    desk.output("--rules 1 data export one");
    for file in fs::read_dir(desk.0.path().join("data")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert!(desk.read(&format!("one/{name}")) == desk.read(&format!("data/{name}")), "{name}");
    }
    assert_eq!(fs::read_dir(desk.0.path().join("one")).unwrap().count(), 13);
}

#[test]
fn a_mod_of_the_first_release_plays_over_its_rules_whether_whole_or_partial() {
    let desk = Desk(copy_of("tests/format_1/home"));
    desk.edit("data/creatures.toml", "health = 100", "health = 31");
    fs::create_dir(desk.0.path().join("part")).unwrap();
    fs::copy(desk.0.path().join("data/creatures.toml"), desk.0.path().join("part/creatures.toml")).unwrap();
    let (whole, part) = (desk.proof_by("--data data"), desk.proof_by("--data part"));
    assert!(whole["official"] == false && whole["rules"] == part["rules"] && whole["hash"] == part["hash"]);
    assert!(desk.output("data check part").contains("any file that the folder lacks is rule set 1's"));
}

#[test]
fn a_mod_that_is_newer_than_the_rule_set_asked_for_or_than_the_game_is_refused() {
    let desk = Desk::new();
    desk.output("data export mine");
    fs::remove_file(desk.0.path().join("mine/ai.toml")).unwrap();
    let error = desk.run(&["--rules", "1", "--data", "mine", "seed", "1"]).2;
    assert!(error.contains(".toml:1: it is of edition 2, and the rules are of 1"), "{error}");
    desk.edit("mine/charms.toml", "edition = 2", "edition = 99");
    let error = desk.run(&["data", "check", "mine"]).2;
    assert!(error.contains("charms.toml:1: this version of Crowfoot knows editions 1 to"), "{error}");
}

#[test]
fn art_prose_and_layout_are_outside_the_fingerprint_and_numbers_are_inside_it() {
    let desk = Desk::new();
    let usual = desk.proof_by("");
    desk.output("data export mine");
    desk.edit("mine/creatures.toml", "name = \"Slime\"", "# Renamed.\nname = 'Ooze'");
    desk.edit("mine/statuses.toml", "#ff8a30", "#123456");
    desk.edit("mine/combat.toml", "restores = 30\nat_start = 2", "at_start = 2\nrestores = 0x1e");
    let restyled = desk.proof_by("--data mine");
    assert!(restyled["official"] == true && restyled["rules"] == usual["rules"] && restyled["hash"] == usual["hash"]);
    desk.edit("mine/ai.toml", "follows_at = 2", "follows_at = 3");
    assert_eq!(desk.proof_by("--data mine")["official"], false);
}

#[test]
fn a_seed_is_tidied_from_edition_2_on() {
    let desk = Desk::new();
    let dungeon = |flags: &[&str], seed| desk.run(&[flags, &["seed", seed, "--json"]].concat()).1;
    for typed in ["moss ember 41", "moss–ember–41", "moss-\u{200b}ember-41"] {
        assert_eq!(dungeon(&[], typed), dungeon(&[], "moss-ember-41"));
        assert!(dungeon(&["--rules", "1"], typed).starts_with(&format!("{{\"seed\":\"{typed}\"")));
    }
}

#[test]
fn a_global_flag_on_both_sides_of_a_command_is_refused() {
    let desk = Desk::new();
    for line in ["--rules=1 seed 1 --rules 1", "--color 16 screen --color=256"] {
        let (code, _, error) = desk.run(&line.split(' ').collect::<Vec<_>>());
        assert!(code == 2 && error.contains("cannot be used multiple times"), "{line}: {error}");
    }
}
