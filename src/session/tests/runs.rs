//! Saving, resuming, replaying and racing.

use tempfile::TempDir;

use super::*;
use crate::bot::{Bot, Skill};
use crate::rules::Ticks;
use crate::run_file::{Millis, Origin, Verified};
use crate::store::{Fate, PastRun};
use crate::ui::words::game_time;

pub struct Home(pub TempDir, Arc<Rules>);

impl Home {
    pub fn new() -> Self {
        Self::playing_by(Rules::built_in())
    }

    pub fn playing_by(rules: Arc<Rules>) -> Self {
        Self(TempDir::new().unwrap(), rules)
    }

    fn store(&self) -> Store {
        Store::at(self.0.path().to_owned())
    }

    fn try_open(&self, launch: Launch, clock: Clock) -> Result<Session, LaunchError> {
        let kept = Options::for_player(Settings::default(), self.store().profile().unwrap_or_default());
        let options = Options { start: kept.start, profile: kept.profile, ..options(clock) };
        let mut session = Session::new(Arc::clone(&self.1), options, Some(self.store()), launch, SMALLEST)?;
        session.advance(ms(0));
        Ok(session)
    }

    pub fn open(&self, launch: Launch) -> Session {
        self.try_open(launch, Clock::Turn).unwrap()
    }

    pub fn runs(&self) -> Vec<PastRun> {
        self.store().past_runs().unwrap()
    }

    pub fn newest(&self) -> NamedRun {
        NamedRun::read(self.runs()[0].file.clone()).unwrap()
    }
}

pub fn seed_one(rival: Option<Rival>) -> Launch {
    Launch::Run(Seeding::Chosen(Seed::from(1)), rival)
}

impl Session {
    /// The bot takes the controls until `is_there`.
    pub fn bot_plays(mut self, skill: Skill, is_there: impl Fn(View) -> bool) -> Self {
        let mut bot = Bot::new(1.into(), skill, true);
        while !is_there(self.view()) {
            assert!(self.view().outcome().is_none(), "the run ended first");
            let command = bot.decide(self.view());
            self.screens = ScreenStack::default();
            self.tick(command);
        }
        self.game().let_go();
        self
    }
}

pub fn is_over(view: View) -> bool {
    view.outcome().is_some()
}

#[test]
fn a_run_that_was_never_closed_resumes_at_its_last_command_with_its_marks() {
    let home = Home::new();
    let mut session = home.open(seed_one(None)).keys("g.");
    while session.view().threats().next().is_none() {
        session = session.keys(".");
    }
    let (hash, screen) = (session.hash(), session.text());
    drop(session);
    let resumed = home.open(Launch::Resume);
    assert_eq!((resumed.hash(), resumed.text()), (hash, screen));

    let ended = resumed.keys("11").bot_plays(Skill::Expert, is_over);
    let verified = Verified::new(home.newest().file).unwrap();
    assert_eq!((verified.world.checkpoint(), verified.times.resumes), (ended.hash(), 1));
}

#[test]
fn in_real_time_the_file_is_never_half_a_second_behind_the_screen() {
    for tempo in [50, 150] {
        let home = Home::new();
        let options = Options { tempo: Percent(tempo), ..options(Clock::Realtime) };
        let mut session =
            Session::new(Rules::built_in(), options, Some(home.store()), seed_one(None), SMALLEST).unwrap();
        for now in (0..3000).step_by(70) {
            session.run_until(ms(now));
            let saved = Verified::new(home.newest().file).unwrap().world.view().elapsed().0;
            assert!((session.ticks() - saved) * 10_000 / (tempo as u32) < 500);
        }
        drop(session);
        assert!(home.open(Launch::Resume).text().contains("Paused"));
    }
}

