//! Records and past runs, to watch or to race.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{self, Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Row, Table, Widget};

use crate::grid::Dir;
use crate::rules::RuleSet;
use crate::run_file::{Category, SeedKind};
use crate::store::{PastRun, date};
use crate::term::{Key, Press};
use crate::ui::MenuKey;
use crate::ui::request::Request;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::theme::{self, fg, hints, strong};
use crate::ui::widgets::{Menu, Page};
use crate::ui::words::{fate, game_time, grouped};

/// The ending, the time, the score, the seed and the category.
const COLUMNS: [Constraint; 5] = [Length(11), Length(8), Length(9), Length(23), Fill(1)];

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
}

impl Screen for Records {
    fn press(&mut self, press: Press, _: &Context) -> Option<Response> {
        let count = self.listed().len();
        let file = self.listed().get(self.menu.0).map(|run| run.file.clone());
        match (press.key, MenuKey::of(press)) {
            (Key::Char('q'), _) | (_, Some(MenuKey::Back)) => return Some(Response::Close),
            (Key::Char('g'), _) => return Some(Response::Ask(Request::RaceGhost(file?))),
            (_, Some(MenuKey::Choose)) => return Some(Response::Ask(Request::Replay(file?))),
            (Key::Tab, _) | (_, Some(MenuKey::Way(Dir::E | Dir::W))) => {
                (self.shows_all, self.menu) = (!self.shows_all, Menu(0))
            }
            (_, key) => self.menu.steer(key?, count),
        }
        None
    }

    fn draw(&self, _: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let (page, runs) = (Page::centred(area), self.listed());
        theme::tabs(&["Records", "All runs"], usize::from(self.shows_all)).render(page.heading, buf);
        hints(&[("Tab", "other list"), ("Enter", "watch"), ("g", "race its ghost"), ("Esc", "back")])
            .render(page.keys, buf);
        let Some(chosen) = runs.get(self.menu.0) else {
            fg("Nothing yet. Wins are ranked by time, and deaths by score.", theme::DIM).render(page.body, buf);
            return None;
        };
        let [names, table, _, beneath] = Layout::vertical([Length(1), Length(15), Length(1), Fill(1)]).areas(page.body);
        fg(format!("  {:<11}{:>8} {:>8}  {:<20} category", "ending", "time", "score", "seed"), theme::DIM)
            .render(names, buf);
        details(chosen).render(beneath, buf);
        self.menu.draw_table(Table::new(runs.iter().map(|run| row(run)), COLUMNS).column_spacing(0), table, buf)
    }
}

fn row(run: &PastRun) -> Row<'static> {
    let Category { mode, difficulty, clock, seed_kind, .. } = run.header.category;
    let seed = run.seed().unwrap_or("(hidden)".to_owned());
    Row::new([
        Line::from(vec![fate(run.fate, run.level), strong(if run.is_a_record { "*" } else { " " }, theme::GOLD)]),
        fg(game_time(run.time.tenths()), theme::BRIGHT).into_right_aligned_line(),
        fg(grouped(run.score), theme::BRIGHT).into_right_aligned_line(),
        fg(format!("  {seed:.20}"), if seed_kind == SeedKind::Random { theme::DIM } else { theme::TEXT }).into(),
        fg(format!("{mode}, {difficulty}, {clock}").replace("run, ", ""), theme::DIM).into(),
    ])
}

fn details(run: &PastRun) -> Text<'static> {
    let rank = if run.is_ranked { "ranked".to_owned() } else { format!("{}, unranked", run.header.origin) };
    let (when, wall) = (date(run.header.started, "%Y-%m-%d %H:%M UTC"), game_time(run.wall.tenths()));
    let splits: Vec<String> = run.splits.iter().map(|split| game_time(split.tenths())).collect();
    let rule_set = RuleSet::number_of(&run.rules).map(|number| format!("; rule set {number}")).unwrap_or_default();
    Text::from_iter([
        fg(format!("{}{rule_set}", run.header.category), theme::TEXT),
        fg(format!("{when}; {} seed; {rank}; wall clock {wall}", run.header.category.seed_kind), theme::DIM),
        fg(if splits.is_empty() { String::new() } else { format!("Splits {}", splits.join("  ")) }, theme::DIM),
    ])
}
