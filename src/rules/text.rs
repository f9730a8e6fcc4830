//! Text in data: which of it is only shown, and keeping all of it harmless to a terminal.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Keys whose values are shown to the player and decide nothing.
const PROSE: [&str; 9] = ["name", "short_name", "label", "about", "says", "hint", "word", "question", "drawback"];
const ART: [&str; 8] = ["colour", "background", "palette", "graveyard_by_night", "tint", "art", "icon", "glyph"];

pub fn is_only_shown(file: &str, key: &str) -> bool {
    // Rooms are drawn in the terrain's glyphs.
    PROSE.contains(&key) || (ART.contains(&key) && (file, key) != ("terrain.toml", "glyph"))
}

/// Whether a terminal might obey it in place of showing it.
pub fn is_a_control(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Makes prose one line of plain text. Returns the place of the first control character in any key or string, other
/// than the line ends and tabs that a drawing has, and that character.
pub fn make_plain(table: &mut DeTable) -> Option<(usize, char)> {
    let found = table.iter_mut().flat_map(|(key, value)| {
        let in_key =
            key.get_ref().chars().find(|&letter| is_a_control(letter)).map(|letter| (key.span().start, letter));
        [in_key, make_value_plain(value, PROSE.contains(&key.get_ref().as_ref()))]
    });
    found.flatten().min()
}

fn make_value_plain(value: &mut Spanned<DeValue>, is_prose: bool) -> Option<(usize, char)> {
    let place = value.span().start;
    match value.get_mut() {
        DeValue::Table(table) => make_plain(table),
        DeValue::Array(items) => items.iter_mut().filter_map(|item| make_value_plain(item, is_prose)).min(),
        DeValue::String(text) if text.contains(is_a_control) => {
            let is_a_break = |letter| matches!(letter, '\n' | '\t');
            let unix = text.replace("\r\n", "\n");
            let found = unix.chars().find(|&letter| is_a_control(letter) && !is_a_break(letter));
            if is_prose {
                *text = unix.trim().replace(is_a_break, " ").replace(is_a_control, "\u{fffd}").into();
            }
            found.map(|letter| (place, letter))
        }
        _ => None,
    }
}
