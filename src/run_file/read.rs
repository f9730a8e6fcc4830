//! Bytes into a run. Nothing in them is trusted, the rule data least of all.

use std::sync::Arc;

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::record::{Fact, HeaderRecord, Record, RecordKind, checksum};
use super::{CHECKPOINT_EVERY, FORMAT, Header, LARGEST_RULES, MAGIC, Millis, Origin, signature};
use crate::rules::{DataError, Edition, Rules, Sources, Ticks};

#[derive(Debug, thiserror::Error)]
pub enum RunFileError {
    #[error("this is not a Crowfoot run file")]
    NotARunFile,
    #[error("it was made by a newer Crowfoot: its {what} is {found}, and this version knows up to {known}")]
    Newer { what: &'static str, found: u32, known: u32 },
    #[error("it is cut short or damaged before its first tick")]
    BadHeader,
    #[error("its rule data is over the limit of {} MiB", LARGEST_RULES >> 20)]
    RulesTooLarge,
    #[error("its rule data is refused: {0}")]
    BadRules(#[from] DataError),
    #[error("it is damaged after tick {}", .0.0)]
    Damaged(Ticks),
    #[error("it is longer than the limit of 24 hours")]
    TooLong,
    #[error("its commands do not lead to what it records at tick {}", .0.0)]
    Diverges(Ticks),
}

/// A record, with its times counted from the start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub ticks: Ticks,
    pub wall: Millis,
    pub fact: Fact,
}

#[derive(Debug)]
pub struct RunFile {
    /// If the run was carried on elsewhere, its origin here is practice.
    pub header: Header,
    /// Where such a run began.
    pub carried_on_from: Option<Origin>,
    pub rules: Arc<Rules>,
    /// In bytes, leaving out a torn last record or a signature.
    pub length: usize,
    pub torn_bytes: usize,
    /// On a server, who played each hero.
    pub names: Vec<String>,
    /// The fingerprint of the key that has signed all of it.
    pub signed_by: Option<String>,
    pub(super) entries: Vec<Entry>,
    pub(super) checksum: u32,
}

fn decode<'a, T: serde::Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().filter(|(_, rest)| rest.is_empty()).map(|(value, _)| value)
}

/// Takes a payload and its checksum off the front, and gives the payload and the checksum if they agree.
fn take_checked<'a>(bytes: &mut &'a [u8], length: usize, previous: u32) -> Option<(&'a [u8], u32)> {
    let (payload, rest) = bytes.split_at_checked(length).unwrap_or((bytes, &[]));
    let (written, rest) = rest.split_first_chunk().map_or((None, &[][..]), |(written, rest)| (Some(*written), rest));
    *bytes = rest;
    let sum = checksum(previous, payload);
    // A fuzzer would never get past a checksum.
    (written? == sum.to_le_bytes() || cfg!(fuzzing)).then_some((payload, sum))
}

fn read_rules(edition: Edition, compressed: &[u8]) -> Result<Arc<Rules>, RunFileError> {
    if let Some(rules) = Rules::built_in_if_compressed_to(edition, compressed) {
        return Ok(rules);
    }
    let files = decompress_to_vec_with_limit(compressed, LARGEST_RULES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => RunFileError::RulesTooLarge,
        _ => RunFileError::BadHeader,
    })?;
    Ok(Rules::stored(Sources::stored(edition, decode(&files).ok_or(RunFileError::BadHeader)?))?)
}