#[test]
fn pauses_count_in_real_time_only() {
    for (clock, time) in [(Clock::Realtime, 6000), (Clock::Turn, 0)] {
        let home = Home::new();
        let mut session = home.try_open(seed_one(None), clock).unwrap();
        [(1000, 'b'), (4000, 'b'), (5000, '?')].into_iter().for_each(|(now, key)| session.press_at(ms(now), key));
        assert_eq!(session.close(ms(6000)), None);
        let verified = Verified::new(home.newest().file).unwrap();
        assert_eq!((verified.times.ranked(verified.world.view()), verified.times.wall), (Millis(time), Millis(6000)));
        assert_eq!(home.runs()[0].time, Millis(time));
    }
}

#[test]
fn the_title_offers_to_continue_only_what_is_unfinished() {
    let home = Home::new();
    let title = home.open(Launch::Title).keys("<enter>dd<esc><up><up><enter>");
    assert!(title.text().contains("> Continue"));
    let continued = title.keys("<enter>");
    assert_eq!(continued.ticks(), 4);
    assert!(
        matches!(home.try_open(Launch::Resume, Clock::Turn), Err(LaunchError::StoreError(_))),
        "two games cannot hold it"
    );
    assert!(!continued.keys("<esc><up><up><up><enter>").text().contains("Continue"));
    assert!(matches!(home.try_open(Launch::Resume, Clock::Turn), Err(LaunchError::NothingToResume)));
    assert!(matches!(&home.runs()[..], [run] if run.fate == Fate::Abandoned && run.file.exists()));
}

#[test]
fn a_retry_keeps_the_old_run_unless_nothing_was_done_in_it() {
    let home = Home::new();
    let retry = "<esc><down><down><enter>";
    home.open(seed_one(None)).keys(retry).keys("d").keys(retry);
    assert_eq!(home.runs().iter().map(|run| run.fate).collect::<Vec<_>>(), [Fate::Unfinished, Fate::Abandoned]);
}

#[test]
fn past_the_first_level_the_menu_asks_twice_before_a_run_is_lost() {
    for line in ["<down><down>", "<up><up><up>"] {
        let home = Home::new();
        let deep = home.open(seed_one(None)).bot_plays(Skill::Expert, |view| view.deepest() > 1);
        let (ticks, asked) = (deep.ticks(), deep.keys(&format!("<esc>{line}<enter>")));
        assert!(asked.text().contains("Sure?"), "{}", asked.text());
        let asked_again = asked.keys("<esc><enter><down><up><enter>");
        assert_eq!((asked_again.ticks(), asked_again.text().contains("Sure?")), (ticks, true));
        asked_again.keys("<enter>");
        assert!(home.runs().iter().any(|run| run.fate == Fate::Abandoned));
    }
}

#[test]
fn a_run_that_ended_just_before_a_crash_is_filed_once_by_the_next_resume() {
    let home = Home::new();
    home.open(seed_one(None)).keys(&format!("g{}", ".".repeat(2000)));
    let file = home.runs()[0].file.clone();
    let bytes = std::fs::read(&file).unwrap();
    std::fs::rename(&file, home.0.path().join("unfinished").join(file.file_name().unwrap())).unwrap();
    assert!(home.open(Launch::Resume).text().contains("YOU DIED"));
    assert_eq!((home.runs().len(), std::fs::read(&file).unwrap()), (1, bytes));
}

#[test]
fn a_home_that_cannot_be_written_is_reported_and_play_goes_on_and_is_saved_later() {
    let home = Home::new();
    let in_the_way = home.0.path().join("unfinished");
    std::fs::write(&in_the_way, "").unwrap();
    let session = home.open(seed_one(None)).keys("dd");
    assert!(
        session.text().contains("NOT SAVED") && session.text().contains("This run is not being saved: File exists")
    );
    std::fs::remove_file(in_the_way).unwrap();
    let session = session.keys("a");
    assert!(!session.text().contains("NOT SAVED"));
    assert_eq!(Verified::new(home.newest().file).unwrap().world.checkpoint(), session.hash());
}

