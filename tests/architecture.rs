//! The order of the modules, and the purity of the upper half. `docs/architecture.md` gives the reasons.

use std::fs;
use std::path::{Path, PathBuf};

/// A module imports only from the lines above its own.
const ORDER: [&[&str]; 14] = [
    &["grid", "rng"],
    &["rules"],
    &["dungeon"],
    &["sim"],
    &["scenario"],
    &["run_file"],
    &["bot"],
    &["store"],
    &["term"],
    &["ui"],
    &["session"],
    &["local", "ssh"],
    &["cli", "internals"],
    &["testing"],
];
const LAST_PURE: &str = "bot";

const IMPURE_MODULES: [&str; 7] = ["fs", "io", "net", "env", "process", "time", "thread"];
const IMPURE_WORDS: &str =
    "println eprintln dbg HashMap HashSet f32 f64 SysRng Mutex RefCell ratatui crossterm termina rayon signal_hook";

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Each source file's module, path and code without its comments.
fn sources() -> Vec<(String, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let name = path.strip_prefix(&root).unwrap().to_string_lossy().into_owned();
        let text = fs::read_to_string(&path).unwrap();
        let code = text.lines().filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n");
        (name.split(['/', '.']).next().unwrap().to_owned(), name, code)
    };
    files_under(&root)
        .into_iter()
        .map(read)
        .filter(|(module, ..)| !["lib", "main"].contains(&module.as_str()))
        .collect()
}

fn rank(module: &str) -> usize {
    ORDER
        .iter()
        .position(|line| line.contains(&module))
        .unwrap_or_else(|| panic!("`{module}` has no place in the order"))
}

fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

#[test]
fn a_module_imports_only_those_above_it() {
    for (module, file, code) in sources() {
        for path in code.split("crate::").skip(1) {
            let imported: String = path.chars().take_while(|&letter| is_in_a_word(letter)).collect();
            let is_allowed = imported == module || imported == "snapshot" || rank(&imported) < rank(&module);
            assert!(is_allowed, "{file} imports {imported}");
        }
        assert!(!code.contains("super::super"), "{file} should name its imports from `crate`");
    }
}

#[test]
fn the_upper_half_has_no_io_clock_threads_hash_order_floats_or_terminal() {
    for (_, file, code) in sources().into_iter().filter(|(module, ..)| rank(module) <= rank(LAST_PURE)) {
        for module in IMPURE_MODULES {
            assert!(!code.contains(&format!("std::{module}")), "{file} uses std::{module}");
        }
        // bracket-pathfinding wants its whole-number costs as f32.
        for word in IMPURE_WORDS.split(' ').filter(|&word| (file.as_str(), word) != ("grid/distance.rs", "f32")) {
            assert!(!code.split(|letter| !is_in_a_word(letter)).any(|found| found == word), "{file} uses {word}");
        }
        assert!(
            !code.contains("std::{"),
            "{file} should import from std one module at a time, so that it can be checked"
        );
    }
}

#[test]
fn only_the_interface_draws_and_the_session_reads_no_clock() {
    for (module, file, code) in sources() {
        assert!(["ui", "testing"].contains(&module.as_str()) || !code.contains("ratatui::widgets"), "{file} draws");
        assert!(rank(&module) > rank("session") || !code.contains("::now()"), "{file} reads a clock");
    }
}
