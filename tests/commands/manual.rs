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
                ("toml", Some(file)) => {
                    let before = if pair[0].contains("Add to") { self.text(file) } else { String::new() };
                    self = self.with(file, format!("{before}\n{block}"));
                }
                ("diff", Some(file)) => {
                    let (old, new) = block[1..].trim_end().split_once("\n+").unwrap();
                    let changed = self.text(file).replacen(old, new, 1);
                    self = self.with(file, changed);
                }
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
fn the_modding_page_adds_an_enemy_a_room_and_a_charm_that_turn_up_in_play() {
    let (desk, printed) = Desk::new().follow(include_str!("../../docs/modding.md"));
    assert!(printed.contains("Changed: creatures.toml, charms.toml, rooms.toml, levels.toml"), "{printed}");
    let seeds: String = (1..=8).map(|seed| desk.output(&format!("--data mine seed {seed} --json"))).collect();
    for id in ["\"toad\"", "\"toad_pond\"", "\"toadstone\""] {
        assert!(seeds.contains(id), "{id}");
    }
    assert!(desk.text("my-wiki/bestiary.md").contains("toad-spit.svg"));
}

#[test]
fn the_snapshot_page_shows_what_its_command_prints_every_time() {
    let follow = || Desk::new().follow(include_str!("../../docs/snapshots.md")).1;
    assert!(follow().contains("charge -7") && follow() == follow());
}

#[test]
fn the_wiki_in_docs_is_up_to_date() {
    let desk = Desk::new();
    desk.output("wiki --out wiki");
    let kept = contents(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/wiki"));
    assert!(contents(&desk.0.path().join("wiki")) == kept, "run: rm -r docs/wiki && cargo run -- wiki --out docs/wiki");
    let desk = desk.with("README.md", "mine");
    assert_eq!((desk.run(&["wiki", "--out", "."]).0, desk.text("README.md").as_str()), (1, "mine"));
}
