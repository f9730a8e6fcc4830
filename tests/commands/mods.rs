//! Mods that patch entries, several at once.

use serde_json::Value;

use super::{Desk, SCENARIO};

impl Desk {
    fn with_mod(self, name: &str, file: &str, text: &str) -> Self {
        self.with(&format!("{name}/mod.toml"), format!("name = 'The {name}'")).with(&format!("{name}/{file}"), text)
    }
}

const STRONG_FIRE: &str = "[[brews]]\nentry = 'Fire'\ndamage.small_bomb = [50]";
const FRAIL_DUMMY: &str = "[[creatures]]\nid = 'dummy'\nhealth = 500";

fn first_hit_and_health_left(desk: &Desk, line: &str) -> [i64; 2] {
    let report = &desk.json(line)[0];
    [&report["events"][0]["amount"], &report["enemies"][0]["hp"]].map(|number| number.as_i64().unwrap())
}

#[test]
fn patches_add_up_on_either_side_of_the_command_and_over_whole_files() {
    let desk = Desk::new().with_mod("a", "potions.toml", STRONG_FIRE).with_mod("b", "creatures.toml", FRAIL_DUMMY);
    assert_eq!(first_hit_and_health_left(&desk, "--data a scenario fight.toml --json"), [60, 999_933]);
    assert_eq!(first_hit_and_health_left(&desk, "--data a scenario fight.toml --json --data=b"), [60, 434]);
    desk.output("data export whole");
    let potions =
        String::from_utf8(desk.read("whole/potions.toml")).unwrap().replace("bomb_speed = 2", "bomb_speed = 1");
    let desk = desk.with("whole/potions.toml", potions);
    let report = &desk.json("--data a --data whole scenario fight.toml --json")[0];
    let hit = report["events"].as_array().unwrap().iter().find(|event| event["type"] == "damage").unwrap();
    assert_eq!((&hit["tick"], &hit["amount"]), (&4.into(), &60.into()));
}

#[test]
fn a_patch_adds_to_sets_and_removes_from_lists() {
    let patch = "seed_words.add = ['newt']\n[[regions]]\nid = 'loft'\nremove = true\n[[regions]]\nid = 'cellar'\n\
                 rule.remove = true\nenemies.set = [{ kind = 'eye', weight = 1, most = 3 }]\n\
                 [[levels]]\nentry = 1\nevents = 0";
    let desk = Desk::new().with_mod("a", "levels.toml", patch);
    assert!(desk.refusal("data check a").contains("unknown region `loft`"));
    let desk = desk.with("a/catacombs.toml", "floors.rules_of.set = ['library', 'mire', 'still']");
    for seed in 1..=4 {
        let first = &desk.json(&format!("--data a seed {seed} --json"))[0]["regions"][0];
        let rooms = first["rooms"].as_array().unwrap();
        let fights = rooms.iter().filter(|room| room["kind"] == "combat");
        let mut enemies = fights.flat_map(|room| room["waves"][0]["enemies"].as_array().unwrap());
        assert!(first["id"] == "cellar" && enemies.all(|enemy| enemy["kind"] == "eye"), "{first}");
        assert!(rooms.iter().all(|room| room["kind"] != "event"));
    }
}

#[test]
fn a_run_carries_its_patches_and_no_path_and_a_patch_of_names_stays_official() {
    let desk = Desk::new().with_mod("a", "potions.toml", STRONG_FIRE);
    let desk = desk.with_mod("b", "creatures.toml", "[[creatures]]\nid = 'slime'\nname = 'Jelly'");
    let played = ["a", "b"]
        .map(|name| desk.json(&format!("--data {name} bot --seeds 1 --skill camper --record {name}-runs --json")));
    std::fs::remove_dir_all(desk.0.path().join("a")).unwrap();
    let proofs = desk.json("verify a-runs/1.run b-runs/1.run --json");
    let found = Vec::from_iter(proofs.iter().map(|proof| (&proof["hash"], &proof["official"])));
    assert_eq!(found, [(&played[0][0]["hash"], &Value::Bool(false)), (&played[1][0]["hash"], &Value::Bool(true))]);
}

