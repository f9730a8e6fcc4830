//! The player's state, then the enemies with the most urgent first, then the minimap if there is room.

mod enemies;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::state::PlayState;
use super::{floor, party};
use crate::rules::{Potion, Tick, Ticks, Vial};
use crate::sim::{OrbState, Order, View};
use crate::ui::keymap::{Action, Keymap};
use crate::ui::level_map::{self, Scale};
use crate::ui::places;
use crate::ui::theme::{self, bar, fg, run_of, strong};
use crate::ui::widgets::{self, Clipped, Ends, indented};
use crate::ui::words::{grouped, seconds, whole_seconds};

const MINIMAP_ROWS: u16 = 7;

/// Each is drawn as it comes. Collecting their spans would take longer than drawing them.
struct Rows<'a> {
    spare: Rect,
    buf: &'a mut Buffer,
}

impl Rows<'_> {
    fn push(&mut self, left: &[Span], right: &[Span]) {
        let [row, spare] = widgets::rows(self.spare, [Some(1), None]);
        Ends::draw(left, right, row, self.buf);
        self.spare = spare;
    }
}

pub struct Sidebar<'a> {
    pub play: PlayState<'a>,
    pub keymap: &'a Keymap,
}

impl Widget for Sidebar<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (view, ghosts) = (self.play.view, self.play.race.ghosts);
        let mut rows = Rows { spare: area, buf };
        self.fill(&mut rows);
        let spare = rows.spare.height;
        if let Some((npc, remark)) = floor::npc_beside(self.play).and_then(|npc| Some((npc, npc.remark.as_ref()?))) {
            let [_, speech] = widgets::rows(indented(area), [None, Some(spare.saturating_sub(1))]);
            let lines = vec![strong(format!("The {}", npc.role), theme::GOLD).into(), format!("\"{remark}\"").into()];
            Clipped(lines.into()).render(speech, buf);
        } else if spare >= MINIMAP_ROWS && view.level().is_none_or(|level| level.number > 0) {
            let height = spare.min(MINIMAP_ROWS + area.height.saturating_sub(19) / 2);
            let [_, minimap] = widgets::rows(indented(area), [None, Some(height)]);
            level_map::draw(view, ghosts, Scale::SMALL, None, minimap, buf);
        }
    }
}

impl Sidebar<'_> {
    fn fill(&self, rows: &mut Rows) {
        let view = self.play.view;
        vitals(view, rows);
        for ghost in self.play.race.ghosts {
            rows.push(&[fg(format!(" {:.11}", ghost.name), theme::DIM)], &[fg(ghost.in_words(view), theme::GHOST)]);
        }
        party::rows(self.play, self.keymap, |left, right| rows.push(left, right));
        conditions(view, self.keymap, rows);
        expedition(view, rows);
        place(view, rows);
        rows.push(&[], &[]);
        enemies::list(self.play, rows);
    }
}

fn vitals(view: View, rows: &mut Rows) {
    let (player, rules, now) = (view.player(), view.rules(), view.now());
    let colour = match i64::from(player.health) * 10 / i64::from(player.full_health) {
        ..3 => theme::BAD,
        3..6 => theme::GOLD,
        _ => theme::GOOD,
    };
    let (healing, most) = (view.belt().healing() as usize, rules.combat.healing.most as usize);
    let roll = match now.until(player.roll_ready) {
        _ if !player.may_move(rules) => fg("held ", theme::BAD),
        Ticks(0) => fg("ready", theme::GOOD),
        left => fg(format!("{:<5}", seconds(left)), theme::DIM),
    };
    let [full, lost] = bar(player.health.into(), player.full_health.into(), 14, colour);
    rows.push(
        &[strong(" @ ", theme::BRIGHT), full, lost],
        &[strong(format!(" {}", player.health), colour), fg(format!("/{}", player.full_health), theme::DIM)],
    );
    let [held, spent] = [run_of::<b'+'>(healing), run_of::<b'.'>(most.saturating_sub(healing))];
    rows.push(
        &[fg(" heal ", theme::DIM), strong(held, theme::GOOD), fg(spent, theme::FAINT)],
        &[fg("roll ", theme::DIM), roll],
    );
    rows.push(&combo(view), &[fg(grouped(view.score()), theme::TEXT)]);
}

