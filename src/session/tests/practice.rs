//! Practice, from the command line's places, the hub and a death.

use super::*;
use crate::bot::{Bot, Skill};
use crate::dungeon::{Dungeon, Setup};
use crate::rules::{Mode, RoomKind, Word};
use crate::run_file::{Millis, RunFile};
use crate::scenario::{Practice, Target};
use crate::sim::{Outcome, Outfit, Stretch, World};

fn practice(target: Target, outfit: Outfit) -> Practice {
    Practice::of_any_seed(&Rules::built_in(), &Setup::new(1.into()), &target, &outfit).unwrap()
}

fn against(boss: &str) -> Target {
    Target { enemy: Some(Rules::built_in().bestiary.enemy(boss).unwrap()), ..Target::default() }
}

impl Session {
    fn played_by_the_bot(mut self) -> Self {
        let mut bot = Bot::new(1.into(), Skill::Expert, true);
        while self.view().outcome().is_none() {
            let command = bot.decide(self.view());
            self.tick(command);
        }
        // The bot has answered any offer without its screen.
        self.screens = Default::default();
        self.keys("<tick>")
    }

    fn waiting_for_death(mut self) -> Self {
        while self.view().outcome().is_none() {
            self.tick(None);
        }
        self.keys("")
    }
}

#[test]
fn every_room_of_a_seed_can_be_begun_in_on_safe_ground() {
    let rules = Rules::built_in();
    for &mode in Mode::ALL {
        let setup = Setup { mode, ..Setup::new(3.into()) };
        let start = World::new(Arc::clone(&rules), setup.clone());
        for (index, level) in Dungeon::generate(&rules, setup).levels.iter().enumerate() {
            for (room, plan) in level.rooms.iter().enumerate() {
                let mut world = start.clone();
                world.begin_in(index, room, &Outfit::default());
                let (view, progress) = (world.view(), world.view().progress().unwrap());
                assert_eq!(
                    (progress.level(), progress.room(), view.wave().is_some()),
                    (index, room, !plan.waves.is_empty())
                );
                assert!(!view.terrain(view.player().body.at).solid, "{mode} {index} {room}");
            }
        }
    }
}

#[test]
fn the_build_is_what_was_asked_for_or_else_what_the_way_gives() {
    let (rules, level) = (Rules::built_in(), Target { level: Some(4), ..Target::default() });
    let usual = practice(level.clone(), Outfit::default()).world;
    let (hero, belt) = (usual.view().hero(), usual.view().belt());
    assert!(belt.ingredients().len() == 5 && belt.catalysts().len() == 3 && hero.charms().len() >= 6);

    let (potion, fork) = (rules.ids.potion("room cold cold").unwrap(), rules.catalysts.by_id("forked_twig").unwrap());
    let catalysts = [[None; 2], [Some(fork), None], [None; 2], [None; 2]];
    let outfit = Outfit {
        belt: [None, Some(potion), None, None],
        ingredients: Some(Vec::new()),
        charms: Some(vec![rules.charms.by_id("thorn").unwrap()]),
        catalysts: Some(catalysts),
        healing: Some(0),
        orb: true,
    };
    let chosen = practice(level, outfit.clone()).world;
    let (hero, belt) = (chosen.view().hero(), chosen.view().belt());
    assert_eq!((belt.potions()[1], belt.arrangement(), belt.healing()), (Some(potion), catalysts, 0));
    assert!(Some(hero.charms()) == outfit.charms.as_deref() && belt.ingredients().len() == 3 && hero.orb().is_some());
}

#[test]
fn one_key_restarts_it_and_a_boss_s_best_time_is_kept_and_never_ranked() {
    let home = tempfile::tempdir().unwrap();
    let store = || Store::at(home.path().to_owned());
    let launch = Launch::Practice(Box::new(practice(against("slime_mother"), Outfit::default())));
    let session = Session::new(Rules::built_in(), options(Clock::Turn), Some(store()), launch, SMALLEST).unwrap();
    let (first, hash) = (session.text(), session.hash());
    let session = session.keys("w..<backspace>");
    assert!(session.hash() == hash && session.text() == first && first.contains("practice"), "{first}");

    let won = session.played_by_the_bot();
    crate::snapshot("practice_won", &won.text());
    let time = Millis::from(won.view().elapsed());
    let slower = won.keys("<backspace>......").played_by_the_bot();
    let best = time.min(slower.view().elapsed().into());
    assert!(matches!(slower.view().outcome(), Some(Outcome::Won(_))) && slower.text().contains("To beat"));
    let profile = store().profile().unwrap();
    assert_eq!(
        Vec::from_iter(profile.boss_times.iter().map(|it| (it.boss.as_str(), it.time_ms))),
        [("slime_mother", best)]
    );
    assert!(store().past_runs().unwrap().is_empty() && profile.discoveries.is_empty());
    crate::snapshot("practice_bosses", &slower.keys("n").text());
}

#[test]
fn a_level_ends_with_its_boss_and_a_run_is_not_restarted_by_that_key() {
    let level = practice(Target { level: Some(1), ..Target::default() }, Outfit::default());
    let done = session(Launch::Practice(Box::new(level)), Clock::Turn).played_by_the_bot();
    let (text, room) = (done.text(), done.view().progress().unwrap().room_kind());
    assert!(text.contains("CLEARED") && room == RoomKind::Boss, "{room}: {text}");
    assert!(on_seed(1, Clock::Turn).keys("dd<backspace>").ticks() > 0);
}

#[test]
fn the_mentor_offers_every_boss() {
    let list = session(Launch::Hub, Clock::Turn).keys("qqqww<up><enter>");
    let rules = Rules::built_in();
    assert!(rules.descent.bosses().iter().all(|&boss| list.text().contains(&rules.bestiary[boss].name)));
    assert_eq!(list.keys("<up><enter>").view().boss_here(), rules.descent.bosses().pop());
}

#[test]
fn a_death_leads_to_practice_of_its_room_as_it_was_entered_and_to_its_splits() {
    let entered = on_seed(1, Clock::Turn).keys("g");
    let (at, health) = (entered.at(), entered.view().player().health);
    let dead = entered.waiting_for_death().keys("s");
    crate::snapshot("splits", &dead.text());
    let again = dead.keys("<esc>p");
    assert_eq!((again.at(), again.view().player().health), (at, health));
    assert!(again.text().contains("0:00.0") && again.view().progress().unwrap().stretch() == Some(Stretch::Room));
}

#[test]
fn from_a_file_it_has_all_that_the_run_held_on_arriving() {
    let file = Arc::new(RunFile::read(include_bytes!("../../../snapshots/runs/builds.run")).unwrap());
    let run = NamedRun::new("builds.run".into(), Arc::clone(&file));
    let target = Target { level: Some(2), room: Some("boss".to_owned()), ..Target::default() };
    let Practice { world, boss } = run.practice_of(&target).unwrap();
    let then = session(Launch::Moment(run, Some(world.view().elapsed())), Clock::Turn);
    assert!(boss.is_some() && !world.view().hero().charms().is_empty());
    assert_eq!(
        (world.view().hero().charms(), world.view().belt().potions()),
        (then.view().hero().charms(), then.view().belt().potions())
    );
    assert_eq!(
        (world.view().player().health, world.view().boss_here()),
        (then.view().player().health, then.view().boss_here())
    );
}
