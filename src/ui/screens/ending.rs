//! Death and victory. A run has a report, and any game its last moments to look back through.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::report;
use super::scroll::Scroll;
use crate::grid::Dir;
use crate::sim::{Outcome, Stretch, View, World};
use crate::term::{Key, Press};
use crate::ui::Action;
use crate::ui::play::{self, Areas, PlayState, SIDEBAR};
use crate::ui::race::Race;
use crate::ui::request::Request;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::settings::Scale;
use crate::ui::theme::{self, fg, hints, strong};
use crate::ui::widgets::{indented, prose};
use crate::ui::words::{game_time, grouped, seconds};

/// Where the player can go on to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Lesson,
    Lobby,
    Puzzles,
    Bosses,
    NewSeed,
}

/// Longer than a held key takes to start repeating.
const STRAYS_END: Duration = Duration::from_millis(700);

pub struct EndScreen {
    next: Next,
    /// For a puzzle that has been solved: the potions of its known answers.
    answers: Vec<String>,
    /// The world after each of the last ticks, the last first.
    moments: Vec<World>,
    /// How many ticks before the end are being looked at.
    rewound: usize,
    /// When the fight ended, or its last key came in.
    last_stray: Duration,
}

impl EndScreen {
    pub fn new(next: Next, answers: Vec<String>, moments: Vec<World>, now: Duration) -> Self {
        Self { next, answers, moments, rewound: 0, last_stray: now }
    }

    /// The one that is being looked at.
    fn moment<'a>(&'a self, end: PlayState<'a>) -> PlayState<'a> {
        let end = PlayState { target: None, ..end };
        let Some(world) = self.moments.get(self.rewound) else { return end };
        PlayState { view: world.view_of(end.view.seat()), race: Race { ghosts: &[], ..end.race }, ..end }
    }

    fn keys(&self, moment: PlayState, end: PlayState) -> Line<'static> {
        let before = seconds(moment.view.now().until(end.view.now()));
        let rewind = match self.rewound {
            0 => "rewind".to_owned(),
            _ => format!("{before} before, at {} health", moment.view.player().health),
        };
        let next = match self.next {
            Next::Lesson => "go on",
            Next::Lobby => "lobby",
            Next::Puzzles => "puzzles",
            Next::Bosses => "bosses",
            Next::NewSeed => "new seed",
        };
        let more = [may_practise(end).then_some(("p", "practise")), has_splits(end).then_some(("s", "splits"))];
        let more = more.into_iter().flatten().filter(|_| self.rewound == 0);
        let keys = [("t", "try again"), ("n", next)].into_iter().chain(more);
        hints(&Vec::from_iter(keys.chain([("Esc", "title"), ("left right", &rewind)])))
    }
}

fn stretch(view: View) -> Option<Stretch> {
    view.progress()?.stretch()
}

/// The room of a death. With a seed that is still hidden, that would be a look ahead of others.
fn may_practise(PlayState { view, race, .. }: PlayState) -> bool {
    let is_alone_and_dead = matches!(view.outcome(), Some(Outcome::Died(_))) && view.terms().party == 1;
    let has_come_in = race.times.stays.len() > 1 && stretch(view) != Some(Stretch::Room);
    is_alone_and_dead && has_come_in && race.seed.is_some()
}

fn has_splits(PlayState { view, .. }: PlayState) -> bool {
    view.progress().is_some() && stretch(view) != Some(Stretch::Room)
}

