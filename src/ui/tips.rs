//! Advice for the line of keys. `{brew}` and the like become the player's own keys.

use super::describe::status_effects;
use super::prizes::portrait;
use crate::grid::{Dir, Point};
use crate::rules::{Prize, RoomKind, Rules, Status, Terrain, VariantId};
use crate::sim::{Event, Form, Mark, View};

/// How far to either side of the player the smallest window always shows.
const IN_SIGHT: Point = Point::new(13, 9);

/// From the player to the nearest tile of a kind.
fn way_to(view: View, terrain: Terrain) -> Option<Point> {
    let tiles = view.tiles().iter().filter(|(_, tile)| tile.terrain == terrain);
    tiles.map(|(at, _)| at - view.player().body.at).min_by_key(|&way| (!is_in_sight(way), way.dot(way)))
}

fn is_in_sight(way: Point) -> bool {
    way.x.abs() <= IN_SIGHT.x && way.y.abs() <= IN_SIGHT.y
}

/// For something that calls for advice each time that it happens.
pub fn tip(view: View, event: &Event) -> Option<String> {
    let (rules, is_in_the_arena) = (view.rules(), || view.room().is_some_and(|room| room.kind == Some(RoomKind::Boss)));
    match *event {
        Event::Arrived { actor } => view.species(actor).boss.as_ref().map(|boss| boss.hint.clone()),
        Event::WaveCalled if is_in_the_arena() && matches!(view.wave(), Some((1, 2..))) => {
            Some("A gauntlet! These waves stand in for this level's boss, and pay as it would.".to_owned())
        }
        Event::WaveCalled => view
            .modifier()
            .filter(|id| rules.variants.modifiers().contains(id))
            .map(|id| format!("{} wave. {}", rules.variants[id].name, rules.variants[id].about)),
        Event::PickedUp { actor, prize: Prize::Orb } if view.is_the_player(actor) => {
            Some("{orb} throws the orb and recalls it. It carries the last potion that you used.".to_owned())
        }
        Event::Cleared if way_to(view, rules.terrain.cracked_wall).is_some() => {
            Some(match way_to(view, rules.terrain.cracked_wall)? {
                way if is_in_sight(way) => {
                    "%% is cracked. Throw fire at the () keg by it, or earth at the wall itself.".to_owned()
                }
                way => format!(
                    "A wall to the {} is cracked. Throw fire at its keg, or earth at it.",
                    Dir::nearest(way)?.name()
                ),
            })
        }
        Event::Cleared if view.streak_pay() > 0 && view.progress().is_some_and(|at| at.has_beaten(at.level())) => {
            let above = if view.is_owed_a_bounty() { "for your bounty" } else { "to be healed" };
            Some(format!("Push on by the >> for {} coins, or give them up and climb {above}.", view.streak_pay()))
        }
        Event::Found(element) if view.sky().is_some() => Some(format!(
            "Press {{brew}} to brew with {}. Climb the << to claim your bounty.",
            rules.alchemy.ingredients[element].name
        )),
        Event::Found(element) if view.stairs().count() < 2 => Some(format!(
            "{{brew}} brews with {}. Take a charm from the $$, then the stairs.",
            rules.alchemy.ingredients[element].name
        )),
        Event::Found(_) => Some("Step on << to leave with a win. Or take the $$, and the >> to your rival.".to_owned()),
        Event::EnteredRoom if view.room().is_some_and(|room| room.kind == Some(RoomKind::Trap) && !room.is_beaten) => {
            Some("Traps. Timing alone will do, and a brew does it faster: {look} explains each.".to_owned())
        }
        _ => None,
    }
}

/// A sign or a word that is explained once in a run, when it first appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    Icon(Status),
    Combo,
    Feint,
    Flames,
    Hurt,
    Drop,
    Target,
    Guard,
    Keg,
    OwnMark,
    Ally,
    Taint(VariantId),
    Find(Prize),
    WayUp,
}

