//! The hub, the lessons and the challenges.

use super::runs::{Home, is_over, seed_one};
use super::*;
use crate::bot::Skill;
use crate::rules::RoomKind;
use crate::scenario::tests::{FIRST, SECOND, YOU, enemy, hall};
use crate::scenario::{Feat, challenges};
use crate::sim::Event;
use crate::store::{Discoveries, Find};

pub const TO_THE_HERBALIST: &str = "eeeww";
pub const TO_THE_TAILOR: &str = "zzzss";
pub const TO_THE_ARCHIVIST: &str = "cccss";

#[test]
fn a_newcomer_is_offered_the_lessons_once_and_can_finish_them_by_their_hints() {
    let home = Home::new();
    let mut session = home.open(Launch::Title);
    assert!(session.text().contains("New here?"));
    session = session.keys("<down><enter>");
    let lessons = [
        "dddddddde<up>e",
        "wddddddddddddddddDdc",
        "bqaa11..",
        "1122..",
        "1dddddddddddd",
        &"11dddddd".repeat(6),
        "i2<enter>22.....",
    ];
    for (number, keys) in (1..).zip(lessons) {
        assert!(session.text().contains(&format!("Lesson {number} of 7")), "{}", session.text());
        assert!(session.text().trim_end().ends_with('.'), "its hint is cut off: {}", session.text());
        session = session.keys(keys).keys("d");
        assert!(session.text().contains("SOLVED"), "spare keys must not skip the result: {}", session.text());
        session = session.keys("n");
    }
    assert!(session.text().contains("That was the last lesson."), "{}", session.text());
    assert!(!home.open(Launch::Title).text().contains("New here?"));
}

#[test]
fn the_mentor_teaches_and_the_stairs_start_a_run() {
    let hub = || session(Launch::Hub, Clock::Turn);
    assert!(hub().keys("qqqww").text().contains("Start at any lesson"));
    assert!(hub().keys("qqqww<down><enter>").text().contains("Step off numbered tiles"));
    assert!(hub().keys("aaaaaa").view().progress().is_some());
}

#[test]
fn what_a_run_finds_opens_the_herbalist_the_yard_the_tailor_and_the_archives_for_good() {
    let home = Home::new();
    let hub = || home.open(Launch::Hub);
    assert_eq!(hub().view().belt().ingredients().len(), 2);
    assert!(!hub().keys(TO_THE_ARCHIVIST).keys("<enter>").text().contains("Slime"));
    assert_eq!(hub().keys(TO_THE_TAILOR).keys("<down><enter>").player.options.profile.cape, None);

    home.open(seed_one(None)).bot_plays(Skill::Expert, |view| view.deepest() == 2);
    assert!(hub().view().belt().ingredients().len() >= 3);
    assert!(hub().keys(TO_THE_ARCHIVIST).keys("<enter>").text().contains("Slime"));
    assert!(hub().keys(TO_THE_ARCHIVIST).keys("<down><enter>").text().contains("burning"));
    let chosen = hub().keys(TO_THE_HERBALIST).keys("<down><enter>").player.options.start;
    hub().keys(TO_THE_TAILOR).keys("<down><enter>");

    let next = home.open(seed_one(None));
    assert!(next.whole_world().setup().start == chosen && chosen != Options::default().start);
    assert_eq!(rgb(next.frame().buffer[next.frame().cursor].bg), Rgb(0xa8, 0xd8, 0x80), "the cape shows on the @");
}

#[test]
fn the_menu_of_a_single_room_does_not_speak_of_a_run() {
    for launch in [Launch::Hub, Launch::Lesson(0)] {
        let menu = session(launch, Clock::Turn).keys("<esc>").text();
        assert!(menu.contains("Start again") && !menu.contains("Give this run up"), "{menu}");
    }
}

#[test]
fn a_notice_longer_than_the_screen_is_shown_whole() {
    let text = staged(hall("@%"), Clock::Turn).keys("d").text();
    assert!(text.contains("Something lies behind it.") && text.contains("breaks it."), "{text}");
}

#[test]
fn aiming_foretells_a_reaction() {
    let lesson = || session(Launch::Lesson(3), Clock::Turn);
    assert!(lesson().keys("11..2").text().contains("Brute -18 and Shatter -20."), "{}", lesson().keys("11..2").text());
    assert!(!lesson().keys("2").text().contains("Shatter"));
}

#[test]
fn practice_earns_nothing() {
    let (recorded, home) = (Home::new(), Home::new());
    recorded.open(seed_one(None)).keys("d");
    home.open(Launch::Replay(recorded.newest())).keys("<enter>").bot_plays(Skill::Expert, is_over);
    assert!(home.open(Launch::Title).player.options.profile.discoveries.is_empty());
}