impl Screen for EndScreen {
    /// Keys from the fight will still be arriving, so one that is bound to an action leaves only after a silence.
    fn press(&mut self, press: Press, context: &Context) -> Option<Response> {
        let (end, action) = (context.play?, context.settings.keymap.action(press));
        if action == Some(Action::Restart) && (end.view.progress().is_none() || stretch(end.view).is_some()) {
            return Some(Response::Ask(Request::Retry));
        }
        let is_stray = action.is_some_and(|it| !matches!(it, Action::Say | Action::Log))
            && context.now < self.last_stray + STRAYS_END;
        if is_stray {
            self.last_stray = context.now;
        }
        match press.key {
            Key::Char('t' | 'n' | 'p' | 's') if is_stray => {}
            Key::Char('p') if may_practise(end) => return Some(Response::Ask(Request::PractiseTheRoom)),
            Key::Char('s') if has_splits(end) => {
                return Some(Response::Open(Box::new(Scroll::of_splits(end.view, end.race))));
            }
            Key::Char('t') => return Some(Response::Ask(Request::Retry)),
            Key::Char('n') => return Some(Response::Ask(Request::PlayNext)),
            Key::Esc => return Some(Response::Ask(Request::Title)),
            Key::Arrow(Dir::W) | Key::Pad(Dir::W) => {
                self.rewound = (self.rewound + 1).min(self.moments.len().saturating_sub(1))
            }
            Key::Arrow(Dir::E) | Key::Pad(Dir::E) => self.rewound = self.rewound.saturating_sub(1),
            _ => {}
        }
        None
    }

    fn is_a_menu(&self) -> bool {
        false
    }

    fn next_change(&self, context: &Context) -> Option<Duration> {
        context.play?.effects.next_change(Scale::Far)
    }

    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let end = context.play?;
        if end.effects.is_someone_great_dying() {
            return play::draw(end, context.settings, area, buf);
        } else if self.rewound == 0 && end.view.progress().is_some() && stretch(end.view).is_none() {
            let (keys, cursor) = report::draw(end, context, area, buf);
            self.keys(end, end).render(keys, buf);
            return Some(cursor);
        }
        let areas = Areas::of(end.view, context.settings, area);
        let (moment, side) = (self.moment(end), indented(areas.sidebar));
        play::draw_room(moment, context.settings, areas, buf);
        let mut lines = summary(end);
        if !self.answers.is_empty() {
            lines.push(fg("Answers include:", theme::DIM).into());
            lines.extend(self.answers.iter().map(|answer| Line::from(answer.clone())));
        }
        if self.next == Next::Lesson {
            lines.push(strong("Press n to go on.", theme::GOLD).into());
        }
        prose(lines).render(side, buf);

        let [log, keys] = Layout::vertical([Fill(1), Length(1)]).areas(areas.beneath());
        let told = moment.log.entries.iter().rev().filter(|entry| entry.tick <= moment.view.now());
        let told = told.map(|entry| fg(entry.in_full(), entry.colour));
        for (row, line) in log.rows().rev().zip(told) {
            line.render(row, buf);
        }
        self.keys(moment, end).render(keys, buf);
        Some(side.as_position())
    }
}

fn summary(PlayState { view, race, .. }: PlayState) -> Vec<Line<'static>> {
    let (heading, story) = report::verdict(view);
    let fact =
        |name: &str, value: String| Line::from(vec![fg(format!("{name:<8}"), theme::DIM), fg(value, theme::BRIGHT)]);
    let mut lines = vec![heading.into(), story.into(), "".into()];
    lines.extend(race.verdict(view).map(Line::from));
    lines.push(fact("Time", game_time(race.times.ranked(view).tenths())));
    if stretch(view).is_some() {
        lines.extend(race.bests.splits.first().map(|best| fact("To beat", game_time(best.tenths()))));
        lines.push(fact("Health", view.player().health.max(0).to_string()));
        return lines;
    }
    lines.extend(view.progress().map(|_| fact("Elapsed", game_time(race.times.wall.tenths()))));
    lines.extend(view.terms().endless.then(|| fact("Depth", view.deepest().to_string())));
    lines.push(fact("Kills", view.kills().to_string()));
    lines.push(fact("Combo", view.hero().combo().best.to_string()));
    lines.push(fact("Score", grouped(view.score())));
    let long_seed = race.seed.map(ToString::to_string).filter(|seed| seed.len() >= SIDEBAR.into());
    lines.extend(long_seed.map(|seed| fact("Seed", seed)));
    lines.push("".into());
    lines.extend(if race.ghosts.is_empty() { Vec::new() } else { race.standings(view) });
    lines.extend(race.splits());
    lines
}
