//! What a run file says of itself that cannot be true. Its moves may be legal all the same.

use crate::protocol::Flag;
use crate::rng::Seed;
use crate::rules::Ticks;
use crate::run_file::{Category, Clock, Header, Millis, Origin, SeedKind, Timeline, Verified};
use crate::store::{date, day};
use crate::ui::words::game_time;

/// 1 January 2026, in seconds since 1970. There was no Crowfoot to play before that year.
const EARLIEST: i64 = 1_767_225_600;
/// For a clock that is set to the wrong time zone.
const A_DAY: i64 = 24 * 60 * 60;

/// `now` is in seconds since 1970.
pub fn flags(Verified { file, world, times }: &Verified, timeline: &Timeline, now: i64) -> Vec<Flag> {
    let &Header { ref seed, category: Category { mode, clock, tempo, seed_kind, terms, .. }, started, .. } =
        &file.header;
    let origin = file.carried_on_from.unwrap_or(file.header.origin);
    // Practice goes on from another run, of another day and perhaps on the other clock.
    let is_its_own = origin != Origin::Practice;
    let (daily, time) = (Seed::daily(&day(started, mode)).to_string(), |time: Millis| game_time(time.tenths()));
    let is_the_daily = match origin {
        Origin::Practice => seed.is_a_daily(),
        Origin::Hosted => seed.to_string().starts_with(&format!("{daily}-")),
        _ => seed.to_string() == daily,
    };
    // A key can bring one tick forward, and may again whenever the clock has been stopped.
    let forgiven = 2 + (timeline.pauses.len() + timeline.resumed.len()) as u32;
    let (needed, played) =
        (file.at_tempo(Ticks(world.view().elapsed().0.saturating_sub(forgiven))), times.wall.since(times.paused));
    let is_a_person_s = matches!(origin, Origin::Local | Origin::Hosted);
    let is_of_a_server =
        matches!(seed_kind, SeedKind::Race | SeedKind::Cup) || terms.party > 1 || !file.names.is_empty();
    let all = [
        (
            "daily_seed",
            seed_kind == SeedKind::Daily && !is_the_daily,
            format!("It is a daily, and its seed is not that of {}.", date(started, "%Y-%m-%d")),
        ),
        (
            "random_seed",
            seed_kind == SeedKind::Random && !seed.could_be_spoken(&file.rules.descent.seed_words),
            "Its seed is called random, and is not one that the game deals.".to_owned(),
        ),
        (
            "faster_than_its_clock",
            clock == Clock::Realtime && is_a_person_s && needed > played,
            format!(
                "Its ticks take {} in real time, and it was played for only {}.",
                time(needed),
                time(played.max(Millis(0)))
            ),
        ),
        ("paused_too_long", times.paused > times.wall, "It was paused for longer than it was open.".to_owned()),
        (
            "turn_clock",
            clock == Clock::Turn && (tempo != 100 || (is_its_own && times.paused > Millis(0))),
            "It has a tempo or a pause, which the turn clock does not.".to_owned(),
        ),
        (
            "date",
            origin != Origin::Bot && !(EARLIEST..=now.saturating_add(A_DAY)).contains(&started),
            "It began before there was a Crowfoot, or has yet to begin.".to_owned(),
        ),
        (
            "needs_a_server",
            origin == Origin::Local && is_of_a_server,
            "It was played locally, and has a race, a cup, a party or a name, which need a server.".to_owned(),
        ),
    ];
    all.into_iter().filter(|&(_, is_so, _)| is_so).map(|(id, _, says)| Flag { id, says }).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::dungeon::Setup;
    use crate::rules::Rules;
    use crate::run_file::{Recorder, RunFile, Slowdown};
    use crate::sim::World;

    /// 25 December 2026.
    const TODAY: i64 = 1_798_200_000;

    /// A hundred ticks of standing still, each `wall` after the start.
    fn recorded(edit: impl FnOnce(&mut Header), wall: impl Fn(i64) -> i64) -> Verified {
        let (rules, setup) = (Rules::built_in(), Setup::new(1.into()));
        let category = Category::new(&setup, Clock::Realtime, 100, SeedKind::Chosen);
        let mut header = Header { seed: setup.seed, category, origin: Origin::Local, started: TODAY };
        edit(&mut header);
        let (mut recorder, mut world) = (Recorder::new(&header, &rules), World::new(rules, header.setup()));
        for tick in 1..=100 {
            let events = world.tick(None);
            recorder.note(None, &world, &events, Millis(wall(tick)));
        }
        Verified::new(Arc::new(RunFile::read(&recorder.unsaved).unwrap())).unwrap()
    }

    fn flagged(edit: impl FnOnce(&mut Header), each_tick: i64) -> Vec<&'static str> {
        let run = recorded(edit, |tick| tick * each_tick);
        flags(&run, &run.file.timeline(), TODAY).into_iter().map(|flag| flag.id).collect()
    }

    fn seeded(seed_kind: SeedKind, seed: &str) -> impl FnOnce(&mut Header) {
        move |header| (header.category.seed_kind, header.seed) = (seed_kind, seed.parse().unwrap())
    }

    #[test]
    fn what_cannot_be_true_is_flagged_and_nothing_else() {
        let honest = [
            flagged(|_| {}, 100),
            flagged(|header| header.category.tempo = 150, 67),
            flagged(|header| header.category.clock = Clock::Turn, 1),
            flagged(seeded(SeedKind::Daily, "daily-2026-12-25"), 100),
            flagged(seeded(SeedKind::Random, "moss-ember-41"), 100),
        ];
        assert_eq!(honest.concat(), [""; 0]);
        let forged = [
            (flagged(|_| {}, 90), "faster_than_its_clock"),
            (flagged(seeded(SeedKind::Daily, "daily-2026-12-24"), 100), "daily_seed"),
            (flagged(seeded(SeedKind::Random, "moss-easy-41"), 100), "random_seed"),
            (flagged(seeded(SeedKind::Cup, "1"), 100), "needs_a_server"),
            (flagged(|header| header.started += 2 * A_DAY, 100), "date"),
            (flagged(|header| (header.category.clock, header.category.tempo) = (Clock::Turn, 50), 100), "turn_clock"),
        ];
        forged.into_iter().for_each(|(found, id)| assert_eq!(found, [id]));
    }

    #[test]
    fn a_stopped_or_slowed_clock_is_found_and_hit_stop_is_not() {
        let slowdowns = |wall: fn(i64) -> i64| recorded(|_| {}, wall).file.timeline().slowdowns;
        assert_eq!(slowdowns(|tick| tick * 100 + tick / 12 * 220), []);
        let stop = Slowdown { tick: Ticks(30), until: Ticks(31), ms: Millis(6100), expected_ms: Millis(100) };
        assert_eq!(slowdowns(|tick| tick * 100 + if tick > 30 { 6000 } else { 0 }), [stop]);
        let [half_speed] = slowdowns(|tick| (tick + (tick - 60).clamp(0, 20)) * 100)[..] else { panic!() };
        assert!((58..=60).contains(&half_speed.tick.0) && (79..=82).contains(&half_speed.until.0), "{half_speed:?}");
        assert_eq!(slowdowns(|tick| tick * 100 + tick / 40 * 2000).len(), 2);
    }
}