/// A scenario that does a feat just so many times, or to just that size. Some feats need a whole run.
fn doing(feat: Feat, n: usize) -> Option<(Draft, String)> {
    let column = |room: Draft| {
        (0..n).fold(room, |room, row| room.and("slime", 9, 4 + row as i32).with(enemy(row + 1), "hp = 6\nscript = []"))
    };
    Some(match feat {
        Feat::Combo => (hall("@d"), "attack e,".repeat(n)),
        Feat::BiggestHit => (hall("@d").with(YOU, &format!("attack = {n}")), "attack e".to_owned()),
        Feat::PitKills => {
            ((1..12).fold(column(hall("@")), |room, y| room.on(10, y, ":")).belt("room air air"), "use 1".to_owned())
        }
        Feat::TrapKills => ((1..12).fold(column(hall("@")), |room, y| room.on(9, y, "^")), "wait 20".to_owned()),
        Feat::Chain => {
            let room = hall(&format!("@.{}", "d.".repeat(n + 1))).belt("small_bomb electric electric");
            ((2..=n + 1).fold(room, |room, next| room.having(enemy(next), "wet")), "use 1 e".to_owned())
        }
        Feat::Reactions => {
            let room = hall("@d").having(FIRST, "wet").belt("small_bomb fire fire, small_bomb water water");
            (room, (0..n).map(|turn| format!("use {} e, wait 48,", turn % 2 + 1)).collect())
        }
        Feat::Dodges => {
            let room = hall("s@...s")
                .scripted(FIRST, &"wait 8, attack e, wait 4,".repeat(n))
                .scripted(SECOND, &"attack w, wait 12,".repeat(n));
            (room, (0..n).map(|turn| format!("roll {}, wait 5,", ["e", "w"][turn % 2])).collect())
        }
        Feat::Potions => (hall("@"), {
            let ids = &Rules::built_in().ids;
            ids.potions().take(n).map(|it| format!("brew 1 {}, use 1 e, wait 99,", ids.potion_id(it))).collect()
        }),
        Feat::Levels | Feat::FlawlessBosses | Feat::Secrets | Feat::Events | Feat::Vaults => return None,
    })
}

#[test]
fn each_challenge_is_earned_by_its_feat_and_not_by_one_short() {
    assert!(challenges().len() >= 12);
    for challenge in challenges().iter().filter(|challenge| doing(challenge.feat, 1).is_some()) {
        let is_earned_by = |n: usize| {
            let ((room, script), mut discoveries) = (doing(challenge.feat, n).unwrap(), Discoveries::default());
            room.scripted(YOU, &script).scenario().play(|world, events| discoveries.hear(world.view(), &events));
            discoveries.discoveries.contains(&(Find::Challenge, challenge.id.clone()))
        };
        assert_eq!([challenge.at_least - 1, challenge.at_least].map(is_earned_by), [false, true], "{}", challenge.name);
    }
}

#[test]
fn each_challenge_of_a_whole_run_is_earned_on_the_very_tick() {
    let of_a_run: Vec<_> = challenges().iter().filter(|challenge| doing(challenge.feat, 1).is_none()).collect();
    let (mut earned, mut spoilt_bosses) = (std::collections::BTreeSet::new(), 0);
    for seed in 1..=4 {
        let (mut world, mut discoveries) =
            (on_seed(seed, Clock::Turn).game().presentation().world.clone(), Discoveries::default());
        let (mut secrets, mut flawless, mut was_hit, mut events_won, mut vaults) = (0, 0, false, 0, 0);
        crate::bot::Bot::new(1.into(), Skill::Expert, true).play(&mut world, |_, world, events| {
            let (view, mut events) = (world.view(), events.to_vec());
            let is_in_an_arena = view.room().unwrap().kind == Some(RoomKind::Boss);
            // The bot is seldom hit, so the first boss of each run is given one hit on it.
            if is_in_an_arena && view.progress().unwrap().level() == 0 && events.contains(&Event::WaveCalled) {
                let (target, source) = (view.player().id, crate::sim::Source::Trap(view.rules().terrain.floor));
                events.push(Event::Damaged { target, at: view.player().body.at, amount: 1, source, is_critical: false, cause: Default::default() });
                spoilt_bosses += 1;
            }
            discoveries.hear(view, &events);
            let is_a_hit = |event: &Event| matches!(event, Event::Damaged { target, source, .. } if target.index() == 0 && source.is_hit());
            was_hit = is_in_an_arena && (was_hit || events.iter().any(is_a_hit));
            flawless += usize::from(is_in_an_arena && !was_hit && events.contains(&Event::Cleared));
            secrets += usize::from(events.contains(&Event::SecretFound));
            events_won += usize::from(events.contains(&Event::Judged { is_won: true }));
            let is_a_find = |event: &Event| matches!(event, Event::Found(_) | Event::SocketFound);
            vaults += usize::from(view.room().unwrap().kind == Some(RoomKind::Vault) && events.iter().any(is_a_find));
            for challenge in &of_a_run {
                let done = match challenge.feat {
                    Feat::Secrets => secrets,
                    Feat::Events => events_won,
                    Feat::Vaults => vaults,
                    Feat::FlawlessBosses => flawless,
                    _ => view.progress().unwrap().splits().len(),
                };
                assert_eq!(discoveries.discoveries.contains(&(Find::Challenge, challenge.id.clone())), done >= challenge.at_least);
                earned.extend((done >= challenge.at_least).then_some(&challenge.id));
            }
        });
    }
    assert!(earned.len() == of_a_run.len() && spoilt_bosses > 0);
}

#[test]
fn a_lesson_leads_back_to_the_hub() {
    assert!(session(Launch::Lesson(1), Clock::Turn).keys("<esc><up><up><up><enter>").text().contains("mentor"));
}

#[test]
fn a_sign_is_explained_when_it_first_appears_and_not_again() {
    let session = staged(hall("@..d").belt("small_bomb water water"), Clock::Turn).keys("11.");
    assert!(session.text().contains("Wet (;): takes fire x0"), "{}", session.text());
    let again = session.keys(&".".repeat(60)).keys("11.").text();
    assert!(again.contains("d;") && !again.contains("(;): takes"), "{again}");
}

#[test]
fn looking_begins_at_a_trap_and_tab_goes_through_the_rest() {
    let looking = |keys| staged(hall("@.~~.^^"), Clock::Turn).keys(keys).text();
    assert!(looking("x").contains("Spikes") && looking("x<tab>").contains("Water"));
    assert!(looking("x<tab><tab>").contains("Apothecary") && looking("x<tab><tab><tab>").contains("Spikes"));
}
