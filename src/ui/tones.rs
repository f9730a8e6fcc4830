//! The samples of each cue, and mixing them.

use std::f32::consts::TAU;

use super::cues::Cue;

pub const SAMPLE_RATE: u32 = 44_100;
const MOST_VOICES: usize = 12;

#[derive(Clone, Copy)]
enum Wave {
    Sine,
    /// With two overtones.
    Chime,
    Buzz,
    /// Its pitch is where its highs are cut off.
    Noise,
}

/// It slides from one pitch to another as it dies away.
#[derive(Clone, Copy)]
struct Tone {
    wave: Wave,
    hertz: [f32; 2],
    seconds: f32,
    volume: f32,
}

fn tone_of(cue: Cue) -> Tone {
    const PENTATONIC: [f32; 5] = [0.0, 2.0, 4.0, 7.0, 9.0];
    // Fire, water, earth, electric, air and cold. A mod's ingredients go round again.
    const ELEMENTS: [(Wave, [f32; 2], f32, f32); 6] = [
        (Wave::Noise, [900.0, 200.0], 0.35, 0.7),
        (Wave::Sine, [300.0, 900.0], 0.16, 0.22),
        (Wave::Sine, [95.0, 40.0], 0.3, 0.45),
        (Wave::Buzz, [160.0, 110.0], 0.2, 0.14),
        (Wave::Noise, [1500.0, 6000.0], 0.4, 0.16),
        (Wave::Chime, [2400.0, 2200.0], 0.3, 0.1),
    ];
    let (wave, hertz, seconds, volume) = match cue {
        Cue::Hit => (Wave::Sine, [260.0, 120.0], 0.06, 0.25),
        Cue::Burst(ingredient) => ELEMENTS[ingredient % ELEMENTS.len()],
        Cue::Reaction => (Wave::Chime, [700.0, 1500.0], 0.14, 0.14),
        Cue::Mark => (Wave::Buzz, [440.0, 440.0], 0.09, 0.1),
        Cue::Hurt => (Wave::Buzz, [130.0, 50.0], 0.24, 0.3),
        Cue::Kill { note } => {
            let note = note.min(15);
            let pitch = 261.63 * ((PENTATONIC[note % 5] + 12.0 * (note / 5) as f32) / 12.0).exp2();
            (Wave::Chime, [pitch, pitch], 0.4, 0.2)
        }
    };
    Tone { wave, hertz, seconds, volume }
}

struct Voice {
    tone: Tone,
    played: u32,
    /// In cycles, from 0 to 1.
    phase: f32,
    dice: u32,
    smoothed: f32,
}

impl Iterator for Voice {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let (Tone { wave, hertz: [from, to], seconds, volume }, rate) = (self.tone, SAMPLE_RATE as f32);
        let along = Some(self.played as f32 / (seconds * rate)).filter(|&along| along < 1.0)?;
        let step = (from + (to - from) * along) / rate;
        (self.played, self.phase) = (self.played + 1, (self.phase + step).fract());
        let harmonic = |number: u8| (self.phase * TAU * f32::from(number)).sin() / f32::from(number);
        let level = match wave {
            Wave::Sine => harmonic(1),
            Wave::Chime => (harmonic(1) + harmonic(2) / 2.0 + harmonic(3) / 3.0) / 1.2,
            Wave::Buzz => (1..=8).map(harmonic).sum::<f32>() / 1.7,
            Wave::Noise => {
                self.dice = self.dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                self.smoothed += (self.dice as i32 as f32 / i32::MAX as f32 - self.smoothed) * (step * TAU).min(1.0);
                self.smoothed
            }
        };
        // The short rise keeps it from clicking.
        Some(level * volume * (1.0 - along).powi(2) * (self.played as f32 / 100.0).min(1.0))
    }
}

/// One channel.
#[derive(Default)]
pub struct Mixer(Vec<Voice>);

impl Mixer {
    pub fn play(&mut self, cue: Cue) {
        let voice = Voice { tone: tone_of(cue), played: 0, phase: 0.0, dice: 1, smoothed: 0.0 };
        self.0.extend((self.0.len() < MOST_VOICES).then_some(voice));
    }

    /// However much sounds at once, it never clips.
    pub fn fill(&mut self, samples: &mut [f32]) {
        for sample in samples {
            let mut sum = 0.0f32;
            self.0.retain_mut(|voice| voice.next().map(|level| sum += level).is_some());
            *sample = 0.8 * sum.tanh();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rendered(cues: &[Cue]) -> Vec<f32> {
        let (mut mixer, mut samples) = (Mixer::default(), vec![0.0; SAMPLE_RATE as usize / 2]);
        cues.iter().for_each(|&cue| mixer.play(cue));
        mixer.fill(&mut samples);
        samples
    }

    /// The cycles a second of its first twentieth of a second.
    fn brightness(cue: Cue) -> usize {
        let start = &rendered(&[cue])[..SAMPLE_RATE as usize / 20];
        20 * start.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
    }

    #[test]
    fn the_kill_note_rises_with_the_combo_and_each_element_has_a_register_of_its_own() {
        assert!((0..15).all(|note| brightness(Cue::Kill { note }) < brightness(Cue::Kill { note: note + 1 })));
        let mut elements = Vec::from_iter((0..6).map(Cue::Burst).map(brightness));
        elements.sort_unstable();
        assert!(elements.windows(2).all(|pair| pair[0] * 5 / 4 < pair[1]), "{elements:?}");
    }

    #[test]
    fn every_cue_is_heard_none_clicks_and_all_at_once_do_not_clip() {
        let peak = |samples: &[f32]| samples.iter().fold(0.0f32, |peak, sample| peak.max(sample.abs()));
        let others = [Cue::Hit, Cue::Reaction, Cue::Mark, Cue::Hurt, Cue::Kill { note: 5 }];
        let all = Vec::from_iter((0..6).map(Cue::Burst).chain(others));
        for &cue in &all {
            let samples = rendered(&[cue]);
            assert!((0.05..0.5).contains(&peak(&samples)), "{cue:?}");
            assert!(samples[0].abs() < 0.01 && samples.ends_with(&[0.0]), "{cue:?}");
        }
        assert!(peak(&rendered(&all.repeat(9))) < 0.8);
    }
}
