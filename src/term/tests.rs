//! Bytes into input, from end to end.

use std::time::Duration;

use proptest::prelude::*;
use ratatui::layout::Position;

use super::split::{ESC, LONGEST_PASTE, LONGEST_SEQUENCE, Splitter};
use super::*;
use crate::grid::Dir;

fn pressed(key: Key) -> Input {
    Input::Press(key.into())
}

fn decoded(bytes: &str) -> Vec<Input> {
    decoded_in_pieces(bytes, usize::MAX)
}

/// By a decoder that knows of releases, and hears silence afterwards.
fn decoded_in_pieces(bytes: &str, size: usize) -> Vec<Input> {
    let mut decoder = Decoder::default();
    decoder.feed(b"\x1b[?15u");
    let mut inputs: Vec<Input> = bytes.as_bytes().chunks(size).flat_map(|piece| decoder.feed(piece)).collect();
    assert!(decoder.patience() < Some(Duration::from_millis(20)), "{bytes:?} is taken to be unfinished");
    inputs.extend(decoder.give_up());
    inputs
}

/// The presses in some bytes, which must be the same however the bytes are split.
fn presses(bytes: &str) -> String {
    let inputs = decoded(bytes);
    assert_eq!(decoded_in_pieces(bytes, 1), inputs, "{bytes:?}");
    let name = |press: Press| {
        let ctrl = if matches!(press.key, Key::Ctrl(_)) { "ctrl+" } else { "" };
        let text = press.text().filter(|&letter| press.key != Key::Char(letter)).map(|letter| format!(" ({letter})"));
        format!("{ctrl}{}{}{}", if press.shift { "shift+" } else { "" }, press.key, text.unwrap_or_default())
    };
    let names: Vec<String> = inputs
        .iter()
        .filter_map(|input| if let Input::Press(press) = *input { Some(name(press)) } else { None })
        .collect();
    if names.is_empty() { "nothing".to_owned() } else { names.join(", ") }
}

#[test]
fn what_real_terminals_sent_is_read_as_the_key_that_was_pressed() {
    let control = |picture: char| match picture {
        '␀'..='␠' => char::from((u32::from(picture) - u32::from('␀')) as u8),
        '␡' => '\x7f',
        other => other,
    };
    for row in include_str!("recorded_keys.txt").lines().filter(|line| !line.starts_with('#')) {
        let [_, terminals, expected, bytes] = row.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let bytes: String = bytes.chars().map(control).collect();
        assert_eq!(presses(&bytes), expected, "{row}");
        if let ("kitty", [Input::Press(press), rest @ ..]) = (terminals, &decoded(&bytes)[..]) {
            assert_eq!(rest, [Input::Release(press.key)], "{row}");
        }
    }
}

#[test]
fn the_spellings_of_other_terminals_are_read_too() {
    let spellings = [
        ("\x1bOD", "left"),
        ("\x1bO2A", "shift+up"),
        ("\x1bO1;2F", "shift+end"),
        ("\x1bO2v", "shift+pad6 (6)"),
        ("\x1bOX\x1bOl", "=, ,"),
        ("\x1b[G\x1bOG\x1b[57427~", "pad5, pad5, pad5"),
        ("\x1b[5$d", "shift+pageup, d"),
        ("\x1b[27;2;68~", "shift+d"),
        ("\x1b[27;5;99~", "ctrl+c"),
        ("\n\x08", "enter, backspace"),
        ("\x1b[91;5u\x1b[109;5u", "esc, enter"),
        ("\x1b[99;69u", "ctrl+c"),
        ("\x1b[252::91u", "ü"),
        ("\x1b[968::99u", "c (ψ)"),
        ("\x1b[[A\x1b[?2004;1$y\x1b[4;2$y\x1b[?62;c", "nothing"),
        ("\x1b[1;\x03", "ctrl+c"),
    ];
    for (bytes, expected) in spellings {
        assert_eq!(presses(bytes), expected, "{bytes:?}");
    }
}

#[test]
fn reports_are_not_presses() {
    let expected = [
        Input::Click(Position::new(4, 2)),
        Input::Hover(Position::new(0, 0)),
        Input::Repeat('d'.into()),
        Input::Releases,
        Input::FocusLost,
    ];
    assert_eq!(decoded("\x1b[<0;5;3M\x1b[<35;1;1M\x1b[<64;1;1M\x1b[100;1:2u\x1b[?15u\x1b[?1u\x1b[O"), expected);
}

