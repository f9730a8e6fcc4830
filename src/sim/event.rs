//! What a tick reports. The rules emit these; screens animate them and logs retell them.

use super::actor::ActorId;
use super::cause::Cause;
use super::command::Refusal;
use crate::grid::Point;
use crate::rules::{
    Bearer, CatalystId, CharmId, Element, FamilyId, Hit, Kind, Means, Moment, MoveId, Potion, Prize, ReactionId, Stat,
    Status, Terrain, Tick,
};

/// What dealt some damage, or is about to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Blade(ActorId),
    Move(ActorId, MoveId),
    Potion(ActorId, Potion),
    Orb(ActorId),
    Trap(Terrain),
    Status(Status),
    Reaction(ReactionId),
    /// Raw damage from a trigger.
    Trait(Bearer),
    /// A hit from one. With no owner it spares nobody.
    Effect(Option<ActorId>, Bearer),
    Fall,
    /// A puzzle's running out.
    Time,
}

impl Source {
    pub fn actor(self) -> Option<ActorId> {
        match self {
            Self::Blade(id) | Self::Move(id, _) | Self::Potion(id, _) | Self::Orb(id) => Some(id),
            Self::Effect(owner, _) => owner,
            Self::Trap(_) | Self::Status(_) | Self::Reaction(_) | Self::Trait(_) | Self::Fall | Self::Time => None,
        }
    }

    pub fn is_hit(self) -> bool {
        self.actor().is_some() || matches!(self, Self::Trap(_) | Self::Effect(..))
    }

