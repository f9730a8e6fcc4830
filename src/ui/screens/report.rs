//! The story of a run that has ended: its route, its build, what did the damage, and what is next.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::sim::{self, Outcome, Source, View};
use crate::ui::play::PlayState;
use crate::ui::race::Tag;
use crate::ui::screen::Context;
use crate::ui::theme::{self, bar, fg, strong};
use crate::ui::widgets::{Clipped, Ends, Page, Picture};
use crate::ui::words::{game_time, grouped, source_name};
use crate::ui::{describe, goals};

const LARGEST: Size = Size::new(96, 30);
/// Of the route and of the damage, beneath their headings.
const ROWS: usize = 6;

/// Returns where the keys go, and where the cursor is to rest.
pub fn draw(play: PlayState, context: &Context, window: Rect, buf: &mut Buffer) -> (Rect, Position) {
    let size = Size::new(window.width.min(LARGEST.width), window.height.min(LARGEST.height));
    let (view, page) = (play.view, Page::filling(Page::middle_of(window, size)));
    let next = Vec::from_iter(self::ahead(view, context).into_iter().map(Line::from));
    let next_rows = next.iter().map(|line| (line.width() as u16).div_ceil(page.body.width)).sum::<u16>().min(3);
    let rows = Layout::vertical([Length(7), Length(ROWS as u16 + 1), Fill(1), Length(next_rows), Length(3)]);
    let [top, tables, build, ahead, share] =
        rows.spacing(u16::from(size.height == LARGEST.height)).areas(page.heading.union(page.body));

    let [picture, facts] = Layout::horizontal([Length(25), Fill(1)]).spacing(1).areas(top);
    let is_dead = matches!(view.outcome(), Some(Outcome::Died(_)));
    match play.race.ghosts {
        [] => Picture::of(context.art.picture(if is_dead { "death" } else { "victory" })).render(picture, buf),
        _ => Clipped(play.race.standings(view).into()).render(picture, buf),
    }
    Clipped(self::facts(play).into()).render(facts, buf);

    let columns: [Rect; 2] = Layout::horizontal([Fill(1); 2]).spacing(2).areas(tables);
    for (column, table) in columns.into_iter().zip([route(play), damage(play)]) {
        column.rows().zip(table).for_each(|(row, ends)| ends.render(row, buf));
    }
    Clipped(vec![describe::belt(view), charms(view)].into()).render(build, buf);
    Clipped(next.into()).render(ahead, buf);
    share.rows().zip(to_paste(play)).for_each(|(row, line)| Ends::left(fg(line, theme::GHOST)).render(row, buf));
    (page.keys, facts.as_position())
}

/// A heading, and a line of story.
pub fn verdict(view: View) -> (Span<'static>, String) {
    match view.outcome() {
        Some(Outcome::Died(Source::Time)) => {
            (strong("OUT OF TIME", theme::BAD), "Another brew may be quicker.".to_owned())
        }
        Some(Outcome::Won(_)) if view.goal().is_some() => (strong("SOLVED", theme::GOOD), String::new()),
        Some(Outcome::Won(_)) if view.progress().is_some_and(|it| it.stretch().is_some()) => {
            (strong("CLEARED", theme::GOOD), String::new())
        }
        Some(Outcome::Died(source)) if view.terms().party > 1 => {
            (strong("YOU DIED", theme::BAD), format!("The last of you fell to {}.", source_name(view, source)))
        }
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
            (strong("VICTORY", theme::GOLD), "The last still goes cold.".to_owned())
        }
    }
}

fn facts(play: PlayState) -> Vec<Line<'static>> {
    let PlayState { view, race, .. } = play;
    let fact = |(name, value): (&str, String)| {
        [fg(format!("{name:<8}"), theme::DIM), fg(format!("{value:<10}"), theme::BRIGHT)]
    };
    let row = |facts: Vec<(&str, String)>| Line::from_iter(facts.into_iter().flat_map(fact));
    let (heading, story) = verdict(view);
    let mut lines = vec![
        [heading, fg("  ", theme::TEXT)]
            .into_iter()
            .chain(race.verdict(view))
            .chain(race.tag.map(Tag::shown))
            .collect(),
        story.into(),
        row(vec![
            ("Time", game_time(race.times.ranked(view).tenths())),
            ("Elapsed", game_time(race.times.wall.tenths())),
        ]),
        row(vec![("Kills", view.kills().to_string()), ("Combo", view.hero().combo().best.to_string())]),
        row(vec![("Score", grouped(view.score())), ("Top hit", grouped(play.log.tally.biggest_hit.into()))]),
    ];
    let party = Vec::from_iter(view.party().map(|view| play.company.name(view.seat())));
    lines.extend((party.len() > 1).then(|| row(vec![("Party", party.join(", "))])));
    lines.extend(race.seed.map(|seed| row(vec![("Seed", seed.to_string())])));
    lines
}

