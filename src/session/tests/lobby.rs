//! Several sessions in one lobby: watching, racing, leaderboards and the salted daily.

use std::sync::atomic::{AtomicUsize, Ordering};

use tempfile::TempDir;

use super::runs::{is_over, seed_one};
use super::*;
use crate::bot::Skill;
use crate::run_file::SeedKind;
use crate::store::Registry;

const TO_THE_LOBBY: &str = "<up><up><enter>";
const DAILY: Launch = Launch::Run(Seeding::Daily, None);
const TODAY: i64 = 1_798_200_000;

pub struct Host {
    rules: Arc<Rules>,
    pub folder: TempDir,
    pub lobby: Arc<Lobby>,
    wakes: Arc<AtomicUsize>,
    /// For each session from now on.
    pub clock: Clock,
    pub date: i64,
}

fn lobby_in(folder: &TempDir, prepare: impl FnOnce(&mut Registry)) -> Arc<Lobby> {
    let mut registry = Registry::open(folder.path().to_owned()).unwrap();
    registry.host_key = Some(Arc::new(ssh_key::private::Ed25519Keypair::from_seed(&[7; 32]).into()));
    prepare(&mut registry);
    Lobby::new(registry)
}

impl Host {
    pub fn new() -> Self {
        Self::playing_by(Rules::built_in())
    }

    pub fn playing_by(rules: Arc<Rules>) -> Self {
        let folder = TempDir::new().unwrap();
        Self { rules, lobby: lobby_in(&folder, |_| {}), folder, wakes: Arc::default(), clock: Clock::Turn, date: TODAY }
    }

    /// As after a kill: whatever sessions there were have had no chance to tidy up.
    pub fn restart(&mut self, prepare: impl FnOnce(&mut Registry)) {
        let copy = TempDir::new().unwrap();
        let status =
            std::process::Command::new("cp").arg("-Rp").arg(self.folder.path().join(".")).arg(copy.path()).status();
        assert!(status.unwrap().success());
        (self.lobby, self.folder) = (lobby_in(&copy, prepare), copy);
    }

    /// A name is its own key, and `guest` has none.
    pub fn seat(&self, name: &str) -> Seat {
        let wakes = Arc::clone(&self.wakes);
        let key = (name != "guest").then_some(name.as_bytes());
        self.lobby.admit(key, name, move || _ = wakes.fetch_add(1, Ordering::SeqCst)).unwrap()
    }

    pub fn try_open(&self, name: &str, launch: Launch) -> Result<Session, LaunchError> {
        let seat = self.seat(name);
        let (store, entropy) = (seat.store(), name.len() as u64);
        let options = Options { seat: Some(seat), entropy, date: self.date, ..options(self.clock) };
        Session::new(Arc::clone(&self.rules), options, store, launch, SMALLEST).map(Session::woken)
    }

    pub fn open(&self, name: &str, launch: Launch) -> Session {
        self.try_open(name, launch).unwrap()
    }

    pub fn in_the_lobby(&self, name: &str) -> Session {
        let mut session = self.open(name, Launch::Title);
        session.ask(Request::OpenLobby);
        session.woken()
    }

    pub fn watching(&self, name: &str, player: &str) -> Session {
        self.open(name, Launch::Watch { name: player.to_owned(), from_the_lobby: false })
    }

    pub fn racers(&self) -> [Session; 2] {
        let ada = self.in_the_lobby("ada").keys("<tab><enter>");
        let bo = self.in_the_lobby("bo").keys("<tab><enter>");
        [ada.woken().keys("<enter>"), bo.woken()].map(|mut racer| {
            assert!(racer.text().contains("The race begins in 3"), "{}", racer.text());
            racer.run_until(racer.now + ms(3000));
            racer
        })
    }
}

impl Session {
    /// As a transport does when it is woken.
    pub fn woken(mut self) -> Self {
        self.advance(self.now);
        self
    }

    pub fn dies(self) -> Self {
        self.keys(&format!("g{}", ".".repeat(2000)))
    }

    fn board(&self) -> Vec<String> {
        self.text().lines().skip(1).take(19).map(|line| line.chars().take(54).collect()).collect()
    }
}

#[test]
fn a_key_keeps_its_name_and_no_two_have_the_same() {
    let host = Host::new();
    let name = |key: &str, user: &str| host.lobby.admit(Some(key.as_bytes()), user, || {}).unwrap().name().to_owned();
    assert_eq!([name("1", "Ada"), name("2", "ada"), name("1", "other")], ["Ada", "ada2", "Ada"]);
    assert_eq!([name("3", "../\x1b[2J'; --"), name("4", "guest7"), name("5", "é")], ["2J--", "player", "player2"]);
    assert_eq!([name("6", &"x".repeat(99)), name("7", &"x".repeat(99))], ["x".repeat(16), "x".repeat(15) + "2"]);
    assert!(["ADA", "a b", "", "Guest", "-x"].iter().all(|name| host.seat("bo").rename(name).is_err()));
    host.seat("bo").rename("Bo_2").unwrap();
    assert_eq!([host.seat("bo").name(), host.seat("guest").name()], ["Bo_2", "guest1"]);
}