impl Novelty {
    pub fn of(view: View, event: &Event) -> Option<Self> {
        let has_a_keg = || way_to(view, view.rules().terrain.keg).is_some_and(is_in_sight);
        let is_ablaze = || view.tiles().points().any(|tile| view.terrain(tile).spreads.is_some());
        let (player, has_a_drop) = (view.player(), view.prizes().iter().any(|&(_, prize)| prize == Prize::Healing));
        let is_about_to_fall = |mark: &Mark| matches!(mark.form, Form::Bolt | Form::Stroke) && !view.is_a_threat(mark);
        Some(match *event {
            Event::Gained { target, status } if view.actor(target).is_some_and(|actor| actor.is_alive()) => {
                Self::Icon(status)
            }
            Event::TierReached { actor } if actor == player.id => Self::Combo,
            Event::Feinted { .. } => Self::Feint,
            Event::Arrived { actor } | Event::WoundUp { actor, .. } if view.species(actor).turns_every.is_some() => {
                Self::Guard
            }
            Event::Arrived { .. } if view.enemies().count() > 1 => Self::Target,
            Event::EnteredRoom | Event::Cleared if has_a_keg() => Self::Keg,
            Event::EnteredRoom | Event::Died { .. } | Event::Cleared if has_a_drop => Self::Drop,
            Event::TerrainReacted { .. } if is_ablaze() => Self::Flames,
            Event::Damaged { target, .. } if target == player.id && player.health * 2 <= player.full_health => {
                Self::Hurt
            }
            Event::Marked { .. } if view.marks().iter().any(is_about_to_fall) => Self::OwnMark,
            Event::Joined { .. } => Self::Ally,
            Event::WaveCalled => Self::Taint(view.modifier().filter(|id| view.rules().variants.taints().contains(id))?),
            Event::EnteredRoom if view.stairs().any(|stair| stair.terrain == view.rules().terrain.way_up) => {
                Self::WayUp
            }
            Event::Cleared => {
                Self::Find(view.prizes().iter().map(|&(_, prize)| prize).find(|&prize| prize > Prize::Orb)?)
            }
            _ => return None,
        })
    }

    pub fn explained(self, rules: &Rules) -> String {
        match self {
            Self::Icon(status) => {
                format!("{} {}: {}", rules.status(status).icon, rules.id(status), status_effects(rules, status))
            }
            Self::Combo => "A combo counts quick hits until you are hit. Some charms grow with its tier.".to_owned(),
            Self::Flames => "ww is grass on fire. It spreads, and burns whoever stands in it.".to_owned(),
            Self::Hurt => "{heal} drinks a healing potion. The + signs under your health count them.".to_owned(),
            Self::Drop => "A single + is a healing potion. Step on it to take it.".to_owned(),
            Self::Target => "The < beside an enemy points out your target. {next_target} picks another.".to_owned(),
            Self::Feint => "A feint is a mark that is withdrawn. Nothing ever hits outside a mark.".to_owned(),
            Self::Guard => "The lines beside it are its shield. Hit it from any other side.".to_owned(),
            Self::Keg => "() is a powder keg. Fire or electric sets it off, and it spares nobody.".to_owned(),
            Self::OwnMark => "zz is where your own bolt or an ally's blow will fall. It spares you.".to_owned(),
            Self::Ally => "An @ beside someone marks an ally. Step into one to trade places.".to_owned(),
            Self::Taint(taint) => rules.variants[taint].about.clone(),
            Self::WayUp => "<< climbs to the graveyard. You come back to the floor that you left.".to_owned(),
            Self::Find(prize) => {
                let portrait = portrait(prize);
                format!("{} {}. {}", String::from_iter(portrait.symbols).trim(), portrait.name, portrait.about)
            }
        }
    }
}

#[test]
fn every_explanation_fits_its_line() {
    use Novelty::*;
    let icons = Rules::built_in().all().map(Icon);
    let finds = <Prize as crate::rules::Word>::ALL.iter().copied().filter(|&prize| prize > Prize::Orb).map(Find);
    let taints = Rules::built_in().variants.taints().into_iter().map(Taint);
    for novelty in icons
        .chain([Combo, Feint, Flames, Hurt, Drop, Target, Guard, Keg, OwnMark, Ally, WayUp])
        .chain(finds)
        .chain(taints)
    {
        let text = super::keymap::Keymap::default().fill(&novelty.explained(&Rules::built_in()));
        assert!(text.len() < usize::from(super::SMALLEST.width), "{text}");
    }
}
