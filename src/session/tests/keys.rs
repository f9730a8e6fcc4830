//! What keys do.

use super::*;
use crate::scenario::tests::{FIRST, YOU, hall};

fn waiting(draft: Draft) -> Session {
    staged(draft, Clock::Turn)
}

fn health(session: &Session) -> Vec<i32> {
    session.whole_world().actors()[1..].iter().map(|enemy| enemy.full_health - enemy.health).collect()
}

#[test]
fn shift_rolls_or_else_steps_so_caps_lock_traps_nobody() {
    assert_eq!(["D", "DD", "<space>c"].map(|keys| waiting(hall("@")).keys(keys).at()), [[4, 6], [5, 6], [4, 9]]);
    assert!(waiting(hall("@")).keys("BQAA").text().contains("1 Fire bomb"));
}

#[test]
fn a_roll_with_nowhere_to_land_never_becomes_a_strike() {
    let session = waiting(hall("@").and("colossus", 2, 5)).keys("D");
    assert!(session.ticks() == 0 && session.text().contains("nowhere to land"));
}

#[test]
fn a_hit_that_does_nothing_is_explained_before_and_after() {
    let session = || waiting(hall("@.d").having(FIRST, "wet").belt("small_bomb fire fire"));
    assert!(session().keys("1").text().contains("Dummy (no damage while wet)"));
    assert!(session().keys("11").text().contains("The Dummy is wet, so that did no damage."));
    assert!(!session().keys("11.").text().contains("no damage"), "old news is not shown as new");
}

#[test]
fn one_key_waits_for_a_wave_to_arrive() {
    assert!(on_seed(1, Clock::Turn).keys("g.").view().enemies().count() > 0);
}

#[test]
fn a_key_that_can_do_nothing_costs_no_time_and_says_why() {
    for (keys, why) in
        [("d", "A pit."), ("1", "That slot is empty."), ("f", "You are unhurt."), ("<enter>", "Nobody is in reach.")]
    {
        let session = waiting(hall("@:")).keys(keys);
        assert!(session.ticks() == 0 && session.text().contains(why), "{keys}");
    }
}

#[test]
fn a_corner_and_a_keg_explain_themselves_and_a_bomb_is_aimed_at_the_keg() {
    assert!(waiting(hall("@O")).keys("c").text().contains("You cannot cut that corner."));
    assert!(waiting(hall("@(")).keys("d").text().contains("Fire or electric lights its fuse."));
    assert!(waiting(hall("(...@").belt("small_bomb fire fire")).keys("11").text().contains("fuse is lit"));
}

#[test]
fn enter_strikes_a_diagonal_neighbour() {
    assert_eq!(health(&waiting(hall("@").and("dummy", 2, 7)).keys("<enter>")), [5]);
}

#[test]
fn a_bomb_is_previewed_adjusted_and_thrown_at_the_target() {
    let room = || waiting(hall("...@..d").and("dummy", 4, 2).belt("small_bomb water water"));
    assert_eq!([room().keys("1").ticks(), room().keys("1<esc>").ticks()], [0, 0]);
    assert_eq!(room().keys("1.").text(), room().keys("1").text(), "the key for waiting keeps the aim");
    assert_eq!(
        ["11", "1<tab>1", "<tab>1<enter>", "1ss1"].map(|keys| health(&room().keys(keys))),
        [[15, 0], [0, 15], [0, 15], [0, 0]]
    );
}

fn first_potion(session: &Session) -> String {
    session.view().rules().ids.potion_id(session.view().belt().potions()[0].unwrap())
}

#[test]
fn three_keys_brew_any_potion_and_one_swaps_back() {
    let first = |keys| first_potion(&waiting(hall("@").belt("self air air")).keys(keys));
    assert_eq!(first("bwhs"), "big_bomb water cold");
    assert_eq!(first("b<up><enter><down><enter><up><enter>"), "coating electric cold");
    assert_eq!([first("bwhsbz"), first("bwhsbzbwz<esc>"), first("b2whs")], ["self air air"; 3]);
}

#[test]
fn an_ingredient_that_has_not_been_found_cannot_be_chosen() {
    let session = on_seed(1, Clock::Turn).keys("bqhsgg");
    assert_eq!(first_potion(&session), "small_bomb air air");
}

#[test]
fn the_brewing_preview_tells_what_would_happen_and_changes_nothing() {
    let session = waiting(hall("@...s").having(FIRST, "frozen").with(FIRST, "hp = 60")).keys("bqa");
    assert!(session.text().contains("would lose 50 of 60, Shatter!,"), "{}", session.text());
    assert!(session.whole_world().actors()[1].has(crate::scenario::tests::status("frozen")));
}

#[test]
fn keys_typed_ahead_are_all_played_in_order() {
    let mut session = waiting(hall("@"));
    "ddddssd".chars().for_each(|key| session.press_at(ms(0), key));
    assert_eq!(session.at(), [6, 8]);
}

#[test]
fn a_held_key_stops_when_a_mark_covers_the_player() {
    let mut session = waiting(hall("@.........s"));
    (0..60).for_each(|n| session.press_at(ms(30 * n), '.'));
    assert_eq!(session.view().player().health, 100);
    let stopped_at = session.ticks();
    assert!(input::is_marked(session.view(), session.view().player().body.at));
    assert!(session.text().contains("A held key stops at danger"));
    // Held again: the first repeat comes late, and the rest quickly.
    [3000, 3400, 3430, 3460, 3490].into_iter().for_each(|now| session.press_at(ms(now), '.'));
    assert_eq!(session.ticks(), stopped_at + 4);
}

