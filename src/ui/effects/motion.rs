//! Motion that is finer than a tile. It says what is moving and how far along it is, and a tileset draws that or not.

use std::time::Duration;

use crate::grid::{Point, Square, line};
use crate::rules::{Potion, Rgb};
use crate::sim::{ActorId, Event, Source, Stroke, View};
use crate::ui::theme;

/// More at once would be noise, and would choke a slow link.
const MOST: usize = 48;
const FLIGHT: Duration = Duration::from_millis(160);

#[derive(Clone, Debug)]
pub enum Motion {
    /// A body is still catching up with its tile.
    Slide {
        actor: ActorId,
        from: Point,
    },
    /// What a roll, a charge or a knockback leaves behind.
    AfterImages {
        actor: ActorId,
        tiles: Vec<Point>,
    },
    Strike {
        actor: ActorId,
        from: Square,
        tiles: Vec<Point>,
        colour: Rgb,
    },
    /// A bomb that was thrown and burst between two frames.
    Flight {
        from: Point,
        to: Point,
        colour: Rgb,
    },
    Lightning {
        from: Point,
        to: Point,
    },
    /// `name` is that of its art.
    Burst {
        name: String,
        centre: Point,
        tiles: Vec<Point>,
        colour: Rgb,
    },
    Death {
        actor: ActorId,
        is_slow: bool,
    },
}

impl Motion {
    fn lasts(&self) -> Duration {
        Duration::from_millis(match self {
            Self::Slide { .. } => 80,
            Self::Strike { .. } => 160,
            Self::Flight { .. } => return FLIGHT,
            Self::AfterImages { .. } | Self::Lightning { .. } => 240,
            Self::Burst { tiles, .. } if tiles.len() <= 4 => 240,
            Self::Burst { .. } | Self::Death { is_slow: false, .. } => 400,
            Self::Death { is_slow: true, .. } => 1600,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Motions {
    /// Each with when it starts.
    all: Vec<(Motion, Duration)>,
    /// Where everyone was after the last tick, by the place of their id.
    places: Vec<Option<Point>>,
    /// The last bomb to be thrown: what, from where and when.
    thrown: Option<(Potion, Point, Duration)>,
    /// What a flight brings waits for it.
    lands: Duration,
}

impl Motions {
    pub fn hear(&mut self, view: View, events: &[Event], now: Duration) {
        if events.contains(&Event::EnteredRoom) {
            *self = Self::default();
        }
        for event in events {
            self.follow_the_throw(view, event, now);
            let motion =
                motion_of(view, event).filter(|it| self.all.len() < MOST || matches!(it, Motion::Death { .. }));
            self.all.extend(motion.map(|motion| (motion, now.max(self.lands))));
        }
        for actor in view.actors() {
            self.places.resize(self.places.len().max(actor.id.index() + 1), None);
            let from = self.places[actor.id.index()].replace(actor.body.at).filter(|&from| from != actor.body.at);
            self.all.extend(from.map(|from| (Motion::Slide { actor: actor.id, from }, now)));
        }
    }

    /// On the turn clock a bomb's whole flight can pass in one instant.
    fn follow_the_throw(&mut self, view: View, event: &Event, now: Duration) {
        match *event {
            Event::Used { actor, potion } if potion.vial.is_bomb() => {
                self.thrown = Some((potion, view.body(actor).middle(), now))
            }
            Event::Burst { potion, centre, .. } => {
                if let Some((_, from, _)) = self.thrown.take().filter(|it| (it.0, it.2) == (potion, now)) {
                    self.all
                        .push((Motion::Flight { from, to: centre, colour: view.rules().recipe(potion).colour }, now));
                    self.lands = now + FLIGHT;
                }
            }
            _ => {}
        }
    }

    pub fn advance(&mut self, now: Duration) {
        self.all.retain(|(motion, starts)| now < *starts + motion.lasts());
    }

    pub fn finish(&mut self) {
        self.all.clear();
        self.lands = Duration::ZERO;
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Each with how far along it is, in percent. Someone who is waiting to die is at 0.
    pub fn at(&self, now: Duration) -> impl Iterator<Item = (&Motion, i32)> {
        let shown = self.all.iter().filter(move |(it, starts)| *starts <= now || matches!(it, Motion::Death { .. }));
        shown.map(move |(it, starts)| {
            (it, (now.saturating_sub(*starts).as_millis() * 100 / it.lasts().as_millis()) as i32)
        })
    }
}

/// A coated blade has its brew's.
pub fn colour_of_a_strike(view: View, actor: ActorId, stroke: Stroke) -> Rgb {
    let coating = view.actor(actor).and_then(|swinger| swinger.coating(view.now()));
    let bare = if stroke == Stroke::Plain { theme::TEXT } else { theme::GOLD };
    coating.map_or(bare, |coat| view.rules().recipe(coat.dose.potion).colour)
}

fn motion_of(view: View, event: &Event) -> Option<Motion> {
    let round = |name: &str, body: Square, colour| Motion::Burst {
        name: name.to_owned(),
        centre: body.middle(),
        tiles: body.grown(1).tiles().collect(),
        colour,
    };
    Some(match *event {
        Event::Swung { actor, stroke, ref tiles } => {
            let colour = colour_of_a_strike(view, actor, stroke);
            Motion::Strike { actor, from: view.body(actor), tiles: tiles.clone(), colour }
        }
        Event::Dashed { actor, from } => {
            let to = view.body(actor).at;
            Motion::AfterImages {
                actor,
                tiles: [from].into_iter().chain(line(from, to)).filter(|&at| at != to).collect(),
            }
        }
        Event::Hopped { from, to } => Motion::Lightning { from, to },
        Event::Burst { potion, centre, ref tiles } => {
            let recipe = view.rules().recipe(potion);
            Motion::Burst { name: recipe.brew.clone(), centre, tiles: tiles.clone(), colour: recipe.colour }
        }
        Event::Reacted { target, reaction } => {
            round(&view.rules().chemistry[reaction].name, view.body(target), theme::GOLD)
        }
        Event::Damaged { target, at, source: Source::Blade(_) | Source::Move(..) | Source::Orb(_), .. } => {
            let tiles = at.neighbours().filter(|next| next.x != at.x && next.y != at.y).collect();
            Motion::Burst { name: "hit".to_owned(), centre: at, tiles, colour: view.species(target).colour }
        }
        Event::Healed { target, amount } if amount >= 5 => round("heal", view.body(target), theme::GOOD),
        Event::Arrived { actor } | Event::NewPhase { actor } if view.species(actor).boss.is_some() => {
            round("arrival", view.body(actor).grown(3), view.species(actor).colour)
        }
        Event::Died { target } => {
            Motion::Death { actor: target, is_slow: view.species(target).boss.is_some() || view.is_the_player(target) }
        }
        _ => return None,
    })
}
