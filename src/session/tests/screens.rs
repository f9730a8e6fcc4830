//! Snapshots, with styles, of every screen, every telegraph and every status icon.

use super::hub::{TO_THE_ARCHIVIST, TO_THE_HERBALIST, TO_THE_TAILOR};
use super::runs::{Home, is_over, seed_one};
use super::*;
use crate::bot::Skill;
use crate::rules::{Move, MoveId, Status, Word};
use crate::scenario::Scenario;
use crate::scenario::tests::{FIRST, SECOND, YOU, drawn, enemy, hall};
use crate::snapshot;
use crate::ui::demonstration;

fn fight() -> Draft {
    let room = "
        #####################
        #...................#
        #............~~~....#
        #...O........~e~~...#
        #.............~~....#
        #...................#
        #......@...s........#
        #...................#
        #..::...............#
        #..::......G........#
        #...............^^..#
        #...O...............#
        #####################";
    let belt = "small_bomb fire fire, big_bomb fire electric, self air air, coating air electric";
    drawn(room)
        .belt(belt)
        .having(FIRST, "wet")
        .with(SECOND, "hp = 40")
        .with(YOU, "hp = 70")
        .scripted(YOU, "use 1 e, wait 2")
}

/// All the terrain, the orb, a guard arc, elites and a shield.
fn menagerie() -> Draft {
    let room = r#"
        #########{#######%#####
        #""""""".........(....#
        #""w""""..&&..==...m..#
        #"""""""..&&..==......#
        #.....@..b......B.....}
        #..d..................#
        #...||..::...s...e....#
        #######################"#;
    let elites = drawn(room).with(enemy(5), "elite = 'warded'").with(enemy(6), "elite = 'fiery'");
    elites.with(YOU, "orb = [6, 4]").belt("small_bomb cold cold").scripted(YOU, "orb sw, wait 2")
}

pub fn busy_fight() -> Session {
    staged(menagerie(), Clock::Turn).keys("....11")
}

fn bot_until(seed: u64, is_there: impl Fn(View) -> bool) -> Session {
    on_seed(seed, Clock::Turn).bot_plays(Skill::Expert, is_there)
}

/// The screens that need past runs.
fn screens_with_a_history() -> Vec<(&'static str, Session)> {
    let home = Home::new();
    home.open(seed_one(None)).keys(&format!("g{}", ".".repeat(2000)));
    home.open(seed_one(None)).keys("..").bot_plays(Skill::Expert, is_over);
    let replay = home.open(Launch::Replay(home.newest())).keys("]");
    let racing = || home.open(seed_one(Some(Rival::Best))).bot_plays(Skill::Expert, |view| view.elapsed().0 > 900);
    vec![
        ("replay", replay),
        ("hub", home.open(Launch::Hub).keys("qqq")),
        ("herbalist", home.open(Launch::Hub).keys(TO_THE_HERBALIST)),
        ("tailor", home.open(Launch::Hub).keys(TO_THE_TAILOR)),
        ("archivist", home.open(Launch::Hub).keys(TO_THE_ARCHIVIST)),
        ("bestiary", home.open(Launch::Hub).keys(TO_THE_ARCHIVIST).keys("<enter>")),
        ("recipes", home.open(Launch::Hub).keys(TO_THE_ARCHIVIST).keys("<down><enter>")),
        ("lesson", home.open(Launch::Lesson(1))),
        ("lesson_done", home.open(Launch::Lesson(3)).keys("1122..")),
        ("mentor", home.open(Launch::Hub).keys("qqqww")),
        ("race", racing()),
        ("splits", racing().keys("<esc>")),
        ("continue", home.open(Launch::Title)),
        ("records", home.open(Launch::Title).keys("<up><up><up><up><enter><tab><down><down>")),
    ]
}

