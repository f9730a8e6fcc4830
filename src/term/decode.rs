//! A terminal's bytes into key presses. termina reads each sequence; this finds where sequences end, so that one
//! split across packets stays whole, a broken one is dropped by itself, and a paste of any length takes little memory.

use std::time::Duration;

use ratatui::layout::Position;
use termina::event::{
    KeyCode, KeyEvent, KeyEventKind, KeyEventState, Modifiers, MouseButton, MouseEvent, MouseEventKind,
};
use termina::{Event, Parser};

use super::key::{Key, Press};
use crate::grid::Dir;

const ESC: u8 = 0x1b;
const PASTE_BEGINS: &[u8] = b"\x1b[200~";
const PASTE_ENDS: &[u8] = b"\x1b[201~";
const LONGEST_SEQUENCE: usize = 64;
const LONGEST_PASTE: usize = 256;
/// After this much silence an Esc was the key itself.
const LONE_ESC: Duration = Duration::from_millis(60);
/// After this much, the rest of a sequence or a paste is not coming.
const ABANDONED: Duration = Duration::from_millis(1000);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Press(Press),
    /// Only a terminal that reports releases tells these from presses.
    Repeat(Press),
    Release(Key),
    /// The terminal will report releases.
    Releases,
    FocusLost,
    Click(Position),
    Hover(Position),
    /// Its beginning, if it was long. It is never played as keys.
    Paste(String),
}

#[derive(Debug, Default)]
pub struct Decoder {
    pending: Vec<u8>,
    is_pasting: bool,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        let mut inputs = Vec::new();
        for &byte in bytes {
            if self.is_pasting {
                inputs.extend(self.take_pasted(byte));
                continue;
            }
            // Esc and then another key is two keys: nothing here is bound to Alt.
            let is_a_key_after_esc = self.pending == [ESC] && !matches!(byte, b'[' | b'O');
            let breaks_a_character = self.pending.first().is_some_and(|&first| first != ESC) && byte & 0xc0 != 0x80;
            if byte == ESC || is_a_key_after_esc || breaks_a_character {
                inputs.extend(self.give_up());
            }
            self.pending.push(byte);
            if is_whole(&self.pending) {
                let sequence = std::mem::take(&mut self.pending);
                self.is_pasting = sequence == PASTE_BEGINS;
                inputs.extend(decode(&sequence));
            } else if self.pending.len() > LONGEST_SEQUENCE {
                self.pending.pop();
            }
        }
        inputs
    }

    fn take_pasted(&mut self, byte: u8) -> Option<Input> {
        self.pending.push(byte);
        if self.pending.len() > LONGEST_PASTE + PASTE_ENDS.len() {
            self.pending.remove(LONGEST_PASTE);
        }
        let text = String::from_utf8_lossy(self.pending.strip_suffix(PASTE_ENDS)?).into_owned();
        *self = Self::default();
        Some(Input::Paste(text))
    }

    /// How long a silence should last before `give_up` is called. None if nothing is pending.
    pub fn patience(&self) -> Option<Duration> {
        match self.pending[..] {
            _ if self.is_pasting => Some(ABANDONED),
            [] => None,
            [ESC] => Some(LONE_ESC),
            _ => Some(ABANDONED),
        }
    }

    pub fn give_up(&mut self) -> Option<Input> {
        let was = std::mem::take(self);
        (was.pending == [ESC] && !was.is_pasting).then_some(Input::Press(Key::Esc.into()))
    }
}

fn is_whole(sequence: &[u8]) -> bool {
    match *sequence {
        [ESC] | [ESC, _] | [ESC, b'[', b'['] => false,
        // A terminal without the newer mouse reports follows this with three raw bytes.
        [ESC, b'[', b'M', ..] => sequence.len() == 6,
        [ESC, .., last] => (0x40..=0x7e).contains(&last),
        _ => str::from_utf8(sequence).map_or_else(|error| error.error_len().is_some(), |_| true),
    }
}