#[test]
fn a_clash_names_both_places_and_agreement_is_none() {
    let dummy = |health: u32| format!("\n{FRAIL_DUMMY}{health}");
    let puzzle =
        format!("[[puzzles]]\nname = 'Twice'\ngoal.to = 'clear'\n{}", SCENARIO.split("[player]").next().unwrap());
    let puzzle = format!("{puzzle}player.at = [1, 1]");
    let theme = "[themes.x]\ndark = '#000000'\nlight = '#ffffff'\nstrength = 9";
    let clashes = [
        (
            "creatures.toml",
            dummy(0),
            dummy(1),
            "b/creatures.toml:4: `health` clashes with what another mod sets at The a/creatures.toml:4",
        ),
        (
            "creatures.toml",
            dummy(0),
            "[[creatures]]\nid = 'dummy'\nremove = true".into(),
            "b/creatures.toml:1: `remove` clashes",
        ),
        (
            "art/x.toml",
            theme.into(),
            theme.into(),
            "b/art/x.toml:1: `themes.x` clashes with what another mod draws at a/art/x.toml:1",
        ),
        (
            "puzzles.toml",
            puzzle.clone(),
            puzzle,
            "b/puzzles.toml:2: `Twice` clashes with one of that name in a/puzzles.toml",
        ),
    ];
    for (file, first, second, message) in clashes {
        let desk = Desk::new().with_mod("a", file, &first).with_mod("b", file, &second);
        let said = desk.refusal("data check a b");
        assert!(said.contains(message) && said == desk.refusal("--data a --data b seed 1"), "{said}");
    }
    let desk = Desk::new().with_mod("a", "creatures.toml", &dummy(0)).with_mod("b", "creatures.toml", &dummy(0));
    assert!(desk.output("data check a b").contains("Mods: The a, The b."));
    assert!(desk.refusal("data check a a").contains("a/mod.toml:1: its name clashes"));
    let desk = desk.with("c/ai.toml", "edition = 2").with("d/ai.toml", "edition = 2 # too");
    assert!(desk.refusal("data check c d").contains("d/ai.toml:1: it clashes with c/ai.toml"));
}

#[test]
fn a_mistake_in_a_patch_is_named_in_the_mod_s_own_file() {
    let mistakes = [
        (
            "creatures.toml",
            "\n[[creatures]]\nid = 'slime'\nhelth = 3",
            "a/creatures.toml:4: unknown key `helth`; did you mean `health`?",
        ),
        (
            "creatures.toml",
            "[[creatures]]\nid = 'slme'\nhealth = 3",
            "a/creatures.toml:1: a new entry needs a `name`, and there is no `slme` to patch; did you mean `slime`?",
        ),
        (
            "creatures.toml",
            "[[creatures]]\nid = 'slime_mother'",
            "a/creatures.toml:1: `slime_mother` is in bosses.toml",
        ),
        ("levels.toml", "[[levels]]\nentry = 9", "a/levels.toml:2: there is no such entry"),
        ("levels.toml", "[[regions]]\nid = 'loft'\nrooms.add = ['atic']", "a/levels.toml:3: unknown room `atic`"),
        ("charms.toml", "\n\noffered = ", "a/charms.toml:3: "),
        ("charm.toml", "", "a/charm.toml:1: unknown rule file `charm.toml`; did you mean `charms.toml`?"),
        ("lessons.toml", "[[puzzles]]\nroom = 3", "a/lessons.toml:2: "),
        (
            "potions.toml",
            "ingredients.salt = { name = 'Salt', colour = '#ffffff', applies = 'wet' }",
            "there is no brew for fire + salt",
        ),
    ];
    for (file, text, message) in mistakes {
        let said = Desk::new().with_mod("a", file, text).refusal("data check a");
        assert!(said.contains(message), "{said}");
    }
    let desk = Desk::new().with_mod("a", "potions.toml", STRONG_FIRE);
    assert!(desk.refusal("--rules 1 data check a").contains("a/mod.toml:1: it is of edition 2"));
}

#[test]
fn a_mod_s_lesson_comes_after_the_others() {
    let lesson =
        "[[puzzles]]\nname = 'a walk'\ngoal.to = 'reach'\nroom = '''\n####\n#.>#\n####\n'''\nplayer.at = [1, 1]";
    let desk = Desk::new().with_mod("a", "lessons.toml", lesson);
    assert!(desk.output("--data a screen --hub --keys qqqww").contains("Lesson 8 of 8: a walk"));
}