/// The orb, shields, statuses and the blade's coating.
fn conditions(view: View, keymap: &Keymap, rows: &mut Rows) {
    let (player, rules, now) = (view.player(), view.rules(), view.now());
    if let Some(orb) = view.hero().orb() {
        let (brew, orb_key) = (view.belt().last_brew().map(|brew| rules.recipe(brew)), keymap.name(Action::Orb));
        let state = match orb.state() {
            OrbState::InHand => fg(format!("{orb_key} throws"), theme::GOOD),
            OrbState::Flying | OrbState::Resting => fg(format!("{orb_key} recalls"), theme::GOLD),
            OrbState::Recalled { .. } => fg("returning", theme::DIM),
            OrbState::Phasing => fg("phasing", theme::DIM),
        };
        let brew = brew.map(|brew| fg(format!("{:.10}", brew.brew), brew.colour));
        rows.push(&[fg(" orb ", theme::DIM), brew.unwrap_or_default()], &[state]);
    }
    if player.shields > 0 {
        rows.push(&[fg(" ) shielded", theme::GOLD)], &[fg(format!("x{}", player.shields), theme::GOLD)]);
    }
    let mut timed = |name: String, colour, ends: Tick| {
        rows.push(&[fg(name, colour)], &[fg(whole_seconds(now.until(ends).max(Ticks::ONE)), colour)])
    };
    for held in &player.statuses {
        let rule = rules.status(held.status);
        timed(format!(" {} {}", rule.icon, rules.id(held.status)), rule.colour, held.ends);
    }
    if let Some(coating) = player.coating(now) {
        let recipe = rules.recipe(coating.dose.potion);
        timed(format!(" {} blade", recipe.brew), recipe.colour, coating.ends);
    }
}

/// Coins and the region's rule, an open event, and the stairways that there are to choose between.
fn place(view: View, rows: &mut Rows) {
    let line = |rows: &mut Rows, span: Span| rows.push(&[fg(" ", theme::TEXT), span], &[]);
    let coins = Some(view.hero().coins()).filter(|&coins| coins > 0 && view.sky().is_none());
    let omen = places::omen(view);
    if coins.is_some() || omen.is_some() {
        let unit = if omen.as_ref().is_some_and(|omen| omen.width() > 13) { "c" } else { " coins" };
        rows.push(coins.map(|it| fg(format!(" {it}{unit}"), theme::GOLD)).as_slice(), omen.as_slice());
    }
    if let Some(pair) = view.hero().habits().stale() {
        let recipe = view.rules().recipe(Potion { vial: Vial::SmallBomb, pair });
        line(rows, fg(format!("{} is stale", recipe.brew), theme::DIM));
    }
    if let Some(event) = view.event().filter(|event| event.is_open) {
        places::task(view, event).into_iter().for_each(|task| line(rows, strong(task, theme::ARCANE)));
    }
    for (at, below) in places::fork(view) {
        rows.push(&[], &[]);
        line(rows, fg(format!("{} >>", places::side_of(view, at)), theme::GOLD));
        places::stairway(view, below).into_iter().for_each(|span| line(rows, span));
    }
}

fn expedition(view: View, rows: &mut Rows) {
    if let Some(sky) = view.sky() {
        let left = sky.changes_in.0.div_ceil(Ticks::SECOND.0);
        let (next, colour) = if sky.is_dark { ("dawn", theme::ARCANE) } else { ("night", theme::GOLD) };
        rows.push(
            &[fg(format!(" {next} in {}:{:02}", left / 60, left % 60), colour)],
            &[fg(format!("{} coins", view.hero().coins()), theme::GOLD)],
        );
    }
    for ally in view.allies().filter(|ally| view.progress().is_some() && !view.species(ally.id).lures) {
        let species = view.species(ally.id);
        let name = fg(format!(" {} {:<9.9} ", species.glyph, species.name), species.colour);
        let [full, lost] = bar(ally.health.into(), ally.full_health.into(), 8, species.colour);
        rows.push(&[name, full, lost], &[fg(ally.health.to_string(), theme::TEXT)]);
    }
    if let Some(order) = view.order() {
        let order = match order {
            Order::WithMe => " squad: with me",
            Order::Hold => " squad: hold",
            Order::ThatOne(_) => " squad: that one",
        };
        rows.push(&[fg(order, theme::DIM)], &[]);
    }
}

fn combo(view: View) -> [Span<'static>; 2] {
    match (view.hero().combo().hits, view.tier()) {
        (..2, _) => [fg(" score", theme::DIM), Span::default()],
        (hits, None) => [fg(" combo ", theme::DIM), fg(hits.to_string(), theme::DIM)],
        (hits, Some(tier)) => [fg(" combo ", theme::DIM), strong(format!("{hits} {}", tier.name), tier.colour)],
    }
}
