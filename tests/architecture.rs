//! The order of the modules, and the purity of the upper half. `docs/architecture.md` gives the reasons.

use std::fs;
use std::path::{Path, PathBuf};

/// A module imports only from the lines above its own. Those on one line are strangers to each other.
type Order = &'static [&'static str];

const CRATE: Order = &[
    "grid rng",
    "rules",
    "dungeon",
    "sim",
    "scenario",
    "run_file",
    "bot",
    "protocol",
    "store",
    "term",
    "ui",
    "session",
    "local ssh testing",
    "cli internals",
];
const LAST_PURE: &str = "protocol";

const SIM: Order = &[
    "cause command",
    "actor",
    "event",
    "expedition progress room",
    "hero",
    "world",
    "combat",
    "run",
    "catacombs",
    "side_rooms",
    "deals",
    "execute",
    "ai",
    "checkpoint practice start tick",
    "view",
];

const SESSION: Order = &[
    "ghost link rewind screen_stack tick_timer",
    "presentation",
    "autosave",
    "input lobby",
    "launch options spectator",
    "player replay",
    "game",
    "stage",
    "Session",
    "event_loop export requests",
];

const IMPURE_MODULES: [&str; 7] = ["fs", "io", "net", "env", "process", "time", "thread"];
const IMPURE_WORDS: &str = "println eprintln dbg HashMap HashSet f32 f64 SysRng Mutex RefCell thread_local ratatui \
                            crossterm termina rayon signal_hook";
/// Each of these files says why.
const ALLOWED: [(&str, &str); 2] = [("grid/distance.rs", "f32"), ("rules/ids.rs", "thread_local")];

struct Source {
    file: String,
    /// Such as `sim`, `combat`, `bomb`.
    module: Vec<String>,
    /// Without its comments.
    code: String,
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let file = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        let module = file.strip_suffix(".rs")?.split('/').filter(|&part| part != "mod").map(str::to_owned).collect();
        let text = fs::read_to_string(&path).unwrap();
        let code = text.lines().filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n");
        Some(Source { file, module, code })
    };
    files_under(&root).into_iter().filter_map(read).filter(|it| !["lib.rs", "main.rs"].contains(&&*it.file)).collect()
}

fn rank(order: Order, module: &str) -> usize {
    let found = order.iter().position(|line| line.split(' ').any(|name| name == module));
    found.unwrap_or_else(|| panic!("`{module}` has no place in the order {order:?}"))
}

fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The first name of each path that follows `prefix`, as in `prefix::a::b` or `prefix::{a::{b, c}, d}`.
fn names_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let first_word = |text: &'a str| text.trim_start().split(|letter| !is_in_a_word(letter)).next().unwrap();
    let mut names = Vec::new();
    for rest in code.split(&format!("{prefix}::")).skip(1) {
        names.push(first_word(rest));
        let mut depth = 0;
        for (place, letter) in rest.char_indices().take_while(|_| rest.starts_with('{')) {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (letter, depth) {
                (_, 0) => break,
                ('{' | ',', 1) => names.push(first_word(&rest[place + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn imports_are_found_however_they_are_grouped() {
    let code = "use crate::sim::{a::{b, c},\n d};\nuse crate::sim::e::F;\nlet g = (crate::sim::h(), i);";
    assert_eq!(names_after(code, "crate::sim"), ["a", "d", "e", "h"]);
}

impl Source {
    fn is_a_test(&self) -> bool {
        self.module.iter().any(|part| part == "tests" || self.file == "testing/screens.rs")
    }
}

#[test]
fn a_module_imports_only_those_above_it() {
    for source @ Source { file, module, code } in &sources() {
        for imported in names_after(code, "crate") {
            // A test may look at a result in the form that users get it in.
            let is_for_looking = source.is_a_test() && ["snapshot", "protocol", "testing"].contains(&imported);
            let is_allowed = is_for_looking || imported == module[0] || rank(CRATE, imported) < rank(CRATE, &module[0]);
            assert!(is_allowed, "{file} imports {imported}");
        }
        assert!(!code.contains("super::super"), "{file} should name its imports from `crate`");
    }
}

#[test]
fn so_does_each_part_of_the_simulation_and_of_the_session() {
    for (parent, order) in [("sim", SIM), ("session", SESSION)] {
        let is_a_part = |source: &Source| source.module[0] == parent && source.module.len() > 1 && !source.is_a_test();
        for Source { file, module, code } in sources().into_iter().filter(is_a_part) {
            let mut imports = names_after(&code, &format!("crate::{parent}"));
            if module.len() == 2 {
                imports.extend(names_after(&code, "super"));
            }
            for imported in imports.into_iter().filter(|&imported| imported != module[1]) {
                assert!(rank(order, imported) < rank(order, &module[1]), "{file} imports {imported}");
            }
        }
    }
}

/// A method needs no import, so methods spread about would get round the order.
#[test]
fn the_world_has_methods_only_for_its_state_and_as_the_ways_in() {
    for Source { file, module, code } in sources().into_iter().filter(|source| source.module[0] == "sim") {
        let may = module.get(1).is_some_and(|part| part == "world" || rank(SIM, part) >= rank(SIM, "tick"));
        assert!(may || !code.contains("impl World"), "{file} should have plain functions");
    }
}

#[test]
fn the_upper_half_has_no_io_clock_threads_hash_order_floats_or_terminal() {
    let is_pure = |source: &Source| rank(CRATE, &source.module[0]) <= rank(CRATE, LAST_PURE);
    for Source { file, code, .. } in sources().into_iter().filter(is_pure) {
        for module in names_after(&code, "std") {
            assert!(!IMPURE_MODULES.contains(&module), "{file} uses std::{module}");
        }
        for word in IMPURE_WORDS.split(' ').filter(|&word| !ALLOWED.contains(&(&file, word))) {
            assert!(!code.split(|letter| !is_in_a_word(letter)).any(|found| found == word), "{file} uses {word}");
        }
    }
}

#[test]
fn only_the_interface_draws_and_the_session_reads_no_clock() {
    for Source { file, module, code } in sources() {
        assert!(["ui", "testing"].contains(&&*module[0]) || !code.contains("ratatui::widgets"), "{file} draws");
        assert!(rank(CRATE, &module[0]) > rank(CRATE, "session") || !code.contains("::now()"), "{file} reads a clock");
    }
}
