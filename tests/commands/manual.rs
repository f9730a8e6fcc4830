//! The manual's own examples, followed as a reader would.

use std::path::Path;

use super::Desk;
use super::folders::contents;

impl Desk {
    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Acts on each fenced block of a page. The file that a block is for is named just before it. Returns all that
    /// the commands printed.
    fn follow(mut self, page: &str) -> (Self, String) {
        let (pieces, mut printed) = (page.split("```").collect::<Vec<_>>(), String::new());
        for pair in pieces.chunks_exact(2) {
            let (file, (language, block)) = (pair[0].rsplit('`').nth(1), pair[1].split_once('\n').unwrap());
            match (language, file) {
                ("toml", Some(file)) => self = self.with(file, block),
                ("sh", _) => block.lines().for_each(|line| {
                    printed += &self.output(line.strip_prefix("crowfoot ").unwrap().split(" > ").next().unwrap());
                }),
                ("text", _) => assert!(block.lines().all(|line| printed.contains(line)), "{printed}"),
                _ => assert_eq!(language, "rust"),
            }
        }
        (self, printed)
    }
}

#[test]
fn the_modding_page_adds_a_seventh_ingredient_an_enemy_that_needs_it_and_all_the_rest() {
    let (desk, printed) = Desk::new().follow(include_str!("../../docs/modding.md"));
    assert!(printed.contains("Mods: Brine.") && printed.matches("> marsh >").count() == 3, "{printed}");
    let seeds: String = (1..=12).map(|seed| desk.output(&format!("--data brine seed {seed} --json"))).collect();
    for id in ["\"reward\":\"salt\"", "\"slug\"", "\"tide_pool\"", "\"sea_glass\"", "\"flat_stone\""] {
        assert!(seeds.contains(id), "{id}");
    }
    assert!(desk.text("my-wiki/bestiary.md").contains("slug-spit.svg"));

    let against_a_slug = |first: &str| {
        format!(
            "room = '''\n######\n#....#\n######\n'''\nenemies = [{{ kind = 'slug', at = [4, 1], hp = 200, script = [] }}]\n\
             [player]\nat = [1, 1]\nbelt = ['small_bomb {first}', 'small_bomb water water']\n\
             script = ['use 1 e', 'wait 6', 'use 2 e', 'wait 6']"
        )
    };
    let desk = desk.with("salt.toml", against_a_slug("salt salt")).with("water.toml", against_a_slug("water water"));
    let lost = |file| {
        200 - desk.json(&format!("--data brine scenario {file} --json"))[0]["enemies"][0]["hp"].as_i64().unwrap()
    };
    assert!(lost("salt.toml") >= 2 * lost("water.toml"), "{} {}", lost("salt.toml"), lost("water.toml"));
    assert!(desk.output("--data brine screen --scenario salt.toml --zoom close").contains("__)"));
    assert!(desk.output("--data brine screen --theme sepia --format ansi").contains("255;176;64"));
}

#[test]
fn the_python_bot_of_the_manual_fights_and_leaves_a_run_that_verifies() {
    let example = include_str!("../../docs/agents.md").split("```").nth(1).unwrap().strip_prefix("python").unwrap();
    let (desk, game) = (Desk::new(), Path::new(env!("CARGO_BIN_EXE_crowfoot")).parent().unwrap());
    let usual = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths([game.to_owned()].into_iter().chain(std::env::split_paths(&usual))).unwrap();
    let mut python = std::process::Command::new("python3");
    let output = match python.args(["-c", example]).env("PATH", path).current_dir(&desk.0).output() {
        // The game's own tests need only Rust. `.ci/run` has Python.
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return eprintln!("skipped: there is no python3"),
        output => output.unwrap(),
    };
    let proof = &desk.json("verify mine.run --json")[0];
    let expected = format!("Ended at tick {} with {} points\n", proof["ticks"], proof["score"]);
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{output:?}");
    assert!(proof["kills"].as_u64() > Some(2), "{proof}");
}

#[test]
fn the_snapshot_page_shows_what_its_command_prints_every_time() {
    let follow = || Desk::new().follow(include_str!("../../docs/snapshots.md")).1;
    assert!(follow().contains("charge -7") && follow() == follow());
}

#[test]
fn the_wiki_in_docs_is_up_to_date() {
    let desk = Desk::new();
    desk.output("wiki --out wiki --no-pictures");
    let kept = contents(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/wiki"));
    assert!(contents(&desk.0.path().join("wiki")) == kept, "run: cargo run -- wiki --out docs/wiki --no-pictures");
    let desk = desk.with("README.md", "mine");
    assert_eq!((desk.run(&["wiki", "--out", "."]).0, desk.text("README.md").as_str()), (1, "mine"));
}

#[test]
fn bash_completes_a_flag_s_own_values_and_offers_files_only_for_paths() {
    let desk = Desk::new();
    let script = desk.output("completions bash");
    let offered = |line: &str| {
        let (count, flag) = (line.split(' ').count(), line.rsplit(' ').next().unwrap());
        let ask = format!("COMP_WORDS=(crowfoot {line} ''); COMP_CWORD={count}+1; _crowfoot crowfoot '' {flag}");
        let mut bash = std::process::Command::new("bash");
        bash.current_dir(&desk.0)
            .arg("-c")
            .arg(format!("{script}\ndeclare -i COMP_CWORD; {ask}; echo ${{COMPREPLY[*]}}"));
        String::from_utf8(bash.output().unwrap().stdout).unwrap().trim().to_owned()
    };
    let cases = [
        ("play --clock", "turn realtime"),
        ("play --difficulty", "easy normal hard"),
        ("data check --color", "truecolor 256 16 none"),
        ("bot --skill", "novice expert camper"),
        ("export --to", "cast lss text"),
        ("screen --format", "text styled ansi svg"),
        ("play --seed", ""),
        ("screen --scenario", "fight.toml"),
    ];
    for (line, expected) in cases {
        assert_eq!(offered(line), expected, "{line}");
    }
}

#[test]
fn the_man_page_has_nested_commands_and_leaves_its_line_breaks_to_man() {
    let page = Desk::new().output("man");
    assert!(page.contains(".SS data check") && !page.contains("\n.nf"), "{page}");
}

/// It searches the whole repository, except for hidden folders.
#[test]
fn cargo_install_from_git_finds_only_one_package() {
    fn manifests(folder: &Path) -> usize {
        let count = |entry: std::fs::DirEntry| match entry.file_name().to_str().unwrap() {
            "Cargo.toml" => 1,
            name if name.starts_with('.') || name == "target" || !entry.path().is_dir() => 0,
            _ => manifests(&entry.path()),
        };
        std::fs::read_dir(folder).unwrap().map(Result::unwrap).map(count).sum()
    }
    assert_eq!(manifests(Path::new(env!("CARGO_MANIFEST_DIR"))), 1);
}