#[test]
fn a_seed_is_typed_or_pasted_on_the_title_and_the_daily_follows_the_date() {
    let seed = |session: Session| session.whole_world().setup().seed.to_string();
    assert_eq!(
        seed(session(Launch::Title, Clock::Turn).keys(TO_THE_OPTIONS).keys("<down><down>Quax<backspace>sw<enter>")),
        "quasw"
    );
    let mut pasted = session(Launch::Title, Clock::Turn);
    pasted.input(Input::Paste(" moss-ember-41\n".to_owned()), ms(0));
    assert_eq!(seed(pasted.keys("<enter>")), "moss-ember-41");
    let spaced = || Launch::Run(Seeding::Chosen("Moss ember–41".parse().unwrap()), None);
    assert_eq!(seed(session(spaced(), Clock::Turn)), "moss-ember-41");
    assert_eq!(seed(Home::playing_by(crate::rules::RuleSet::FIRST.rules()).open(spaced())), "moss ember–41");

    let home = Home::new();
    let daily = || home.open(Launch::Title).keys(TO_THE_OPTIONS).keys("<down><enter>d");
    let first = daily();
    assert!(!first.text().contains("unranked") && daily().text().contains("unranked"));
    assert_eq!(seed(first), "daily-2026-12-25");
}

#[test]
fn splits_are_shown_against_the_best_and_a_faster_win_is_a_record() {
    // By these rules the bot takes the same way however long it has waited.
    let home = Home::playing_by(crate::rules::RuleSet::FIRST.rules());
    let dawdled = home.open(seed_one(None)).keys(&".".repeat(1500)).bot_plays(Skill::Expert, is_over).keys("");
    assert!(dawdled.text().contains("A new record!"));
    let first_split = |session: &Session| session.view().progress().unwrap().splits()[0].0;
    let gap = |later: &Session, sooner: &Session| game_time(Ticks(first_split(later) - first_split(sooner)));
    let racing = home.open(seed_one(None)).bot_plays(Skill::Expert, |view| view.progress().unwrap().level() == 1);
    let ahead = format!(" -{}", gap(&dawdled, &racing));
    assert!(racing.text().lines().next().unwrap().contains(&ahead), "{}", racing.text());
    let best = racing.bot_plays(Skill::Expert, is_over).keys("");
    assert!(best.text().contains("A new record!"));
    let slower = home.open(seed_one(None)).keys(&".".repeat(900)).bot_plays(Skill::Expert, is_over).keys("");
    assert!(slower.text().contains(&format!("+{}", gap(&slower, &best))) && !slower.text().contains("A new record!"));
    assert_eq!(home.runs().iter().map(|run| run.is_a_record).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn a_ghost_is_seen_in_the_room_and_on_the_map_and_changes_nothing() {
    let home = Home::new();
    let alone = home.open(seed_one(None)).keys("ddg.11..<esc><up><up><up><enter>");
    assert!(alone.text().contains("New run"));
    for rival in [Rival::Best, Rival::Run(home.newest()), Rival::Bot] {
        let raced = home.open(seed_one(Some(rival))).keys("aa");
        assert!(raced.text().contains("@g") && raced.text().contains("in this room"));
        let raced = raced.keys("........");
        assert!(raced.text().contains("[g]"), "{}", raced.text());
        assert_eq!(raced.keys("g.11").hash(), on_seed(1, Clock::Turn).keys("aa........g.11").hash());
    }
    let other =
        home.try_open(Launch::Run(Seeding::Chosen(Seed::from(2)), Some(Rival::Run(home.newest()))), Clock::Turn);
    assert!(matches!(other, Err(LaunchError::OtherSeed { .. })));
}

#[test]
fn practice_from_a_finished_random_run_shows_its_seed() {
    let home = Home::new();
    let over = home.open(Launch::Run(Seeding::Random, None)).keys(&format!("g{}", ".".repeat(2000)));
    let seed = over.whole_world().setup().seed.to_string();
    let practice = home.open(Launch::Replay(home.newest())).keys("<enter>").text();
    assert!(practice.contains("practice") && practice.contains(&seed), "{practice}");
}

#[test]
fn a_replay_pauses_changes_speed_and_seeks_to_the_same_screens_as_it_plays() {
    let home = Home::new();
    home.open(seed_one(None)).bot_plays(Skill::Expert, |view| view.elapsed() > Ticks(1500)).close(ms(0));
    let replay = |keys: &str| home.open(Launch::Replay(home.newest())).keys(keys);
    let ticks = |count: usize| "<tick>".repeat(count);
    for (keys, shown) in [
        (ticks(7), "tick 7 of"),
        (format!("{}<space>{}", ticks(3), ticks(9)), "tick 3 of"),
        (format!("+++{}", ticks(2)), "tick 8 of"),
        (format!("-{}", ticks(8)), "tick 4 of"),
        ("]]<left>,,.".to_owned(), "tick 1149 of"),
        ("<end><home><right>".to_owned(), "tick 50 of"),
    ] {
        assert!(replay(&keys).text().contains(shown), "{keys}");
    }
    assert_eq!(replay(&".".repeat(649)).frame(), replay("]]<right>[,").frame());
}

#[test]
fn taking_over_is_unranked_practice_with_a_file_of_its_own() {
    let home = Home::new();
    home.open(seed_one(None)).bot_plays(Skill::Expert, is_over);
    let original = home.newest();
    let bytes = std::fs::read(&original.path).unwrap();
    let practice = home.open(Launch::Replay(original.clone())).keys("]<enter>");
    assert!(practice.ticks() == 600 && practice.text().contains("practice"));
    let retried = practice.keys("wwaa<esc><down><down><enter>");
    assert_eq!(retried.ticks(), 600);
    let ended = retried.bot_plays(Skill::Expert, is_over);

    let verified = Verified::new(home.newest().file).unwrap();
    assert_eq!((verified.world.checkpoint(), verified.file.header.origin), (ended.hash(), Origin::Practice));
    assert_eq!(home.runs().iter().map(|run| run.is_ranked).collect::<Vec<_>>(), [false, false, true]);
    assert_eq!(std::fs::read(original.path).unwrap(), bytes);
}

#[test]
fn a_real_time_run_can_be_practised_on_the_turn_clock() {
    let home = Home::new();
    home.try_open(seed_one(None), Clock::Realtime).unwrap().keys(&format!("g{}", "<tick>".repeat(30))).close(ms(4000));
    let practice = home.open(Launch::Replay(home.newest())).keys("<end>t..");
    assert_eq!(
        practice.next_wake(Duration::ZERO).filter(|_| practice
            .stage
            .game()
            .unwrap()
            .presentation()
            .effects
            .next_change(crate::ui::Scale::Far)
            .is_none()),
        None
    );
    assert_eq!(Verified::new(home.newest().file).unwrap().world.checkpoint(), practice.hash());
    assert_eq!(home.runs()[0].header.category.clock, Clock::Turn);
}

#[test]
fn the_records_screen_opens_replays_and_races() {
    let home = Home::new();
    home.open(seed_one(None)).keys(&format!("g{}", ".".repeat(2000)));
    let records = || home.open(Launch::Title).keys(TO_MORE).keys("<down><enter>");
    assert!(records().keys("<enter>").text().contains("Replay"));
    assert!(records().keys("g").text().contains("ghost"));
}

#[test]
fn a_resumed_run_is_retried_by_its_own_rules() {
    let (home, files) =
        (Home::new(), crate::run_file::tests::edited_rules("health = 100\nattack", "health = 777\nattack"));
    let rules = Rules::from_files(files).unwrap();
    Session::new(rules, options(Clock::Turn), Some(home.store()), seed_one(None), SMALLEST)
        .unwrap()
        .keys("d")
        .close(ms(9000));
    let mut session = home.open(Launch::Resume);
    session.ask(Request::Retry);
    assert_eq!((session.ticks(), session.view().player().health), (0, 777));
    session.go_to(seed_one(None));
    assert_eq!(session.view().player().health, 100);
}
