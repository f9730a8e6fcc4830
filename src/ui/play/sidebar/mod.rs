//! The player's state, then the enemies with the most urgent first, then the minimap if there is room.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::board::colour_of;
use super::state::PlayState;
use super::{floor, party};
use crate::rules::{Gait, Potion, Tick, Ticks, Vial};
use crate::sim::{Actor, Heard, Intent, Mark, OrbState, Order, Source, View};
use crate::ui::keymap::{Action, Keymap};
use crate::ui::level_map::{self, Scale};
use crate::ui::places;
use crate::ui::race::Runner;
use crate::ui::theme::{self, bar, fg, strong};
use crate::ui::widgets::{self, Clipped, Ends, indented};
use crate::ui::words::{grouped, seconds, whole_seconds};

const MINIMAP_ROWS: u16 = 7;
/// More of one pack than this share a line.
const LONGEST_PACK: usize = 3;

/// What goes at the left and the right of one row.
type Row = [Vec<Span<'static>>; 2];

/// Each is drawn as it comes. Hundreds of spans at once would be slower to allocate than to draw.
struct Rows<'a> {
    spare: Rect,
    buf: &'a mut Buffer,
}

impl Rows<'_> {
    fn push(&mut self, [left, right]: Row) {
        let [row, spare] = widgets::rows(self.spare, [Some(1), None]);
        Ends::new(left, right).render(row, self.buf);
        self.spare = spare;
    }

    fn extend(&mut self, rows: impl IntoIterator<Item = Row>) {
        rows.into_iter().for_each(|row| self.push(row));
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
        let ghost = |ghost: &Runner| {
            [vec![fg(format!(" {:.11}", ghost.name), theme::DIM)], vec![fg(ghost.in_words(view), theme::GHOST)]]
        };
        rows.extend(self.play.race.ghosts.iter().map(ghost).chain(party::rows(self.play, self.keymap)));
        conditions(view, self.keymap, rows);
        rows.extend(expedition_rows(view));
        rows.extend(place_rows(view));
        rows.push(Row::default());

        let mut enemies: Vec<&Actor> = view.enemies().collect();
        enemies.sort_by_key(|enemy| (view.species(enemy.id).boss.is_none(), urgency(view, enemy)));
        let mut heard: Vec<Heard> = view.heard().collect();
        heard.sort_by_key(|heard| (!heard.is_winding_up, heard.body.gap_to(view.player().body)));
        let seen = enemies.iter().enumerate().filter_map(|(place, enemy)| {
            let is_its_kind = |other: &&Actor| other.kind == enemy.kind;
            let is_the_first = !enemies[..place].iter().any(is_its_kind);
            let count = enemies.iter().copied().filter(is_its_kind).count();
            // A cloud of gnats would crowd out everyone else.
            let is_a_swarm = view.species(enemy.id).pack.is_some() && count > LONGEST_PACK;
            let stands_for = if is_a_swarm { count } else { 1 };
            (is_the_first || !is_a_swarm).then(|| (stands_for, enemy_rows(self.play, enemy, stands_for, is_the_first)))
        });
        let mut left = enemies.len() + heard.len();
        for (count, entry) in seen.chain(heard.iter().map(|heard| (1, heard_rows(heard)))) {
            if left > count && entry.len() >= rows.spare.height.into() {
                return rows.push([vec![fg(format!(" and {left} more"), theme::DIM)], Vec::new()]);
            }
            rows.extend(entry);
            left -= count;
        }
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
    rows.push([
        vec![strong(" @ ", theme::BRIGHT), full, lost],
        vec![strong(format!(" {}", player.health), colour), fg(format!("/{}", player.full_health), theme::DIM)],
    ]);
    rows.push([
        vec![
            fg(" heal ", theme::DIM),
            strong("+".repeat(healing), theme::GOOD),
            fg(".".repeat(most.saturating_sub(healing)), theme::FAINT),
        ],
        vec![fg("roll ", theme::DIM), roll],
    ]);
    rows.push([combo(view), vec![fg(grouped(view.score()), theme::TEXT)]]);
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
        rows.push([[fg(" orb ", theme::DIM)].into_iter().chain(brew).collect(), vec![state]]);
    }
    if player.shields > 0 {
        rows.push([vec![fg(" ) shielded", theme::GOLD)], vec![fg(format!("x{}", player.shields), theme::GOLD)]]);
    }
    let timed = |name: String, colour, ends: Tick| {
        [vec![fg(name, colour)], vec![fg(whole_seconds(now.until(ends).max(Ticks::ONE)), colour)]]
    };
    for held in &player.statuses {
        let rule = rules.status(held.status);
        rows.push(timed(format!(" {} {}", rule.icon, rules.id(held.status)), rule.colour, held.ends));
    }
    if let Some(coating) = player.coating(now) {
        let recipe = rules.recipe(coating.dose.potion);
        rows.push(timed(format!(" {} blade", recipe.brew), recipe.colour, coating.ends));
    }
}

