//! The close scale and its motion, and the screens round the fight.

use ratatui::layout::{Position, Rect};

use super::runs::{Home, is_over, seed_one};
use super::*;
use crate::bot::{Bot, Skill};
use crate::grid::Point;
use crate::scenario::tests::{FIRST, YOU, hall};
use crate::session::link::{Link, REMOTE_RATE};
use crate::term::{Display, Viewing};
use crate::ui::play::{Spot, spot_at};
use crate::ui::{Change, Zoom};

impl Session {
    fn sized(mut self, size: Size) -> Self {
        self.resize(size);
        self
    }

    fn close_up(self) -> Self {
        self.sized(Zoom::ROOMY)
    }

    fn is_close(&self) -> bool {
        self.text().contains("(@)")
    }

    /// Each cell of the board, with its tile.
    fn cells(&mut self) -> Vec<(Point, Position)> {
        let (settings, window) = (self.settings().clone(), Rect::from(self.size));
        let play = self.game().play_state(None);
        let tile = |at| if let Spot::Tile(tile) = spot_at(play, &settings, window, at)? { Some(tile) } else { None };
        window.positions().filter_map(|at| Some((tile(at)?, at))).collect()
    }

    /// The bot plays in real time, and `watch` sees the session at each frame that a link would allow.
    fn film(&mut self, ticks: u64, mut watch: impl FnMut(&mut Self, bool) -> Duration) {
        let mut bot = Bot::new(1.into(), Skill::Expert, true);
        for tick in 1..=ticks {
            let command = bot.decide(self.view());
            self.screens = ScreenStack::default();
            self.advance(ms(100 * tick));
            self.tick(command);
            self.screens = ScreenStack::default();
            let mut is_free = watch(self, true);
            while let Some(wake) = self.next_wake(is_free).filter(|&wake| wake < ms(100 * tick + 100)) {
                self.advance(wake);
                is_free = watch(self, false);
            }
        }
    }
}

#[test]
fn the_window_chooses_the_scale_unless_a_key_or_the_settings_do() {
    let shown = |toml: &str, (width, height), keys| {
        staged(hall("@"), Clock::Turn).set(toml).sized(Size::new(width, height)).keys(keys).is_close()
    };
    assert_eq!([(120, 36), (119, 36), (120, 35)].map(|size| shown("", size, "")), [true, false, false]);
    assert_eq!(
        ["/", "//"].map(|keys| [shown("", (80, 24), keys), shown("", (160, 48), keys)]),
        [[true, false], [false, true]]
    );
    assert!(shown("zoom = 'close'", (80, 24), "") && !shown("zoom = 'far'", (160, 48), ""));

    let mut switched = staged(hall("@"), Clock::Turn).keys("/");
    switched.ask(Request::ChangeSettings(Change::Set("glide", false.into())));
    assert!(switched.is_close() && switched.ticks() == 0);
    switched.ask(Request::ChangeSettings(Change::Set("zoom", "far".into())));
    assert!(!switched.is_close());
}

#[test]
fn in_every_frame_the_player_is_seen_each_digit_is_true_and_no_number_is_on_a_wall() {
    let (mut digits, mut numbers) = (0, 0);
    for (seed, size) in [(1, Zoom::ROOMY), (2, SMALLEST)] {
        on_seed(seed, Clock::Turn).sized(size).film(260, |session, _| {
            let (frame, cells) = (session.frame(), session.cells());
            let (view, symbol) = (session.view(), |at: Position| frame.buffer[at].symbol().as_bytes()[0]);
            assert_eq!(cells.iter().filter(|&&(_, at)| symbol(at) == b'@').count(), 1, "{}", frame.text());
            let is_shaken = session.stage.game().unwrap().presentation().effects.is_shaking();
            for tile in view.tiles().points().filter(|&tile| !is_shaken && cells.iter().any(|cell| cell.0 == tile)) {
                let marks = || view.threats().filter(|mark| mark.tiles.contains(&tile));
                let shown = cells.iter().filter(|cell| cell.0 == tile).map(|cell| symbol(cell.1));
                let shown = Vec::from_iter(shown.filter(u8::is_ascii_digit));
                match marks().map(|mark| view.steps_before(mark)).min() {
                    _ if view.occupant(tile).is_some_and(|it| it.is_an_enemy()) => {}
                    _ if marks().any(|mark| mark.lands < view.now()) => {}
                    Some(steps) => {
                        assert_eq!(shown, [b'0' + steps.min(9) as u8], "{tile:?}\n{}", frame.text());
                        digits += 1;
                    }
                    None if view.terrain(tile).solid => assert_eq!(shown, [0u8; 0], "{}", frame.text()),
                    None => numbers += shown.len(),
                }
            }
            Duration::ZERO
        });
    }
    assert!(digits > 100 && numbers > 100, "{digits} {numbers}");
}

#[test]
fn a_fight_at_the_close_scale_keeps_to_what_a_link_can_carry() {
    for seed in 1..=2 {
        let (mut display, mut link, mut sent, mut ticks) = (Display::default(), Link::default(), 0, 0);
        let viewing = Viewing { size: Zoom::ROOMY, depth: Depth::True, wants_the_mouse: false };
        on_seed(seed, Clock::Turn).close_up().film(1500, |session, is_a_tick| {
            let bytes = display.paint(viewing, |buf| session.draw(Depth::True, buf)).len();
            link.note(bytes, Some(REMOTE_RATE), [session.now; 2]);
            if session.view().is_in_a_fight() {
                (sent, ticks) = (sent + bytes, ticks + usize::from(is_a_tick));
            }
            link.is_free_at()
        });
        println!("seed {seed}: {} bytes a second", sent * 10 / ticks);
        assert!(ticks > 300 && sent * 10 / ticks < 30_000, "{sent} bytes in {ticks} ticks");
    }
}

