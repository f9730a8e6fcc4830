//! How one tile looks. It is two columns: the thing, and then its status icon or its mark's digit.

use crate::grid::Point;
use crate::rules::{Palette, Rgb, Terrain, Zone};
use crate::sim::{Actor, ActorId, Form, Intent, Mark, Side, View};
use crate::ui::canvas::Glyph;
use crate::ui::theme::{self, mix};

pub type Look = [Glyph; 2];

pub fn look(symbols: [char; 2], fg: Rgb, bg: Rgb) -> Look {
    symbols.map(|symbol| Glyph { symbol, fg, bg, bold: false })
}

pub fn bold(look: Look) -> Look {
    look.map(|glyph| Glyph { bold: true, ..glyph })
}

pub fn tinted(look: Look, colour: Rgb, percent: i32) -> Look {
    look.map(|glyph| Glyph { bg: mix(glyph.bg, colour, percent), fg: mix(glyph.fg, colour, percent), ..glyph })
}

/// For whoever can only be heard.
pub const UNSEEN: char = '?';

/// Bare floor goes, and what could be walked into stays, dimly.
pub fn unlit(look: Look) -> Look {
    tinted(look, theme::NIGHT, 68)
        .map(|glyph| Glyph { symbol: if glyph.symbol == '.' { ' ' } else { glyph.symbol }, ..glyph })
}

/// Draws terrain. Most tiles are like the one before, so it remembers that.
pub struct Ground<'a> {
    view: View<'a>,
    palette: Palette,
    last: Option<(Terrain, Look)>,
}

impl<'a> Ground<'a> {
    pub fn of(view: View<'a>) -> Self {
        Self { view, palette: view.palette(), last: None }
    }

    pub fn look(&mut self, tile: Point) -> Look {
        let (view, kinds) = (self.view, &self.view.rules().terrain);
        let terrain = view.tiles()[tile].terrain;
        let is_in_the_wall = |other| [kinds.wall, kinds.door, kinds.locked_door, kinds.cracked_wall].contains(&other);
        if terrain == kinds.wall
            && tile.neighbours().all(|next| view.tiles().get(next).is_none_or(|next| is_in_the_wall(next.terrain)))
        {
            return look([' '; 2], theme::TEXT, theme::NIGHT);
        }
        let mut look = match self.last {
            Some((last, look)) if last == terrain => look,
            _ => self.last.insert((terrain, bare(view, self.palette, terrain))).1,
        };
        if let Some(zone) = view.top_zone(tile) {
            let zone_rule = &view.rules().alchemy.zones[zone];
            let colour = view.trail(tile).map_or(zone_rule.colour, |brew| view.rules().recipe(brew).colour);
            look = tinted(look, colour, if zone == Zone::Storm { 14 } else { 30 });
            // What matters underneath stays in sight.
            let column = usize::from(terrain != kinds.floor);
            (look[column].symbol, look[column].fg) = (zone_rule.glyph, colour);
        }
        look
    }
}

fn bare(view: View, palette: Palette, terrain: Terrain) -> Look {
    let kinds = &view.rules().terrain;
    let (rule, is_an_exit) = (&kinds[terrain], kinds.is_an_exit(terrain) || terrain == kinds.locked_door);
    let bg = rule.background.unwrap_or(if rule.solid { palette.wall } else { palette.floor });
    let fg = rule.colour.unwrap_or(mix(
        bg,
        palette.accent,
        if rule.solid && rule.glyph != kinds[kinds.wall].glyph { 80 } else { 26 },
    ));
    let fills_its_tile = rule.glyph == kinds[kinds.wall].glyph
        || terrain == kinds.cracked_wall
        || is_an_exit
        || rule.pit
        || rule.spreads.is_some();
    let second = if fills_its_tile {
        rule.glyph
    } else if rule.glyph == '(' {
        ')'
    } else {
        ' '
    };
    let look = look([rule.glyph, second], fg, bg);
    if is_an_exit || rule.rhythm.is_some() { bold(look) } else { look }
}

/// A mark that is still to land, over what was there.
pub fn warning(under: Look, steps: usize) -> Look {
    let (fg, bg) = theme::alarm(steps);
    let thing = if under[0].symbol == '.' { ' ' } else { under[0].symbol };
    let look = look([thing, char::from(b'0' + steps.min(9) as u8)], fg, bg);
    if steps < 2 { bold(look) } else { look }
}

