//! All that the play screen shows.

use crate::grid::Point;
use crate::rules::art::Art;
use crate::rules::{Percent, Potion, Rgb, Ticks};
use crate::run_file::{Clock, Times};
use crate::scenario::Npc;
use crate::sim::{ActorId, View};
use crate::store::Bests;
use crate::ui::company::Company;
use crate::ui::effects::Effects;
use crate::ui::log::Log;
use crate::ui::race::Race;

#[derive(Clone, Copy)]
pub struct PlayState<'a> {
    pub view: View<'a>,
    pub art: &'a Art,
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
    /// A fixed room's name, and who stands about in it.
    pub name: Option<&'a str>,
    pub npcs: &'a [Npc],
    pub cape: Option<Rgb>,
    pub company: &'a Company,
}

impl<'a> PlayState<'a> {
    /// With nothing over it or beside it.
    pub fn plain(view: View<'a>, log: &'a Log, effects: &'a Effects, times: &'a Times) -> Self {
        static NO_BESTS: Bests = Bests { is_ranked: false, splits: Vec::new(), segments: Vec::new(), wins: Vec::new() };
        let (target, notice, overlay, hovered, name, cape) = Default::default();
        let race = Race { times, bests: &NO_BESTS, ghosts: &[], ghost_times: None, tag: None, seed: None };
        Self {
            view,
            art: &view.rules().art,
            log,
            effects,
            clock: Clock::Turn,
            target,
            notice,
            race,
            overlay,
            hovered,
            name,
            npcs: &[],
            cape,
            company: Company::NOBODY,
        }
    }
}

/// A question that the board is asking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    None,
    Aim {
        slot: usize,
        potion: Potion,
        at: Point,
    },
    /// What a potion would do, if it were brewed and used on the target.
    Brew {
        slot: usize,
        potion: Potion,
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
