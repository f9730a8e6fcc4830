//! The belt, the latest of the log, and a line about the keys that matter now.

use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::{Overlay, Scene, floor};
use crate::grid::Point;
use crate::rules::{BELT_SLOTS, Percent, Potion, Ticks};
use crate::run_file::Clock;
use crate::sim::{Actor, Aim, Outcome, View};
use crate::ui::canvas::{Canvas, below, columns};
use crate::ui::keymap::{Action, Keymap};
use crate::ui::log::Entry;
use crate::ui::theme::{self, bar, fg, hint, hints, strong};
use crate::ui::words::whole_seconds;

const SLOT_WIDTH: u16 = 20;
/// A message is news for this long.
const FRESH: Ticks = Ticks(20);

pub fn draw(canvas: &mut Canvas, area: Rect, scene: Scene) {
    let view = scene.view;
    (0..BELT_SLOTS)
        .for_each(|slot| draw_slot(canvas, columns(area, slot as u16 * SLOT_WIDTH, SLOT_WIDTH - 1), scene, slot));

    let log = Rect { height: area.height.saturating_sub(3), ..below(area, 2) };
    let mut lines =
        if log.height > 1 { history(scene, log.height.into()) } else { vec![news(scene, log.width.into())] };
    let urgent = match scene.overlay {
        Overlay::Aim { potion, at, .. } => Some(forecast(view, potion, at, log.width.into())),
        Overlay::Replay { length, speed } => Some(timeline(view, length, speed)),
        Overlay::Live => None,
        _ if scene.notice.is_none() => floor::beside(scene),
        _ => scene.notice.map(|notice| fg(canvas.settings.keymap.fill(notice), theme::GOLD).into()),
    };
    lines.extend(urgent);
    for (row, line) in (0..log.height).rev().zip(lines.into_iter().rev()) {
        canvas.write(log, row, line);
    }
    canvas.write(area, area.height.saturating_sub(1), keys(scene, &canvas.settings.keymap));

    // A notice too long for its line borrows the line of keys.
    let notice = scene.notice.map(|notice| canvas.settings.keymap.fill(notice));
    if let Some(notice) =
        notice.filter(|notice| notice.len() > area.width.into() && matches!(scene.overlay, Overlay::None))
    {
        let both = below(area, area.height.saturating_sub(2));
        canvas.wipe(both);
        canvas.prose(both, vec![fg(notice, theme::GOLD).into()]);
    }
}

pub fn slot_at(area: Rect, at: Position) -> Option<usize> {
    Rect { height: 2, ..area }
        .contains(at)
        .then(|| usize::from((at.x - area.x) / SLOT_WIDTH))
        .filter(|&slot| slot < BELT_SLOTS)
}

fn draw_slot(canvas: &mut Canvas, area: Rect, scene: Scene, slot: usize) {
    let view = scene.view;
    let key = strong(format!("{} ", canvas.settings.keymap.name(Action::Potion(slot))), theme::GOLD);
    let Some(potion) = view.belt().potions[slot] else {
        return canvas.write(area, 0, vec![key, fg("empty", theme::DIM)]);
    };
    if matches!(scene.overlay, Overlay::Aim { slot: aimed, .. } if aimed == slot) {
        canvas.shade(Rect { height: 2, ..area }, theme::CHOSEN);
    }
    let (recipe, cooldown) = (view.rules().recipe(potion), view.belt().cooldown(slot));
    let left = view.now().until(cooldown.ends);
    let mut state = vec![fg("  ", theme::TEXT)];
    if left == Ticks(0) {
        state.push(fg("ready", theme::GOOD));
    } else {
        state.extend(bar(i64::from(cooldown.length.0) - i64::from(left.0), cooldown.length.0.into(), 10, theme::DIM));
        state.push(fg(format!(" {}", whole_seconds(left)), theme::DIM));
    }
    let name = if left == Ticks(0) { strong(&recipe.name, recipe.colour) } else { fg(&recipe.name, theme::DIM) };
    canvas.write(area, 0, vec![key, name]);
    canvas.write(area, 1, state);
}

/// On the turn clock, only what came of the last key.
fn is_news(scene: Scene, entry: &Entry) -> bool {
    match scene.clock {
        Clock::Turn => entry.tick > scene.log.turn_began,
        Clock::Realtime => entry.tick.until(scene.view.now()) < FRESH,
    }
}

fn shown(scene: Scene, entry: &Entry) -> Span<'static> {
    fg(format!("{} ", entry.text), if is_news(scene, entry) { entry.colour } else { theme::DIM })
}

fn history(scene: Scene, rows: usize) -> Vec<Line<'static>> {
    let entries = &scene.log.entries;
    entries.iter().skip(entries.len().saturating_sub(rows)).map(|entry| shown(scene, entry).into()).collect()
}

/// As much of the latest as fits one line, leaving out minor things first.
pub fn news(scene: Scene, width: usize) -> Line<'static> {
    let mut entries: Vec<&Entry> = Vec::new();
    for entry in scene.log.entries.iter().rev().take_while(|entry| is_news(scene, entry)).take(12) {
        if entries.iter().all(|later| later.text != entry.text) {
            entries.insert(0, entry);
        }
    }
    while entries.len() > 1 && entries.iter().map(|entry| entry.text.len() + 1).sum::<usize>() > width + 1 {
        entries.remove(entries.iter().position(|entry| entry.is_minor).unwrap_or(0));
    }
    entries.into_iter().map(|entry| shown(scene, entry)).collect()
}

