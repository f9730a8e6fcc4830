//! A run against the clock: its timer, its splits against the best, and its ghost.

use ratatui::text::{Line, Span};

use super::theme::{self, fg, strong};
use super::words::{game_time, grouped};
use crate::grid::Point;
use crate::rng::Seed;
use crate::rules::Ticks;
use crate::run_file::{Millis, Times};
use crate::sim::{Outcome, View};
use crate::store::{Bests, Fate};

#[derive(Clone, Copy)]
pub struct Race<'a> {
    pub times: &'a Times,
    pub bests: &'a Bests,
    pub ghosts: &'a [Runner],
    /// Of a past run that is being raced.
    pub ghost_times: Option<&'a Times>,
    pub tag: Option<Tag>,
    /// None while it is kept from the player.
    pub seed: Option<&'a Seed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    In {
        level: usize,
        room: usize,
        at: Point,
    },
    Won(Millis),
    /// By death or by retreat, with a score.
    Ended(i64),
    /// It has stopped short, and in a race may yet come back.
    Away,
}

impl Whereabouts {
    pub fn of(view: View, times: &Times) -> Self {
        let (level, room) = view.progress().map_or((0, 0), |progress| (progress.level(), progress.room()));
        match view.outcome() {
            None => Self::In { level, room, at: view.player().body.at },
            Some(Outcome::Won(_)) => Self::Won(times.ranked(view)),
            Some(Outcome::Died(_) | Outcome::Retreated) => Self::Ended(view.score()),
        }
    }
}

/// A ghost: a past run, or someone else in a race.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Runner {
    pub name: String,
    pub at: Whereabouts,
}

impl Runner {
    pub(super) fn initial(&self) -> char {
        self.name.chars().next().unwrap_or(' ')
    }

    /// Its room and tile, if it is on the player's level.
    pub(super) fn place(&self, view: View) -> Option<(usize, Point)> {
        match self.at {
            Whereabouts::In { level, room, at } if level == view.progress()?.level() => Some((room, at)),
            _ => None,
        }
    }

    pub(super) fn in_words(&self, view: View) -> String {
        let is_known = |room| view.known_rooms().iter().any(|known| known.index == room);
        match (self.at, self.place(view)) {
            (_, Some((room, _))) if view.progress().is_some_and(|here| here.room() == room) => {
                "in this room".to_owned()
            }
            (_, Some((room, _))) => if is_known(room) { "on the map" } else { "further on" }.to_owned(),
            (Whereabouts::In { level, .. }, _) => {
                format!("on level {}", view.signpost(level).map_or(0, |level| level.number))
            }
            (Whereabouts::Won(time), _) => format!("won {}", game_time(time.tenths())),
            (Whereabouts::Ended(score), _) => format!("out, {}", grouped(score)),
            (Whereabouts::Away, _) => "gone".to_owned(),
        }
    }
}

/// Why a run will not set a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Practice,
    Unranked,
    /// The bot has held a seat of a party for too long.
    LeansOnTheBot,
    Unsaved,
    Guest,
}

impl Tag {
    pub(super) fn shown(self) -> Span<'static> {
        match self {
            Self::Practice => fg("  practice", theme::ARCANE),
            Self::Unranked => fg("  unranked", theme::DIM),
            Self::LeansOnTheBot => fg("  unranked (bot)", theme::DIM),
            Self::Guest => fg("  guest", theme::DIM),
            Self::Unsaved => strong("  NOT SAVED", theme::BAD),
        }
    }
}

pub(super) fn lead(time: Millis, best: Millis) -> Span<'static> {
    let (sign, colour) = match time.since(best).tenths() {
        Ticks(0) => ('=', theme::DIM),
        _ if time < best => ('-', theme::GOOD),
        _ => ('+', theme::BAD),
    };
    fg(format!(" {sign}{}", game_time(time.since(best).tenths())), colour)
}

