//! The reference, as Markdown and SVG. Every figure in it is read from the rules, and every picture is drawn by the
//! play screen's own code.

mod bestiary;
mod builds;
mod chemistry;
mod descent;
pub mod pictures;
mod traits;
mod world;

use std::sync::Arc;

use crate::rules::Rules;
use crate::term::printable;

pub struct Files {
    /// Each one's path and text.
    list: Vec<(String, String)>,
    /// Without them, a sprite is given as text and the rest are left out.
    has_pictures: bool,
}

pub fn wiki(rules: &Arc<Rules>, has_pictures: bool) -> Vec<(String, String)> {
    let mut files = Files { list: Vec::new(), has_pictures };
    let pages = [
        ("potions", chemistry::potions(rules)),
        ("statuses", chemistry::statuses(rules)),
        ("terrain", world::terrain(rules, &mut files)),
        ("bestiary", bestiary::bestiary(rules, &mut files)),
        ("catalysts", builds::catalysts(rules)),
        ("charms", builds::charms(rules)),
        ("regions", descent::regions(rules)),
        ("terms", descent::terms(rules)),
        ("challenges", world::challenges()),
        ("catacombs", world::catacombs(rules)),
    ];
    let mut index = Page::new("The Crowfoot wiki");
    index.says("`crowfoot wiki --out DIR` writes these pages from the game's own rules.");
    if !has_pictures {
        index.says("This copy was written with `--no-pictures`. A whole one has each sprite in colour, and a diagram of each attack.");
    }
    index.says(
        &pages.iter().map(|(name, page)| format!("- [{}]({name}.md)", page.title)).collect::<Vec<_>>().join("\n"),
    );
    let pages = pages.into_iter().chain([("README", index)]).map(|(name, page)| (format!("{name}.md"), page.markdown));
    files.list.into_iter().chain(pages).collect()
}

struct Page {
    title: &'static str,
    markdown: String,
}

impl Page {
    fn new(title: &'static str) -> Self {
        Self { title, markdown: format!("# {title}\n") }
    }

    fn says(&mut self, markdown: &str) {
        self.markdown += &format!("\n{}\n", markdown.trim_matches(' '));
    }

    fn heading(&mut self, level: usize, words: &str) {
        self.says(&format!("{} {}", "#".repeat(level), text(words)));
    }

    /// The cells are Markdown.
    fn table<const N: usize>(&mut self, headings: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
        let rows: String = rows.into_iter().map(|row| format!("\n| {} |", row.join(" | "))).collect();
        self.says(&format!("| {} |\n|{}{rows}", headings.join(" | "), "---|".repeat(N)));
    }
}

/// Edited rules can hold any text, and it stays text.
fn text(words: &str) -> String {
    let escaped = |letter: char| if "\\`*_[]<>|&#~$".contains(letter) { format!("\\{letter}") } else { letter.into() };
    printable(words).chars().map(escaped).collect()
}

/// As a file's name. No two ids give the same.
fn slug(id: &str) -> String {
    let safe = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'_' => char::from(byte).into(),
        _ => format!("+{byte:02x}"),
    };
    id.bytes().map(safe).collect()
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    text(&items.into_iter().collect::<Vec<_>>().join("; "))
}

#[test]
fn whatever_a_name_holds_it_stays_text() {
    assert_eq!(text("<b>a|b\x1b"), "\\<b\\>a\\|b\\\\u{1b}");
    assert_eq!(slug("../Up"), "+2e+2e+2f+55p");
}
