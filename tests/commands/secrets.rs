//! What `verify`, the exports and ghosts say of a run is true, and gives nothing away.

use std::fs;

use super::Desk;
use super::pty::{Pty, command};

impl Desk {
    /// Takes a step and leaves. Gives the name of the run's file.
    fn begin(&self, arguments: &str) -> String {
        let mut game = Pty::start(command(self.0.path(), arguments));
        game.expect("0:00.0");
        game.send("d\x03");
        assert!(game.exit_status().success());
        let file = fs::read_dir(self.0.path().join("unfinished")).unwrap().next().unwrap().unwrap();
        file.file_name().into_string().unwrap()
    }
}

#[test]
fn a_random_seed_is_withheld_everywhere_until_its_run_is_given_up() {
    let desk = Desk::new();
    let name = desk.begin("play");
    let (unfinished, given_up) = (format!("unfinished/{name}"), format!("runs/{name}"));
    let shown = |file: &str| {
        let ways =
            ["verify", "verify --json", "export --to text", "export --to lss", "export --to cast", "screen --run"];
        ways.map(|way| desk.output(&format!("{way} {file}")))
    };
    let before = shown(&unfinished);
    assert_eq!(desk.json(&format!("verify {unfinished} --json"))[0].get("seed"), Some(&serde_json::Value::Null));
    assert!(desk.run(&["play", "--ghost", &unfinished]).2.contains("its seed is hidden"));
    let mut replay =
        Pty::start(command(desk.0.path(), &format!("replay {}", desk.0.path().join(&unfinished).display())));
    replay.expect("0:00.");
    replay.send("\r");
    replay.expect("New run");

    fs::create_dir(desk.0.path().join("runs")).unwrap();
    fs::rename(desk.0.path().join(&unfinished), desk.0.path().join(&given_up)).unwrap();
    let seed = desk.json(&format!("verify {given_up} --json"))[0]["seed"].as_str().unwrap().to_owned();
    for (before, after) in before.iter().zip(shown(&given_up)) {
        assert!(!before.contains(&seed) && after.contains(&seed), "{before}\n{after}");
    }
}

#[test]
fn verify_says_that_a_run_was_resumed_and_that_it_began_elsewhere() {
    let (desk, _) = Desk::recorded();
    let whole = desk.read("1.run");
    fs::create_dir(desk.0.path().join("unfinished")).unwrap();
    let desk = desk.with("unfinished/cut.run", &whole[..whole.len() - 900]);
    for _ in 0..2 {
        let mut game = Pty::start(command(desk.0.path(), "resume"));
        game.expect("unranked");
        game.send("\x03");
        assert!(game.exit_status().success());
    }

    let (words, proof) = (desk.output("verify unfinished/cut.run"), desk.json("verify unfinished/cut.run --json"));
    assert!(words.contains("resumed 2 times") && words.contains("began as a bot run"), "{words}");
    assert_eq!([&proof[0]["origin"], &proof[0]["carried_on_from"]], ["practice", "bot"]);
}

#[test]
fn a_ghost_brings_its_own_rules_and_races_only_its_own_mode() {
    let desk = Desk::new();
    desk.output("--rules 1 bot --seeds 1..1 --record .");
    assert!(desk.run(&["play", "--ghost", "1.run", "--catacombs"]).2.contains("its ghost played the mode `run`"));
    let name = desk.begin(&format!("play --ghost {}", desk.0.path().join("1.run").display()));
    let rules = |file: &str| desk.json(&format!("verify {file} --json"))[0]["rules"].clone();
    assert_eq!(rules(&format!("unfinished/{name}")), rules("1.run"));
    assert_eq!(desk.json("records --json")[0]["runs"][0]["rule_set"], 1);
    assert!(desk.output("records").contains("; rule set 1"));
}
