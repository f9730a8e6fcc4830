//! Keys, and the way they are written in `--keys`.

use crate::grid::Dir;
use crate::rules::look_up;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Letters are in lower case.
    Char(char),
    Ctrl(char),
    Arrow(Dir),
    /// The numpad round its 5. Home, End and the page keys are its corners.
    Pad(Dir),
    PadCentre,
    Enter,
    Esc,
    Tab,
    Backspace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub key: Key,
    /// Without the kitty protocol, Caps Lock cannot be told from Shift.
    pub shift: bool,
    /// What it types, if `key` does not say: a digit of the keypad, or a letter that is taken for a US keyboard's.
    text: Option<char>,
}

impl Key {
    /// The keypad's key that types this.
    pub(super) fn on_the_pad(typed: char) -> Self {
        const CLOCKWISE: &str = "89632147";
        match CLOCKWISE.find(typed) {
            Some(place) => Self::Pad(Dir::ALL[place]),
            None if typed == '5' => Self::PadCentre,
            None => Self::Char(typed),
        }
    }
}

impl Press {
    /// What it adds to a field of text. Letters are in lower case.
    pub fn text(self) -> Option<char> {
        self.text.or(if let Key::Char(letter) = self.key { Some(letter) } else { None })
    }

    /// The same press as another key. It still types what it did.
    pub fn taken_for(self, key: Key) -> Self {
        Self { key, text: self.text().filter(|&letter| key != Key::Char(letter)), ..self }
    }

    /// The keys that it may be bound as, the more exact first. The keypad's digits are never the top row's.
    pub fn names(self) -> impl Iterator<Item = Key> {
        self.text.filter(|_| matches!(self.key, Key::Char(_))).map(Key::Char).into_iter().chain([self.key])
    }
}

/// Whether a keyboard that has this character also has the letters `a` to `z`.
pub fn is_latin(letter: char) -> bool {
    matches!(letter, '\0'..='\u{2ff}' | '\u{1e00}'..='\u{1eff}' | '\u{2000}'..='\u{20cf}')
}

impl From<Key> for Press {
    fn from(key: Key) -> Self {
        Self { key, shift: false, text: None }
    }
}

impl From<char> for Press {
    fn from(typed: char) -> Self {
        Self { shift: typed.is_uppercase(), ..Key::Char(typed.to_lowercase().next().unwrap_or(typed)).into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    Press(Press),
    /// A tenth of a second passes.
    Tick,
}

/// A key with two names is shown by the first.
const NAMED: [(&str, Option<Key>); 24] = [
    ("pad8", Some(Key::Pad(Dir::N))),
    ("pad2", Some(Key::Pad(Dir::S))),
    ("pad4", Some(Key::Pad(Dir::W))),
    ("pad6", Some(Key::Pad(Dir::E))),
    ("pad5", Some(Key::PadCentre)),
    ("up", Some(Key::Arrow(Dir::N))),
    ("down", Some(Key::Arrow(Dir::S))),
    ("left", Some(Key::Arrow(Dir::W))),
    ("right", Some(Key::Arrow(Dir::E))),
    ("home", Some(Key::Pad(Dir::NW))),
    ("end", Some(Key::Pad(Dir::SW))),
    ("pageup", Some(Key::Pad(Dir::NE))),
    ("pagedown", Some(Key::Pad(Dir::SE))),
    ("pad7", Some(Key::Pad(Dir::NW))),
    ("pad1", Some(Key::Pad(Dir::SW))),
    ("pad9", Some(Key::Pad(Dir::NE))),
    ("pad3", Some(Key::Pad(Dir::SE))),
    ("enter", Some(Key::Enter)),
    ("esc", Some(Key::Esc)),
    ("tab", Some(Key::Tab)),
    ("backspace", Some(Key::Backspace)),
    ("space", Some(Key::Char(' '))),
    ("lt", Some(Key::Char('<'))),
    ("tick", None),
];

/// One character, or a name.
impl std::str::FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let keys = || NAMED.into_iter().filter_map(|(name, key)| Some((name, key?)));
        match text.parse::<char>() {
            Ok(letter) => Ok(Press::from(letter).key),
            Err(_) => look_up("key", text, keys().map(|(name, _)| name))
                .map(|index| keys().nth(index).map_or(Self::Esc, |(_, key)| key)),
        }
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (*self, NAMED.iter().find(|(_, key)| *key == Some(*self))) {
            (_, Some((name, _))) => f.write_str(name),
            (Self::Char(letter) | Self::Ctrl(letter), _) => write!(f, "{letter}"),
            _ => Ok(()),
        }
    }
}

/// Typed text, with other keys named in angle brackets.
pub fn read_keys(mut text: &str) -> Result<Vec<Typed>, String> {
    let mut keys = Vec::new();
    while let Some(first) = text.chars().next() {
        text = &text[first.len_utf8()..];
        keys.push(if first == '<' {
            let (name, rest) = text.split_once('>').ok_or("a `<` is never closed; the key itself is written `<lt>`")?;
            text = rest;
            NAMED[look_up("key", name, NAMED.map(|(name, _)| name))?]
                .1
                .map_or(Typed::Tick, |key| Typed::Press(key.into()))
        } else {
            Typed::Press(first.into())
        });
    }
    Ok(keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_text_and_names() {
        let shifted = Press { shift: true, ..Key::Char('d').into() };
        let expected = [Typed::Press(shifted), Typed::Press(Key::Esc.into()), Typed::Tick, Typed::Press('>'.into())];
        assert_eq!(read_keys("D<Esc><tick>>").unwrap(), expected);
        assert!(read_keys("<entr>").unwrap_err().contains("did you mean `enter`?"));
        assert!(read_keys("a<b").unwrap_err().contains("never closed"));
    }
}
