//! A terminal's bytes into input. termina reads each sequence; this names its key, and pairs releases with presses.

use std::time::Duration;

use ratatui::layout::Position;
use termina::event::{
    KeyCode, KeyEvent, KeyEventKind, KeyEventState, Modifiers, MouseButton, MouseEvent, MouseEventKind,
};
use termina::{Event, Parser};

use super::dialect::respell;
use super::key::{Key, Press, is_latin};
use super::split::{ESC, Piece, Splitter};
use super::wheel::WheelFilter;
use crate::grid::Dir;

/// More keys than fingers can hold down.
const MOST_HELD: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Press(Press),
    /// Only a terminal that reports releases tells these from presses.
    Repeat(Press),
    /// The key as it was pressed, whatever has happened to the modifiers or the layout since.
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
    splitter: Splitter,
    wheel: WheelFilter,
    /// The keys pressed lately: each one's place on the keyboard, and what it was taken for.
    held: Vec<(Key, Key)>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        let pieces = self.splitter.feed(bytes);
        let inputs: Vec<Input> = pieces.into_iter().filter_map(|piece| self.decode(piece)).collect();
        self.wheel.filter(inputs)
    }

    /// How long a silence should last before `give_up` is called. None if nothing is pending.
    pub fn patience(&self) -> Option<Duration> {
        self.splitter.patience().or(self.wheel.patience())
    }

    /// Whatever was waiting to see what would follow.
    pub fn give_up(&mut self) -> Vec<Input> {
        let mut inputs = self.wheel.flush();
        inputs.extend(self.splitter.give_up().and_then(|piece| self.decode(piece)));
        inputs
    }

    fn decode(&mut self, piece: Piece) -> Option<Input> {
        let sequence = match piece {
            Piece::Paste(text) => return Some(Input::Paste(text)),
            Piece::Sequence(sequence) => respell(&sequence).map_or(sequence, String::into_bytes),
        };
        // termina misreads a report of the keyboard protocol's flags that has two digits.
        if let [ESC, b'[', b'?', ref flags @ .., b'u'] = sequence[..] {
            const REPORTS_RELEASES: u8 = 2;
            let flags: u8 = str::from_utf8(flags).ok()?.parse().ok()?;
            return (flags & REPORTS_RELEASES != 0).then_some(Input::Releases);
        }
        let mut parser = Parser::default();
        parser.parse(&sequence, false);
        match parser.pop()? {
            Event::Key(event) => self.key_input(event, base_key(&sequence)),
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

    fn key_input(&mut self, event: KeyEvent, base: Option<char>) -> Option<Input> {
        let plain = unmodified(event, base)?;
        let place = base.map_or(plain.key, Key::Char);
        if event.kind == KeyEventKind::Release {
            return Some(Input::Release(self.let_go(place).unwrap_or(plain.key)));
        }
        // These belong to the window manager.
        if event.modifiers.intersects(Modifiers::ALT | Modifiers::SUPER | Modifiers::HYPER | Modifiers::META) {
            return None;
        }
        let press = match plain.key {
            Key::Char(letter) if event.modifiers.contains(Modifiers::CONTROL) => with_ctrl(letter).into(),
            _ => plain,
        };
        if event.kind == KeyEventKind::Repeat {
            return Some(Input::Repeat(press));
        }
        self.let_go(place);
        if self.held.len() == MOST_HELD {
            self.held.remove(0);
        }
        self.held.push((place, press.key));
        Some(Input::Press(press))
    }

    fn let_go(&mut self, place: Key) -> Option<Key> {
        let index = self.held.iter().position(|&(held, _)| held == place)?;
        Some(self.held.remove(index).1)
    }
}

/// What a US keyboard has in the place of the key in a kitty sequence, `code:shifted:base`. termina leaves it out.
fn base_key(sequence: &[u8]) -> Option<char> {
    let codes = str::from_utf8(sequence).ok()?.strip_prefix("\x1b[")?.strip_suffix('u')?.split(';').next()?;
    let code = codes.split(':').nth(2).or(codes.split(':').next())?;
    char::from_u32(code.parse().ok()?).filter(char::is_ascii_graphic)
}

/// The press with no regard to any modifier but Shift.
fn unmodified(event: KeyEvent, base: Option<char>) -> Option<Press> {
    let on_the_pad = event.state.contains(KeyEventState::KEYPAD);
    let arrow = |dir| if on_the_pad { Key::Pad(dir) } else { Key::Arrow(dir) };
    let mut press: Press = match event.code {
        KeyCode::Char(typed) if on_the_pad => Press::from(typed).taken_for(Key::on_the_pad(typed)),
        KeyCode::Insert if on_the_pad => '0'.into(),
        KeyCode::Delete if on_the_pad => '.'.into(),
        // The protocol's unnamed function keys are in Unicode's private area.
        KeyCode::Char('\u{e000}'..='\u{f8ff}') => return None,
        KeyCode::Char(typed) if typed.is_control() => return None,
        KeyCode::Char(typed) => match base {
            // The digits that pick from a list are shifted on some layouts, and are wanted while Shift is held to roll.
            Some(base) if !is_latin(typed) || ('1'..='4').contains(&base) => {
                Press::from(typed).taken_for(Key::Char(base))
            }
            _ => typed.into(),
        },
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
    Some(press)
}

/// Most terminals cannot tell some of these from a named key, so in none are they different.
fn with_ctrl(letter: char) -> Key {
    match letter {
        '[' => Key::Esc,
        'h' => Key::Backspace,
        'i' => Key::Tab,
        'j' | 'm' => Key::Enter,
        _ => Key::Ctrl(letter),
    }
}