/// Coins and the region's rule, an open event, and the stairways that there are to choose between.
fn place_rows(view: View) -> Vec<Row> {
    let line = |span: Span<'static>| [vec![fg(" ", theme::TEXT), span], Vec::new()];
    let coins = Some(view.hero().coins()).filter(|&coins| coins > 0 && view.sky().is_none());
    let omen = places::omen(view);
    let unit = if omen.as_ref().is_some_and(|omen| omen.width() > 13) { "c" } else { " coins" };
    let purse = [coins.map(|it| fg(format!(" {it}{unit}"), theme::GOLD)), omen].map(Vec::from_iter);
    let mut rows = Vec::from_iter(Some(purse).filter(|row| row.iter().any(|side| !side.is_empty())));
    let stale = view.hero().habits().stale().map(|pair| view.rules().recipe(Potion { vial: Vial::SmallBomb, pair }));
    rows.extend(stale.map(|recipe| line(fg(format!("{} is stale", recipe.brew), theme::DIM))));
    if let Some(event) = view.event().filter(|event| event.is_open) {
        rows.extend(places::task(view, event).into_iter().map(|task| line(strong(task, theme::ARCANE))));
    }
    for (at, below) in places::fork(view) {
        rows.extend([Row::default(), line(fg(format!("{} >>", places::side_of(view, at)), theme::GOLD))]);
        rows.extend(places::stairway(view, below).into_iter().map(line));
    }
    rows
}

fn expedition_rows(view: View) -> Vec<Row> {
    let sky = view.sky().map(|sky| {
        let left = sky.changes_in.0.div_ceil(Ticks::SECOND.0);
        let (next, colour) = if sky.is_dark { ("dawn", theme::ARCANE) } else { ("night", theme::GOLD) };
        [
            vec![fg(format!(" {next} in {}:{:02}", left / 60, left % 60), colour)],
            vec![fg(format!("{} coins", view.hero().coins()), theme::GOLD)],
        ]
    });
    let order = view.order().map(|order| match order {
        Order::WithMe => " squad: with me",
        Order::Hold => " squad: hold",
        Order::ThatOne(_) => " squad: that one",
    });
    let squad = view.allies().filter(|ally| view.progress().is_some() && !view.species(ally.id).lures);
    let ally = |ally: &Actor| {
        let species = view.species(ally.id);
        let name = fg(format!(" {} {:<9.9} ", species.glyph, species.name), species.colour);
        [
            [&[name], &bar(ally.health.into(), ally.full_health.into(), 8, species.colour)[..]].concat(),
            vec![fg(ally.health.to_string(), theme::TEXT)],
        ]
    };
    sky.into_iter().chain(squad.map(ally)).chain(order.map(|it| [vec![fg(it, theme::DIM)], Vec::new()])).collect()
}

fn combo(view: View) -> Vec<Span<'static>> {
    match (view.hero().combo().hits, view.tier()) {
        (..2, _) => vec![fg(" score", theme::DIM)],
        (hits, None) => vec![fg(format!(" combo {hits}"), theme::DIM)],
        (hits, Some(tier)) => vec![fg(" combo ", theme::DIM), strong(format!("{hits} {}", tier.name), tier.colour)],
    }
}

/// Marks on the player come first, then other wind-ups by when they land, then whoever is nearest.
fn urgency(view: View, enemy: &Actor) -> (bool, Tick, i32) {
    let player = view.player().body;
    let own = || view.threats().filter(|mark| mark.source.actor() == Some(enemy.id));
    let on_the_player = own().filter(|mark| mark.tiles.contains(&player.at)).map(|mark| mark.lands).min();
    let winding_up = own().filter(|mark| !mark.released).map(|mark| mark.lands).min();
    (on_the_player.is_none(), on_the_player.or(winding_up).unwrap_or(Tick(u32::MAX)), enemy.body.gap_to(player))
}

fn heard_rows(heard: &Heard) -> Vec<Row> {
    vec![[vec![fg(" something", theme::DIM)], Vec::from_iter(heard.is_winding_up.then(|| fg("attacks", theme::GOLD)))]]
}