    pub(super) fn cause_of(self, hit: &Hit) -> Cause {
        let mut cause = Cause::default().with(hit.parts.iter().filter_map(|part| part.element));
        cause.brew = hit.brew;
        match (self, hit.brew) {
            (Self::Blade(_), None) => cause.by(Means::Blade),
            (Self::Blade(_), Some(_)) => cause.by(Means::Blade).by(Means::Potion).by(Means::Coating),
            (Self::Orb(_), _) => cause.by(Means::Orb),
            (Self::Potion(_, potion), _) => cause.in_vial(potion.vial),
            _ => cause,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Plain,
    /// The last of several in a row.
    Sweep,
    /// Out of a roll.
    Lunge,
}

/// Something that only triggers need to hear of.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stimulus {
    pub moment: Moment,
    pub actor: ActorId,
    pub other: Option<ActorId>,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Armour,
    Guard,
    Shield,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Refused {
        actor: ActorId,
        why: Refusal,
    },
    Swung {
        actor: ActorId,
        stroke: Stroke,
        tiles: Vec<Point>,
    },
    Rolled {
        actor: ActorId,
        from: Point,
    },
    /// A roll, charge, leap or knockback.
    Dashed {
        actor: ActorId,
        from: Point,
    },
    Brewed {
        actor: ActorId,
        slot: usize,
        potion: Potion,
    },
    Used {
        actor: ActorId,
        potion: Potion,
    },
    Burst {
        potion: Potion,
        centre: Point,
        tiles: Vec<Point>,
    },
    Hopped {
        from: Point,
        to: Point,
    },
    MissilesTurned,
    /// `reaction` is a place in the terrain's own list.
    TerrainReacted {
        terrain: Terrain,
        reaction: usize,
    },

    /// `at` is where the target stood, before any knockback.
    Damaged {
        target: ActorId,
        at: Point,
        amount: i32,
        source: Source,
        is_critical: bool,
        cause: Cause,
    },
    /// A roll has refused a hit. Each roll says so once.
    Dodged {
        actor: ActorId,
    },
    /// A hit that armour, a shield or a guard arc refused.
    Blocked {
        target: ActorId,
        by: Block,
    },
    /// A hit that a status brought to nothing, or else that came in the moment of immunity.
    Unharmed {
        target: ActorId,
        thanks_to: Option<Status>,
    },
    /// A hit that its target's own nature brought to nothing.
    Shrugged {
        target: ActorId,
    },
    /// A bomb has been sent back.
    Batted {
        actor: ActorId,
    },
    /// For a trigger that has something to say. `trigger` is a place in the bearer's own list.
    Triggered {
        actor: ActorId,
        bearer: Bearer,
        trigger: usize,
    },
    GrewRestless {
        actor: ActorId,
    },
    Became {
        actor: ActorId,
        was: Kind,
    },
    Healed {
        target: ActorId,
        amount: i32,
    },
    Gained {
        target: ActorId,
        status: Status,
    },
    Lost {
        target: ActorId,
        status: Status,
    },
    /// A hold that did not take, so soon after the last.
    Resisted {
        target: ActorId,
        status: Status,
    },
    Reacted {
        target: ActorId,
        reaction: ReactionId,
    },
    Fell {
        target: ActorId,
    },
    Died {
        target: ActorId,
    },

    WoundUp {
        actor: ActorId,
        with: MoveId,
    },
    Marked {
        source: Source,
        tiles: Vec<Point>,
        lands: Tick,
        until: Tick,
    },
    Landed {
        source: Source,
        tiles: Vec<Point>,
    },
    Feinted {
        actor: ActorId,
    },
    Interrupted {
        actor: ActorId,
    },
    NewPhase {
        actor: ActorId,
    },

    EnteredLevel,
    EnteredRoom,
    WaveCalled,
    Arrived {
        actor: ActorId,
    },
    Cleared,
    TierReached {
        actor: ActorId,
    },
    PickedUp {
        actor: ActorId,
        prize: Prize,
    },
    /// Charms, catalysts or a deal are newly before a hero.
    Offered {
        actor: ActorId,
    },
    Chose {
        actor: ActorId,
        charm: CharmId,
    },
    Woke {
        actor: ActorId,
        family: FamilyId,
    },
    TookCatalyst {
        actor: ActorId,
        catalyst: CatalystId,
    },
    /// For every hero.
    SocketFound,
    SecretFound,
    /// The room's event has been won or lost.
    Judged {
        is_won: bool,
    },
    /// By every hero.
    Found(Element),
    /// A hero's hit has worked on a status that a friend gave.
    Teamwork {
        actor: ActorId,
        friend: ActorId,
    },
    /// A hero who had fallen.
    Raised {
        actor: ActorId,
        by: Option<ActorId>,
    },
    /// Every hero of a party has been given a choice of cards from it.
    Shared(Prize),
    /// Night has fallen, or day has broken.
    SkyChanged,
    Ambushed,
    /// An ally.
    Joined {
        actor: ActorId,
    },
    Paid {
        actor: ActorId,
        coins: i32,
    },
    /// This many floors in a row have been won.
    StreakPaid(i32),
    /// Something has been left on the floor for the heroes.
    Dropped(Prize),
    Trained {
        actor: ActorId,
        stat: Stat,
    },
    /// By a Tome of the Vile.
    Withered {
        actor: ActorId,
        stat: Stat,
    },
}

impl Event {
    /// Everyone whom it names.
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        let (someone, source) = match *self {
            Self::Damaged { target, source, .. } => (Some(target), source.actor()),
            Self::Teamwork { actor, friend } => (Some(actor), Some(friend)),
            Self::Raised { actor, by } => (Some(actor), by),
            Self::Marked { source, .. } | Self::Landed { source, .. } => (None, source.actor()),
            Self::Refused { actor, .. }
            | Self::Swung { actor, .. }
            | Self::Dashed { actor, .. }
            | Self::Used { actor, .. }
            | Self::WoundUp { actor, .. }
            | Self::Feinted { actor }
            | Self::Interrupted { actor }
            | Self::NewPhase { actor }
            | Self::Arrived { actor }
            | Self::Rolled { actor, .. }
            | Self::Brewed { actor, .. }
            | Self::Dodged { actor }
            | Self::TierReached { actor }
            | Self::PickedUp { actor, .. }
            | Self::Offered { actor }
            | Self::Chose { actor, .. }
            | Self::Paid { actor, .. }
            | Self::Trained { actor, .. }
            | Self::Withered { actor, .. }
            | Self::Batted { actor }
            | Self::GrewRestless { actor }
            | Self::Triggered { actor, .. }
            | Self::Became { actor, .. }
            | Self::Woke { actor, .. }
            | Self::TookCatalyst { actor, .. }
            | Self::Joined { actor } => (Some(actor), None),
            Self::Blocked { target, .. }
            | Self::Unharmed { target, .. }
            | Self::Healed { target, .. }
            | Self::Gained { target, .. }
            | Self::Lost { target, .. }
            | Self::Resisted { target, .. }
            | Self::Reacted { target, .. }
            | Self::Shrugged { target }
            | Self::Fell { target }
            | Self::Died { target } => (Some(target), None),
            Self::Burst { .. }
            | Self::Hopped { .. }
            | Self::MissilesTurned
            | Self::TerrainReacted { .. }
            | Self::EnteredLevel
            | Self::EnteredRoom
            | Self::WaveCalled
            | Self::Cleared
            | Self::SecretFound
            | Self::Judged { .. }
            | Self::SocketFound
            | Self::Found(_)
            | Self::Shared(_)
            | Self::SkyChanged
            | Self::Ambushed
            | Self::StreakPaid(_)
            | Self::Dropped(_) => (None, None),
        };
        someone.into_iter().chain(source)
    }
}