impl Race<'_> {
    /// The time, and how it stood against the best at the last split. Once the best's next split has gone by and
    /// this run is further behind than that, the gap is shown as it grows.
    pub(super) fn timer(self, view: View) -> Vec<Span<'static>> {
        let (time, done) = (self.times.ranked(view), self.times.splits.len());
        let at_last_split = self.times.splits.iter().zip(&self.bests.splits).nth(done.wrapping_sub(1));
        let behind_by = at_last_split.map_or(Millis(0), |(own, &best)| own.since(best).max(Millis(0)));
        let overdue =
            self.bests.splits.get(done).filter(|&&next| view.outcome().is_none() && time.since(next) > behind_by);
        let gap = overdue.map(|&next| lead(time, next)).or(at_last_split.map(|(&own, &best)| lead(own, best)));
        // It is the `@` reversed, so the two things that every step repaints can share a pen.
        [strong(game_time(time.tenths()), theme::BRIGHT)].into_iter().chain(gap).collect()
    }

    /// A line for each level that this run or the best has finished. A star is a best segment.
    pub(super) fn splits(self) -> Vec<Line<'static>> {
        let (mut lines, segments) = (Vec::new(), self.times.segments().collect::<Vec<_>>());
        for level in 0..segments.len().max(self.bests.segments.len()) {
            let (own, best) = (self.times.splits.get(level).copied(), self.bests.splits.get(level).copied());
            let (segment, best_segment) = (segments.get(level), self.bests.segments.get(level));
            let time = own.or(best).map_or(String::new(), |time| game_time(time.tenths()));
            let mut line = Line::from(fg(
                format!("{} {time:>8}", level + 1),
                if own.is_some() { theme::TEXT } else { theme::DIM },
            ));
            line.extend(own.zip(best).map(|(own, best)| lead(own, best)));
            line.extend(segment.zip(best_segment).filter(|(own, best)| own < best).map(|_| strong(" *", theme::GOLD)));
            lines.push(line);
        }
        lines
    }

    pub(super) fn sum_of_best(self) -> Option<Span<'static>> {
        let bests = &self.bests.segments;
        let sum: Millis = self.times.best_segments(bests).into_iter().sum();
        (!bests.is_empty()).then(|| fg(format!("sum of best {}", game_time(sum.tenths())), theme::DIM))
    }

    /// For a ranked win.
    pub(super) fn verdict(self, view: View) -> Option<Span<'static>> {
        let best = self.bests.wins.iter().find(|(fate, _)| *fate == Fate::of(view));
        let is_a_record = best.is_none_or(|&(_, best)| self.times.ranked(view) < best);
        let counts = self.bests.is_ranked && matches!(view.outcome(), Some(Outcome::Won(_)));
        let words = if self.tag == Some(Tag::Practice) { "Your best yet!" } else { "A new record!" };
        (counts && is_a_record).then(|| strong(words, theme::GOLD))
    }

    /// How the player stands against the ghosts, once their own run is over. As on a leaderboard, winners go by time
    /// and the rest by score.
    pub(super) fn standings(self, view: View) -> Vec<Line<'static>> {
        let you = Runner { name: "you".to_owned(), at: Whereabouts::of(view, self.times) };
        let demerit = |runner: &Runner| match runner.at {
            Whereabouts::Won(time) => (0, time.0),
            Whereabouts::In { .. } => (1, 0),
            Whereabouts::Ended(score) => (2, -score),
            Whereabouts::Away => (3, 0),
        };
        let mut runners: Vec<&Runner> = self.ghosts.iter().chain([&you]).collect();
        runners.sort_by_key(|runner| demerit(runner));
        let line = |&runner: &&Runner| {
            let place = 1 + runners.iter().filter(|other| demerit(other) < demerit(runner)).count();
            let colour = if std::ptr::eq(runner, &you) { theme::GOLD } else { theme::GHOST };
            Line::from(fg(format!("{place} {:<9.9} {}", runner.name, runner.in_words(view)), colour))
        };
        let is_on = runners.iter().any(|runner| matches!(runner.at, Whereabouts::In { .. }));
        let heading = fg(if is_on { "The race goes on:" } else { "The race is over:" }, theme::DIM);
        [heading.into()].into_iter().chain(runners.iter().map(line)).collect()
    }
}

#[test]
fn a_gap_too_small_to_show_is_a_tie() {
    let shown = [4900, 4950, 5000, 5099, 5100].map(|time| lead(Millis(time), Millis(5000)).content);
    assert_eq!(shown, [" -0:00.1", " =0:00.0", " =0:00.0", " =0:00.0", " +0:00.1"]);
}
