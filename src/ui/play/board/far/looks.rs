//! How one tile looks at the far scale.

use crate::grid::Point;
use crate::rules::art::FarTile;
use crate::rules::{Rgb, Terrain, ZoneForm};
use crate::sim::Form;
use crate::ui::play::board::ground::Tile;
use crate::ui::play::board::scene::{Figure, Player, Pose, Scene};
use crate::ui::theme::{self, mix};
use crate::ui::widgets::Glyph;

/// Two cells side by side are about square.
pub const COLUMNS: usize = 2;

/// For whoever can only be heard.
pub const UNSEEN: char = '?';

pub type Look = [Glyph; COLUMNS];

pub fn look(symbols: [char; COLUMNS], fg: Rgb, bg: Rgb) -> Look {
    symbols.map(|symbol| Glyph { symbol, fg, bg, bold: false })
}

pub fn symbols_of([left, right]: &Look) -> [char; COLUMNS] {
    [left.symbol, right.symbol]
}

pub fn bold(look: Look) -> Look {
    look.map(|glyph| Glyph { bold: true, ..glyph })
}

pub fn tinted(look: Look, colour: Rgb, percent: i32) -> Look {
    look.map(|glyph| glyph.tinted(colour, percent))
}

/// It takes the first column only, and leaves a mark its digit.
pub fn small(under: Look, symbol: char, fg: Rgb) -> Look {
    [Glyph { symbol, fg, bold: true, ..under[0] }, under[1]]
}

/// Text that is to be written across some tiles.
pub fn in_tiles(text: &str) -> Vec<[char; COLUMNS]> {
    let letters: Vec<char> = text.chars().collect();
    letters.chunks(COLUMNS).map(|some| std::array::from_fn(|column| some.get(column).copied().unwrap_or(' '))).collect()
}

pub fn ground(scene: &Scene, tile: Tile) -> Look {
    let mut look = tile.ground.map_or(look([' '; COLUMNS], theme::TEXT, theme::NIGHT), |ground| bare(scene, ground));
    if let Some((zone, colour)) = tile.zone {
        look = tinted(look, colour, if scene.rules.zone(zone).form == ZoneForm::Storm { 14 } else { 30 });
        // What matters underneath stays in sight.
        let column = usize::from(tile.ground != Some(scene.rules.terrain.floor));
        (look[column].symbol, look[column].fg) = (scene.rules.alchemy.zones[zone].glyph, colour);
    }
    if tile.is_lit { look } else { unlit(look) }
}

/// Bare floor goes, and what could be walked into stays, dimly.
fn unlit(look: Look) -> Look {
    tinted(look, theme::NIGHT, 68)
        .map(|glyph| Glyph { symbol: if glyph.symbol == '.' { ' ' } else { glyph.symbol }, ..glyph })
}

fn bare(scene: &Scene, terrain: Terrain) -> Look {
    let (kinds, palette) = (&scene.rules.terrain, scene.palette);
    let (rule, is_an_exit) = (&kinds[terrain], kinds.is_an_exit(terrain) || terrain == kinds.locked_door);
    let is_like_a_wall = rule.glyph == kinds[kinds.wall].glyph;
    let bg = rule.background.unwrap_or(if rule.solid { palette.wall } else { palette.floor });
    let fg = rule.colour.unwrap_or(mix(bg, palette.accent, if rule.solid && !is_like_a_wall { 80 } else { 26 }));
    let fills_its_tile =
        is_like_a_wall || terrain == kinds.cracked_wall || is_an_exit || rule.pit || rule.spreads.is_some();
    let second = match rule.glyph {
        glyph if fills_its_tile => glyph,
        '(' => ')',
        _ => ' ',
    };
    let look = look(rule.art.map_or([rule.glyph, second], |art| art.map(|symbol| symbol.0)), fg, bg);
    if is_an_exit || rule.rhythm.is_some() { bold(look) } else { look }
}

/// A region's own symbols for a tile, if it is plain floor, wall or pillar.
pub fn textures<'a>(scene: &Scene<'a>, tile: Tile) -> &'a [FarTile] {
    let kinds = &scene.rules.terrain;
    match scene.region.zip(tile.ground).filter(|_| tile.zone.is_none()) {
        Some((region, ground)) if ground == kinds.floor && tile.is_lit => &region.far.floor,
        Some((region, ground)) if ground == kinds.wall => &region.far.wall,
        Some((region, ground)) if kinds[ground].id.get_ref() == "pillar" => &region.far.pillar,
        _ => &[],
    }
}

