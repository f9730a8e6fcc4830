//! The limits on what a client's terminal sends. A person presses only so many keys, but without meaning any harm they
//! can paste a book, or move a mouse that reports a thousand times a second.

use std::time::{Duration, Instant};

use super::Limits;
use super::rate_limit::RateLimit;
use crate::term::{Decoder, Input};

const PASTE_BEGINS: &[u8; 6] = b"\x1b[200~";
const PASTE_ENDS: &[u8; 6] = b"\x1b[201~";
/// The game takes no more of a paste than a seed needs.
const LONGEST_PASTE: usize = 1024;
/// After this much silence, the end of a paste is not coming.
const PASTE_ABANDONED: Duration = Duration::from_secs(3);

/// How far ahead of its rate the whole of a terminal's input may get. By default that is 8 MiB.
const BYTES_BURST: Duration = Duration::from_secs(64);

pub struct InputLimit {
    keys: RateLimit,
    bytes: RateLimit,
    decoder: Decoder,
    last_bytes: [u8; 6],
    last_arrival: Instant,
    /// How long the paste is so far, while there is one.
    pasted: Option<usize>,
}

impl InputLimit {
    pub fn new(limits: &Limits) -> Self {
        Self {
            keys: RateLimit::new(limits.input_rate),
            bytes: RateLimit::with_burst(limits.traffic_rate(), BYTES_BURST),
            decoder: Decoder::default(),
            last_bytes: [0; 6],
            last_arrival: Instant::now(),
            pasted: None,
        }
    }

    /// What the game should hear of some bytes. None if they are part of a flood.
    pub fn admit(&mut self, bytes: &[u8], now: Instant) -> Option<Vec<u8>> {
        if !self.bytes.spend(bytes.len(), now).is_zero() {
            return None;
        }
        let mut kept = Vec::new();
        if now - std::mem::replace(&mut self.last_arrival, now) > PASTE_ABANDONED && self.pasted.take().is_some() {
            self.decoder = Decoder::default();
        }
        bytes.iter().for_each(|&byte| self.shorten_pastes(byte, &mut kept));
        let is_a_key = |input: &&Input| matches!(input, Input::Press(_) | Input::Repeat(_) | Input::Click(_));
        let keys = self.decoder.feed(&kept).iter().filter(is_a_key).count();
        self.keys.spend(keys, now).is_zero().then_some(kept)
    }

    /// A long paste is ended early, and the rest of it goes no further.
    fn shorten_pastes(&mut self, byte: u8, kept: &mut Vec<u8>) {
        self.last_bytes.rotate_left(1);
        self.last_bytes[5] = byte;
        match self.pasted {
            None | Some(..LONGEST_PASTE) => kept.push(byte),
            Some(LONGEST_PASTE) => kept.extend(PASTE_ENDS),
            Some(_) => {}
        }
        self.pasted = match self.pasted {
            None => (self.last_bytes == *PASTE_BEGINS).then_some(0),
            Some(length) => (self.last_bytes != *PASTE_ENDS).then_some(length + 1),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::Key;

    fn limit(input_rate: u32) -> InputLimit {
        let (login, idle, window) = Default::default();
        InputLimit::new(&Limits { players: 1, cpu: 100, per_address: 1, login, idle, window, input_rate })
    }

    #[test]
    fn a_paste_of_any_length_is_one_paste_and_the_next_key_is_a_key() {
        for length in (LONGEST_PASTE - 8..LONGEST_PASTE + 8).chain([0, 1 << 20]) {
            let (mut limit, sent) = (limit(64), format!("\x1b[200~{}\x1b[201~d", "x".repeat(length)));
            let admit = |piece| limit.admit(piece, Instant::now()).unwrap();
            let kept: Vec<u8> = sent.as_bytes().chunks(515).flat_map(admit).collect();
            assert!(kept.len() < 2 * LONGEST_PASTE);
            let inputs = Decoder::default().feed(&kept);
            assert!(matches!(&inputs[..], [Input::Paste(_), Input::Press(press)] if press.key == Key::Char('d')));
        }
    }

    #[test]
    fn a_paste_that_never_ends_does_not_swallow_keys_for_ever() {
        let (mut limit, start) = (limit(64), Instant::now());
        limit.admit(format!("\x1b[200~{}", "x".repeat(5000)).as_bytes(), start).unwrap();
        assert_eq!(limit.admit(b"d", start + 2 * PASTE_ABANDONED).unwrap(), b"d");
    }

    #[test]
    fn at_the_lowest_rate_a_held_key_and_a_fast_mouse_can_go_on_for_ever() {
        let (mut limit, start) = (limit(64), Instant::now());
        let a_second = "\x1b[100;1:2u".repeat(50) + &"\x1b[<35;100;40M".repeat(1000);
        assert!((0..100).all(|second| limit.admit(a_second.as_bytes(), start + Duration::from_secs(second)).is_some()));
    }

    #[test]
    fn a_flood_of_keys_clicks_or_pasted_text_is_refused() {
        let endless_paste = format!("\x1b[200~{}", "x".repeat(9 << 20));
        for flood in ["x".repeat(600), "\x1b[100;1:2u".repeat(600), "\x1b[<0;1;1M".repeat(600), endless_paste] {
            assert!(limit(64).admit(flood.as_bytes(), Instant::now()).is_none(), "{flood:.20?}");
        }
    }
}