fn route(PlayState { view, race, log, .. }: PlayState) -> Vec<Ends<'static>> {
    let (mut splits, mut names) = (race.splits().into_iter(), log.tally.route.iter());
    let sum = race.sum_of_best();
    let mut rows = Vec::from_iter(std::iter::from_fn(|| match (names.next(), splits.next()) {
        (None, None) => None,
        (name, split) => Some(Ends::new(
            Line::from_iter(name.map(|(name, colour)| fg(name.clone(), *colour))),
            split.unwrap_or_default(),
        )),
    }));
    rows.drain(..rows.len().saturating_sub(ROWS));
    let heading = if view.terms().endless { format!("Depth {}", view.deepest()) } else { "The way down".to_owned() };
    rows.insert(0, Ends::new(strong(heading, theme::GOLD), Line::from_iter(sum)));
    rows
}

fn damage(play: PlayState) -> Vec<Ends<'static>> {
    let all = play.log.tally.damage(play.view);
    let (most, more) = (all.first().map_or(0, |first| first.2), all.len().saturating_sub(ROWS));
    let more = (more > 0).then(|| format!("and {more} more")).or(all.is_empty().then(|| "none dealt".to_owned()));
    let more = Line::from_iter(more.map(|words| fg(words, theme::DIM)));
    let row = |(name, colour, total): (String, _, i64)| {
        let [done, _] = bar(total, most, 11, colour);
        Ends::new(vec![fg(format!("{name:<18}"), colour), done], fg(grouped(total), theme::TEXT))
    };
    [Ends::new(strong("Damage", theme::GOLD), more)].into_iter().chain(all.into_iter().map(row)).collect()
}

fn charms(view: View) -> Line<'static> {
    let (all, held) = (&view.rules().charms, view.hero().charms());
    let entry = |(place, &id)| {
        let (charm, count) = (&all[id], held.iter().filter(|&&other| other == id).count());
        let (name, colour) = (&charm.name, charm.family().map_or(theme::TEXT, |family| all[family].colour));
        let words = if count > 1 { format!("  {name} x{count}") } else { format!("  {name}") };
        (!held[..place].contains(&id)).then(|| fg(words, colour))
    };
    let heading = (!held.is_empty()).then(|| fg("Your charms:", theme::DIM));
    heading.into_iter().chain(held.iter().enumerate().filter_map(entry)).collect()
}

/// What a run has unlocked, and what to try next.
fn ahead(view: View, context: &Context) -> Vec<Span<'static>> {
    let unlocked = Some(goals::unlocked(context.fresh).join(", ")).filter(|list| !list.is_empty());
    let next = goals::next(view, context.profile).filter(|_| view.progress().is_some());
    let unlocked = unlocked.map(|list| strong(format!("Unlocked: {list}."), theme::GOOD));
    unlocked.into_iter().chain(next.map(|next| fg(format!("Try next: {next}"), theme::GOLD))).collect()
}

/// For a friend.
fn to_paste(PlayState { view, race, log, clock, .. }: PlayState) -> [String; 3] {
    let how = match view.outcome() {
        Some(Outcome::Won(_)) => "won".to_owned(),
        Some(Outcome::Retreated) => "got out".to_owned(),
        _ => format!("died on level {}", view.level().map_or(0, |level| level.number)),
    };
    let seed = race.seed.map_or(String::new(), |seed| format!(", seed {seed}"));
    let party = if view.terms().party > 1 { format!(", party of {}", view.terms().party) } else { String::new() };
    let places = log.tally.route.iter().map(|(name, _)| name.rsplit(' ').next().unwrap_or(name));
    let mut damage = log.tally.damage(view).into_iter();
    let best = damage.next().map_or(String::new(), |(name, _, total)| format!(", {name} did {}", grouped(total)));
    let (terms, time) = (view.terms(), game_time(race.times.ranked(view).tenths()));
    [
        format!("Crowfoot{seed}{party}: {how} in {time}"),
        Vec::from_iter(places).join(" > "),
        format!("{}, heat {}, {clock} clock{best}", terms.apothecary, terms.heat),
    ]
}