#[test]
fn each_key_has_its_own_run_and_settings_and_a_guest_keeps_nothing() {
    let host = Host::new();
    let at = host.open("ada", seed_one(None)).keys("dd<esc><down><down><down><enter><enter>").at();
    host.open("guest", seed_one(None)).keys("dd").close(ms(9000));
    assert_eq!(host.open("ada", Launch::Resume).at(), at);
    assert!(["bo", "guest"].iter().all(|name| host.try_open(name, Launch::Resume).is_err()));
    let settings = |name| host.seat(name).store().unwrap().read_settings().unwrap();
    assert_eq!([settings("ada"), settings("bo")], ["clock = \"realtime\"\n", ""]);
    assert_eq!(std::fs::read_dir(host.folder.path().join("players")).unwrap().count(), 1);
}

#[test]
fn a_watcher_sees_the_same_world_however_far_behind_they_fall() {
    let host = Host::new();
    let mut player = host.open("ada", seed_one(None));
    let mut spectator = host.watching("bo", "ADA");
    for ticks in [1, 7, 60, 130, 131, 700] {
        let wakes = host.wakes.load(Ordering::SeqCst);
        player = player.bot_plays(Skill::Expert, |view| view.elapsed().0 >= ticks);
        assert!(host.wakes.load(Ordering::SeqCst) > wakes);
        spectator = spectator.woken();
        let Stage::Watching(watched) = &mut spectator.stage else { panic!() };
        watched.forget_effects();
        assert_eq!(spectator.board(), player.board(), "at tick {ticks}");
    }
    let hash = player.hash();
    let spectator = spectator.keys("dddd1f");
    assert_eq!(player.woken().hash(), hash);
    assert!(spectator.woken().text().contains("Watching ada, who has left"));
}

#[test]
fn a_watcher_follows_a_player_into_the_next_run_and_the_next_login() {
    let host = Host::new();
    assert!(matches!(
        host.try_open("bo", Launch::Watch { name: "ada".into(), from_the_lobby: false }),
        Err(LaunchError::Withheld(crate::session::lobby::Withheld::NotPlaying(_)))
    ));
    let first = host.open("ada", seed_one(None));
    let spectator = host.open("bo", Launch::Title).keys(TO_THE_LOBBY).keys("<enter>");
    drop(first);
    let _second = host.open("ada", Launch::Run(Seeding::Chosen(Seed::from(77)), None));
    let spectator = spectator.woken();
    assert!(spectator.text().contains("seed 77"));
    assert!(spectator.keys("<esc>").text().contains("Live games (1)"));
}

#[test]
fn a_hidden_seed_is_on_nobody_s_screen() {
    let host = Host::new();
    for launch in [Launch::Run(Seeding::Random, None), DAILY] {
        host.open("bo", DAILY).dies();
        let player = host.open("ada", launch).keys("d");
        let seed = player.whole_world().setup().seed.to_string();
        let tail = &seed[seed.len() - 8..];
        for text in [player.text(), host.watching("bo", "ada").text(), host.in_the_lobby("bo").text()] {
            assert!(!text.contains(tail) && !text.contains(&seed[..10]), "{text}");
        }
    }
}

#[test]
fn the_daily_is_the_same_for_all_differs_between_servers_and_is_not_for_guests() {
    let (host, other) = (Host::new(), Host::new());
    let seed = |host: &Host, name| host.open(name, DAILY).whole_world().setup().seed.clone();
    assert_eq!(seed(&host, "ada"), seed(&host, "bo"));
    assert_ne!(seed(&host, "ada"), seed(&other, "ada"));
    assert_eq!(seed(&host, "guest"), Seed::daily("2026-12-25"));
    let restarted = Registry::open(host.folder.path().to_owned()).unwrap();
    assert!(restarted.daily("2026-12-25") == seed(&host, "ada") && restarted.daily("2026-12-26") != seed(&host, "ada"));
}

