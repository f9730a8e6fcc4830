//! Other keyboards and other terminals.

use super::*;
use crate::rules::Document;
use crate::scenario::tests::hall;
use crate::term::Decoder;

fn with_settings(text: &str, launch: Launch) -> Session {
    let settings = Settings::read(Document { name: "config.toml", text }).unwrap();
    Session::new(Rules::built_in(), Options { settings, ..options(Clock::Turn) }, None, launch, SMALLEST).unwrap()
}

impl Session {
    fn receives(mut self, bytes: &str) -> Self {
        for input in Decoder::default().feed(bytes.as_bytes()) {
            self.input(input, self.now);
        }
        self
    }
}

#[test]
fn the_seed_field_takes_what_a_key_types_whatever_it_does_elsewhere() {
    let field = session(Launch::Title, Clock::Turn).keys(TO_THE_OPTIONS).keys("<down><down>");
    let typed = field.receives("\x1bOt\x1b[?15u\x1b[57403;129u\x1b[1074::100ujq").keys("<enter>");
    assert_eq!(typed.whole_world().setup().seed.to_string(), "44вjq");
}

#[test]
fn menus_follow_the_preset_and_can_be_rebound() {
    let pointed_at = |settings, keys| {
        let title = with_settings(settings, Launch::Title).keys(keys);
        assert!(!title.is_over);
        title.text()
    };
    let azerty = "preset = 'azerty'";
    assert_eq!(pointed_at(azerty, "sszq"), pointed_at(azerty, "<down>"));
    assert_ne!(pointed_at(azerty, ""), pointed_at(azerty, "<down>"));
    assert!(pointed_at("", "").contains("q quit") && !pointed_at(azerty, "").contains("q quit"));
    assert_eq!(pointed_at("keys.menu_down = 'n'", "ns"), pointed_at("", "s"));
}

#[test]
fn so_does_brewing() {
    let brewed = |settings, keys| {
        let session = with_settings(settings, Launch::Scenario(Box::new(hall("@").scenario()))).keys(keys);
        session.view().belt().potions()
    };
    let usual = brewed("", "b2was");
    assert!(usual[1].is_some_and(|potion| !potion.pair.is_pure()));
    assert_eq!([brewed("preset = 'azerty'", "bézqs"), brewed("keys.brew_vial_2 = 'y'", "b2yas")], [usual; 2]);
    assert!(with_settings("preset = 'azerty'", Launch::Hub).keys("b").text().contains("a Small bomb"));
}

#[test]
fn caps_lock_and_a_layout_with_no_latin_letters_get_a_hint() {
    let shown = |keys| staged(hall("@"), Clock::Turn).keys(keys).text();
    assert!(shown("SWS").contains("Is Caps Lock on?") && !shown("SWs").contains("Caps Lock"));
    assert!(shown("в").contains("Switch to a Latin layout") && !shown("вs").contains("Latin"));
}

#[test]
fn in_tmux_the_first_game_in_real_time_names_focus_events() {
    let opened = |clock| {
        Session::new(Rules::built_in(), Options { is_in_tmux: true, ..options(clock) }, None, Launch::Hub, SMALLEST)
    };
    let mut timed = opened(Clock::Realtime).unwrap();
    assert!(timed.text().contains("focus-events") && !opened(Clock::Turn).unwrap().text().contains("focus-events"));
    timed.go_to(Launch::Hub);
    assert!(!timed.text().contains("focus-events"));
}
