//! A long text to page through: the log, or the room in sentences.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::preview;
use crate::grid::Dir;
use crate::protocol::Splits;
use crate::rules::{Pair, Percent, Potion, Rules, Tick, Vial};
use crate::sim::View;
use crate::store::{Find, Profile};
use crate::term::Press;
use crate::ui::log::Entry;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::theme::{self, fg, hints, strong};
use crate::ui::widgets::{Page, prose};
use crate::ui::words::capitalised;
use crate::ui::words::game_time;
use crate::ui::{Log, MenuKey, Race, describe, splits_table};

const PAGE: usize = 20;

#[derive(Clone, Debug)]
pub struct Scroll {
    title: &'static str,
    lines: Vec<Line<'static>>,
    top: usize,
}

impl Scroll {
    /// The newest first.
    pub fn of_log(log: &Log) -> Self {
        let line = |entry: &Entry| {
            let time = game_time(Tick(1).until(entry.tick));
            Line::from(vec![fg(format!("{time:>7} "), theme::DIM), fg(entry.in_full().into_owned(), entry.colour)])
        };
        Self { title: "Log, newest first", lines: log.entries.iter().rev().map(line).collect(), top: 0 }
    }

    pub fn of_splits(view: View, race: Race) -> Self {
        let splits = Splits::of(view, race.times, &race.bests.segments, race.ghost_times);
        Self { title: "Splits", lines: splits_table(&splits, race.ghost_times.is_some()), top: 0 }
    }

    pub fn of_room(view: View) -> Self {
        Self { title: "The room", lines: describe::room(view).into_iter().map(Line::from).collect(), top: 0 }
    }

    pub fn of_charms(view: View) -> Self {
        let mut lines = describe::charms(view);
        let first = match view.hero().charms() {
            [] => "None yet. There is a chest of them in each cache, and after each boss.".into(),
            _ => describe::families(view),
        };
        if first.width() > 0 {
            lines.splice(..0, [first, "".into()]);
        }
        Self { title: "Your charms", lines, top: 0 }
    }

    pub fn of_beasts(rules: &Rules, profile: &Profile) -> Self {
        let mut lines: Vec<Line> = Vec::new();
        for kind in rules.bestiary.enemies().filter(|&kind| rules.bestiary[kind].worth > 0) {
            let beast = &rules.bestiary[kind];
            if !profile.has(Find::Enemy, rules.bestiary.id(kind)) {
                lines.push(fg("? not yet met", theme::DIM).into());
                continue;
            }
            let stats = format!(
                "  health {}, Attack {}, Defense {}, Speed {}",
                beast.health.0, beast.attack.0, beast.defense.0, beast.speed.0
            );
            lines.push(
                vec![strong(format!("{} {}", beast.glyph, beast.name), beast.colour), fg(stats, theme::DIM)].into(),
            );
            lines.push(beast.about.clone().into());
            lines.extend(
                describe::resistances(rules, &beast.traits).map(|text| format!("{}.", capitalised(&text)).into()),
            );
            lines.extend(beast.hint().map(|hint| fg(hint.to_owned(), theme::GOLD).into()));
            lines.push("".into());
        }
        Self { title: "The bestiary", lines, top: 0 }
    }

    pub fn of_recipes(rules: &Rules, profile: &Profile) -> Self {
        let line = |pair: Pair| {
            let known = profile
                .has(Find::Brew, &rules.ids.pair_id(pair))
                .then(|| preview::gist(rules, rules.recipe(Potion { vial: Vial::SmallBomb, pair }), Percent::WHOLE));
            Line::from(
                [
                    vec![fg(format!("{:<19}", rules.ids.pair_id(pair)), theme::TEXT)],
                    known.unwrap_or(vec![fg("not yet tried", theme::DIM)]),
                ]
                .concat(),
            )
        };
        Self {
            title: "The recipe book: each brew in a small bomb",
            lines: rules.ids.pairs().map(line).collect(),
            top: 0,
        }
    }
}

impl Screen for Scroll {
    fn press(&mut self, press: Press, _: &Context) -> Option<Response> {
        let last = self.lines.len().saturating_sub(PAGE / 2);
        self.top = match MenuKey::of(press) {
            Some(MenuKey::Way(Dir::N)) => self.top.saturating_sub(1),
            Some(MenuKey::Way(Dir::S)) => (self.top + 1).min(last),
            Some(MenuKey::Way(Dir::NE | Dir::NW | Dir::W)) => self.top.saturating_sub(PAGE),
            Some(MenuKey::Way(Dir::SE | Dir::SW | Dir::E)) => (self.top + PAGE).min(last),
            _ => return Some(Response::Close),
        };
        None
    }

    fn draw(&self, _: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let page = Page::filling(area);
        strong(self.title, theme::GOLD).render(page.heading, buf);
        let lines: Vec<Line> = self.lines.iter().skip(self.top).take(page.body.height.into()).cloned().collect();
        prose(lines).render(page.body, buf);
        hints(&[("arrows", "scroll"), ("Esc", "back")]).render(page.keys, buf);
        Some(page.body.as_position())
    }
}
