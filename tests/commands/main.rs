//! The real binary's commands, output and exit codes.

mod agent;
mod edition_1;
mod editions;
mod folders;
mod formats;
mod manual;
mod mods;
#[allow(dead_code)]
#[path = "../terminal/pty.rs"]
mod pty;
mod recovery;
mod runners;
mod screen;
mod secrets;
mod snapshot_example;

use std::io::Read;
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

const SCENARIO: &str = "room = '''
#########
#.......#
#########
'''
[player]
at = [1, 1]
belt = ['small_bomb fire fire']
script = ['use 1 e', 'use 1 e', 'wait 4']
[[enemies]]
kind = 'dummy'
at = [5, 1]
statuses = ['chilled']
";

/// A scratch folder to run in, which is also the game's home.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("fight.toml", SCENARIO)
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    fn run(&self, args: &[&str]) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crowfoot"));
        let output = command.current_dir(&self.0).env("CROWFOOT_HOME", self.0.path()).args(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn output(&self, line: &str) -> String {
        let (code, out, err) = self.run(&line.split(' ').collect::<Vec<_>>());
        assert_eq!((code, err.as_str()), (0, ""), "{line}");
        out
    }

    /// What it says on refusing bad input.
    fn refusal(&self, line: &str) -> String {
        let (code, out, err) = self.run(&line.split(' ').collect::<Vec<_>>());
        assert_eq!((code, out.as_str()), (1, ""), "{line}: {err}");
        err
    }

    fn json(&self, line: &str) -> Vec<Value> {
        self.output(line).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn a_scenario_reports_in_json_and_in_words() {
    let desk = Desk::new();
    let expected = json!({
        "tick": 7,
        "score": 0,
        "combo": 1,
        "player": {"kind": "player", "hp": 100, "at": [1, 1], "statuses": []},
        "enemies": [{"kind": "dummy", "hp": 999_975, "at": [5, 1], "statuses": ["burning"]}],
        "allies": [],
        "events": [
            {"tick": 2, "type": "damage", "target": "enemy0", "amount": 18, "cause": "hit"},
            {"tick": 2, "type": "status_lost", "target": "enemy0", "status": "chilled"},
            {"tick": 2, "type": "damage", "target": "enemy0", "amount": 5, "cause": "reaction"},
            {"tick": 2, "type": "status_gained", "target": "enemy0", "status": "burning"},
            {"tick": 3, "type": "refused", "actor": "player", "reason": "cooldown"},
            {"tick": 7, "type": "damage", "target": "enemy0", "amount": 1, "cause": "status"},
        ],
    });
    assert_eq!(desk.json("scenario fight.toml --json"), [expected]);
    assert!(desk.output("scenario fight.toml").contains("    2  enemy0 loses 5 (reaction)\n"));
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{SCENARIO}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let saved = [
        format!("\u{feff}{SCENARIO}").into_bytes(),
        SCENARIO.replace('\n', "\r\n").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for contents in saved {
        let desk = Desk::new().with("saved.toml", contents);
        assert_eq!(desk.output("scenario saved.toml"), desk.output("scenario fight.toml"));
    }
}

#[test]
fn bad_input_exits_1_and_wrong_usage_exits_2_with_the_cause() {
    let desk = Desk::new()
        .with("typo.toml", SCENARIO.replace("dummy", "dumy"))
        .with("latin.toml", b"seed = 'a'\n# caf\xe9\n")
        .with("huge.toml", "#".repeat((1 << 20) + 1));
    let long_seed = "x".repeat(65);
    let cases: [(&[&str], i32, &str); 21] = [
        (&["scenario", "typo.toml"], 1, "typo.toml:11: unknown enemy `dumy`; did you mean `dummy`?"),
        (&["scenario", "missing.toml"], 1, "missing.toml: No such file"),
        (&["scenario", "latin.toml"], 1, "latin.toml: line 2 is not UTF-8"),
        (&["scenario", "huge.toml"], 1, "huge.toml: the file is over the limit of 1 MiB"),
        (&["seed", &long_seed], 1, "at most 64 characters, and this one has 65"),
        (&["play", "--seed", " "], 1, "a seed cannot be empty"),
        (&["resume"], 1, "there is no unfinished run"),
        (&["verify", "fight.toml"], 1, "fight.toml: this is not a Crowfoot run file"),
        (&["replay", "missing.run"], 1, "missing.run: No such file"),
        (&["play", "--seed", "1", "--ghost", "best"], 1, "there is no past run"),
        (&["export", "a.run", "--to", "lsss"], 2, "did you mean `lss`?"),
        (&["play"], 1, "playing needs a terminal"),
        (&["screen", "--keys", "<entr>"], 1, "did you mean `enter`?"),
        (&["screen", "--size", "0x5"], 2, "a size is like `80x24`"),
        (&["screen", "--seed", "1", "--scenario", "fight.toml"], 2, "cannot be used with"),
        (&["play", "--clock", "realtiem"], 2, "did you mean `realtime`?"),
        (&["play", "--tempo", "10"], 2, "from 50 to 150"),
        (&["play", "--start", "fire,fire"], 2, "two different ingredients"),
        (&["play", "--sed", "1"], 2, "--seed"),
        (&["bot", "--seeds", "9..1"], 2, "the smaller number comes first"),
        (&["scren"], 2, "'screen'"),
    ];
    for (args, code, cause) in cases {
        let (exit, out, err) = desk.run(args);
        assert!(exit == code && out.is_empty() && err.contains(cause), "{args:?}: {exit} {err}");
    }
}

#[test]
fn a_seed_ignores_case_and_spaces_and_stays_text() {
    let desk = Desk::new();
    assert_eq!(desk.run(&["seed", "  Moss-EMBER-41 "]), desk.run(&["seed", "moss-ember-41"]));
    assert_eq!(desk.json("seed 1 --json")[0]["levels"].as_array().unwrap().len(), 5);
    assert!(!desk.output("seed \x1b[2J").contains('\x1b'));
    assert!(desk.output("screen --seed <b>& --format svg").contains(">seed &lt;b&gt;&amp;</text>"));
}

#[test]
fn a_screen_is_printed_at_its_size_with_or_without_colour() {
    let desk = Desk::new();
    let text = desk.output("screen --scenario fight.toml --keys a<tick> --size 100x30");
    assert!(text.lines().count() == 30 && text.contains("d!") && text.is_ascii());
    let mut terminal = vt100::Parser::new(31.try_into().unwrap(), 100.try_into().unwrap(), 0);
    let ansi = desk.output("screen --scenario fight.toml --keys a<tick> --size 100x30 --format ansi");
    terminal.process(ansi.replace('\n', "\r\n").as_bytes());
    assert!(terminal.screen().rows(0, 100).zip(text.lines()).all(|(shown, plain)| shown.trim_end() == plain));
    assert!(ansi.contains("38;2;") && !desk.output("screen --format ansi --color 16").contains("38;"));
}

#[test]
fn the_bot_reports_each_seed_and_a_later_run_equals_a_fresh_one() {
    let desk = Desk::new();
    let (both, alone) = (desk.json("bot --seeds 1..3 --json"), desk.json("bot --seeds 3 --json"));
    assert_eq!((both.len(), &both[2]), (3, &alone[0]));
    assert!(["seed", "outcome", "ticks", "score", "hash"].iter().all(|field| !both[0][field].is_null()));
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_crowfoot"));
    command.args(["screen", "--size", "500x200", "--format", "ansi"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

impl Desk {
    /// With the bot's run of seed 1 in `1.run`.
    fn recorded() -> (Self, Value) {
        let desk = Self::new();
        let played = desk.json("bot --seeds 1 --difficulty easy --record . --json").remove(0);
        (desk, played)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_recorded_run_verifies_and_a_damaged_one_is_reported_and_left_alone() {
    let (desk, played) = Desk::recorded();
    let proof = desk.json("verify 1.run --json").remove(0);
    assert!(["seed", "outcome", "ticks", "score", "hash"].iter().all(|field| proof[field] == played[field]));
    assert_eq!(
        [&proof["file"], &proof["valid"], &proof["origin"], &proof["official"]],
        [&json!("1.run"), &json!(true), &json!("bot"), &json!(true)]
    );

    let mut bytes = desk.read("1.run");
    let middle = bytes.len() * 3 / 4;
    bytes[middle] ^= 4;
    let desk = desk.with("bad.run", &bytes);
    let (code, out, err) = desk.run(&["verify", "bad.run", "1.run", "--json"]);
    let valid: Vec<Value> =
        out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["valid"].clone()).collect();
    assert_eq!((code, valid), (1, vec![json!(false), json!(true)]));
    assert!(err.starts_with("error: bad.run: it is damaged after tick "), "{err}");
    assert_eq!(desk.read("bad.run"), bytes);
}

#[test]
fn livesplit_reads_the_exported_splits_with_the_right_times() {
    let (desk, _) = Desk::recorded();
    desk.output("export 1.run --to lss --out splits.lss");
    let run = livesplit_core::run::parser::livesplit::parse(str::from_utf8(&desk.read("splits.lss")).unwrap()).unwrap();
    let ms = |time: livesplit_core::Time| (time.game_time.unwrap().total_milliseconds()).round() as i64;
    let splits: Vec<i64> = run.segments().iter().map(|segment| ms(segment.personal_best_split_time())).collect();
    assert_eq!(json!(splits), desk.json("verify 1.run --json")[0]["splits_ms"]);
    assert_eq!(run.segments().iter().map(|segment| ms(segment.best_segment_time())).sum::<i64>(), splits[4]);
    assert_eq!((run.game_name(), run.segment(0).name()), ("Crowfoot", "Level 1"));
}

#[test]
fn a_cast_runs_forwards_and_ends_on_the_same_screen_as_a_still() {
    let (desk, _) = Desk::recorded();
    let whole = desk.read("1.run");
    let desk = desk.with("cut.run", &whole[..whole.len() * 3 / 4]);
    for file in ["1.run", "cut.run"] {
        let cast = desk.json(&format!("export {file} --to cast"));
        assert_eq!([&cast[0]["version"], &cast[0]["width"], &cast[0]["height"]], [2, 80, 24]);
        let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        cast[1..].iter().for_each(|event| terminal.process(event[2].as_str().unwrap().as_bytes()));
        assert!(cast[1..].windows(2).all(|pair| pair[0][0].as_f64() < pair[1][0].as_f64() && pair[0][1] == "o"));
        let shown: String = terminal.screen().rows(0, 80).map(|row| row.trim_end().to_owned() + "\n").collect();
        assert_eq!(shown, desk.output(&format!("screen --run {file}")));
        assert!(!terminal.screen().hide_cursor() && terminal.screen().fgcolor() == vt100::Color::Default);
        assert_eq!(terminal.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}

#[test]
fn a_still_can_be_of_any_tick_and_an_export_never_writes_over_a_run() {
    let (desk, _) = Desk::recorded();
    assert!(desk.output("screen --run 1.run --tick 600").contains("1:00.0"));
    assert!(desk.run(&["screen", "--run", "1.run", "--tick", "99999"]).2.contains("it has no tick 99999"));
    let summary = desk.output("export 1.run --to text");
    assert!(["Seed", "Category", "Level 2", "Belt", "Kills"].iter().all(|word| summary.contains(word)), "{summary}");
    let before = desk.read("1.run");
    assert_eq!((desk.run(&["export", "1.run", "--to", "text", "--out", "./1.run"]).0, desk.read("1.run")), (1, before));
    assert_eq!(desk.json("records --json"), [json!({"records": [], "runs": []})]);
}

#[test]
fn runs_with_random_commands_mixed_in_end_and_verify_in_every_mode() {
    let desk = Desk::new();
    for flags in ["--difficulty easy", "--difficulty hard --start water,cold", "--catacombs"] {
        for played in desk.json(&format!("bot --seeds 1..3 --fumble 30 --record . --json {flags}")) {
            let proof = desk.json(&format!("verify {} --json", played["file"].as_str().unwrap())).remove(0);
            assert!(proof["hash"] == played["hash"] && played["ending"] != "unfinished", "{flags}: {played}");
        }
    }
}

#[test]
fn the_bot_s_report_counts_wins_deaths_and_what_it_used() {
    let report = Desk::new().output("bot --seeds 1..4 --skill novice").to_lowercase();
    assert!(["novice", "won", "deaths", "potions", "charms"].iter().all(|word| report.contains(word)), "{report}");
}

#[test]
fn edited_rules_are_checked_unofficial_and_never_written_over() {
    let desk = Desk::new();
    desk.output("data export mine");
    assert_eq!(desk.output("data check mine"), "The rules are valid. They are the built-in ones.\n");
    let usual = String::from_utf8(desk.read("mine/creatures.toml")).unwrap();
    let edited = usual.replacen("health = 100", "health = 7", 1);
    let desk = desk.with("mine/creatures.toml", format!("\u{feff}{}", edited.replace('\n', "\r\n")));
    assert!(desk.output("--data mine screen --seed 1").contains(" 7/7"));
    desk.output("--data mine bot --seeds 1 --record .");
    assert_eq!(desk.json("verify 1.run --json")[0]["official"], false);
    assert!(desk.run(&["data", "export", "mine"]).2.contains("creatures.toml: it has been edited"));

    let desk = desk.with("mine/creatures.toml", usual.replacen("health = 100", "helth = 100", 1));
    let line = 1 + usual.lines().position(|line| line == "health = 100").unwrap();
    let (code, _, err) = desk.run(&["data", "check", "mine"]);
    assert!(
        code == 1 && err.contains(&format!("creatures.toml:{line}: unknown key `helth`; did you mean `health`?")),
        "{err}"
    );
}

#[test]
fn completions_and_the_man_page_know_the_commands_and_their_flags() {
    let desk = Desk::new();
    for command in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = desk.output(command);
        assert!(["verify", "catacombs", "fumble"].iter().all(|word| text.contains(word)), "{command}");
    }
}

#[test]
fn verify_gives_every_field_for_a_bad_file_too_and_export_writes_to_a_pipe() {
    let desk = Desk::new().with("bad.run", "no run");
    desk.output("bot --seeds 1 --skill novice --record .");
    let fields = |file| {
        let line: Value = serde_json::from_str(&desk.run(&["verify", file, "--json"]).1).unwrap();
        line.as_object().unwrap().keys().filter(|&field| field != "error").cloned().collect::<Vec<_>>()
    };
    assert_eq!(fields("bad.run"), fields("1.run"));
    assert_eq!(desk.output("export 1.run --to text --out /dev/stdout"), desk.output("export 1.run --to text"));
    assert_eq!(desk.run(&["screen", "--run", "1.run", "--clock", "turn"]).0, 2);
}

#[test]
fn a_run_s_terms_are_in_its_category_and_a_plain_run_has_none() {
    let desk = Desk::new();
    let category = |flags: &str, folder: &str| {
        desk.output(&format!("bot --seeds 1 --skill camper --record {folder}{flags}"));
        desk.json(&format!("verify {folder}/1.run --json"))[0]["category"].clone()
    };
    let (plain, hot) = (category("", "plain"), category(" --heat 7 --endless --apothecary lancer", "hot"));
    assert_eq!([&hot["heat"], &hot["endless"], &hot["apothecary"]], [&json!(7), &json!(true), &json!("lancer")]);
    assert!(["heat", "endless", "apothecary"].iter().all(|&term| plain.get(term).is_none()), "{plain}");
    for wrong in ["--heat=16", "--heat=-1", "--apothecary=baker"] {
        assert_eq!(desk.run(&["seed", "1", wrong]).0, 2, "{wrong}");
    }
}

#[test]
fn a_cast_can_be_of_any_size_and_scale() {
    let desk = Desk::new();
    desk.output("bot --seeds 1 --skill camper --record .");
    let is_close = |flags: &str, [width, height]: [u16; 2]| {
        let cast = desk.json(&format!("export 1.run --to cast {flags}"));
        assert_eq!([&cast[0]["width"], &cast[0]["height"]], [width, height]);
        let mut terminal = vt100::Parser::new(height.try_into().unwrap(), width.try_into().unwrap(), 0);
        terminal.process(cast[1][2].as_str().unwrap().as_bytes());
        terminal.screen().contents().contains("(@)")
    };
    assert!(is_close("--size 130x40", [130, 40]) && is_close("--zoom close", [80, 24]));
    assert!(!is_close("--size 130x40 --zoom far", [130, 40]));
    assert_eq!(desk.run(&["export", "1.run", "--to", "cast", "--size", "79x24"]).0, 2);
}

#[test]
fn a_mod_s_art_is_drawn_and_leaves_the_rules_official() {
    let desk = Desk::new();
    desk.output("data export mine --art");
    assert!(desk.output("data check mine").contains("They are the built-in ones"));
    let desk = desk.with("mine/art/zz.toml", "creatures.dummy.frames = \"ZZZZ  a     b     c\\n\\n\"");
    assert!(desk.output("--data mine screen --scenario fight.toml --zoom close").contains("ZZZ"));
    let rules = |flags: &str| {
        desk.output(&format!("{flags}bot --seeds 1 --skill camper --record ."));
        let rules = desk.json("verify 1.run --json")[0]["rules"].clone();
        std::fs::remove_file(desk.0.path().join("1.run")).unwrap();
        rules
    };
    assert_eq!(rules("--data mine "), rules(""));
    let (code, _, error) = desk.with("mine/art/zz.toml", "\nthings.a.frames = '#'").run(&["data", "check", "mine"]);
    assert!(code == 1 && error.contains("mine/art/zz.toml:2: a tile is 4 columns by 2 rows"), "{error}");
}
