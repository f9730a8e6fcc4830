//! The top row: where the player is, the timer and the seed.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::SIDEBAR;
use super::boss_bar::BossBar;
use super::state::PlayState;
use crate::rng::Seed;
use crate::ui::race::Tag;
use crate::ui::theme::{self, fg, strong};
use crate::ui::widgets::{Ends, columns};
use crate::ui::words;

/// A narrower header has no room for a boss's bar. The sidebar has one too.
const WIDE: u16 = 110;

pub struct Header<'a> {
    pub play: PlayState<'a>,
    pub bar: Option<BossBar<'a>>,
}

impl Widget for Header<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let [_, over_the_board, _, over_the_sidebar] = columns(area, [Some(1), None, Some(3), Some(SIDEBAR - 1)]);
        let (play, timer) = (self.play, self.play.race.timer(self.play.view));
        if let Some(bar) = self.bar.filter(|_| area.width >= WIDE) {
            bar.render(over_the_board, buf);
            return Ends::new(timer, Line::from_iter(play.race.tag.map(Tag::shown))).render(over_the_sidebar, buf);
        }
        Ends::new(title(play), timer).render(over_the_board, buf);
        Ends::left(fg(seed(play), theme::DIM)).render(over_the_sidebar, buf);
    }
}

fn title(PlayState { view, name, race, .. }: PlayState) -> Line<'static> {
    let mut title = Line::from_iter(words::level_name(view));
    let verdict = view.encounter_level().and_then(|level| view.verdict(level));
    title.extend(verdict.map(|verdict| fg(format!("  {}", verdict.word), verdict.colour)));
    if let Some((wave, of)) = view.wave().filter(|&(_, of)| of > 1) {
        title.push_span(fg(format!("  wave {wave}/{of}"), theme::DIM));
    }
    if let Some(id) = view.modifier().filter(|id| view.rules().variants.modifiers().contains(id)) {
        let modifier = &view.rules().variants[id];
        title.push_span(fg(format!(" {}", modifier.id.get_ref()), modifier.colour));
    }
    let task = view.goal().map(words::goal).filter(|task| !task.is_empty());
    title.extend(task.or(name.map(str::to_owned)).map(|task| strong(task, theme::GOOD)));
    let heat = Some(view.terms().heat).filter(|&heat| heat > 0 && view.wave().is_none());
    title.extend(heat.map(|heat| fg(format!("  heat {heat}"), theme::BAD)));
    title.extend(race.tag.map(Tag::shown));
    title
}

fn seed(play: PlayState) -> String {
    match play.race.seed.map(Seed::to_string) {
        _ if play.name.is_some() => String::new(),
        None => "hidden seed".to_owned(),
        Some(seed) if seed.len() + "seed ".len() < SIDEBAR.into() => format!("seed {seed}"),
        Some(seed) => seed,
    }
}