fn decode(sequence: &[u8]) -> Option<Input> {
    // termina misreads a report of the keyboard protocol's flags that has two digits.
    if let [ESC, b'[', b'?', ref flags @ .., b'u'] = *sequence {
        const REPORTS_RELEASES: u8 = 2;
        let flags: u8 = str::from_utf8(flags).ok()?.parse().ok()?;
        return (flags & REPORTS_RELEASES != 0).then_some(Input::Releases);
    }
    // It knows neither the application keypad nor its centre key.
    let own = match *sequence {
        [ESC, b'O', digit @ b'q'..=b'y'] => Some(pad(char::from(digit - b'q' + b'1'))),
        [ESC, b'O' | b'[', b'E'] => Some(Key::PadCentre),
        [ESC, b'O', b'M'] | [b'\n'] => Some(Key::Enter),
        [0x08] => Some(Key::Backspace),
        _ => None,
    };
    if let Some(key) = own {
        return Some(Input::Press(key.into()));
    }
    let mut parser = Parser::default();
    parser.parse(sequence, false);
    match parser.pop()? {
        Event::Key(event) => Input::of(event),
        Event::Mouse(MouseEvent { kind: MouseEventKind::Down(MouseButton::Left), column, row, .. }) => {
            Some(Input::Click(Position::new(column, row)))
        }
        Event::Mouse(MouseEvent { kind: MouseEventKind::Moved, column, row, .. }) => {
            Some(Input::Hover(Position::new(column, row)))
        }
        Event::FocusOut => Some(Input::FocusLost),
        _ => None,
    }
}

fn pad(digit: char) -> Key {
    let way = |dir| Key::Pad(dir);
    match digit {
        '1' => way(Dir::SW),
        '2' => way(Dir::S),
        '3' => way(Dir::SE),
        '4' => way(Dir::W),
        '5' => Key::PadCentre,
        '6' => way(Dir::E),
        '7' => way(Dir::NW),
        '8' => way(Dir::N),
        '9' => way(Dir::NE),
        other => Key::Char(other),
    }
}

