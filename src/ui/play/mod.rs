//! The play screen: the header, the board, the sidebar, and the belt and log beneath.

mod board;
mod floor;
mod footer;
mod sidebar;
mod tiles;

use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Line;

pub(super) use self::footer::news;
use super::canvas::{Canvas, Glyph, SMALLEST, below, columns};
use super::effects::Effects;
use super::log::Log;
use super::race::{Race, Tag};
use super::theme::{self, fg, strong};
use super::{describe, words};
use crate::grid::Point;
use crate::rules::{Percent, Potion, Rgb, Ticks};
use crate::run_file::{Clock, Times};
use crate::scenario::Npc;
use crate::sim::{ActorId, View};
use crate::store::Bests;
use crate::term::Frame;

pub(super) const SIDEBAR: u16 = 25;
const LONGEST_LOG: u16 = 8;

/// All that the play screen shows.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub view: View<'a>,
    pub log: &'a Log,
    pub effects: &'a Effects,
    pub clock: Clock,
    pub target: Option<ActorId>,
    /// Why the last key did nothing.
    pub notice: Option<&'a str>,
    pub race: Race<'a>,
    pub overlay: Overlay,
    /// The tile under the mouse.
    pub hovered: Option<Point>,
    /// A staged room's name, and who stands about in it.
    pub name: Option<&'a str>,
    pub npcs: &'a [Npc],
    pub cape: Option<Rgb>,
}

impl<'a> Scene<'a> {
    /// With nothing over it or beside it.
    pub fn plain(view: View<'a>, log: &'a Log, effects: &'a Effects, times: &'a Times) -> Self {
        static NO_BESTS: Bests = Bests { is_ranked: false, splits: Vec::new(), segments: Vec::new(), wins: Vec::new() };
        let (target, notice, hovered, name, cape) = Default::default();
        let race = Race { times, bests: &NO_BESTS, ghosts: &[], tag: None, hides_seed: false };
        Self {
            view,
            log,
            effects,
            clock: Clock::Turn,
            target,
            notice,
            race,
            overlay: Overlay::None,
            hovered,
            name,
            npcs: &[],
            cape,
        }
    }
}

/// The whole room and nothing else, as it looks by the usual settings.
pub(super) fn picture(view: View) -> Frame {
    let ((settings, log, effects, times), size) = (Default::default(), view.tiles().size());
    let mut canvas = Canvas::new(Size::new(2 * size.x as u16, size.y as u16), &settings);
    let area = canvas.area();
    board::draw(&mut canvas, area, Scene::plain(view, &log, &effects, &times));
    canvas.finish()
}

/// What can be clicked.
#[derive(Clone, Copy, Debug)]
pub enum Spot {
    Tile(Point),
    Slot(usize),
}

pub fn spot_at(size: Size, scene: Scene, at: Position) -> Option<Spot> {
    let layout = Layout::of(Rect::from((Position::ORIGIN, size)));
    board::tile_at(layout.board, scene, at).map(Spot::Tile).or(footer::slot_at(layout.footer, at).map(Spot::Slot))
}

/// A question that the board is asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    None,
    Aim {
        slot: usize,
        potion: Potion,
        at: Point,
    },
    Roll,
    Look(Point),
    /// With no speed it is paused.
    Replay {
        length: Ticks,
        speed: Option<Percent>,
    },
    /// Someone else's game. The notice says whose.
    Live,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub header: Rect,
    pub board: Rect,
    pub sidebar: Rect,
    pub footer: Rect,
}

impl Layout {
    pub fn of(area: Rect) -> Self {
        let log = (1 + area.height.saturating_sub(SMALLEST.height) / 3).min(LONGEST_LOG);
        let middle = Rect { height: area.height.saturating_sub(4 + log), ..below(area, 1) };
        let board = area.width.saturating_sub(SIDEBAR + 1);
        Self {
            header: Rect { height: 1, ..area },
            board: columns(middle, 0, board),
            sidebar: columns(middle, board + 1, SIDEBAR),
            footer: columns(below(area, 1 + middle.height), 1, area.width),
        }
    }
}

pub fn draw(canvas: &mut Canvas, scene: Scene) {
    let layout = Layout::of(canvas.area());
    draw_room(canvas, layout, scene);
    let hovered = scene.hovered.filter(|&tile| describe::is_notable(scene.view, tile));
    if let Some(at) = if let Overlay::Look(at) = scene.overlay { Some(at) } else { hovered } {
        canvas.prose(columns(layout.sidebar, 1, SIDEBAR), describe::tile(scene.view, at));
    } else {
        sidebar::draw(canvas, layout.sidebar, scene);
    }
    footer::draw(canvas, layout.footer, scene);
}

/// The header and the board.
pub(super) fn draw_room(canvas: &mut Canvas, layout: Layout, scene: Scene) {
    let view = scene.view;
    let over_the_board = columns(layout.header, 1, layout.board.width.saturating_sub(2));
    let mut title = Line::from_iter(words::level_name(view));
    let verdict = view.encounter_level().and_then(|level| view.verdict(level));
    title.extend(verdict.map(|verdict| fg(format!("  {}", verdict.word), verdict.colour)));
    if let Some((wave, of)) = view.wave().filter(|&(_, of)| of > 1) {
        title.push_span(fg(format!("  wave {wave}/{of}"), theme::DIM));
    }
    title.extend(
        view.modifier()
            .filter(|id| view.rules().variants.modifiers().contains(id))
            .map(|id| &view.rules().variants[id])
            .map(|modifier| fg(format!(" {}", modifier.id.get_ref()), modifier.colour)),
    );
    let task = view.goal().map(words::goal).filter(|task| !task.is_empty());
    title.extend(task.or(scene.name.map(str::to_owned)).map(|task| strong(task, theme::GOOD)));
    title.extend(scene.race.tag.map(Tag::shown));
    canvas.write(over_the_board, 0, title);
    canvas.write_right(over_the_board, 0, scene.race.timer(view));
    let seed = if scene.name.is_some() {
        String::new()
    } else if scene.race.hides_seed {
        "hidden seed".to_owned()
    } else {
        let seed = view.setup().seed.to_string();
        if seed.len() + "seed ".len() < SIDEBAR.into() { format!("seed {seed}") } else { seed }
    };
    canvas.write(columns(layout.header, layout.sidebar.x + 1, SIDEBAR), 0, fg(seed, theme::DIM));

    board::draw(canvas, layout.board, scene);
    let divider = columns(Rect { width: layout.board.width + 1, ..layout.board }, layout.board.width, 1);
    let symbol = canvas.lines().vertical_left.chars().next().unwrap_or(' ');
    let stroke = Glyph { symbol, fg: theme::FAINT, bg: theme::NIGHT, bold: false };
    divider.positions().for_each(|at| canvas.glyph(at, stroke));
}