fn forecast(view: View, potion: Potion, at: Point, width: usize) -> Line<'static> {
    let (throw, recipe) = (view.throw(potion, Aim::At(at)), view.rules().recipe(potion));
    let caught = view
        .enemies()
        .filter(|enemy| view.is_seen(enemy) && enemy.body.tiles().any(|tile| throw.burst.contains(&tile)));
    let loss = |enemy: &Actor| match (view.species(enemy.id).one_word_name(), view.shield_against(&recipe.hit, enemy)) {
        (name, _) if view.is_guarded(enemy, &throw) => format!("{name} (guarded: aim behind it)"),
        (name, _) if enemy.shields > 0 => format!("{name} (shielded)"),
        (name, Some(status)) => format!("{name} (no damage while {status})"),
        (name, None) => {
            let reaction = view.reaction_to(&recipe.hit, enemy).map(|it| format!(" and {} -{}", it.name, it.damage));
            format!("{name} -{}{}", view.potion_damage(potion, enemy), reaction.unwrap_or_default())
        }
    };
    let losses: Vec<String> = caught.map(loss).collect();
    let range = view.vial(potion.vial).0;
    let verdict = match losses[..] {
        [] if view.player().body.at.steps_to(at) > range => format!(" falls short: it flies {range} tiles."),
        [] if throw.centre != at => " is stopped on the way.".to_owned(),
        [] => " would hit nobody.".to_owned(),
        _ => {
            let first = |count: usize| match losses.len() - count {
                0 => format!(" would hit: {}.", losses.join(", ")),
                more => format!(" would hit: {} and {more} more.", losses[..count].join(", ")),
            };
            (1..=losses.len()).rev().map(first).find(|text| recipe.name.len() + text.len() <= width).unwrap_or(first(1))
        }
    };
    let spares_you = throw.burst.contains(&view.player().body.at);
    let aside = Some(" The burst spares you.")
        .filter(|aside| spares_you && recipe.name.len() + verdict.len() + aside.len() <= width);
    vec![strong(&recipe.name, recipe.colour), fg(verdict, theme::TEXT), fg(aside.unwrap_or_default(), theme::DIM)]
        .into()
}

fn timeline(view: View, length: Ticks, speed: Option<Percent>) -> Line<'static> {
    let state = match (view.outcome(), speed) {
        (Some(Outcome::Won(_)), _) => "won".to_owned(),
        (Some(Outcome::Died(_)), _) => "died".to_owned(),
        (Some(Outcome::Retreated), _) => "left".to_owned(),
        _ if view.elapsed() == length => "end".to_owned(),
        (None, Some(speed)) => format!("x{}", f64::from(speed.0) / 100.0),
        (None, None) => "paused".to_owned(),
    };
    let place = fg(format!(" tick {} of {}", view.elapsed().0, length.0), theme::TEXT);
    let [played, left] = bar(view.elapsed().0.into(), length.0.into(), 40, theme::ARCANE);
    vec![strong(format!("Replay {state:<7}"), theme::ARCANE), played, left, place].into()
}

fn keys(scene: Scene, keymap: &Keymap) -> Vec<Span<'static>> {
    let view = scene.view;
    let bound = |pairs: &[(&str, &str)]| pairs.iter().flat_map(|(key, does)| hint(keymap.fill(key), does)).collect();
    let is_calm = view.progress().is_some() && view.wave().is_none() && view.enemies().next().is_none();
    let stop = ("{wait}", if scene.clock == Clock::Realtime { "stop" } else { "wait" });
    match (scene.overlay, scene.log.tip(view.now())) {
        (Overlay::Aim { slot, .. }, _) => bound(&[
            (&format!("{} or {{strike_target}}", keymap.name(Action::Potion(slot))), "throw"),
            ("{steps}", "aim"),
            ("{next_target}", "next target"),
            ("{menu}", "cancel"),
        ]),
        (Overlay::Replay { .. }, _) => bound(&[
            ("space", "pause"),
            ("+ -", "speed"),
            (", .", "tick"),
            ("arrows [ ]", "seek"),
            ("Enter t", "take over"),
            ("Esc", "leave"),
        ]),
        (Overlay::Live, _) => [
            vec![strong(format!("{}.  ", scene.notice.unwrap_or_default()), theme::ARCANE)],
            hints(&[("Esc", "leave")]),
        ]
        .concat(),
        (Overlay::Roll, _) => bound(&[("{steps} {diagonals}", "roll to that tile, untouchable"), ("{menu}", "cancel")]),
        (Overlay::Look(_), _) => {
            bound(&[("{steps}", "look about"), ("{next_target}", "next thing"), ("{menu}", "back")])
        }
        (Overlay::None, Some(tip)) => vec![fg(keymap.fill(tip), theme::GOLD)],
        (Overlay::None, None) if is_calm => bound(&[
            ("{steps} {diagonals}", "move"),
            ("{go_on}", "go on"),
            ("{map}", "map"),
            ("{brew}", "brew"),
            ("{look}", "look"),
            ("{help}", "help"),
            ("{menu}", "menu"),
        ]),
        (Overlay::None, None) => bound(&[
            ("{steps}", "move"),
            ("{strikes}", "strike"),
            ("{roll}", "roll"),
            ("{potions}", "use"),
            ("{heal}", "heal"),
            ("{brew}", "brew"),
            stop,
            ("{help}", "help"),
        ]),
    }
}
