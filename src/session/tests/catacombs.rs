//! An expedition on the screen and on disk.

use super::runs::{Home, is_over};
use super::*;
use crate::bot::Skill;
use crate::dungeon::HALL;
use crate::rules::{Mode, Prize, Stat};
use crate::run_file::Verified;
use crate::store::Fate;

impl Session {
    fn on_an_expedition(mut self, seed: u64) -> Self {
        self.player.options.preferences.mode = Mode::Catacombs;
        self.go_to(Launch::Run(Seeding::Chosen(Seed::from(seed)), None));
        self.advance(self.now);
        self
    }
}

fn expedition(seed: u64) -> Session {
    session(Launch::Title, Clock::Turn).on_an_expedition(seed)
}

/// So that the bot lives to see the end, whatever the balance.
fn sturdy(seed: u64) -> Session {
    let rules =
        Rules::from_files(crate::run_file::tests::edited_rules("health = 100\nattack", "health = 9999\nattack"));
    Session::new(rules.unwrap(), options(Clock::Turn), None, Launch::Title, SMALLEST).unwrap().on_an_expedition(seed)
}

#[test]
fn in_the_dark_an_enemy_is_heard_but_not_named_or_targeted() {
    let is_dark = |session: &Session| session.view().signpost(HALL + 1).unwrap().name.starts_with("Dark");
    let session = (1..).map(sturdy).find(is_dark).unwrap();
    let is_unseen = |view: View| view.heard().count() > 0 && view.enemies().count() == 0;
    let mut session = session.bot_plays(Skill::Expert, is_unseen);
    let names: Vec<String> = session
        .whole_world()
        .actors()
        .iter()
        .filter(|it| it.is_an_enemy() && it.is_alive())
        .map(|enemy| session.view().species(enemy.id).short_name().to_owned())
        .collect();
    assert_eq!(session.game().play_state(None).target, None);
    for text in [session.text(), session.keys("v").text()] {
        assert!(text.to_lowercase().contains("something") && names.iter().all(|name| !text.contains(name)), "{text}");
    }
}

#[test]
fn the_hub_s_gate_and_the_title_both_lead_there_and_the_stairs_do_not() {
    let mode = |session: Session| session.whole_world().setup().mode;
    assert_eq!(mode(session(Launch::Hub, Clock::Turn).keys("wwwwwww")), Mode::Catacombs);
    let chosen = || session(Launch::Title, Clock::Turn).keys(TO_THE_OPTIONS).keys("<down><down><down><right>");
    assert_eq!(mode(chosen().keys("<up><up><up><enter>")), Mode::Catacombs);
    assert_eq!(mode(chosen().keys("<esc><down><enter>aaaaaa")), Mode::Run);
}

#[test]
fn a_stray_strike_at_the_gate_does_not_end_the_expedition() {
    assert_eq!(expedition(1).keys("<enter>ss<enter><enter>").view().outcome(), None);
}

#[test]
fn a_dead_warden_points_the_way_up_and_going_on_runs_the_hall_s_errands() {
    let session = sturdy(2).bot_plays(Skill::Expert, |view| view.is_owed_a_bounty() && view.wave().is_none());
    assert!(session.text().contains("climb for your bounty"), "{}", session.text());
    let is_well = |view: View| view.player().health == view.player().full_health;
    let has_errands =
        |view: View| view.progress().unwrap().level() == HALL && view.is_owed_a_bounty() && !is_well(view);
    let mut session = session.bot_plays(Skill::Expert, has_errands);
    assert!(has_errands(session.view()));
    for _ in 0..2 {
        session = session.keys("<tick><tick><tick>g");
        session.screens = ScreenStack::default();
    }
    assert!(!session.view().is_owed_a_bounty() && is_well(session.view()), "{}", session.text());
}

#[test]
fn the_shop_stays_open_on_the_line_that_was_bought() {
    let is_rich = |view: View| {
        view.hero().coins() >= 80
            && view.prizes().iter().any(|&(_, prize)| prize == Prize::Gravekeeper)
            && view.dealing().is_some()
    };
    let mut session = sturdy(2).bot_plays(Skill::Expert, is_rich);
    while !session.view().player_is_free() {
        session.tick(None);
    }
    let (defense, session) = (session.view().player().defense, session.keys("<down><enter><enter>"));
    assert_eq!(
        session.view().player().defense,
        defense + 2 * session.rules.catacombs.training[Stat::Defense].each_rank.0,
        "{}",
        session.text()
    );
    assert!(session.text().contains("> Train Defense"));
}

#[test]
fn an_expedition_saves_resumes_verifies_replays_and_has_splits_and_records_of_its_own() {
    let home = Home::new();
    let hash = home
        .open(Launch::Title)
        .on_an_expedition(2)
        .bot_plays(Skill::Expert, |view| view.allies().count() > 0 && view.wave().is_some())
        .keys(".")
        .hash();
    let resumed = home.open(Launch::Resume);
    assert_eq!(resumed.hash(), hash);
    let has_a_split = |view: View| {
        view.progress().unwrap().splits().len() == 1 && view.level().unwrap().number == 0 && view.wave().is_none()
    };
    let mut out = resumed.bot_plays(Skill::Expert, has_a_split);
    out.ask(Request::Travel(crate::bot::Destination::Tile(Rules::built_in().catacombs.surface.gate)));
    let mut out = out.keys("<tick>");
    assert!(out.text().contains("The gate"), "{}", out.text());
    out.screens = ScreenStack::default();
    out.ask(Request::Command(Command::Choose(0)));
    let out = out.keys("<tick>");
    assert!(out.text().contains("YOU GOT OUT"), "{}", out.text());
    assert_eq!(Verified::new(home.newest().file).unwrap().world.checkpoint(), out.hash());
    assert!(home.open(Launch::Replay(home.newest())).keys("<end>").text().contains("The Graveyard"));

    home.open(Launch::Run(Seeding::Chosen(Seed::from(2)), None)).bot_plays(Skill::Novice, is_over);
    let runs = home.runs();
    assert!(runs.iter().all(|run| run.is_a_record));
    assert_eq!(
        (runs[1].fate, runs[1].header.category.mode, runs[1].splits.len(), runs[1].level),
        (Fate::Retreated, Mode::Catacombs, 1, 5)
    );
    assert!(home.open(Launch::Title).on_an_expedition(2).keys("<esc><esc>").text().contains("sum of best"));
}

#[test]
fn one_key_sends_the_squad_at_the_target_then_calls_it_back_then_holds_it() {
    let room = "room = '''\n...............\n...............\n'''\nplayer.at = [0, 0]\nallies = [{ kind = 'skeleton', at = [1, 1] }]\n\
                enemies = [{ kind = 'dummy', at = [4, 1] }, { kind = 'dummy', at = [14, 1] }]";
    let ally_after = |keys: &str| {
        let file = crate::rules::Document { name: "squad.toml", text: room };
        let scenario = crate::scenario::Scenario::read(Rules::built_in(), file).unwrap();
        let session = session(Launch::Scenario(Box::new(scenario)), Clock::Turn).keys(keys);
        let session = session.keys(&"<tick>".repeat(60));
        session.view().allies().next().unwrap().body.at.x
    };
    let [unordered, sent, called, held] = ["", "<tab>o", "<tab>oo", "<tab>ooo"].map(ally_after);
    assert!(unordered == 3 && sent == 13 && called <= 2 && held <= 2, "{unordered} {sent} {called} {held}");
}
