//! `crowfoot agent`, through a pipe.

use assert_cmd::Command;
use serde_json::{Value, json};

use super::Desk;

impl Desk {
    /// The first observation, and one for each line of the input.
    fn agent(&self, args: &str, input: impl Into<Vec<u8>>) -> Vec<Value> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crowfoot"));
        let done =
            command.current_dir(&self.0).arg("agent").args(args.split(' ')).write_stdin(input).assert().success();
        let text = String::from_utf8_lossy(&done.get_output().stdout).into_owned();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn agent_does(&self, args: &str, lines: &[&str]) -> Vec<Value> {
        self.agent(args, lines.iter().map(|line| format!("{}\n", json!({ "do": line }))).collect::<String>())
    }
}

#[test]
fn it_plays_a_scenario_s_lines_to_the_same_end() {
    let desk = Desk::new().with("start.toml", super::SCENARIO.replace("script", "# script"));
    let seen = desk.agent_does("--scenario start.toml", &["use 1 e", "use 1 e", "wait 5"]);
    assert_eq!(
        (&seen[0]["hero"]["belt"][0], &seen[0]["room"]["tiles"][1]),
        (&json!("small_bomb fire fire"), &json!("#.......#"))
    );
    assert_eq!((&seen[2]["reason"], &seen[2]["tick"]), (&json!("cooldown"), &seen[1]["tick"]));
    let report = &desk.json("scenario fight.toml --json")[0];
    assert_eq!((&seen[3]["tick"], &seen[3]["enemies"][0]["hp"]), (&report["tick"], &report["enemies"][0]["hp"]));
    assert_eq!(seen[1]["events"][0], report["events"][0]);
}

#[test]
fn a_bad_or_overlong_line_gets_an_error_and_costs_nothing() {
    let long = format!("{{\"do\": \"move e{}\"}}", " ".repeat(1 << 20));
    let bad = [
        "",
        "move e",
        "{}",
        "[1]",
        r#"{"do": 3}"#,
        r#"{"do": "mvoe e"}"#,
        r#"{"do": "load x"}"#,
        r#"{"do": "choose 1"}"#,
        &long,
    ];
    let input = [bad.join("\n").as_bytes(), b"\n\xff\xfe\n\xef\xbb\xbf{\"do\": \"MOVE E\"}\r\n"].concat();
    let mut seen = Desk::new().agent("--seed 1", input);
    let (first, moved) = (seen.remove(0), seen.pop().unwrap());
    assert_eq!(seen.len(), bad.len() + 1);
    assert!(seen[5]["error"].as_str().unwrap().contains("did you mean `move`?"));
    for mut answer in seen {
        let fields = answer.as_object_mut().unwrap();
        assert!(fields.remove("error").is_some());
        fields.remove("reason");
        assert_eq!(answer, first);
    }
    assert_eq!(moved["hero"]["at"][0].as_i64(), first["hero"]["at"][0].as_i64().map(|x| x + 1));
}

#[test]
fn a_load_goes_back_even_from_death_and_the_file_has_only_what_was_kept() {
    let (desk, flags) = (Desk::new(), "--seed 1 --clock realtime --heat 2 --record a.run");
    let lines = ["travel", "save", "wait 5000", "move e", "load", "wait 20", "load", "wait 20"];
    let seen = desk.agent_does(flags, &lines);
    assert!(seen[1]["room"]["wave"][0] == 1 && seen[1]["map"] == json!([]) && seen[0]["enemies"] == json!([]));
    assert_eq!((&seen[3]["outcome"], &seen[4]["error"]), (&json!("died"), &json!("the game is over")));
    assert!(seen[5] == seen[2] && seen[6] == seen[8] && seen[8]["outcome"].is_null());
    let proof = &desk.json("verify a.run --json")[0];
    let found = ["origin", "input", "ticks", "health", "flags"].map(|field| &proof[field]);
    assert_eq!(found, [&json!("agent"), &json!("program"), &seen[8]["tick"], &seen[8]["hero"]["hp"], &json!([])]);

    desk.agent_does(flags, &lines[..3]);
    let file = desk.read("a.run");
    let desk = desk.with("runs/a.run", file);
    let listed = &desk.json("records --json")[0];
    assert_eq!((&listed["runs"][0]["ranked"], &listed["records"]), (&json!(false), &json!([])));
    assert!(desk.refusal("agent --record fight.toml").contains("will not be written over"));
}

#[test]
fn saves_have_a_limit_and_can_be_freed() {
    let saves = Vec::from_iter((0..=1000).map(|number| format!("save {number}")));
    let lines = Vec::from_iter(saves.iter().map(String::as_str).chain(["save 7", "forget 7", "save new"]));
    let seen = Desk::new().agent_does("--scenario fight.toml", &lines);
    let refused = Vec::from_iter((0..seen.len()).filter(|&place| seen[place]["error"].is_string()));
    assert_eq!(refused, [1001]);
}

#[test]
fn it_takes_a_prize_and_sockets_it_and_never_sees_a_random_seed() {
    let patch = "[[regions]]\nid = 'cellar'\nenemies.set = [{ kind = 'slime', weight = 1, most = 1 }]\n\
                 [[regions]]\nid = 'loft'\nremove = true\n[[levels]]\nentry = 1\nbudget = [1, 1]";
    let desk = Desk::new().with("easy/mod.toml", "name = 'Easy'").with("easy/levels.toml", patch);
    let desk = desk.with("easy/catacombs.toml", "floors.rules_of.set = ['library', 'mire', 'still']");
    let desk = desk.with("easy/creatures.toml", "[[creatures]]\nid = 'slime'\nhealth = 1");
    let mut lines = vec!["travel", "brew 1 room fire fire", "wait 15", "use 1", "wait 40", "travel"];
    let offer = desk.agent_does("--seed 1 --data easy", &lines).pop().unwrap()["offer"].take();
    assert_eq!((&offer[1]["choice"], &offer[1]["kind"]), (&json!(2), &json!("catalyst")), "{offer}");
    let socket = format!("socket 4 {}", offer[1]["id"].as_str().unwrap());
    lines.extend(["choose 2", &socket]);
    let hero = desk.agent_does("--seed 1 --data easy", &lines).pop().unwrap()["hero"].take();
    assert_eq!(hero["sockets"], json!([[null], [null], [null], [offer[1]["id"]]]));

    let seen = desk.agent_does("--heat 15", &["travel", "wait 9000"]);
    assert!(!seen[1].to_string().contains(seen[2]["result"]["seed"].as_str().unwrap()));
}

#[test]
fn the_last_enemy_of_a_fight_backs_off_to_where_it_can_attack_from() {
    let hares = "enemies.set = [{ kind = 'hare', weight = 1, most = 1 }]";
    let levels = format!("[[regions]]\nid = 'cellar'\n{hares}\n[[levels]]\nentry = 1\nbudget = [1, 1]");
    let lands_beside = "[[creatures]]\nid = 'hare'\n[[creatures.moves]]\nid = 'bound_again'\nknockback = 0";
    let desk = Desk::new().with("hare/mod.toml", "name = 'Hare'").with("hare/levels.toml", levels);
    let seen = desk.with("hare/natives.toml", lands_beside).agent_does("--seed 1 --data hare", &["travel", "wait 900"]);
    assert_eq!((&seen[2]["enemies"][0]["kind"], &seen[2]["outcome"]), (&json!("hare"), &json!("died")));
}
