//! A Windows console's events, spelt as a terminal with the kitty keyboard protocol would send them. One decoder then
//! serves every system.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};

const REPORTS_RELEASES: &str = "\x1b[?3u";

#[derive(Default)]
pub struct Spelling {
    /// A console reports a repeat as another press. Only the key that went down last repeats.
    held: Option<KeyCode>,
    has_seen_a_release: bool,
}

impl Spelling {
    pub fn of(&mut self, event: &Event) -> Option<String> {
        match *event {
            Event::Key(key) => self.of_a_key(key),
            Event::Mouse(mouse) => {
                let button = match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => 0,
                    MouseEventKind::Moved => 35,
                    _ => return None,
                };
                Some(format!("\x1b[<{button};{};{}M", mouse.column + 1, mouse.row + 1))
            }
            Event::FocusLost => {
                self.held = None;
                Some("\x1b[O".to_owned())
            }
            _ => None,
        }
    }

    fn of_a_key(&mut self, KeyEvent { code, mut modifiers, kind, .. }: KeyEvent) -> Option<String> {
        // Shift may go up or down while a letter is held.
        let code = if let KeyCode::Char(letter) = code { KeyCode::Char(letter.to_lowercase().next()?) } else { code };
        let (number, last) = match code {
            KeyCode::Char(letter) => (letter.into(), 'u'),
            KeyCode::Enter => (13_u32, 'u'),
            KeyCode::Esc => (27, 'u'),
            KeyCode::Tab | KeyCode::BackTab => (9, 'u'),
            KeyCode::Backspace => (127, 'u'),
            KeyCode::Up => (1, 'A'),
            KeyCode::Down => (1, 'B'),
            KeyCode::Right => (1, 'C'),
            KeyCode::Left => (1, 'D'),
            KeyCode::End => (1, 'F'),
            KeyCode::Home => (1, 'H'),
            KeyCode::PageUp => (5, '~'),
            KeyCode::PageDown => (6, '~'),
            _ => return None,
        };
        // That is how AltGr is reported.
        if modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT) {
            modifiers -= KeyModifiers::CONTROL | KeyModifiers::ALT;
        }
        let bits = [(KeyModifiers::SHIFT, 1), (KeyModifiers::ALT, 2), (KeyModifiers::CONTROL, 4)];
        let modifiers: u8 = 1 + bits.iter().filter(|bit| modifiers.contains(bit.0)).map(|bit| bit.1).sum::<u8>();
        let mut text = String::new();
        let event = if kind == KeyEventKind::Release {
            // A sign may be released as the digit that shares its key.
            self.held.take_if(|&mut held| held == code || matches!(held, KeyCode::Char(sign) if !sign.is_alphabetic()));
            if !std::mem::replace(&mut self.has_seen_a_release, true) {
                text += REPORTS_RELEASES;
            }
            3
        } else {
            1 + u8::from(self.held.replace(code) == Some(code) && self.has_seen_a_release)
        };
        Some(text + &format!("\x1b[{number};{modifiers}:{event}{last}"))
    }
}

#[test]
fn a_console_gives_presses_repeats_releases_and_clicks() {
    use crate::grid::Dir;
    use crate::term::{Decoder, Input, Key};

    let key = |code, modifiers, kind| Event::Key(KeyEvent::new_with_kind(code, modifiers, kind));
    let (plain, down, up) = (KeyModifiers::NONE, KeyEventKind::Press, KeyEventKind::Release);
    let kind = MouseEventKind::Down(MouseButton::Left);
    let events = [
        key(KeyCode::Char('D'), KeyModifiers::SHIFT, down),
        key(KeyCode::Char('d'), plain, up),
        key(KeyCode::Left, plain, down),
        key(KeyCode::Left, plain, down),
        key(KeyCode::Char('c'), KeyModifiers::CONTROL, down),
        key(KeyCode::Char('@'), KeyModifiers::CONTROL | KeyModifiers::ALT, down),
        key(KeyCode::Esc, plain, down),
        key(KeyCode::F(1), plain, down),
        Event::Mouse(crossterm::event::MouseEvent { kind, column: 0, row: 4, modifiers: plain }),
        Event::FocusLost,
    ];
    let mut spelling = Spelling::default();
    let text: String = events.iter().filter_map(|event| spelling.of(event)).collect();
    let left = Key::Arrow(Dir::W).into();
    let expected = [
        Input::Press('D'.into()),
        Input::Releases,
        Input::Release(Key::Char('d')),
        Input::Press(left),
        Input::Repeat(left),
        Input::Press(Key::Ctrl('c').into()),
        Input::Press('@'.into()),
        Input::Press(Key::Esc.into()),
        Input::Click((0, 4).into()),
        Input::FocusLost,
    ];
    assert_eq!(Decoder::default().feed(text.as_bytes()), expected);
}
