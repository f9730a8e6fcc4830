//! Advice for the line of keys. A rule is taught once, an answer is given only to a player who is struggling, and
//! nothing points at a secret. `{brew}` and the like become the player's own keys.

use std::collections::{BTreeMap, BTreeSet};

use super::describe::status_effects;
use super::places;
use super::prizes::portrait;
use super::words::capitalised;
use crate::grid::Point;
use crate::rules::{BELT_SLOTS, Bearer, Kind, Prize, RoomKind, Rules, Status, Ticks, Tile, VariantId};
use crate::sim::{Event, Form, Mark, Source, Stroke, View};

/// How far to either side of the player the smallest window always shows.
const IN_SIGHT: Point = Point::new(13, 9);

fn is_in_sight(way: Point) -> bool {
    way.x.abs() <= IN_SIGHT.x && way.y.abs() <= IN_SIGHT.y
}

/// For something that calls for advice each time that it happens.
pub fn tip(view: View, event: &Event) -> Option<String> {
    let (rules, is_in_the_arena) = (view.rules(), || view.room().is_some_and(|room| room.kind == Some(RoomKind::Boss)));
    match *event {
        Event::WaveCalled if is_in_the_arena() && matches!(view.wave(), Some((1, 2..))) => {
            Some("A gauntlet! These waves stand in for this level's boss, and pay as it would.".to_owned())
        }
        Event::EnteredRoom => places::welcome(view),
        Event::Arrived { .. } if is_the_first_fight(view) => view.region_s_rule().map(|rule| rule.about.clone()),
        Event::WaveCalled => view
            .modifier()
            .filter(|id| rules.variants.modifiers().contains(id))
            .map(|id| format!("{} wave. {}", rules.variants[id].name, rules.variants[id].about)),
        Event::PickedUp { actor, prize: Prize::Orb } if view.is_the_player(actor) => {
            Some("{orb} throws the orb and recalls it. It carries the last potion that you used.".to_owned())
        }
        Event::Cleared if view.streak_pay() > 0 && view.progress().is_some_and(|at| at.has_beaten(at.level())) => {
            let above = if view.is_owed_a_bounty() { "for your bounty" } else { "to be healed" };
            Some(format!("Push on by the >> for {} coins, or give them up and climb {above}.", view.streak_pay()))
        }
        Event::Found(element) if view.sky().is_some() => Some(format!(
            "Press {{brew}} to brew with {}. Climb the << to claim your bounty.",
            rules.alchemy.ingredients[element].name
        )),
        Event::Found(element) if !places::fork(view).is_empty() => Some(format!(
            "{{brew}} brews with {}. Take a charm from the $$, then a stairway.",
            rules.alchemy.ingredients[element].name
        )),
        Event::Found(element) if !is_in_the_arena() => {
            Some(format!("{{brew}} brews with {}.", rules.alchemy.ingredients[element].name))
        }
        Event::Found(element) if view.stairs().count() < 2 => Some(format!(
            "{{brew}} brews with {}. Take a charm from the $$, then the stairs.",
            rules.alchemy.ingredients[element].name
        )),
        Event::Found(_) => {
            Some("Step on << to leave with a win. Or take the $$, and the >> to the last level.".to_owned())
        }
        _ => None,
    }
}

/// Of this level, and still in its first wave.
fn is_the_first_fight(view: View) -> bool {
    matches!(view.wave(), Some((1, _))) && view.known_rooms().iter().all(|room| !room.is_beaten)
}

/// How badly the fight with each kind of enemy is going.
#[derive(Clone, Debug, Default)]
pub struct Struggles {
    /// In this room, as a percentage of what is enough for a hint.
    trouble: BTreeMap<Kind, i32>,
    hinted: BTreeSet<Kind>,
}

impl Struggles {
    const WOUNDS: i32 = 20;
    /// Hits that came to nothing.
    const FAILURES: i32 = 3;
    const TIME: Ticks = Ticks(250);

    /// Once for each kind: after enough wounds from it, hits wasted on it, or time with it.
    pub fn hint<'a>(&mut self, view: View<'a>, events: &[Event]) -> Option<&'a str> {
        let kind_of = |id| view.actor(id).filter(|actor| actor.is_an_enemy()).map(|actor| actor.kind);
        let mut setbacks: Vec<(Option<Kind>, i32)> = Vec::new();
        for event in events {
            match *event {
                Event::EnteredRoom => self.trouble.clear(),
                Event::Damaged { target, amount, source, .. } if view.is_the_player(target) => {
                    let kind = match source {
                        Source::Trait(Bearer::Creature(kind)) | Source::Effect(_, Bearer::Creature(kind)) => Some(kind),
                        _ => source.actor().and_then(kind_of),
                    };
                    setbacks.push((kind, amount.min(Self::WOUNDS) * 100 / Self::WOUNDS));
                }
                Event::Shrugged { target } | Event::Batted { actor: target } => {
                    setbacks.push((kind_of(target), 1 + 100 / Self::FAILURES))
                }
                _ => {}
            }
        }
        if view.now().0.is_multiple_of(Ticks::SECOND.0) {
            // A boss is meant to take a while.
            let kinds = BTreeSet::from_iter(view.enemies().filter(|it| !it.is_a_boss(view.rules())).map(|it| it.kind));
            setbacks.extend(kinds.into_iter().map(|kind| (Some(kind), (100 * Ticks::SECOND.0 / Self::TIME.0) as i32)));
        }
        for (kind, more) in setbacks.into_iter().filter_map(|(kind, more)| Some((kind?, more))) {
            let (trouble, hint) = (self.trouble.entry(kind).or_default(), view.rules().bestiary[kind].hint());
            *trouble += more;
            if *trouble >= 100 && hint.is_some() && self.hinted.insert(kind) {
                return hint;
            }
        }
        None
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
    Traps,
    Feeding,
    Sweep,
    Lunge,
    Question,
    Catalyst,
    Socket,
    Restless,
}

