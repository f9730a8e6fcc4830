//! The sidebar's list of enemies, with the most urgent first.

use std::borrow::Cow;

use ratatui::text::Span;
use smallvec::SmallVec;

use super::Rows;
use crate::rules::{Gait, Tick};
use crate::sim::{Actor, Heard, Intent, Mark, Source, View};
use crate::ui::play::board::colour_of;
use crate::ui::play::state::PlayState;
use crate::ui::theme::{self, bar, fg, strong};

/// More of one pack than this share a line.
const LONGEST_PACK: usize = 3;
const NAME_WIDTH: usize = 7;

pub fn list(play: PlayState, rows: &mut Rows) {
    let view = play.view;
    let rank = |enemy: &Actor| (view.species(enemy.id).boss.is_none(), urgency(view, enemy));
    let mut enemies = Vec::from_iter(view.enemies().map(|enemy| (rank(enemy), enemy)));
    enemies.sort_by_key(|&(rank, _)| rank);
    let mut heard: Vec<Heard> = view.heard().collect();
    heard.sort_by_key(|heard| (!heard.is_winding_up, heard.body.gap_to(view.player().body)));

    let mut left = enemies.len() + heard.len();
    let mut has_room = |rows: &mut Rows, count: usize, height: usize| {
        let has_room = left <= count || height < rows.spare.height.into();
        if !has_room {
            rows.push(&[fg(format!(" and {left} more"), theme::DIM)], &[]);
        }
        left -= count;
        has_room
    };
    for (place, &(_, enemy)) in enemies.iter().enumerate() {
        let is_its_kind = |(_, other): &&(_, &Actor)| other.kind == enemy.kind;
        let is_the_first = !enemies[..place].iter().any(|other| is_its_kind(&other));
        // A cloud of gnats would crowd out everyone else.
        let pack = view.species(enemy.id).pack.as_ref().map(|_| enemies.iter().filter(is_its_kind).count());
        let swarm = pack.filter(|&count| count > LONGEST_PACK);
        if is_the_first || swarm.is_none() {
            let entry = Entry::new(play, enemy, swarm.unwrap_or(1), is_the_first);
            if !has_room(rows, entry.count, entry.height()) {
                return;
            }
            entry.draw(rows);
        }
    }
    for heard in heard {
        if !has_room(rows, 1, 1) {
            return;
        }
        rows.push(&[fg(" something", theme::DIM)], heard.is_winding_up.then(|| fg("attacks", theme::GOLD)).as_slice());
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

struct Entry<'a> {
    play: PlayState<'a>,
    enemy: &'a Actor,
    /// How many it stands for.
    count: usize,
    is_a_boss: bool,
    /// Each has a row beneath it.
    notes: [Option<Span<'a>>; 2],
}

impl<'a> Entry<'a> {
    /// The first of each kind has its question.
    fn new(play: PlayState<'a>, enemy: &'a Actor, count: usize, is_the_first: bool) -> Self {
        let (rules, species) = (play.view.rules(), play.view.species(enemy.id));
        let question: Option<Cow<str>> = match enemy.proof.map(|pair| pair.elements().map(|it| rules.id(it))) {
            Some([first, second]) if first == second => Some(format!("proof: {first}").into()),
            Some([first, second]) => Some(format!("proof: {first}, {second}").into()),
            None => species.question.as_deref().filter(|_| is_the_first).map(Cow::from),
        };
        let affix = enemy.affix.filter(|_| species.boss.is_none()).map(|affix| &rules.variants[affix]);
        let elite = affix.map(|affix| fg(format!("{} elite", affix.name.to_lowercase()), affix.colour));
        let notes = [elite, question.map(|text| fg(text, theme::DIM))];
        Self { play, enemy, count, is_a_boss: species.boss.is_some(), notes }
    }

    fn height(&self) -> usize {
        self.notes.iter().flatten().count() + if self.is_a_boss { 3 } else { 1 }
    }

    fn draw(self, rows: &mut Rows) {
        let (Self { play, enemy, .. }, view) = (&self, self.play.view);
        let pointer = strong(if play.target == Some(enemy.id) { ">" } else { " " }, theme::GOLD);
        let statuses = enemy.statuses.iter().rev().map(|held| view.rules().status(held.status));
        let shields = (0..enemy.shields).map(|_| strong(")", theme::GOLD));
        let icons = statuses.map(|rule| strong(String::from(rule.icon), rule.colour)).chain(shields);
        let (species, doing) = (view.species(enemy.id), [doing(*play, enemy)]);
        let colour = if enemy.is_restless { theme::BAD } else { colour_of(view, enemy) };
        if self.is_a_boss {
            let [full, lost] = bar(enemy.health.into(), enemy.full_health.into(), 24, species.colour);
            rows.push(&[pointer, strong(&species.name, colour)], &[strong(enemy.health.to_string(), theme::TEXT)]);
            rows.push(&[fg(" ", theme::TEXT), full, lost], &[]);
            rows.push(&Vec::from_iter([fg(" ", theme::TEXT)].into_iter().chain(icons)), &doing);
        } else {
            let name = fg(format!("{:<NAME_WIDTH$.NAME_WIDTH$}", species.short_name()), colour);
            let mut left = SmallVec::<[_; 6]>::from_iter([pointer, name, self.health()]);
            icons.take(3).for_each(|icon| left.push(icon));
            rows.push(&left, &doing);
        }
        for note in self.notes.into_iter().flatten() {
            rows.push(&[Span::styled("  ", note.style), note], &[]);
        }
    }

    /// In three columns, with a gap on one side or the other.
    fn health(&self) -> Span<'static> {
        let mut text = match self.enemy.health {
            _ if self.count > 1 => format!("{:>3} ", format!("x{}", self.count)),
            100_000.. => "  - ".to_owned(),
            health @ 1000.. => format!("{:>2}k ", health / 1000),
            health => format!("{health:>3} "),
        };
        if self.play.view.species(self.enemy.id).short_name().len() >= NAME_WIDTH && !text.starts_with(' ') {
            text.pop();
            text.insert(0, ' ');
        }
        fg(text, theme::TEXT)
    }
}

fn doing<'a>(play: PlayState<'a>, enemy: &Actor) -> Span<'a> {
    let (view, species) = (play.view, play.view.species(enemy.id));
    let loosed = view
        .threats()
        .find(|mark| mark.source.actor() == Some(enemy.id) && mark.tiles.contains(&view.player().body.at));
    let word = match (view.intent(enemy.id), species.gait) {
        _ if species.returns_after.is_some() => {
            return fg(format!("{}/s", play.log.damage_a_second(enemy.id, view.now())), theme::TEXT);
        }
        (Some(Intent::WindingUp { with, .. }), _) => {
            let mut marks = view.threats().filter(|mark| mark.source.actor() == Some(enemy.id) && !mark.released);
            return marks.next().map_or(fg(species[with].name(), theme::GOLD), |mark| attack(view, mark));
        }
        _ if loosed.is_some() => return loosed.map(|mark| attack(view, mark)).unwrap_or_default(),
        _ if !enemy.may_attack(view.rules()) => {
            return fg(if enemy.may_move(view.rules()) { "disarmed" } else { "helpless" }, theme::GOOD);
        }
        (Some(Intent::Resting), _) => return fg("resting", theme::GOOD),
        (None, _) | (_, Gait::Still) => "",
        _ if !enemy.may_move(view.rules()) => "stuck",
        (Some(Intent::Searching), _) => "searching",
        (_, Gait::Chase) => "chasing",
        (_, Gait::Circle(_)) => "circling",
        (_, Gait::KeepAway(_)) => "lurking",
    };
    fg(word, theme::DIM)
}

/// `charge -7`, in red if any of its marks is on the player.
fn attack(view: View, mark: &Mark) -> Span<'static> {
    let name = match mark.source {
        Source::Move(id, with) => view.species(id)[with].name(),
        Source::Effect(..) => "shard",
        _ => "bolt",
    };
    let text =
        Some(view.damage_of(mark)).filter(|&it| it > 0).map_or_else(|| name.to_owned(), |it| format!("{name} -{it}"));
    let is_on_you =
        view.threats().any(|other| other.source == mark.source && other.tiles.contains(&view.player().body.at));
    if is_on_you { strong(text, theme::BAD) } else { fg(text, theme::GOLD) }
}