#[test]
fn nobody_sees_the_daily_before_finishing_their_own_attempt() {
    let host = Host::new();
    // Her second try has a chosen seed, which is the same dungeon.
    let _retrying = host.open("ada", DAILY).dies().keys("t").dies().keys("t");
    let sees = |name| {
        let seat = host.seat(name);
        let is_watching = host.watching(name, "ada").text().contains("Watching ada");
        [
            is_watching,
            seat.run_file(1, TODAY).is_ok(),
            seat.run_file(2, TODAY).is_ok(),
            seat.boards(TODAY).unwrap().len() == 2,
        ]
    };
    assert_eq!([sees("bo"), sees("guest")], [[false; 4]; 2]);
    assert!(host.in_the_lobby("bo").keys("<tab><tab><enter>").text().contains("play it first"));
    host.open("bo", DAILY).keys("d").close(ms(9000));
    assert_eq!(sees("bo"), [false; 4]);
    assert!(host.seat("cy").run_file(1, TODAY + 86_400).is_ok(), "tomorrow it is no secret");
    assert!(host.seat("bo").run_file(1, TODAY + 86_400).is_err(), "but for one who can still resume it");
    host.open("bo", Launch::Resume).dies();
    assert_eq!(sees("bo"), [true; 4]);
}

#[test]
fn there_is_no_way_to_look_at_the_daily_and_then_begin_a_ranked_attempt() {
    let host = Host::new();
    let give_up = "<esc><down><down><down><down><enter>";
    host.open("ada", DAILY).keys(give_up);
    assert!(host.open("ada", DAILY).text().contains("unranked"));
    let mut bo = host.open("bo", Launch::Title);
    let refusal = bo.open(Launch::Run(Seeding::Daily, Some(Rival::Bot))).unwrap_err();
    assert!(refusal.to_string().contains("play it first") && !host.open("bo", DAILY).text().contains("unranked"));

    let at = host.open("cy", DAILY).keys("dd").at();
    assert_eq!(host.open("cy", Launch::Run(Seeding::Daily, Some(Rival::Bot))).at(), at, "it resumes");
}

#[test]
fn a_leaderboard_has_each_player_s_best_and_only_ranked_runs() {
    // By these rules the bot wins this seed, whatever today's balance.
    let host = Host::playing_by(crate::rules::RuleSet::FIRST.rules());
    let win = |name, dawdling| host.open(name, seed_one(None)).keys(dawdling).bot_plays(Skill::Expert, is_over).ticks();
    let times = [win("ada", ""), win("ada", "...."), win("bo", "........")];
    win("guest", "");
    host.open("cy", seed_one(None)).dies();
    host.open("di", seed_one(None)).keys("d<esc><down><down><down><down><enter>");
    host.in_the_lobby("di").keys("<tab><tab><enter><enter>").bot_plays(Skill::Expert, is_over);

    let boards = host.seat("di").boards(TODAY).unwrap();
    let listed: Vec<_> = boards.iter().flat_map(|board| &board.placings).map(|it| (it.rank, &*it.name)).collect();
    let (first, second) = if times[0].min(times[1]) <= times[2] { ("ada", "bo") } else { ("bo", "ada") };
    assert_eq!(listed, [(1, first), (2, second), (1, "cy")]);
    let unlisted = if times[0] <= times[1] { 2 } else { 1 };
    assert_eq!(["ada", "bo"].map(|name| host.seat(name).run_file(unlisted, TODAY).is_ok()), [true, false]);
}

#[test]
fn racers_share_a_hidden_seed_and_see_each_other_even_after_a_drop() {
    let host = Host::new();
    let [ada, bo] = host.racers();
    assert_eq!(ada.whole_world().setup(), bo.whole_world().setup());
    assert!(ada.text().contains("hidden seed"));
    let bo = bo.keys("dd");
    let ada = ada.woken();
    assert!(ada.text().contains("@ -.@b"), "{}", ada.text());
    bo.close(ms(60_000));
    let ada = ada.woken();
    assert!(ada.text().contains("gone"));
    let bo = host.open("bo", Launch::Resume);
    let ada = ada.woken();
    assert!(ada.text().contains("in this room"));

    let ada = ada.bot_plays(Skill::Expert, is_over);
    assert!(host.seat("bo").run_file(1, TODAY).is_err(), "her replay would show him the way");
    let standings = bo.dies().text();
    assert!(standings.contains("1 ada       won") && standings.contains("2 you       out, "), "{standings}");
    assert!(ada.woken().keys("").text().contains("2 bo        out, "));
    let boards = host.seat("cy").boards(TODAY).unwrap();
    assert_eq!((boards[0].header.category.seed_kind, boards[0].placings.len()), (SeedKind::Race, 2));
}

#[test]
fn a_race_needs_two_and_passes_to_the_next_entrant_when_its_starter_leaves() {
    let host = Host::new();
    let ada = host.in_the_lobby("ada").keys("<tab><enter><enter>");
    assert!(ada.text().contains("Waiting for someone"));
    let [bo, cy] = ["bo", "cy"].map(|name| host.in_the_lobby(name).keys("<tab><enter>"));
    assert!(cy.text().contains("Waiting for ada"));
    drop(ada);
    let bo = bo.woken();
    assert!(bo.text().contains("Press Enter to start"));
    let cy = cy.keys("<esc>");
    assert!(cy.text().contains("Join bo's race (1 of 6)") && bo.woken().text().contains("Waiting for someone"));
}