/// The first of each kind has its question beneath it.
fn enemy_rows(play: PlayState, enemy: &Actor, count: usize, is_the_first: bool) -> Vec<Row> {
    let (view, species) = (play.view, play.view.species(enemy.id));
    let pointer = strong(if play.target == Some(enemy.id) { ">" } else { " " }, theme::GOLD);
    let icons = enemy.statuses.iter().rev().map(|held| view.rules().status(held.status));
    let icons =
        icons.map(|rule| strong(rule.icon, rule.colour)).chain((0..enemy.shields).map(|_| strong(")", theme::GOLD)));
    let (doing, colour) = (doing(play, enemy), if enemy.is_restless { theme::BAD } else { colour_of(view, enemy) });
    let question = match enemy.proof.map(|pair| pair.elements().map(|element| view.rules().id(element))) {
        Some([first, second]) if first == second => Some(format!("proof: {first}")),
        Some([first, second]) => Some(format!("proof: {first}, {second}")),
        None => species.question.clone().filter(|_| is_the_first),
    };
    let question = question.map(|text| [vec![fg(format!("  {text}"), theme::DIM)], Vec::new()]);
    if species.boss.is_some() {
        let health = bar(enemy.health.into(), enemy.full_health.into(), 24, species.colour);
        return [
            [vec![pointer, strong(&species.name, colour)], vec![strong(enemy.health.to_string(), theme::TEXT)]],
            [[&[fg(" ", theme::TEXT)], &health[..]].concat(), Vec::new()],
            [[fg(" ", theme::TEXT)].into_iter().chain(icons).collect(), doing],
        ]
        .into_iter()
        .chain(question)
        .collect();
    }
    let health = match enemy.health {
        _ if count > 1 => format!("{:>3}", format!("x{count}")),
        100_000.. => "  -".to_owned(),
        health @ 1000.. => format!("{:>2}k", health / 1000),
        health => format!("{health:>3}"),
    };
    let touches = species.short_name().len() >= 7 && !health.starts_with(' ');
    let health = fg(if touches { format!(" {health}") } else { format!("{health} ") }, theme::TEXT);
    let name = [pointer, fg(format!("{:<7.7}", species.short_name()), colour), health];
    let affix = enemy.affix.map(|affix| &view.rules().variants[affix]);
    let elite =
        affix.map(|affix| [vec![fg(format!("  {} elite", affix.name.to_lowercase()), affix.colour)], Vec::new()]);
    [[name.into_iter().chain(icons.take(3)).collect(), doing]].into_iter().chain(elite).chain(question).collect()
}

fn doing(play: PlayState, enemy: &Actor) -> Vec<Span<'static>> {
    let (view, species) = (play.view, play.view.species(enemy.id));
    let loosed = view
        .threats()
        .find(|mark| mark.source.actor() == Some(enemy.id) && mark.tiles.contains(&view.player().body.at));
    let word = match (view.intent(enemy.id), species.gait) {
        _ if species.returns_after.is_some() => {
            return vec![fg(format!("{}/s", play.log.damage_a_second(enemy.id, view.now())), theme::TEXT)];
        }
        (Some(Intent::WindingUp { with, .. }), _) => {
            let mut marks = view.threats().filter(|mark| mark.source.actor() == Some(enemy.id) && !mark.released);
            return vec![marks.next().map_or(fg(species[with].name(), theme::GOLD), |mark| attack(view, mark))];
        }
        _ if loosed.is_some() => return loosed.into_iter().map(|mark| attack(view, mark)).collect(),
        _ if !enemy.may_attack(view.rules()) => {
            return vec![fg(if enemy.may_move(view.rules()) { "disarmed" } else { "helpless" }, theme::GOOD)];
        }
        (Some(Intent::Resting), _) => return vec![fg("resting", theme::GOOD)],
        (None, _) | (_, Gait::Still) => "",
        _ if !enemy.may_move(view.rules()) => "stuck",
        (Some(Intent::Searching), _) => "searching",
        (_, Gait::Chase) => "chasing",
        (_, Gait::Circle(_)) => "circling",
        (_, Gait::KeepAway(_)) => "lurking",
    };
    vec![fg(word, theme::DIM)]
}

/// `charge -7`, in red if any of its marks is on the player.
fn attack(view: View, mark: &Mark) -> Span<'static> {
    let name = match mark.source {
        Source::Move(id, with) => view.species(id)[with].name(),
        Source::Effect(..) => "shard",
        _ => "bolt",
    };
    let text = Some(view.damage_of(mark)).filter(|&it| it > 0).map_or(name.to_owned(), |it| format!("{name} -{it}"));
    let is_on_you =
        view.threats().any(|other| other.source == mark.source && other.tiles.contains(&view.player().body.at));
    if is_on_you { strong(text, theme::BAD) } else { fg(text, theme::GOLD) }
}
