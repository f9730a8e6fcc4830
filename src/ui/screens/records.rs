//! Records and past runs, to watch or to race.

use std::path::PathBuf;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;

use super::Reply;
use crate::grid::Dir;
use crate::run_file::SeedKind;
use crate::store::{PastRun, date};
use crate::term::{Key, Press};
use crate::ui::MenuKey;
use crate::ui::canvas::{Canvas, SMALLEST, below};
use crate::ui::menu::Menu;
use crate::ui::theme::{self, fg, hints, strong};
use crate::ui::words::{fate, game_time, grouped};

const ROWS: usize = 15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecordsChoice {
    Watch(PathBuf),
    Race(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Records {
    runs: Vec<PastRun>,
    shows_all: bool,
    menu: Menu,
}

impl Records {
    pub fn new(runs: Vec<PastRun>) -> Self {
        Self { shows_all: !runs.iter().any(|run| run.is_a_record), runs, menu: Menu(0) }
    }

    fn listed(&self) -> Vec<&PastRun> {
        let mut runs: Vec<&PastRun> = self.runs.iter().filter(|run| self.shows_all || run.is_a_record).collect();
        runs.sort_by_key(|run| (!self.shows_all).then_some((run.fate, run.header.category.seed_kind)));
        runs
    }

    pub fn press(&mut self, press: Press) -> Reply<RecordsChoice> {
        let count = self.listed().len();
        // Watching or racing a run that can still be resumed would give its hidden seed away.
        let file = self.listed().get(self.menu.0).filter(|run| run.seed().is_some()).map(|run| run.file.clone());
        match (press.key, MenuKey::of(press)) {
            (Key::Char('q'), _) | (_, Some(MenuKey::Back)) => return Reply::Close,
            (Key::Char('g'), _) => return file.map_or(Reply::Stay, |file| Reply::Chose(RecordsChoice::Race(file))),
            (_, Some(MenuKey::Choose)) => {
                return file.map_or(Reply::Stay, |file| Reply::Chose(RecordsChoice::Watch(file)));
            }
            (Key::Tab, _) | (_, Some(MenuKey::Way(Dir::E | Dir::W))) => {
                (self.shows_all, self.menu) = (!self.shows_all, Menu(0))
            }
            (_, Some(key)) => self.menu.steer(key, count.max(1)),
            _ => {}
        }
        Reply::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let page = canvas.middle(SMALLEST).inner(Margin::new(1, 0));
        canvas.write(page, 0, theme::tabs(&["Records", "All runs"], usize::from(self.shows_all)));
        canvas.write(
            page,
            23,
            hints(&[("Tab", "other list"), ("Enter", "watch"), ("g", "race its ghost"), ("Esc", "back")]),
        );
        let runs = self.listed();
        let Some(chosen) = runs.get(self.menu.0) else {
            return canvas.write(page, 2, fg("Nothing yet. Wins are ranked by time, and deaths by score.", theme::DIM));
        };
        canvas.write(
            page,
            2,
            fg(format!("  {:<11}{:>8} {:>8}  {:<20} category", "ending", "time", "score", "seed"), theme::DIM),
        );
        let top = self.menu.0 / ROWS * ROWS;
        Menu(self.menu.0 - top).draw(
            canvas,
            Rect { height: ROWS as u16, ..below(page, 3) },
            runs[top..].iter().map(|run| row(run)),
        );

        let rank = if chosen.is_ranked { "ranked".to_owned() } else { format!("{}, unranked", chosen.header.origin) };
        let (when, wall) = (date(chosen.header.started, "%Y-%m-%d %H:%M UTC"), game_time(chosen.wall.tenths()));
        canvas.write(
            page,
            20,
            fg(format!("{when}; {} seed; {rank}; wall clock {wall}", chosen.header.category.seed_kind), theme::DIM),
        );
        canvas.write(page, 19, fg(chosen.header.category.to_string(), theme::TEXT));
        let splits: Vec<String> = chosen.splits.iter().map(|split| game_time(split.tenths())).collect();
        canvas.write(
            page,
            21,
            fg(if splits.is_empty() { String::new() } else { format!("Splits {}", splits.join("  ")) }, theme::DIM),
        );
    }
}

fn row(run: &PastRun) -> Vec<Span<'static>> {
    let is_random = run.header.category.seed_kind == SeedKind::Random;
    vec![
        fate(run.fate, run.level),
        strong(if run.is_a_record { "*" } else { " " }, theme::GOLD),
        fg(format!("{:>8} {:>8}  ", game_time(run.time.tenths()), grouped(run.score)), theme::BRIGHT),
        fg(
            format!("{:<20.20} ", run.seed().unwrap_or("(hidden)".to_owned())),
            if is_random { theme::DIM } else { theme::TEXT },
        ),
        fg(
            format!("{}, {}, {}", run.header.category.mode, run.header.category.difficulty, run.header.category.clock)
                .replace("run, ", ""),
            theme::DIM,
        ),
    ]
}
