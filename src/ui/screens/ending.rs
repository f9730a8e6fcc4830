//! Death and victory, beside the last moments of the run.

use std::time::Duration;

use ratatui::layout::Position;
use ratatui::text::Line;

use super::Reply;
use crate::grid::Dir;
use crate::sim::{self, Outcome, Source};
use crate::term::{Key, Press};
use crate::ui::canvas::{Canvas, columns};
use crate::ui::play::{self, Layout, SIDEBAR, Scene};
use crate::ui::theme::{self, fg, hints, strong};
use crate::ui::words::{game_time, grouped, seconds, source_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Afterwards {
    Retry,
    NewRun,
    Title,
}

/// Longer than a held key takes to start repeating.
const STRAYS_END: Duration = Duration::from_millis(700);

#[derive(Clone, Debug, Default)]
pub struct EndScreen {
    /// For a puzzle that has been solved: the potions of its known answers.
    pub answers: Vec<String>,
    pub is_a_lesson: bool,
    pub is_a_race: bool,
    /// How many ticks before the end are being looked at.
    pub rewound: usize,
    /// When the fight ended, or its last key came in.
    pub last_stray: Duration,
}

impl EndScreen {
    /// Keys from the fight will still be arriving, so one that `is_bound` to an action leaves only after a silence.
    pub fn press(&mut self, press: Press, is_bound: bool, moments: usize, now: Duration) -> Reply<Afterwards> {
        let is_stray = is_bound && now < self.last_stray + STRAYS_END;
        if is_stray {
            self.last_stray = now;
        }
        match press.key {
            Key::Char('t' | 'n') if is_stray => {}
            Key::Char('t') => return Reply::Chose(Afterwards::Retry),
            Key::Char('n') => return Reply::Chose(Afterwards::NewRun),
            Key::Esc => return Reply::Chose(Afterwards::Title),
            Key::Arrow(Dir::W) => self.rewound = (self.rewound + 1).min(moments.saturating_sub(1)),
            Key::Arrow(Dir::E) => self.rewound = self.rewound.saturating_sub(1),
            _ => {}
        }
        Reply::Stay
    }

    /// `scene` is the moment being looked at, and `end` the last.
    pub fn draw(&self, canvas: &mut Canvas, scene: Scene, end: Scene) {
        let layout = Layout::of(canvas.area());
        play::draw_room(canvas, layout, scene);
        let side = columns(layout.sidebar, 1, layout.sidebar.width);
        let mut lines = summary(end);
        if !self.answers.is_empty() {
            lines.push(fg("Answers include:", theme::DIM).into());
            lines.extend(self.answers.iter().map(|answer| Line::from(answer.clone())));
        }
        if self.is_a_lesson {
            lines.push(strong("Press n to go on.", theme::GOLD).into());
        }
        canvas.prose(side, lines);
        canvas.cursor = Position::new(side.x, side.y);

        let told = scene.log.entries.iter().rev().filter(|entry| entry.tick <= scene.view.now());
        for (row, entry) in (0..layout.footer.height - 1).rev().zip(told) {
            canvas.write(layout.footer, row, fg(&entry.text, entry.colour));
        }
        let before = scene.view.now().until(end.view.now());
        let rewind = match self.rewound {
            0 => "rewind".to_owned(),
            _ => format!("{} before, at {} health", seconds(before), scene.view.player().health),
        };
        let next = match end.view.goal() {
            _ if self.is_a_lesson => "go on",
            _ if self.is_a_race => "lobby",
            Some(_) => "puzzles",
            None => "new seed",
        };
        let keys = [("t", "try again"), ("n", next), ("Esc", "title"), ("left right", &rewind)];
        canvas.write(layout.footer, layout.footer.height - 1, hints(&keys));
    }
}

fn summary(Scene { view, race, .. }: Scene) -> Vec<Line<'static>> {
    let (heading, story) = match view.outcome() {
        Some(Outcome::Died(Source::Time)) => {
            (strong("OUT OF TIME", theme::BAD), "Another brew may be quicker.".to_owned())
        }
        Some(Outcome::Won(_)) if view.goal().is_some() => (strong("SOLVED", theme::GOOD), String::new()),
        Some(Outcome::Died(source)) => {
            (strong("YOU DIED", theme::BAD), format!("Killed by {}.", source_name(view, source)))
        }
        Some(Outcome::Won(sim::Ending::Escaped)) => {
            (strong("YOU ESCAPED", theme::GOOD), "You climb into daylight. Below, a still bubbles.".to_owned())
        }
        Some(Outcome::Retreated) => {
            (strong("YOU GOT OUT", theme::GOLD), "Behind you, the gate does not quite shut.".to_owned())
        }
        Some(Outcome::Won(_)) if view.sky().is_some() => {
            (strong("VICTORY", theme::GOLD), "Four lords lie still. Tonight, nothing rises.".to_owned())
        }
        Some(Outcome::Won(sim::Ending::Conquered)) | None => {
            (strong("VICTORY", theme::GOLD), "Your rival falls, and her still goes cold.".to_owned())
        }
    };
    let fact =
        |name: &str, value: String| Line::from(vec![fg(format!("{name:<8}"), theme::DIM), fg(value, theme::BRIGHT)]);
    let mut lines = vec![heading.into(), story.into(), "".into()];
    lines.extend(race.verdict(view).map(Line::from));
    lines.push(fact("Time", game_time(race.times.ranked(view).tenths())));
    lines.extend(view.progress().map(|_| fact("Elapsed", game_time(race.times.wall.tenths()))));
    lines.push(fact("Kills", view.tally().kills.to_string()));
    lines.push(fact("Combo", view.tally().best_combo.to_string()));
    lines.push(fact("Score", grouped(view.tally().score)));
    let seed = view.setup().seed.to_string();
    lines.extend((!race.hides_seed && seed.len() >= SIDEBAR.into()).then(|| fact("Seed", seed)));
    lines.push("".into());
    lines.extend(if race.ghosts.is_empty() { Vec::new() } else { race.standings(view) });
    lines.extend(race.splits(view));
    lines
}
