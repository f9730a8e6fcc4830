//! What the screen foretells and advises is true, and comes in time.

use super::*;
use crate::bot::{Bot, Skill};
use crate::rules::{Mode, RoomKind, RuleSet};
use crate::scenario::tests::{FIRST, YOU, hall};
use crate::sim::Event;

fn shown(draft: Draft, keys: &str) -> String {
    staged(draft, Clock::Turn).keys(keys).text()
}

#[test]
fn the_brewing_screen_counts_charms_in() {
    let strong = || hall("@..d").belt("small_bomb fire fire").with(YOU, "charms = ['strong_spirit']");
    let text = shown(strong(), "bqa");
    assert!(text.contains("20 Fire") && text.contains("20 with your build, from 15"), "{text}");
    assert!(shown(strong(), "1").contains("Dummy -20") && !shown(hall("@..d"), "bqa").contains("build"));
}

#[test]
fn an_aimed_bomb_foretells_a_push_a_fall_and_an_enemy_that_has_time_to_leave() {
    let aimed = |room: Draft, potion| shown(room.belt(potion), "1");
    assert!(aimed(hall("@..s"), "small_bomb air air").contains("Slime -15 (pushed)"));
    let at_the_brink = || hall("@..s").on(6, 6, ":").belt("small_bomb air air");
    assert!(shown(at_the_brink(), "1").contains("Slime into a pit."));
    assert!(shown(at_the_brink(), "11.p").contains("falls into the pit"));
    assert!(aimed(hall("@........s"), "small_bomb fire fire").contains("Slime -15 (may move)"));
    assert!(aimed(hall("@........d"), "small_bomb fire fire").contains("Dummy -15."));
}

#[test]
fn in_real_time_a_bomb_that_would_fall_short_is_held() {
    let thrown = |row| {
        let session = staged(hall(row).belt("big_bomb fire fire"), Clock::Realtime).keys("1<tick>");
        (session.view().belt().cooldown(0).ends > session.view().now(), session.text().contains("Too far"))
    };
    assert_eq!([thrown("@......d"), thrown("@.......d")], [(true, false), (false, true)]);
}

#[test]
fn the_first_key_that_is_dropped_says_why() {
    let mut session = on_seed(1, Clock::Turn).keys("g");
    for now in (0..60).map(|count| ms(5000 + 83 * count)) {
        let before = session.ticks();
        session.press_at(now, '.');
        if session.ticks() == before {
            return assert!(session.text().contains("A held key stops at danger"));
        }
    }
    panic!("no key was dropped");
}

#[test]
fn a_target_with_a_status_keeps_its_pointer() {
    let icon = Rules::built_in().status(crate::scenario::tests::status("wet")).icon;
    assert!(shown(hall("@..d").having(FIRST, "wet"), "").contains(&format!("d{icon}<")));
}

#[test]
fn the_tip_about_a_boss_s_ingredient_is_whole_and_goes_once_the_chest_is_opened() {
    let (mut session, mut bot) = (on_seed(1, Clock::Turn), Bot::new(1.into(), Skill::Expert, true));
    let last_line = |session: &Session| session.text().lines().last().unwrap().to_owned();
    let held = |session: &Session| (session.view().belt().ingredients().len(), session.view().hero().charms().len());
    while held(&session).0 < 5 {
        assert!(session.view().outcome().is_none() && session.ticks() < 20_000);
        let (ingredients, charms) = held(&session);
        session.tick(bot.decide(session.view()));
        session.screens = ScreenStack::default();
        if held(&session).0 > ingredients {
            let is_a_boss_s = session.view().room().unwrap().kind == Some(crate::rules::RoomKind::Boss);
            let end = if is_a_boss_s { "then a stairway." } else { "." };
            assert!(last_line(&session).ends_with(end), "{}", last_line(&session));
        } else if held(&session).1 > charms {
            assert!(!last_line(&session).contains("Take a charm"));
        }
    }
}

#[test]
fn going_on_leads_into_a_secret_room_that_has_just_been_opened() {
    let launch = Launch::Run(Seeding::Chosen("willow-lemon-69".parse().unwrap()), None);
    let mut session = session(Launch::By(RuleSet::FIRST.rules(), Box::new(launch)), Clock::Turn);
    let (mut bot, mut world) = (Bot::new(1.into(), Skill::Expert, true), session.whole_world().clone());
    for _ in 0..5000 {
        let command = bot.decide(world.view());
        session.tick(command);
        if world.tick(command).contains(&Event::SecretFound) {
            break;
        }
    }
    session.screens = ScreenStack::default();
    assert_eq!(session.keys("g").view().room().and_then(|room| room.kind), Some(RoomKind::Cache));
}

#[test]
fn the_garrison_s_coins_are_a_prize_and_it_has_help() {
    let mut session = session(Launch::Title, Clock::Turn);
    session.player.options.preferences.mode = Mode::Catacombs;
    session.go_to(Launch::Run(Seeding::Chosen(Seed::from(1)), None));
    assert!(session.text().contains("and win 180 coins"));
    let session = session.keys("?");
    assert!(session.text().contains("Reactions") && session.keys("<esc>").text().contains("The door is barred"));
}