impl Novelty {
    pub fn of(view: View, event: &Event) -> Option<Self> {
        let is_a_keg_in_sight = |(at, tile): (Point, &Tile)| {
            tile.terrain == view.rules().terrain.keg && is_in_sight(at - view.player().body.at)
        };
        // Only in a fight: the keg by a cracked wall would give the secret away.
        let has_a_keg = || view.is_in_a_fight() && view.tiles().iter().any(is_a_keg_in_sight);
        let is_cooling = || (0..BELT_SLOTS).any(|slot| view.belt().cooldown(slot).ends > view.now());
        let is_ablaze = || view.tiles().points().any(|tile| view.terrain(tile).spreads.is_some());
        let (player, has_a_drop) = (view.player(), view.prizes().iter().any(|&(_, prize)| prize == Prize::Healing));
        let is_about_to_fall = |mark: &Mark| matches!(mark.form, Form::Bolt | Form::Stroke) && !view.is_a_threat(mark);
        Some(match *event {
            Event::Gained { target, status } if view.actor(target).is_some_and(|actor| actor.is_alive()) => {
                Self::Icon(status)
            }
            Event::TierReached { actor } if actor == player.id => Self::Combo,
            Event::Feinted { .. } => Self::Feint,
            Event::Swung { actor, stroke: Stroke::Sweep, .. } if actor == player.id => Self::Sweep,
            Event::Rolled { actor, .. } if actor == player.id && view.has_knacks() && view.is_in_a_fight() => {
                Self::Lunge
            }
            Event::Damaged { source: Source::Blade(actor), .. }
                if actor == player.id && view.has_knacks() && is_cooling() =>
            {
                Self::Feeding
            }
            Event::Arrived { actor } if view.species(actor).question.is_some() => Self::Question,
            Event::GrewRestless { .. } => Self::Restless,
            Event::SocketFound => Self::Socket,
            Event::Cleared if view.prizes().iter().any(|&(_, prize)| prize == Prize::Catalyst) => Self::Catalyst,
            Event::EnteredRoom
                if view.room().is_some_and(|room| room.kind == Some(RoomKind::Trap) && !room.is_beaten) =>
            {
                Self::Traps
            }
            Event::Arrived { actor } | Event::WoundUp { actor, .. } if view.species(actor).turns_every.is_some() => {
                Self::Guard
            }
            Event::Arrived { .. } if view.enemies().count() > 1 => Self::Target,
            Event::EnteredRoom if has_a_keg() => Self::Keg,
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
                format!(
                    "{} ({}): {}",
                    capitalised(rules.id(status)),
                    rules.status(status).icon,
                    status_effects(rules, status)
                )
            }
            Self::Combo => "A combo counts quick hits until you are hit. Some charms grow with its tier.".to_owned(),
            Self::Flames => "ww is grass on fire. It spreads, and burns whoever stands in it.".to_owned(),
            Self::Hurt => "{heal} drinks a healing potion. The + signs under your health count them.".to_owned(),
            Self::Drop => "A single + is a healing potion. Step on it to take it.".to_owned(),
            Self::Target => "The gold pointer marks your target. {next_target} picks another.".to_owned(),
            Self::Feint => "A feint is a mark that is withdrawn. Nothing ever hits outside a mark.".to_owned(),
            Self::Guard => "The lines beside it are its shield. Hit it from any other side.".to_owned(),
            Self::Keg => "There is a powder keg here. Fire or electric sets it off, and it spares nobody.".to_owned(),
            Self::OwnMark => "zz is where your own bolt or an ally's blow will fall. It spares you.".to_owned(),
            Self::Ally => "An @ beside someone marks an ally. Step into one to trade places.".to_owned(),
            Self::Taint(taint) => rules.variants[taint].about.clone(),
            Self::WayUp => "<< climbs to the graveyard. You come back to the floor that you left.".to_owned(),
            Self::Traps => "Traps. Timing alone will do, and a brew does it faster: {look} explains each.".to_owned(),
            Self::Feeding => "Each strike that lands takes time off every potion's cooldown. Stay close!".to_owned(),
            Self::Sweep => "Every third strike in a row sweeps: it is wider, harder, and knocks back.".to_owned(),
            Self::Lunge => "Strike straight out of a roll to lunge: it closes a gap, and hits harder.".to_owned(),
            Self::Question => {
                "The sidebar names its trick. {look} says more; {brew} tries any potion on it.".to_owned()
            }
            Self::Catalyst => "$! is a choice of catalysts, which change how a slot's potions behave.".to_owned(),
            Self::Restless => "A restless enemy, named in red, is quicker and hits ever harder. Finish it!".to_owned(),
            Self::Socket => "A slot has a second socket. Two catalysts there combine: {charms} moves them.".to_owned(),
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
        .chain([
            Combo, Feint, Flames, Hurt, Drop, Target, Guard, Keg, OwnMark, Ally, WayUp, Traps, Feeding, Sweep, Lunge,
            Question, Catalyst, Socket, Restless,
        ])
        .chain(finds)
        .chain(taints)
    {
        let text = super::keymap::Keymap::default().fill(&novelty.explained(&Rules::built_in()));
        assert!(text.len() < usize::from(super::SMALLEST.width), "{text}");
    }
}