#[test]
fn idle_motion_stops_and_with_reduced_motion_never_starts() {
    let game =
        |toml| staged(hall("@..s").on(3, 3, "~~~~~~").scripted(FIRST, "wait 999"), Clock::Turn).set(toml).close_up();
    let title = |toml| session(Launch::Title, Clock::Turn).set(toml);
    for (toml, moves) in [("", true), ("reduced_motion = true", false)] {
        for mut session in [game(toml), title(toml)] {
            session.press_at(ms(0), 's');
            let frames = [1000, 1400, 1800].map(|now| {
                session.run_until(ms(now));
                session.frame()
            });
            assert_eq!(frames[0] != frames[1] || frames[1] != frames[2], moves);
            session.run_until(ms(9000));
            assert_eq!(session.next_wake(Duration::ZERO), None);
        }
    }
}

#[test]
fn a_key_is_answered_in_its_own_frame_and_the_scale_changes_nothing() {
    let mut session = staged(hall("@"), Clock::Turn).close_up();
    let columns = [None, Some((0, 'd')), Some((10, 'd'))].map(|press| {
        press.into_iter().for_each(|(now, key)| session.press_at(ms(now), key));
        session.text().lines().find_map(|line| line.find("(@)")).unwrap()
    });
    assert!(columns[0] < columns[1] && columns[1] < columns[2], "{columns:?}");
    let keys = "g.11a22d4sasdsadsa3.";
    assert_eq!(on_seed(1, Clock::Turn).close_up().keys(keys).hash(), on_seed(1, Clock::Turn).keys(keys).hash());
}

/// A strip of frames, cut down to the row of the hall that things happen in.
fn strip(room: Draft, keys: &str) -> String {
    let (before, last) = keys.split_at(keys.len() - 1);
    let mut session = staged(room, Clock::Turn).close_up().keys(before);
    let (start, row) = (session.now + ms(1000), session.view().player().body.at.y);
    session.press_at(start, last.chars().next().unwrap());
    let cells = session.cells();
    let near = cells.iter().filter(|(tile, _)| (tile.y - row).abs() <= 2 && tile.x < 12);
    let area = near.map(|&(_, at)| Rect::new(at.x, at.y, 1, 1)).reduce(Rect::union).unwrap();
    let frame = |after: u64| {
        session.run_until(start + ms(after));
        format!("==== {after} ms\n{}", session.frame().cropped(area).text())
    };
    [0, 80, 160, 240, 320, 480, 640].map(frame).concat()
}

#[test]
fn motion_frame_by_frame() {
    let frail = |room: Draft| room.with(FIRST, "hp = 1");
    let wet = hall("@...d.d").having(FIRST, "wet").having(crate::scenario::tests::SECOND, "wet");
    for (name, room, keys) in [
        ("roll", hall("@"), "D"),
        ("strike", frail(hall("@s")), "d"),
        ("fire", hall("@.d").belt("big_bomb fire fire"), "11"),
        ("lightning", wet.belt("small_bomb electric electric"), "11"),
        ("shatter", hall("@.d").having(FIRST, "frozen").belt("small_bomb fire fire"), "11"),
    ] {
        crate::snapshot(&format!("motion_{name}"), &strip(room, keys));
    }
}

#[test]
fn a_death_is_seen_before_the_report_unless_motion_is_reduced() {
    for (toml, is_at_once) in [("", false), ("reduced_motion = true", true)] {
        let room = hall("@s").with(YOU, "hp = 1").scripted(FIRST, "attack w");
        let mut session = staged(room, Clock::Turn).set(toml);
        session.press_at(ms(0), '.');
        assert_eq!(session.text().contains("YOU DIED"), is_at_once);
        session.run_until(ms(2000));
        assert!(session.text().contains("YOU DIED"));
    }
}

#[test]
fn brewing_shows_the_room_with_the_burst_and_what_it_would_do() {
    let room = || hall("@...d").having(FIRST, "frozen").belt("small_bomb fire fire");
    for session in [staged(room(), Clock::Turn), staged(room(), Clock::Turn).close_up()] {
        let text = session.keys("b").text();
        let board: String = text.lines().filter_map(|line| Some(line.rsplit_once('|')?.0)).collect();
        assert!(board.contains('@') && board.contains("-50") && board.contains('o'), "{text}");
    }
}

#[test]
fn the_report_adds_up_what_was_done_and_the_hub_has_heard_of_it() {
    let home = Home::playing_by(crate::rules::RuleSet::FIRST.rules());
    let greeting = || home.open(Launch::Hub).keys("qqq").text();
    assert!(!greeting().contains("nothing left"));
    let report = home.open(seed_one(None)).bot_plays(Skill::Expert, is_over).keys("").text();
    for words in ["VICTORY", "The Cisterns", "Damage", "Blade", "Your charms", "Try next", "Crowfoot, seed 1: won in"] {
        assert!(report.contains(words), "{words}\n{report}");
    }
    assert!(greeting().contains("nothing left"), "{}", greeting());
}

#[test]
fn the_title_never_has_more_than_five_entries() {
    let host = super::lobby::Host::new();
    host.open("ada", seed_one(None)).keys("d").close(ms(9000));
    for mut title in [host.open("ada", Launch::Title), host.open("bo", Launch::Title), Home::new().open(Launch::Title)]
    {
        let first = title.frame().cursor;
        let rows = (1..).find(|_| {
            title.type_keys(&read_keys("<down>").unwrap());
            title.frame().cursor == first
        });
        assert_eq!(rows, Some(5));
    }
}