#[test]
fn a_press_finds_its_release_whatever_has_changed_between_them() {
    let pairs = [
        ("Ctrl", "100", "100;5:3u"),
        ("Alt", "100", "100;3:3u"),
        ("Super", "100", "100;9:3u"),
        ("Shift", "59", "59:58;2:3u"),
        ("Shift let go", "47:63;2", "47;1:3u"),
        ("to Russian", "100", "1074::100;1:3u"),
        ("from French", "122::119", "119;1:3u"),
        ("AltGr", "113", "64::113;1:3u"),
        ("Num Lock", "57405;129", "57418;1:3u"),
        ("Ctrl on the keypad", "57405;129", "57405;133:3u"),
        ("the keypad's centre", "57404;129", "1;130:3E"),
    ];
    for (change, down, up) in pairs {
        let inputs = decoded(&format!("\x1b[{down}u\x1b[115u\x1b[{up}"));
        let [Input::Press(press), _, Input::Release(key)] = inputs[..] else { panic!("{change}: {inputs:?}") };
        assert_eq!(key, press.key, "{change}");
    }
}

#[test]
fn kitty_s_wheel_is_not_keys_but_two_quick_taps_are() {
    let (up, down) = ("\x1b[A\x1b[1;1:3A", "\x1b[B\x1b[1;1:3B");
    assert_eq!(presses(&format!("{}\x1b[100u{}", up.repeat(5), down.repeat(10))), "d");
    assert_eq!(presses(&up.repeat(2)), "up, up");
    assert_eq!(presses(&"\x1b[B".repeat(4)), "down, down, down, down");
    assert_eq!(Decoder::default().feed(b"\x1b[A"), [pressed(Key::Arrow(Dir::N))], "other terminals never wait");
}

#[test]
fn a_lone_esc_acts_within_a_tenth_of_a_second() {
    let mut decoder = Decoder::default();
    assert_eq!(decoder.feed(b"\x1b"), []);
    assert!(decoder.patience().unwrap() < Duration::from_millis(100));
    assert_eq!(decoder.give_up(), [pressed(Key::Esc)]);
    assert_eq!(decoder.patience(), None);
}

#[test]
fn a_key_typed_right_after_esc_is_kept() {
    assert_eq!(decoded("\x1b]w"), [Key::Esc, Key::Char(']'), Key::Char('w')].map(pressed));
    assert_eq!(decoded("\x1b\x1b[B"), [Key::Esc, Key::Arrow(Dir::S)].map(pressed));
}

#[test]
fn pasted_text_is_not_played() {
    let pasted = "dddd\x1b[A\r".repeat(1000);
    let expected = [pressed(Key::Char('a')), Input::Paste(pasted[..LONGEST_PASTE].to_owned()), pressed(Key::Char('s'))];
    assert_eq!(decoded(&format!("a\x1b[200~{pasted}\x1b[201~s")), expected);
}

#[test]
fn an_answer_is_found_among_keys_and_across_packets() {
    let mut watch = AnswerWatch::default();
    assert!(!watch.finds_it_in(b"c\x1b[c\x1b[?15u\x1b[?62"));
    assert!(watch.finds_it_in(b";cd"));
}

#[test]
fn control_characters_are_spelt_out() {
    assert_eq!(printable("a\x1b[2J\u{9b}é\n"), "a\\u{1b}[2J\\u{9b}é\\n");
}

proptest! {
    #[test]
    fn no_bytes_can_wedge_it(bytes in prop::collection::vec(prop_oneof![any::<u8>(), Just(ESC), Just(b'['), Just(b';')], 0..200)) {
        let (mut splitter, mut decoder) = (Splitter::default(), Decoder::default());
        splitter.feed(&bytes);
        prop_assert!(splitter.bytes_kept() <= LONGEST_SEQUENCE);
        decoder.feed(&bytes);
        decoder.give_up();
        prop_assert_eq!(decoder.feed(b"w"), [pressed(Key::Char('w'))]);
    }

    #[test]
    fn no_sequence_swallows_the_key_after_it(sequence in "\x1b[\\[O][<>?]?[0-9;:]{0,12}[@-LN-Z^-~]") {
        prop_assume!(sequence != "\x1b[200~");
        prop_assert_eq!(decoded(&format!("{sequence}w")).pop(), Some(pressed(Key::Char('w'))));
    }
}