#[test]
fn a_held_key_stops_when_a_wave_is_called() {
    let mut session = on_seed(1, Clock::Turn);
    (0..60).for_each(|n| session.press_at(ms(30 * n), 's'));
    let view = session.view();
    assert!(view.wave().is_some());
    assert!(view.room().unwrap().doors.iter().any(|door| door.at.steps_to(view.player().body.at) == 1));
}

#[test]
fn travel_is_instant_on_the_turn_clock_and_faster_than_walking() {
    let (travelled, walked) = (on_seed(1, Clock::Turn).keys("m<enter>"), on_seed(1, Clock::Turn).keys("sssssss"));
    assert_eq!(travelled.view().progress().unwrap().room(), walked.view().progress().unwrap().room());
    assert!(travelled.ticks() < walked.ticks());
    assert!(travelled.keys("g").text().contains("You cannot travel during a fight."));
}

#[test]
fn stepping_on_a_chest_offers_charms_which_can_be_left_for_later() {
    let at_the_chest = || on_seed(1, Clock::Turn).bot_plays(crate::bot::Skill::Expert, |view| !view.offer().is_empty());
    let second = at_the_chest().view().offer()[1];
    for keys in ["2", "<right><enter>", "<esc>g2", "<esc>ws2"] {
        assert_eq!(at_the_chest().keys(keys).view().hero().charms(), [second], "{keys}");
    }
}

#[test]
fn one_key_throws_the_orb_at_the_target_and_recalls_it() {
    let session = waiting(hall("@").and("dummy", 5, 8).with(YOU, "orb = [1, 6]")).keys("r........r....");
    assert!(health(&session)[0] >= 2 && session.text().contains("r throws"));
}

#[test]
fn a_retry_in_the_same_process_equals_a_fresh_run() {
    let keys = "g......11<left><down>22ss<right>..";
    let fresh = on_seed(5, Clock::Turn).keys(keys);
    let retried = on_seed(5, Clock::Turn).keys("gbwaa....22dd<esc><down><down><enter>").keys(keys);
    assert_eq!(retried.hash(), fresh.hash());
    assert_eq!(retried.frame(), fresh.frame());
}

#[test]
fn fighting_keys_do_not_leave_the_death_screen() {
    let dead = waiting(hall("@..s").with(YOU, "hp = 1")).keys(&".".repeat(30)).keys("wasdqezc1234fbr<space><enter>");
    assert!(dead.text().contains("YOU DIED"));
    assert_eq!(dead.keys("t").view().player().health, 1);
}

#[test]
fn a_random_seed_is_shown_only_when_its_run_ends() {
    let playing = session(Launch::Run(Seeding::Random, None), Clock::Turn).keys("g");
    let seed = playing.whole_world().setup().seed.to_string();
    assert!(!playing.text().contains(&seed));
    assert!(playing.keys(&".".repeat(2000)).text().contains(&seed));
}

#[test]
fn a_seed_stays_plain_text_on_the_screen() {
    let text = session(Launch::Run(Seeding::Chosen("\x1b[2J<é>火".parse().unwrap()), None), Clock::Turn).text();
    assert!(text.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
}

#[test]
fn a_step_key_that_is_still_held_does_not_leave_the_death_screen() {
    let mut session = staged(hall("@s").with(crate::scenario::tests::YOU, "hp = 1"), Clock::Turn).set("preset = 'vi'");
    while session.view().outcome().is_none() {
        session = session.keys(".");
    }
    let died = session.now;
    (1..60).for_each(|n| session.press_at(died + ms(30 * n), 'n'));
    assert!(session.text().contains("YOU DIED"));
    assert!(!session.keys("n").text().contains("YOU DIED"));
}

#[test]
fn a_written_tick_always_passes_one() {
    let ticks = |keys| on_seed(1, Clock::Realtime).keys(keys).ticks();
    assert_eq!(["<tick>", "d", "d<tick>", "d<tick><tick>"].map(ticks), [1, 1, 2, 3]);
}

#[test]
fn a_forecast_that_is_too_long_counts_the_rest() {
    let crowd = (5..8).flat_map(|y| [(6, y), (7, y)]).fold(hall("@"), |room, (x, y)| room.and("dummy", x, y));
    let text = waiting(crowd.belt("big_bomb fire fire")).keys("1").text();
    assert!(text.lines().any(|line| line.contains("would hit: Dummy") && line.ends_with(" more.")), "{text}");
}

#[test]
fn a_gauntlet_says_what_it_is() {
    let is_in_it = |view: View| view.room().is_some_and(|room| room.kind == Some(crate::rules::RoomKind::Boss));
    let launch = Launch::Run(Seeding::Chosen(Seed::from(7)), None);
    let first = super::runs::Home::playing_by(crate::rules::RuleSet::FIRST.rules());
    assert!(first.open(launch).bot_plays(crate::bot::Skill::Expert, is_in_it).text().contains("A gauntlet!"));
}