impl Input {
    fn of(event: KeyEvent) -> Option<Self> {
        if event.modifiers.intersects(Modifiers::ALT | Modifiers::SUPER | Modifiers::META) {
            return None;
        }
        let on_the_pad = event.state.contains(KeyEventState::KEYPAD);
        let arrow = |dir| if on_the_pad { Key::Pad(dir) } else { Key::Arrow(dir) };
        let mut press: Press = match event.code {
            KeyCode::Char(typed) if event.modifiers.contains(Modifiers::CONTROL) => Key::Ctrl(typed).into(),
            KeyCode::Char(digit) if on_the_pad => pad(digit).into(),
            // The protocol's unnamed function keys are in Unicode's private area.
            KeyCode::Char('\u{e000}'..='\u{f8ff}') => return None,
            KeyCode::Char(typed) => typed.into(),
            KeyCode::Up => arrow(Dir::N).into(),
            KeyCode::Down => arrow(Dir::S).into(),
            KeyCode::Left => arrow(Dir::W).into(),
            KeyCode::Right => arrow(Dir::E).into(),
            KeyCode::Home => Key::Pad(Dir::NW).into(),
            KeyCode::End => Key::Pad(Dir::SW).into(),
            KeyCode::PageUp => Key::Pad(Dir::NE).into(),
            KeyCode::PageDown => Key::Pad(Dir::SE).into(),
            KeyCode::KeypadBegin => Key::PadCentre.into(),
            KeyCode::Enter => Key::Enter.into(),
            KeyCode::Escape => Key::Esc.into(),
            KeyCode::Tab | KeyCode::BackTab => Key::Tab.into(),
            KeyCode::Backspace => Key::Backspace.into(),
            _ => return None,
        };
        press.shift |= event.modifiers.contains(Modifiers::SHIFT);
        Some(match event.kind {
            KeyEventKind::Press => Self::Press(press),
            KeyEventKind::Repeat => Self::Repeat(press),
            KeyEventKind::Release => Self::Release(press.key),
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn pressed(key: Key) -> Input {
        Input::Press(key.into())
    }

    fn decoded(bytes: &[u8]) -> Vec<Input> {
        Decoder::default().feed(bytes)
    }

    #[test]
    fn every_spelling_of_a_key_is_that_key_however_it_is_split() {
        let spellings: [(&[u8], Input); 18] = [
            (b"\x1b[<0;5;3M", Input::Click(Position::new(4, 2))),
            (b"\x1b[<35;1;1M", Input::Hover(Position::new(0, 0))),
            (b"\x1b[A", pressed(Key::Arrow(Dir::N))),
            (b"\x1bOD", pressed(Key::Arrow(Dir::W))),
            (b"\x1bOq", pressed(Key::Pad(Dir::SW))),
            (b"\x1bOu", pressed(Key::PadCentre)),
            (b"\x1bOM", pressed(Key::Enter)),
            (b"\x1b[1~", pressed(Key::Pad(Dir::NW))),
            (b"\x1b[4~", pressed(Key::Pad(Dir::SW))),
            (b"\x03", pressed(Key::Ctrl('c'))),
            ("é".as_bytes(), pressed(Key::Char('é'))),
            (b"D", Input::Press('D'.into())),
            (b"\x1b[100:68;2u", Input::Press('D'.into())),
            (b"\x1b[100;65u", pressed(Key::Char('d'))),
            (b"\x1b[100;1:2u", Input::Repeat('d'.into())),
            (b"\x1b[100;1:3u", Input::Release(Key::Char('d'))),
            (b"\x1b[57405;129u", pressed(Key::Pad(Dir::E))),
            (b"\x1b[?15u", Input::Releases),
        ];
        for (bytes, expected) in spellings {
            let mut decoder = Decoder::default();
            let inputs: Vec<Input> = bytes.iter().flat_map(|&byte| decoder.feed(&[byte])).collect();
            assert_eq!(inputs, [expected], "{bytes:?}");
        }
    }

    #[test]
    fn a_lone_esc_acts_within_a_tenth_of_a_second() {
        let mut decoder = Decoder::default();
        assert_eq!(decoder.feed(b"\x1b"), []);
        assert!(decoder.patience().unwrap() < Duration::from_millis(100));
        assert_eq!(decoder.give_up(), Some(pressed(Key::Esc)));
        assert_eq!(decoder.patience(), None);
    }

    #[test]
    fn a_key_typed_right_after_esc_is_kept() {
        assert_eq!(decoded(b"\x1b]w"), [Key::Esc, Key::Char(']'), Key::Char('w')].map(pressed));
        assert_eq!(decoded(b"\x1b\x1b[B"), [Key::Esc, Key::Arrow(Dir::S)].map(pressed));
    }

    #[test]
    fn pasted_text_is_not_played() {
        let pasted = "dddd\x1b[A\r".repeat(1000);
        let expected =
            [pressed(Key::Char('a')), Input::Paste(pasted[..LONGEST_PASTE].to_owned()), pressed(Key::Char('s'))];
        assert_eq!(decoded(format!("a\x1b[200~{pasted}\x1b[201~s").as_bytes()), expected);
    }

    proptest! {
        #[test]
        fn no_bytes_can_wedge_it(bytes in prop::collection::vec(prop_oneof![any::<u8>(), Just(ESC), Just(b'['), Just(b';')], 0..200)) {
            let mut decoder = Decoder::default();
            decoder.feed(&bytes);
            prop_assert!(decoder.pending.len() <= LONGEST_SEQUENCE);
            decoder.give_up();
            prop_assert_eq!(decoder.feed(b"w"), [pressed(Key::Char('w'))]);
        }
    }
}
