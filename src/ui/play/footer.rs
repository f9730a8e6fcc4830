//! The latest of the log, and a line about the keys that matter now.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::forecast::forecast;
use super::keys::keys;
use super::state::{Overlay, PlayState};
use super::{floor, party};
use crate::rules::{Percent, Ticks};
use crate::run_file::Clock;
use crate::sim::Outcome;
use crate::ui::keymap::Keymap;
use crate::ui::log::Entry;
use crate::ui::theme::{self, bar, fg, strong};
use crate::ui::widgets::{Ends, prose, rows};

/// A message is news for this long.
const FRESH: Ticks = Ticks(20);

/// No more messages could fit one line.
const MOST_NEWS: usize = 12;

pub struct Footer<'a> {
    pub play: PlayState<'a>,
    pub keymap: &'a Keymap,
}

impl Widget for Footer<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (play, [log, last]) = (self.play, rows(area, [None, Some(1)]));
        let notice = play.notice.map(|notice| fg(self.keymap.fill(notice), theme::GOLD));
        let mut lines =
            if log.height > 1 { history(play, log.height.into()) } else { vec![news(play, log.width.into())] };
        lines.extend(match play.overlay {
            Overlay::Aim { slot, potion, at } => Some(forecast(play.view, slot, potion, at, log.width.into())),
            Overlay::Replay { length, speed } => Some(timeline(play, length, speed)),
            Overlay::Live => None,
            _ => notice
                .clone()
                .or_else(|| party::state(play, self.keymap).filter(|_| log.height > 1))
                .map(Line::from)
                .or_else(|| floor::beside(play)),
        });
        for (row, line) in log.rows().rev().zip(lines.into_iter().rev()) {
            Ends::left(line).render(row, buf);
        }
        match notice.filter(|notice| notice.width() > area.width.into() && play.overlay == Overlay::None) {
            // A notice too long for its line borrows the line of keys.
            Some(notice) => {
                let [_, both] = rows(area, [None, Some(2)]);
                Clear.render(both, buf);
                prose(notice).render(both, buf);
            }
            // With one line of log, the news is not to be covered.
            None => {
                match party::state(play, self.keymap).filter(|_| log.height <= 1 && play.overlay == Overlay::None) {
                    Some(state) => Ends::left(state).render(last, buf),
                    None => Ends::draw(&keys(play, self.keymap), &[], last, buf),
                }
            }
        }
    }
}

/// On the turn clock, only what came of the last key.
fn is_news(play: PlayState, entry: &Entry) -> bool {
    match play.clock {
        Clock::Turn => entry.tick > play.log.turn_began,
        Clock::Realtime => entry.tick.until(play.view.now()) < FRESH,
    }
}

fn shown(play: PlayState, entry: &Entry) -> Span<'static> {
    fg([&entry.in_full(), " "].concat(), if is_news(play, entry) { entry.colour } else { theme::DIM })
}

/// What the board shows anyway is left out, once it is no longer news.
fn history(play: PlayState, rows: usize) -> Vec<Line<'static>> {
    let worth_a_row = play.log.entries.iter().rev().filter(|entry| !entry.is_minor || is_news(play, entry));
    let mut lines = Vec::from_iter(worth_a_row.take(rows).map(|entry| shown(play, entry).into()));
    lines.reverse();
    lines
}

/// As much of the latest as fits one line, leaving out minor things first.
pub fn news(play: PlayState, width: usize) -> Line<'static> {
    let mut entries: Vec<&Entry> = Vec::with_capacity(MOST_NEWS);
    for entry in play.log.entries.iter().rev().take_while(|entry| is_news(play, entry)).take(MOST_NEWS) {
        if entries.iter().all(|later| later.text != entry.text) {
            entries.insert(0, entry);
        }
    }
    let length_of = |entry: &Entry| entry.in_full().len() + 1;
    let mut length: usize = entries.iter().copied().map(length_of).sum();
    while entries.len() > 1 && length > width + 1 {
        length -= length_of(entries.remove(entries.iter().position(|entry| entry.is_minor).unwrap_or(0)));
    }
    entries.into_iter().map(|entry| shown(play, entry)).collect()
}

fn timeline(PlayState { view, company, .. }: PlayState, length: Ticks, speed: Option<Percent>) -> Line<'static> {
    let state = match (view.outcome(), speed) {
        (Some(Outcome::Won(_)), _) => "won".to_owned(),
        (Some(Outcome::Died(_)), _) => "died".to_owned(),
        (Some(Outcome::Retreated), _) => "left".to_owned(),
        _ if view.elapsed() == length => "end".to_owned(),
        (None, Some(speed)) => format!("x{}", f64::from(speed.0) / 100.0),
        (None, None) => "paused".to_owned(),
    };
    let place = fg(format!(" tick {} of {}", view.elapsed().0, length.0), theme::TEXT);
    let is_named = view.terms().party > 1 || !company.names.is_empty();
    let whose = if is_named { format!("of {}, ", company.name(view.seat())) } else { String::new() };
    let [played, left] = bar(view.elapsed().0.into(), length.0.into(), 40 - whose.len(), theme::ARCANE);
    vec![strong(format!("Replay {whose}{state:<7}"), theme::ARCANE), played, left, place].into()
}
