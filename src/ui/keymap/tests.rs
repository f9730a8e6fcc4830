use std::fmt::Debug;

use super::table::Bindable;
use super::*;
use crate::rules::Word;
use crate::term::{Decoder, Input};

/// The one press in what a terminal sent.
fn sent(bytes: &str) -> Press {
    match Decoder::default().feed(bytes.as_bytes())[..] {
        [Input::Press(press)] => press,
        ref other => panic!("{other:?}"),
    }
}

fn binds_everything_with_no_clash<A: Bindable + Debug>(preset: Preset) {
    let table = Table::<A>::of(preset);
    for action in A::all() {
        assert_eq!(table.written(action), action.usual_keys(preset), "{preset}");
        assert_ne!(table.keys(action).count(), 0, "{preset}: {action:?}");
        for key in table.keys(action) {
            assert_eq!((table.action(key.into()), A::is_fixed(key)), (Some(action), false), "{preset}: {key}");
        }
    }
}

#[test]
fn every_preset_binds_every_action_with_no_clash() {
    for &preset in Preset::ALL {
        binds_everything_with_no_clash::<Action>(preset);
    }
}

#[test]
fn a_preset_puts_each_action_under_the_same_finger() {
    let (wasd, us) = (Keymap::default(), "qweasdzxcQWZ1234");
    for (preset, typed) in [(Preset::Azerty, "azeqsdwxcAZW&é\"'"), (Preset::Qwertz, "qweasdyxcQWY1234")] {
        let keymap = Keymap::new(preset, &[]).unwrap();
        for (theirs, ours) in typed.chars().zip(us.chars()) {
            assert_eq!(keymap.action(theirs.into()), wasd.action(ours.into()), "{preset}: {theirs}");
        }
    }
}

#[test]
fn the_numpad_preset_steps_however_the_keypad_is_sent() {
    let keymap = Keymap::new(Preset::Numpad, &[]).unwrap();
    for bytes in ["4", "\x1b[D", "\x1bOt", "\x1b[57403;129u", "\x1b[57417u"] {
        assert_eq!(keymap.action(sent(bytes)), Some(Action::Step(Dir::W)), "{bytes:?}");
    }
    assert_eq!(keymap.action(sent("\x1b[1;2D")), Some(Action::Roll(Dir::W)));
    assert_eq!(Keymap::default().action(sent("\x1bOt")), Some(Action::Step(Dir::W)));
}

#[test]
fn a_letter_is_its_own_binding_before_it_is_its_place_on_a_us_keyboard() {
    let ve = sent("\x1b[1074::100u");
    assert_eq!(Keymap::default().action(ve), Some(Action::Step(Dir::E)));
    assert_eq!(Keymap::new(Preset::Wasd, &[("heal", "в")]).unwrap().action(ve), Some(Action::Heal));
}
