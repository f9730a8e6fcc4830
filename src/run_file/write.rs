//! Turning play into bytes. Where the bytes go is someone else's business.

use super::read::RunFile;
use super::record::{Fact, HeaderRecord, Record, RecordKind, Summary, checksum};
use super::{CHECKPOINT_EVERY, Clock, FORMAT, Header, MAGIC, Millis, Origin};
use crate::rules::{Edition, Rules, Ticks};
use crate::sim::{Commands, Event, World};

/// In real time, no frame is shown that is further than this ahead of the file.
const MARK_EVERY: Millis = Millis(300);

/// An allocator keeps a block of this many bytes out of its heap, so its memory goes back once the header is stored.
const MAPPED_APART: usize = 1 << 18;

#[derive(Clone, Debug)]
pub struct Recorder {
    /// Bytes that have yet to be stored.
    pub unsaved: Vec<u8>,
    /// A room has been left behind, so what is stored should now be made to survive a power cut.
    pub wants_sync: bool,
    pub has_commands: bool,
    clock: Clock,
    /// As of the last record.
    ticks: Ticks,
    wall: Millis,
    checksum: u32,
    last_checkpoint: Ticks,
    is_finished: bool,
    /// Whose the last command was, if that is known.
    hero: Option<usize>,
}

fn encode(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("these types always encode")
}

impl Recorder {
    pub fn new(header: &Header, rules: &Rules) -> Self {
        Self::with_rules(header, rules.edition(), &rules.compressed())
    }

    pub(super) fn with_rules(header: &Header, edition: Edition, rules: &[u8]) -> Self {
        let json = serde_json::to_string(header).expect("a header always encodes");
        // It is written in place, since the rules are large.
        let mut start = Vec::with_capacity(MAPPED_APART);
        start.extend([&MAGIC[..], &FORMAT.to_le_bytes(), &[0; 4]].concat());
        let (body, header_record) = (start.len(), HeaderRecord { edition: edition.number(), header: &json, rules });
        let mut unsaved = postcard::to_extend(&header_record, start).expect("these types always encode");
        let (checksum, length) = (checksum(0, &unsaved[body..]), (unsaved.len() - body) as u32);
        unsaved[body - 4..body].copy_from_slice(&length.to_le_bytes());
        unsaved.extend(checksum.to_le_bytes());
        Self {
            unsaved,
            wants_sync: true,
            has_commands: false,
            clock: header.category.clock,
            ticks: Ticks(0),
            wall: Millis(0),
            checksum,
            last_checkpoint: Ticks(0),
            is_finished: false,
            hero: Some(0),
        }
    }

    /// To write on from the end of a file, given the world that replaying it has reached. Gives its header from now
    /// on: a run that began anywhere but `here` may have been cut short on the way, so it goes on as practice.
    pub fn continuing(file: &RunFile, world: &World, here: Origin) -> (Self, Header) {
        let mut header = file.header.clone();
        let last = file.entries.last();
        let mut recorder = Self {
            unsaved: Vec::new(),
            wants_sync: false,
            has_commands: true,
            clock: file.header.category.clock,
            ticks: last.map_or(Ticks(0), |entry| entry.ticks),
            wall: last.map_or(Millis(0), |entry| entry.wall),
            checksum: file.checksum,
            last_checkpoint: Ticks(0),
            is_finished: last.is_some_and(|entry| matches!(entry.fact, Fact::Summary(_))),
            hero: (header.category.terms.party == 1).then_some(0),
        };
        if world.view().outcome().is_none() {
            recorder.write(world.view().elapsed(), recorder.wall, RecordKind::Resumed);
            if ![here, Origin::Practice].contains(&header.origin) {
                recorder.write(world.view().elapsed(), recorder.wall, RecordKind::CarriedOn);
                header.origin = Origin::Practice;
            }
        }
        recorder.checkpoint(world, recorder.wall);
        (recorder, header)
    }

    pub(super) fn write(&mut self, ticks: Ticks, wall: Millis, kind: RecordKind) {
        if self.is_finished || ticks > Ticks::DAY {
            return;
        }
        let wall_ms = wall.since(self.wall).0.clamp(0, u32::MAX.into()) as u32;
        let payload = encode(&Record { ticks: ticks.0 - self.ticks.0, wall_ms, kind });
        (self.ticks, self.wall) = (ticks, self.wall + Millis(wall_ms.into()));
        self.checksum = checksum(self.checksum, &payload);
        // The length is written twice, so that a damaged one cannot pass for a record that was cut short.
        self.unsaved.extend([payload.len() as u8, !(payload.len() as u8)]);
        self.unsaved.extend(payload);
        self.unsaved.extend(self.checksum.to_le_bytes());
    }

    /// To be called after each tick.
    pub fn note(&mut self, commands: impl Into<Commands>, world: &World, events: &[Event], wall: Millis) {
        let ticks = world.view().elapsed();
        for (hero, command) in commands.into().0.into_iter().enumerate() {
            let Some(command) = command else { continue };
            self.has_commands = true;
            if self.hero.replace(hero) != Some(hero) {
                self.write(Ticks(ticks.0 - 1), wall, RecordKind::Hero(hero as u8));
            }
            self.write(Ticks(ticks.0 - 1), wall, RecordKind::of(command, &world.rules().ids));
        }
        let has_moved_on = events.contains(&Event::EnteredRoom) || world.view().outcome().is_some();
        self.wants_sync |= has_moved_on;
        if has_moved_on || ticks.0 >= self.last_checkpoint.0 + CHECKPOINT_EVERY.0 {
            self.checkpoint(world, wall);
        } else if self.clock == Clock::Realtime && wall.since(self.wall) >= MARK_EVERY {
            self.write(ticks, wall, RecordKind::Time);
        }
    }

    /// For a run that has ended, this is its summary, and the last thing written.
    pub fn checkpoint(&mut self, world: &World, wall: Millis) {
        let (view, hash) = (world.view(), world.checkpoint().to_le_bytes());
        self.last_checkpoint = view.elapsed();
        self.write(view.elapsed(), wall, Summary::of(world).map_or(RecordKind::Checkpoint(hash), RecordKind::Summary));
        self.is_finished |= view.outcome().is_some();
    }

    /// That the world has come this far, where no later command says so.
    pub fn mark(&mut self, ticks: Ticks, wall: Millis) {
        if ticks > self.ticks {
            self.write(ticks, wall, RecordKind::Time);
        }
    }

    pub fn name(&mut self, hero: usize, name: &str) {
        self.write(self.ticks, self.wall, RecordKind::Name { hero: hero as u8, name });
    }

    pub fn stand_in(&mut self, ticks: Ticks, wall: Millis, hero: usize, is_on: bool) {
        self.write(ticks, wall, RecordKind::StandIn { hero: hero as u8, is_on });
    }

    /// After a resume.
    pub fn away(&mut self, length: Millis) {
        let seconds = (length.0 / 1000).clamp(0, u32::MAX.into()) as u32;
        self.write(self.ticks, self.wall, RecordKind::Away { seconds });
    }

    pub fn paused(&mut self, ticks: Ticks, wall: Millis, length: Millis) {
        self.write(ticks, wall, RecordKind::Paused { ms: length.0.clamp(0, u32::MAX.into()) as u32 });
    }
}