fn every_screen() -> Vec<(&'static str, Session)> {
    let fighting = |keys| staged(fight(), Clock::Turn).keys(keys);
    let exploring = || bot_until(1, |view| view.known_rooms().iter().filter(|room| room.is_beaten).count() == 3);
    let dying = || staged(hall("..@..s").with(YOU, "hp = 9"), Clock::Turn).keys(&".".repeat(40));
    let screens = [
        ("title", session(Launch::Title, Clock::Turn)),
        ("first_room", on_seed(1, Clock::Turn)),
        ("arrivals", on_seed(1, Clock::Turn).keys("g")),
        ("fight", fighting("")),
        ("aim", fighting("2")),
        ("roll", fighting("<space>")),
        ("look", fighting("x")),
        ("brew", fighting("bwh<down>")),
        ("room_in_words", fighting("v")),
        ("log", fighting("..p")),
        ("settings", fighting("<esc><down><down><down><enter>")),
        ("rebinding", fighting("<esc><down><down><down><enter><tab><up>")),
        ("pause", fighting("<esc>")),
        ("help_keys", fighting("?")),
        ("help_screen", fighting("?<right>")),
        ("help_statuses", fighting("?<right><right>")),
        ("help_reactions", fighting("?<left><left>")),
        ("help_catacombs", fighting("?<left>")),
        ("map", exploring().keys("m")),
        ("two_exits", bot_until(1, |view| view.stairs().count() == 2)),
        ("offer", bot_until(1, |view| view.belt().charms.len() == 2 && !view.offer().is_empty())),
        ("charms", bot_until(1, |view| view.belt().charms.len() == 3).keys("i")),
        ("puzzles", session(Launch::Title, Clock::Turn).keys("<up><up><up><up><up><enter><down>")),
        ("puzzle_solved", session(Launch::Title, Clock::Turn).keys("<up><up><up><up><up><enter><enter>btgg1ddddddd")),
        ("terrain", staged(menagerie(), Clock::Turn)),
        ("death", dying()),
        ("last_moments", dying().keys("<left><left>")),
        ("victory", bot_until(1, is_over)),
    ];
    screens.into_iter().chain(screens_with_a_history()).chain(lobby::screens()).chain(catacombs::screens()).collect()
}

#[test]
fn every_screen_looks_as_it_should() {
    every_screen().iter().for_each(|(name, session)| snapshot(&format!("screen_{name}"), &session.styled(SMALLEST)));
    for (name, size) in [("too_small", Size::new(40, 6)), ("large", Size::new(110, 34))] {
        let session = staged(fight(), Clock::Turn).keys("..");
        snapshot(&format!("screen_{name}"), &session.styled(size));
    }
}

#[test]
fn no_screen_shows_the_placeholder_for_a_key() {
    for (name, session) in every_screen() {
        let text = session.text();
        let is_a_word =
            |inside: &str| inside.len() > 2 && inside.bytes().all(|it| it.is_ascii_lowercase() || it == b'_');
        let braced = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        assert_eq!(braced.filter(|inside| is_a_word(inside)).collect::<Vec<_>>(), [""; 0], "{name}");
    }
}

fn survives(sizes: impl Iterator<Item = (u16, u16)> + Clone + Send + Sync) {
    use rayon::prelude::*;
    every_screen().into_par_iter().for_each(|(name, mut session)| {
        for (width, height) in sizes.clone() {
            session.resize(Size::new(width, height));
            let frame = session.frame();
            assert!(frame.buffer.area.contains(frame.cursor), "{name} at {width}x{height}");
            assert_eq!(frame.buffer.content.len(), usize::from(width) * usize::from(height));
        }
    });
}

#[test]
fn every_screen_survives_awkward_sizes() {
    let heights = |width| [1, 2, 23, 24, 25, 27, 45, 100].map(|height| (width, height));
    survives([1, 2, 3, 40, 79, 80, 81, 133, 300].into_iter().flat_map(heights));
}

#[test]
#[ignore = "takes a few minutes; CI runs it"]
fn every_screen_survives_every_size() {
    survives((1..=300).flat_map(|width| (1..=100).map(move |height| (width, height))));
}

#[test]
fn every_status_has_its_icon() {
    let mut room = hall("@").having(YOU, "burning, hovering").and("golem", 3, 9).having(FIRST, "wet, shocked");
    for (number, status) in (2..).zip(Status::ALL) {
        room = room.and("slime", 2 * number as i32, 4).having(enemy(number), status.id());
    }
    snapshot("status_icons", &staged(room, Clock::Turn).styled(SMALLEST));
}

/// Each move that marks the floor, as it is first shown.
#[test]
fn every_telegraph() {
    let rules = Rules::built_in();
    for kind in rules.bestiary.enemies().filter(|&kind| !rules.bestiary[kind].moves.is_empty()) {
        let marking = rules.bestiary[kind].moves.iter().enumerate().filter(|(_, each)| each.shape.marks_the_floor());
        let picture = |(index, each): (usize, &Move)| {
            let world =
                demonstration(&rules, kind, MoveId(index)).unwrap_or_else(|| panic!("{} cannot be used", each.id));
            assert!(world.view().threats().any(|mark| !mark.released));
            let scenario = Scenario { world, ..hall("@").scenario() };
            format!("==== {}\n{}", each.id, session(Launch::Scenario(Box::new(scenario)), Clock::Turn).styled(SMALLEST))
        };
        snapshot(&format!("telegraphs_{}", rules.bestiary.id(kind)), &marking.map(picture).collect::<String>());
    }
}