/// A mark that has landed and is still there: the missile or the trap itself.
pub fn hazard(mark: &Mark, is_hostile: bool) -> Look {
    let symbols = match mark.form {
        Form::Missile(_) => ['*', ' '],
        Form::Snare => ['>', '<'],
        Form::Jet => ['W', 'W'],
        Form::Trap if mark.hit.applications.is_empty() => ['^', '^'],
        Form::Trap | Form::Stroke | Form::Bolt | Form::Blast => ['Z', 'Z'],
    };
    let (fg, bg) = theme::alarm(if mark.form == Form::Snare { 1 } else { 0 });
    bold(if is_hostile {
        look(symbols, fg, bg)
    } else {
        look(symbols, theme::BRIGHT, mix(theme::NIGHT, theme::ARCANE, 45))
    })
}

/// `steps` is the digit of the tile, if it is marked.
pub fn player(view: View, cape: Option<Rgb>, steps: Option<usize>, is_flinching: bool) -> Look {
    let (player, species) = (view.player(), view.species(ActorId::PLAYER));
    let bg = if is_flinching || !player.is_alive() { theme::BAD } else { cape.unwrap_or(species.colour) };
    let mut look = bold(look([species.glyph, ' '], theme::NIGHT, bg));
    if let Some(steps) = steps {
        look[1] = Glyph { bold: true, ..warning(look, steps)[1] };
    } else if let Some(held) = player.statuses.last() {
        let rule = view.rules().status(held.status);
        (look[1].symbol, look[1].bg) = (rule.icon, rule.colour);
    } else if player.shields > 0 {
        (look[1].symbol, look[1].bg) = (')', theme::GOLD);
    }
    look
}

pub fn colour_of(view: View, actor: &Actor) -> Rgb {
    actor.affix.map_or(view.species(actor.id).colour, |affix| view.rules().variants[affix].colour)
}

/// One tile of an enemy's or an ally's body, over what was there.
pub fn enemy(view: View, actor: &Actor, tile: Point, under: Look, is_target: bool, is_flinching: bool) -> Look {
    if !view.is_seen(actor) {
        return [Glyph { symbol: UNSEEN, fg: theme::BAD, bold: true, ..under[0] }, under[1]];
    }
    let species = view.species(actor.id);
    let Point { x, y } = tile - actor.body.at;
    let is_large = actor.body.size > 1;
    // Beside a guard arc, the pointer would read as the way it faces.
    let is_target = is_target && species.turns_every.is_none();
    let art = species.art.as_ref().map(|art| art.get_ref()[y as usize].as_bytes());
    let plain = [species.glyph, if is_large { species.glyph } else { ' ' }];
    let symbols = art.map_or(plain, |row| [0, 1].map(|column| char::from(row[2 * x as usize + column])));
    let is_winding_up = matches!(view.intent(actor.id), Some(Intent::WindingUp { .. }));
    let colour = colour_of(view, actor);
    let mut look = bold(match (is_flinching, is_winding_up, actor.affix) {
        (true, ..) => look(symbols, theme::NIGHT, colour),
        (_, true, _) => look(symbols, theme::BRIGHT, mix(theme::NIGHT, colour, 42)),
        // An elite is drawn dark on light, which shows without colour too.
        (.., Some(_)) => look(symbols, theme::NIGHT, mix(theme::NIGHT, colour, 85)),
        _ => look(symbols, colour, mix(mix(under[0].bg, theme::NIGHT, 35), colour, 14)),
    });
    // The right-hand edge has a place for an icon on each row, the newest status first.
    if x == actor.body.size - 1 {
        match actor.statuses.iter().rev().nth(y as usize).map(|held| view.rules().status(held.status)) {
            Some(rule) if is_large || actor.affix.is_some() => {
                look[1] = Glyph { symbol: rule.icon, fg: theme::NIGHT, bg: rule.colour, bold: true }
            }
            Some(rule) => (look[1].symbol, look[1].fg) = (rule.icon, rule.colour),
            None if actor.shields > 0 && y == 0 => {
                look[1] = Glyph { symbol: ')', fg: theme::NIGHT, bg: theme::GOLD, bold: true }
            }
            None if actor.side == Side::Player => look[1].symbol = '@',
            None if is_target && actor.affix.is_some() && !is_large => look[1].symbol = '<',
            None if is_target && !is_large => (look[1].symbol, look[1].fg, look[1].bold) = ('<', theme::GOLD, false),
            None => {}
        }
    }
    look
}
