//! Finds where a terminal's sequences end, so that one split across packets stays whole, a broken one is dropped by
//! itself, and a paste of any length takes little memory.

use std::time::Duration;

pub(super) const ESC: u8 = 0x1b;
const PASTE_BEGINS: &[u8] = b"\x1b[200~";
const PASTE_ENDS: &[u8] = b"\x1b[201~";
pub(super) const LONGEST_SEQUENCE: usize = 64;
pub(super) const LONGEST_PASTE: usize = 256;
/// After this much silence an Esc was the key itself.
const LONE_ESC: Duration = Duration::from_millis(60);
/// After this much, the rest of a sequence or a paste is not coming.
const ABANDONED: Duration = Duration::from_millis(1000);

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Piece {
    /// One character, or one escape sequence.
    Sequence(Vec<u8>),
    Paste(String),
}

#[derive(Debug, Default)]
pub(super) struct Splitter {
    pending: Vec<u8>,
    is_pasting: bool,
}

impl Splitter {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for &byte in bytes {
            if self.is_pasting {
                pieces.extend(self.take_pasted(byte));
                continue;
            }
            if !goes_on(&self.pending, byte) {
                pieces.extend(self.give_up());
            }
            self.pending.push(byte);
            if is_whole(&self.pending) {
                let sequence = std::mem::take(&mut self.pending);
                self.is_pasting = sequence == PASTE_BEGINS;
                pieces.push(Piece::Sequence(sequence));
            } else if self.pending.len() > LONGEST_SEQUENCE {
                self.pending.remove(LONGEST_SEQUENCE - 1);
            }
        }
        pieces
    }

    fn take_pasted(&mut self, byte: u8) -> Option<Piece> {
        self.pending.push(byte);
        if self.pending.len() > LONGEST_PASTE + PASTE_ENDS.len() {
            self.pending.remove(LONGEST_PASTE);
        }
        let text = String::from_utf8_lossy(self.pending.strip_suffix(PASTE_ENDS)?).into_owned();
        *self = Self::default();
        Some(Piece::Paste(text))
    }

    /// How long a silence should last before `give_up` is called. None if nothing is pending.
    pub fn patience(&self) -> Option<Duration> {
        match self.pending[..] {
            _ if self.is_pasting => Some(ABANDONED),
            [] => None,
            [ESC] => Some(LONE_ESC),
            _ => Some(ABANDONED),
        }
    }

    /// Drops whatever is unfinished, unless it is Esc alone.
    pub fn give_up(&mut self) -> Option<Piece> {
        let was = std::mem::take(self);
        (was.pending == [ESC] && !was.is_pasting).then_some(Piece::Sequence(was.pending))
    }

    #[cfg(test)]
    pub fn bytes_kept(&self) -> usize {
        self.pending.len()
    }
}

/// Whether `byte` can be the next of an unfinished sequence.
fn goes_on(pending: &[u8], byte: u8) -> bool {
    match *pending {
        [] => true,
        // Esc and then another key is two keys: nothing here is bound to Alt.
        [ESC] => matches!(byte, b'[' | b'O'),
        // A terminal without the newer mouse reports follows this with three raw bytes.
        [ESC, b'[', b'M', ..] => byte != ESC,
        [ESC, ..] => (b' '..=b'~').contains(&byte),
        _ => byte & 0xc0 == 0x80,
    }
}

fn is_whole(sequence: &[u8]) -> bool {
    match *sequence {
        [ESC] | [ESC, _] | [ESC, b'[', b'['] => false,
        [ESC, b'[', b'M', ..] => sequence.len() == 6,
        // rxvt ends a shifted key with `$`, which the standard keeps for the middle of a sequence.
        [ESC, b'[', ref number @ .., b'$'] => !number.is_empty() && number.iter().all(u8::is_ascii_digit),
        [ESC, .., last] => (0x40..=0x7e).contains(&last),
        _ => str::from_utf8(sequence).map_or_else(|error| error.error_len().is_some(), |_| true),
    }
}

/// Watches a terminal's bytes for its answer to `QUESTION`.
#[derive(Debug, Default)]
pub struct AnswerWatch(Splitter);

impl AnswerWatch {
    /// "What are you?", which every terminal answers, and only after all that it had to say before.
    pub const QUESTION: &str = "\x1b[c";

    pub fn finds_it_in(&mut self, bytes: &[u8]) -> bool {
        let is_it = |piece: &Piece| matches!(piece, Piece::Sequence(s) if matches!(s[..], [ESC, b'[', b'?', .., b'c']));
        self.0.feed(bytes).iter().any(is_it)
    }
}
