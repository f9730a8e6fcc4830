use std::fmt::Debug;

use super::hints::KeyHints;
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
        let has_a_fixed_key = ["menu_choose", "menu_back"].contains(&&*action.id());
        assert!(has_a_fixed_key || table.keys(action).count() > 0, "{preset}: {action:?}");
        for key in table.keys(action) {
            assert_eq!((table.action(key.into()), A::is_fixed(key)), (Some(action), false), "{preset}: {key}");
        }
    }
}

#[test]
fn every_preset_binds_every_action_with_no_clash() {
    for &preset in Preset::ALL {
        binds_everything_with_no_clash::<Action>(preset);
        binds_everything_with_no_clash::<MenuKey>(preset);
        binds_everything_with_no_clash::<BrewKey>(preset);
    }
}

#[test]
fn a_preset_puts_each_action_under_the_same_finger() {
    let (wasd, us) = (Keymap::default(), "qweasdzxcQWZ1234");
    for (preset, typed) in [(Preset::Azerty, "azeqsdwxcAZW&é\"'"), (Preset::Qwertz, "qweasdyxcQWY1234")] {
        let keymap = Keymap::new(preset, &[]).unwrap();
        for (theirs, ours) in typed.chars().zip(us.chars()) {
            assert_eq!(keymap.action(theirs.into()), wasd.action(ours.into()), "{preset}: {theirs}");
            assert_eq!(keymap.brew_key(theirs.into()), wasd.brew_key(ours.into()), "{preset}: {theirs}");
            assert_eq!(keymap.menus.action(theirs.into()), wasd.menus.action(ours.into()), "{preset}: {theirs}");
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

#[test]
fn menus_and_brewing_are_rebound_apart_from_play() {
    let keymap = Keymap::new(Preset::Wasd, &[("menu_up", "i"), ("Menu_Choose", "f"), ("brew_vial_1", "i")]).unwrap();
    let in_a_menu = |letter: char| keymap.in_a_menu(letter.into());
    assert_eq!(['i', 'f', 'w'].map(|letter| in_a_menu(letter).key), [Key::Arrow(Dir::N), Key::Enter, Key::Char('w')]);
    assert_eq!(in_a_menu('i').text(), Some('i'));
    assert_eq!(['i', 'q'].map(|letter| keymap.brew_key(letter.into())), [Some(BrewKey::Vial(0)), None]);
    assert_eq!(keymap.brew_key_name(BrewKey::Vial(0)), "i");
    assert_eq!(keymap.action('i'.into()), Some(Action::Charms));

    let refusal = |id, keys| Keymap::new(Preset::Wasd, &[("heal", "h"), (id, keys)]).unwrap_err();
    assert_eq!(
        refusal("menu_up", "esc"),
        (1, "`esc` has a fixed meaning there, and cannot be given to `menu_up`".into())
    );
    assert_eq!(refusal("brew_close", "q"), (1, "`q` is the only key for `brew_vial_1`; give that another too".into()));
}

#[test]
fn caps_lock_and_another_alphabet_get_a_hint_where_the_terminal_hides_them() {
    let last_hint = |typed: &str, has_a_release| {
        let (mut hints, keymap) = (KeyHints::default(), Keymap::default());
        let note = |press| hints.note(press, keymap.action(press).is_some(), has_a_release);
        typed.chars().map(Press::from).map(note).collect::<Vec<_>>().pop().flatten().unwrap_or_default()
    };
    assert!(last_hint("DS1D", false).contains("Caps Lock"));
    assert!(last_hint("в", false).contains("Latin layout"));
    assert_eq!([last_hint("DDdDD", false), last_hint("DDD", true), last_hint("é", false)], [""; 3]);
}

#[test]
fn settings_that_are_older_than_an_action_may_have_its_key() {
    let keymap = Keymap::new(Preset::Wasd, &[("heal", "o")]).unwrap();
    assert_eq!((keymap.action('o'.into()), keymap.written(Action::Order)), (Some(Action::Heal), String::new()));
}