impl RunFile {
    pub fn read(whole: &[u8]) -> Result<Self, RunFileError> {
        let mut bytes = whole.strip_prefix(MAGIC).ok_or(RunFileError::NotARunFile)?;
        let (format, rest) = bytes.split_first_chunk().ok_or(RunFileError::BadHeader)?;
        require_known("format", u16::from_le_bytes(*format).into(), FORMAT.into())?;
        let (length, rest) = rest.split_first_chunk().ok_or(RunFileError::BadHeader)?;
        bytes = rest;
        let (header_record, checksum) =
            take_checked(&mut bytes, u32::from_le_bytes(*length) as usize, 0).ok_or(RunFileError::BadHeader)?;
        let header_record: HeaderRecord = decode(header_record).ok_or(RunFileError::BadHeader)?;
        require_known("engine edition", header_record.edition, Edition::LATEST.number())?;
        let edition = Edition::new(header_record.edition).ok_or(RunFileError::BadHeader)?;

        let header: Header = serde_json::from_str(header_record.header).map_err(|_| RunFileError::BadHeader)?;
        let rules = read_rules(edition, header_record.rules)?;
        if !header.is_possible(&rules) {
            return Err(RunFileError::BadHeader);
        }
        let mut file = Self {
            header,
            carried_on_from: None,
            rules,
            length: whole.len() - bytes.len(),
            torn_bytes: 0,
            names: Vec::new(),
            signed_by: None,
            entries: Vec::new(),
            checksum,
        };
        file.read_records(bytes)?;
        let (run, rest) = whole.split_at(file.length);
        let signed_by = signature::signer_of(run, rest).filter(|_| file.is_over() && file.carried_on_from.is_none());
        Ok(Self { torn_bytes: if signed_by.is_some() { 0 } else { rest.len() }, signed_by, ..file })
    }

    fn read_records(&mut self, mut bytes: &[u8]) -> Result<(), RunFileError> {
        let (mut ticks, mut wall, mut last_checkpoint) = (Ticks(0), Millis(0), Ticks(0));
        let (mut hero, heroes) = (0, usize::from(self.header.category.terms.party));
        while let Some((&[length, check], rest)) = bytes.split_first_chunk() {
            if self.is_over() && signature::begins(bytes) {
                break;
            }
            bytes = rest;
            let whole = (length == !check).then(|| take_checked(&mut bytes, length.into(), self.checksum)).flatten();
            let Some((payload, checksum)) = whole else {
                // A power cut can leave zeros where the last writes should have been.
                return if bytes.iter().all(|&byte| byte == 0) { Ok(()) } else { Err(RunFileError::Damaged(ticks)) };
            };
            let record: Record = decode(payload).ok_or(RunFileError::Damaged(ticks))?;
            match record.kind {
                RecordKind::Hero(hero) | RecordKind::Name { hero, .. } | RecordKind::StandIn { hero, .. }
                    if usize::from(hero) >= heroes =>
                {
                    return Err(RunFileError::Damaged(ticks));
                }
                RecordKind::Hero(next) => hero = next.into(),
                RecordKind::Name { hero, name } => {
                    self.names.resize(heroes, String::new());
                    self.names[usize::from(hero)] = name.chars().filter(char::is_ascii_graphic).take(16).collect();
                }
                _ => {}
            }
            let fact = record
                .kind
                .fact(&self.rules.ids, hero)
                .filter(|_| !self.is_over())
                .ok_or(RunFileError::Damaged(ticks))?;
            let next = Ticks(ticks.0.saturating_add(record.ticks));
            if next > Ticks::DAY {
                return Err(RunFileError::TooLong);
            }
            // So that a few bytes cannot ask for hours of replaying.
            if next.0 - last_checkpoint.0 > 200 * CHECKPOINT_EVERY.0 {
                return Err(RunFileError::Damaged(ticks));
            }
            (ticks, wall) = (next, wall + Millis(record.wall_ms.into()));
            last_checkpoint = if matches!(fact, Fact::Checkpoint(_)) { ticks } else { last_checkpoint };
            if fact == Fact::CarriedOn {
                self.carried_on_from.get_or_insert(std::mem::replace(&mut self.header.origin, Origin::Practice));
            }
            self.entries.push(Entry { ticks, wall, fact });
            (self.length, self.checksum) = (self.length + 2 + payload.len() + 4, checksum);
        }
        Ok(())
    }

    /// Whether it records how the run ended.
    pub fn is_over(&self) -> bool {
        self.entries.last().is_some_and(|last| matches!(last.fact, Fact::Summary(_)))
    }

    /// On the turn clock the run goes a little further, until the player is free.
    pub fn last_tick(&self) -> Ticks {
        self.entries
            .last()
            .map_or(Ticks(0), |last| Ticks(last.ticks.0 + u32::from(matches!(last.fact, Fact::Command(..)))))
    }
}

fn require_known(what: &'static str, found: u32, known: u32) -> Result<(), RunFileError> {
    match found {
        0 => Err(RunFileError::BadHeader),
        _ if found > known => Err(RunFileError::Newer { what, found, known }),
        _ => Ok(()),
    }
}
