//! The two clocks.

use proptest::prelude::*;

use super::*;
use crate::scenario::tests::seeded;
use crate::scenario::tests::{YOU, hall};

fn timed() -> Session {
    staged(hall("..@"), Clock::Realtime)
}

#[test]
fn the_turn_clock_runs_until_the_player_is_free_and_then_asks_for_nothing() {
    let mut session = staged(hall("..@"), Clock::Turn);
    session.press_at(ms(0), Key::Arrow(crate::grid::Dir::E));
    assert_eq!(session.ticks(), 4);
    session.run_until(ms(1000));
    assert_eq!((session.ticks(), session.next_wake(Duration::ZERO)), (4, None));
}

#[test]
fn the_timer_fires_ten_times_a_second_at_full_tempo() {
    for (tempo, ticks) in [(50, 10), (100, 20), (150, 30)] {
        let mut session = session(Launch::Title, Clock::Realtime);
        session.player.options.tempo = Percent(tempo);
        session.press_at(ms(0), Key::Enter);
        session.run_until(ms(2001));
        assert_eq!(session.ticks(), ticks);
    }
}

#[test]
fn a_fresh_key_pulls_one_tick_forward_and_later_ticks_keep_their_schedule() {
    let mut session = timed();
    session.press_at(ms(130), 'd');
    assert_eq!((session.ticks(), session.at()), (2, [4, 6]));
    session.run_until(ms(299));
    assert_eq!(session.ticks(), 2);
    session.run_until(ms(300));
    assert_eq!(session.ticks(), 3);
}

#[test]
fn mashing_keys_never_gets_more_than_a_tick_ahead() {
    let mut session = staged(hall("..@").with(YOU, "speed = 100"), Clock::Realtime);
    for now in (0..2000).step_by(7) {
        session.press_at(ms(now), if now % 2 == 0 { 'a' } else { 'd' });
        assert!(u64::from(session.ticks()) <= now / 100 + 1);
    }
}

#[test]
fn missed_ticks_are_never_caught_up() {
    let mut session = timed();
    session.advance(ms(5000));
    session.run_until(ms(5099));
    assert_eq!(session.ticks(), 1);
}

#[test]
fn menus_looking_lost_focus_and_a_small_window_stop_the_world() {
    let stops: [fn(&mut Session); 6] = [
        |session| session.press_at(ms(0), Key::Esc),
        |session| session.press_at(ms(0), 'b'),
        |session| session.press_at(ms(0), 'x'),
        |session| session.input(Input::FocusLost, ms(0)),
        |session| session.resize(Size::new(79, 24)),
        Session::pause,
    ];
    for stop in stops {
        let mut session = timed();
        stop(&mut session);
        session.run_until(ms(3000));
        assert_eq!((session.ticks(), session.next_wake(Duration::ZERO)), (0, None));
        session.resize(SMALLEST);
        session.press_at(ms(3000), Key::Esc);
        session.run_until(ms(3250));
        assert_eq!(session.ticks(), 2);
    }
}

#[test]
fn only_the_newest_command_is_kept_in_hand() {
    let mut session = timed();
    session.press_at(ms(0), 'D');
    for (now, key) in [(10, 'w'), (20, 'w'), (30, 'S')] {
        session.press_at(ms(now), key);
    }
    session.run_until(ms(2000));
    assert_eq!(session.at(), [6, 7]);
}

#[test]
fn one_press_glides_until_a_wall_a_key_an_enemy_or_a_mark() {
    let ends = |row: &str, stop: Option<char>| {
        let mut session = staged(hall(row), Clock::Realtime);
        session.press_at(ms(0), 'd');
        stop.into_iter().for_each(|key| session.press_at(ms(450), key));
        session.run_until(ms(2600));
        (session.at()[0], session.view().enemies().all(|enemy| enemy.health == enemy.full_health))
    };
    assert_eq!(
        [ends("@.....O", None), ends("@", Some('.')), ends("@...d", None), ends("@..^", None)],
        [6, 3, 4, 3].map(|x| (x, true))
    );
}

#[test]
fn a_glide_that_begins_on_a_mark_ends_just_off_it() {
    let mut session = staged(hall("@").on(1, 6, "^^"), Clock::Realtime);
    session.press_at(ms(150), 'd');
    session.run_until(ms(2000));
    assert_eq!(session.at(), [3, 6]);
}

#[test]
fn where_releases_are_reported_keys_walk_only_while_they_are_down() {
    let mut session = timed();
    session.input(Input::Releases, ms(0));
    session.press_at(ms(0), 'd');
    session.press_at(ms(350), 'w');
    session.run_until(ms(650));
    ['d', 'w'].into_iter().for_each(|key| session.input(Input::Release(Key::Char(key)), ms(650)));
    session.run_until(ms(2000));
    assert_eq!(session.at(), [6, 5], "two steps east, then one north-east");
}

proptest! {
    #![proptest_config(seeded(12))]

    /// Each key is pressed in real time just before the tick on which the turn clock played it.
    #[test]
    fn the_same_commands_on_the_same_ticks_give_the_same_run(seed in 0..1000u64, keys in "[wasdqezcWASD34fhjkl]{150}") {
        let presses = keys.chars().map(|key| match "kljh".find(key) {
            Some(way) => Press::from(Key::Arrow(crate::grid::Dir::STRAIGHT[way])),
            None => Press::from(key),
        });
        let (mut turn, mut timed) = (on_seed(seed, Clock::Turn), on_seed(seed, Clock::Realtime));
        timed.input(Input::Releases, ms(0));
        for press in [Press::from('g')].into_iter().chain(presses) {
            turn.type_keys(&[Typed::Press(press)]);
            if turn.ticks() > timed.ticks() {
                timed.input(Input::Press(press), timed.now);
                timed.input(Input::Release(press.key), timed.now);
            }
            for _ in 0..1000 {
                if timed.ticks() < turn.ticks() {
                    timed.advance(timed.now + ms(50));
                }
            }
            // A screen of cards stops real time in the middle of the step.
            if turn.view().is_offered_cards() {
                prop_assert!(timed.view().is_offered_cards());
                break;
            }
            prop_assert_eq!(timed.hash(), turn.hash());
        }
    }
}