/// A mark that is still to land, over what was there.
pub fn warning(under: Look, steps: usize) -> Look {
    let (fg, bg) = theme::alarm(steps);
    let thing = if under[0].symbol == '.' { ' ' } else { under[0].symbol };
    let look = look([thing, char::from(b'0' + steps.min(9) as u8)], fg, bg);
    if steps < 2 { bold(look) } else { look }
}

pub fn hazard(form: Form, has_a_status: bool, is_hostile: bool) -> Look {
    let symbols = match form {
        Form::Missile(_) => ['*', ' '],
        Form::Snare => ['>', '<'],
        Form::Jet => ['W', 'W'],
        Form::Trap if !has_a_status => ['^', '^'],
        Form::Trap | Form::Stroke | Form::Bolt | Form::Blast => ['Z', 'Z'],
    };
    let (fg, bg) = match is_hostile {
        true => theme::alarm(if form == Form::Snare { 1 } else { 0 }),
        false => (theme::BRIGHT, mix(theme::NIGHT, theme::ARCANE, 45)),
    };
    bold(look(symbols, fg, bg))
}

pub fn player(Player { figure, steps_left, .. }: &Player) -> Look {
    let bg = if figure.pose == Pose::Hurt { theme::BAD } else { figure.colour };
    let mut look = bold(look([if figure.is_down { '%' } else { figure.species.glyph }, ' '], theme::NIGHT, bg));
    if let Some(steps) = *steps_left {
        look[1] = Glyph { bold: true, ..warning(look, steps)[1] };
    } else if let Some(status) = figure.statuses.first() {
        (look[1].symbol, look[1].bg) = (status.icon, status.colour);
    } else if figure.is_shielded {
        (look[1].symbol, look[1].bg) = (')', theme::GOLD);
    }
    look
}

/// Beside a guard arc, the pointer would read as the way it faces.
fn is_pointed_at(figure: &Figure, size: i32) -> bool {
    figure.is_the_target && figure.species.turns_every.is_none() && size == 1
}

/// Whether it is the target, and its own tile has no room for the pointer.
pub fn is_pointed_at_from_beside(figure: &Figure, size: i32) -> bool {
    is_pointed_at(figure, size) && (figure.is_shielded || !figure.statuses.is_empty())
}

/// One tile of a body that is `size` tiles across, counted from its top left, over what was there.
pub fn figure(figure: &Figure, Point { x, y }: Point, size: i32, under: Look) -> Look {
    let (species, colour, is_large) = (figure.species, figure.colour, size > 1);
    if let Some(seat) = figure.seat {
        let (symbol, bg) =
            if figure.is_down { ('%', theme::NIGHT) } else { (species.glyph, mix(theme::NIGHT, colour, 30)) };
        return bold(look([symbol, seat], if figure.pose == Pose::Hurt { theme::BAD } else { colour }, bg));
    }
    let is_pointed_at = is_pointed_at(figure, size);
    let symbols = match species.art.as_ref().map(|art| art.get_ref()[y as usize].as_bytes()) {
        Some(row) => std::array::from_fn(|column| char::from(row[COLUMNS * x as usize + column])),
        None => [species.glyph, if is_large { species.glyph } else { ' ' }],
    };
    let mut look = bold(match figure.pose {
        Pose::Hurt => look(symbols, theme::NIGHT, colour),
        Pose::WindingUp => look(symbols, theme::BRIGHT, mix(theme::NIGHT, colour, 42)),
        // An elite is drawn dark on light, which shows without colour too.
        Pose::Idle if figure.is_elite => look(symbols, theme::NIGHT, mix(theme::NIGHT, colour, 85)),
        Pose::Idle => look(symbols, colour, mix(mix(under[0].bg, theme::NIGHT, 35), colour, 14)),
    });
    // The right-hand edge has a place for an icon on each row.
    if x == size - 1 {
        let badge = |symbol, bg| Glyph { symbol, fg: theme::NIGHT, bg, bold: true };
        match figure.statuses.get(y as usize) {
            Some(status) if is_large || figure.is_elite => look[1] = badge(status.icon, status.colour),
            Some(status) => (look[1].symbol, look[1].fg) = (status.icon, status.colour),
            None if figure.is_shielded && y == 0 => look[1] = badge(')', theme::GOLD),
            None if figure.is_an_ally => look[1].symbol = '@',
            None if is_pointed_at && figure.is_elite => look[1].symbol = '<',
            None if is_pointed_at => (look[1].symbol, look[1].fg, look[1].bold) = ('<', theme::GOLD, false),
            None => {}
        }
    }
    look
}
