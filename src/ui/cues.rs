//! What there is to hear, and the samples for it.

use crate::sim::{Event, Side, Source, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    Hit,
    Reaction,
    /// A new mark covers the player.
    Mark,
    Hurt,
    Kill {
        tier: usize,
    },
}

impl Cue {
    pub fn of(view: View, event: &Event) -> Option<Self> {
        let is_hostile = |source: Source| source.actor() != Some(view.player().id);
        let is_a_friend = |id| view.side(id) == Side::Player;
        Some(match *event {
            Event::Marked { source, ref tiles, .. }
                if !source.actor().is_some_and(is_a_friend) && tiles.contains(&view.player().body.at) =>
            {
                Self::Mark
            }
            Event::Damaged { target, source, .. } if view.is_the_player(target) && source.is_hit() => Self::Hurt,
            Event::Damaged { source, .. } if !is_hostile(source) => Self::Hit,
            Event::Reacted { .. } => Self::Reaction,
            Event::Died { target } if !is_a_friend(target) => Self::Kill { tier: view.hero().tiers_reached() },
            _ => return None,
        })
    }

    /// A bell has one note, so it is kept for what matters most.
    pub fn rings_the_bell(self) -> bool {
        self >= Self::Hurt
    }
}

#[cfg(any(test, feature = "sound"))]
impl Cue {
    pub const SAMPLE_RATE: u32 = 44_100;

    /// A tone that slides from one pitch to another as it dies away.
    pub fn samples(self) -> Vec<f32> {
        const PENTATONIC: [f32; 5] = [0.0, 2.0, 4.0, 7.0, 9.0];
        let (from, to, seconds, volume) = match self {
            Self::Hit => (260.0, 120.0, 0.06, 0.25),
            Self::Reaction => (500.0, 1400.0, 0.14, 0.15),
            Self::Mark => (330.0, 330.0, 0.08, 0.12),
            Self::Hurt => (140.0, 50.0, 0.22, 0.4),
            Self::Kill { tier } => {
                let pitch = 523.25 * ((PENTATONIC[tier % 5] + 12.0 * (tier / 5).min(3) as f32) / 12.0).exp2();
                (pitch, pitch, 0.35, 0.22)
            }
        };
        let (rate, mut phase) = (Self::SAMPLE_RATE as f32, 0.0f32);
        let sample = |index: u32| {
            let along = index as f32 / (seconds * rate);
            phase += (from + (to - from) * along) / rate;
            // The short rise keeps it from clicking.
            (phase * std::f32::consts::TAU).sin() * volume * (1.0 - along).powi(2) * (index as f32 / 100.0).min(1.0)
        };
        (0..(seconds * rate) as u32).map(sample).collect()
    }
}

#[test]
fn the_kill_note_rises_with_the_tier() {
    let cycles = |tier| Cue::Kill { tier }.samples().windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    assert!((0..6).all(|tier| cycles(tier) < cycles(tier + 1)));
    for cue in [Cue::Hit, Cue::Reaction, Cue::Mark, Cue::Hurt, Cue::Kill { tier: 5 }] {
        let peak = cue.samples().iter().fold(0.0f32, |peak, sample| peak.max(sample.abs()));
        assert!((0.05..0.5).contains(&peak), "{cue:?}");
    }
}
