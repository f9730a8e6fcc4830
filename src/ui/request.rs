//! All that a screen can ask of the session.

use std::path::PathBuf;

use super::company::Call;
use super::settings::Change;
use crate::bot::Destination;
use crate::rng::Seed;
use crate::rules::{Difficulty, Kind, Mode, Start, Terms};
use crate::run_file::Clock;
use crate::scenario::Scenario;
use crate::sim::Command;

pub enum Request {
    // In the game beneath the screen.
    Command(Command),
    Travel(Destination),
    Call(Call),
    Retry,
    GiveUp,
    /// After a game has ended: the next lesson, the puzzles, the bosses, the lobby or a new seed.
    PlayNext,
    /// The room that it ended in.
    PractiseTheRoom,

    // Somewhere else.
    Title,
    Continue,
    NewRun,
    Daily,
    Seed(Seed),
    Hub,
    /// Counted from 0.
    Lesson(usize),
    Puzzle(Box<Scenario>),
    PractiseAgainst(Kind),
    Replay(PathBuf),
    RaceGhost(PathBuf),
    Quit,

    // Screens that need something read first.
    ListPuzzles,
    ListBosses,
    ListRecords,
    OpenLobby,

    // The player's own choices.
    Prefer(Preferences),
    ChangeSettings(Change),
    StartWith(Start),
    /// With none, the plain cape.
    Wear(Option<String>),

    Lobby(LobbyRequest),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LobbyRequest {
    Watch(String),
    /// They are fetched only when they are looked at.
    Boards,
    Replay(i64),
    RaceGhost(i64),
    OpenRace,
    /// The race that this player starts.
    EnterRace(String),
    Withdraw,
    StartRace,
    Cup(String),
    OpenParty,
    /// By its code.
    JoinParty(String),
    /// In seconds.
    ShotClock(Option<u32>),
    SetOut,
    LeaveParty,
}

/// What the title lets a player choose about the next run.
#[derive(Clone, Copy, Debug)]
pub struct Preferences {
    pub mode: Mode,
    pub clock: Clock,
    pub difficulty: Difficulty,
    pub terms: Terms,
}
