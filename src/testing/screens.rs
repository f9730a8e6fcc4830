//! Snapshots, with styles, of every screen, every telegraph and every status icon, and one test for each.
//!
//! Screens are reached by the scenarios and the frozen runs in `snapshots/`, so that tuning the bot or the dungeon
//! leaves them alone.

use rayon::prelude::*;

use super::*;
use crate::rules::{Move, MoveId, RoomKind, Word};
use crate::session::tests::history::{self, Frozen};
use crate::session::tests::hub::{TO_THE_ARCHIVIST, TO_THE_HERBALIST, TO_THE_TAILOR};
use crate::session::tests::lobby::Host;
use crate::session::tests::{TO_MORE, TO_THE_OPTIONS};
use crate::sim::{Occasion, View};
use crate::snapshot;
use crate::ui::{Scale, Zoom, demonstration, is_too_small};

const TO_THE_SETTINGS: &str = "<esc><down><down><down><enter>";
const TO_THE_PUZZLES: &str = "<up><enter><enter>";
const TO_THE_RECORDS: &str = "<up><enter><down><enter><tab><down><down>";

fn after(start: Start, keys: &str) -> Game {
    let mut game = start.open().unwrap();
    game.keys(keys).unwrap();
    game
}

fn scenario(name: &str) -> Start {
    Start::scenario_file(format!("snapshots/scenarios/{name}.toml"))
}

fn fighting(keys: &str) -> Game {
    after(scenario("fight"), keys)
}

fn closely(start: Start, keys: &str) -> Game {
    after(start.size(120, 36), keys)
}

fn run_file(name: &str) -> PathBuf {
    format!("snapshots/runs/{name}.run").into()
}

/// The first moment of a frozen run at which something holds.
fn when(run: &str, is_there: impl Fn(View) -> bool) -> Start {
    Start::run_at(run_file(run), Frozen::named(run).first_tick(is_there).0)
}

fn expedition(keys: &str) -> Game {
    after(Start::seed("1").rules(1).catacombs(), keys)
}

fn dealing(is_it: fn(&Occasion) -> bool) -> Game {
    after(when("expedition", |view| view.dealing().is_some_and(|dealing| is_it(&dealing.occasion))), "")
}

fn side_room(occasion: Occasion) -> Game {
    after(when("builds", |view| view.dealing().is_some_and(|dealing| dealing.occasion == occasion)), "")
}

/// In the thick of a fight in a wing that has it.
fn prefix(name: &str) -> Game {
    let is_attacked = |view: View| view.threats().any(|mark| mark.source.actor().is_some());
    after(when(name, |view| view.deepest() > 3 && view.enemies().count() > 1 && is_attacked(view)), "")
}

/// As it first strikes in its second phase.
fn lord(id: &str) -> Game {
    let strikes = |view: View| {
        let mut attackers = view.threats().filter_map(|mark| mark.source.actor()).filter_map(|id| view.actor(id));
        attackers.any(|actor| actor.phase > 1 && view.rules().bestiary.id(actor.kind) == id)
    };
    after(when("expedition", strikes), "")
}

/// For the screens that need a player's files or a server, which the public harness never has.
fn of(session: Session) -> Game {
    Game { session, size: SMALLEST }
}

fn in_the_hub(keys: &str) -> Game {
    of(history::two_runs(|home| home.open(Launch::Hub).keys(keys)))
}

macro_rules! screens {
    ($($name:ident: $game:expr,)*) => {
        const SCREENS: &[(&str, fn() -> Game)] = &[$((stringify!($name), || $game)),*];
        $(
            #[test]
            fn $name() {
                check(stringify!($name), &$game);
            }
        )*
    };
}

screens! {
    screen_title: after(Start::title(), ""),
    screen_options: after(Start::title(), TO_THE_OPTIONS),
    screen_more: after(Start::title(), TO_MORE),
    screen_puzzles: after(Start::title(), &format!("{TO_THE_PUZZLES}<down>")),
    screen_puzzle_solved: after(Start::title(), &format!("{TO_THE_PUZZLES}<enter>btgg1ddddddd")),

    screen_fight: fighting(""),
    screen_aim: fighting("2"),
    screen_roll: fighting("<space>"),
    screen_look: fighting("x"),
    screen_brew: fighting("bwh<down>"),
    screen_room_in_words: fighting("v"),
    screen_log: fighting("..p"),
    screen_settings: fighting(TO_THE_SETTINGS),
    screen_rebinding: fighting(&format!("{TO_THE_SETTINGS}<tab><up>")),
    screen_pause: fighting("<esc>"),
    screen_help_keys: fighting("?"),
    screen_help_screen: fighting("?<right>"),
    screen_help_statuses: fighting("?<right><right>"),
    screen_help_reactions: fighting("?<right><right><right>"),
    screen_help_builds: fighting("?<left><left><left>"),
    screen_help_rooms: fighting("?<left><left>"),
    screen_help_catacombs: fighting("?<left>"),
    screen_too_small: after(scenario("fight").size(40, 6), ".."),
    screen_large: after(scenario("fight").size(110, 34), ".."),
    screen_terrain: after(scenario("terrain"), ""),
    screen_death: after(scenario("dying"), &".".repeat(40)),
    screen_last_moments: after(scenario("dying"), &(".".repeat(40) + "<left><left>")),
    screen_questions: after(scenario("build"), ""),
    screen_aim_with_catalysts: after(scenario("build"), "1"),
    screen_brew_with_catalysts: after(scenario("build"), "bqs"),
    screen_look_at_a_question: after(scenario("build"), "x"),
    screen_sockets: after(scenario("build"), "i<up>3"),
    screen_families: after(scenario("build"), "i<tab>"),
    screen_catalyst_offer: after(when("builds", |view| !view.catalyst_offer().is_empty()), "g"),
    screen_family_offer: after(when("builds", |view| view.hero().charms().len() == 2 && !view.offer().is_empty()), "g"),
    screen_doors: after(when("builds", |view| view.kills() > 0 && !view.is_in_a_fight()), ""),
    screen_fork: after(when("builds", |view| view.stairs().count() == 2), ""),
    screen_pedlar: side_room(Occasion::Pedlar),
    screen_event: side_room(Occasion::Event),
    screen_vault: after(when("builds", |view| view.room().is_some_and(|it| it.kind == Some(RoomKind::Vault))), ""),
    status_icons: after(scenario("statuses"), ""),

    screen_first_room: after(Start::run_at(run_file("win"), 0), ""),
    screen_arrivals: after(Start::run_at(run_file("win"), 0), "g"),
    screen_map: after(when("win", |view| view.known_rooms().iter().filter(|room| room.is_beaten).count() == 3), "m"),
    screen_two_exits: after(when("win", |view| view.stairs().count() == 2), ""),
    screen_offer: after(when("win", |view| view.hero().charms().len() == 2 && !view.offer().is_empty()), "g"),
    screen_charms: after(when("win", |view| view.hero().charms().len() == 3), "i"),
    screen_victory: after(Start::run(run_file("win")), ""),

    screen_garrison: expedition(""),
    screen_graveyard_by_night: expedition("<esc>"),
    screen_graveyard_by_day: expedition("<enter>"),
    screen_gate: expedition("<enter>ss"),
    screen_retreat: expedition("<enter>ss<up><enter>"),
    screen_hall: expedition("<enter>gzaaaaaaaa"),
    screen_gravekeeper: dealing(|occasion| matches!(occasion, Occasion::Gravekeeper { level } if *level < 20)),
    screen_sarcophagus: dealing(|occasion| matches!(occasion, Occasion::Sarcophagus { .. })),
    screen_tome: dealing(|occasion| matches!(occasion, Occasion::Tome { .. })),
    prefix_burning: prefix("burning"),
    prefix_dark: prefix("dark"),
    prefix_flooded: prefix("flooded"),
    prefix_frozen: prefix("frozen"),
    prefix_windy: prefix("windy"),
    lord_abbess: lord("abbess"),
    lord_knell: lord("knell"),
    lord_marrow_king: lord("marrow_king"),
    lord_regent: lord("regent"),

    screen_hub: in_the_hub("qqq"),
    screen_mentor: in_the_hub("qqqww"),
    screen_herbalist: in_the_hub(TO_THE_HERBALIST),
    screen_tailor: in_the_hub(TO_THE_TAILOR),
    screen_archivist: in_the_hub(TO_THE_ARCHIVIST),
    screen_bestiary: in_the_hub(&format!("{TO_THE_ARCHIVIST}<enter>")),
    screen_recipes: in_the_hub(&format!("{TO_THE_ARCHIVIST}<down><enter>")),
    screen_lesson: after(Start::hub(), "qqqww<down><enter>"),
    screen_lesson_done: after(Start::hub(), "qqqww<down><down><down><enter>1122.."),
    screen_replay: of(history::two_runs(|home| home.open(Launch::Replay(home.newest())).keys("]"))),
    screen_race: of(history::two_runs(history::racing)),
    screen_splits: of(history::two_runs(history::racing).keys("<esc>")),
    screen_continue: of(history::two_runs(history::title_after_two_races)),
    screen_records: of(history::two_runs(|home| history::title_after_two_races(home).keys(TO_THE_RECORDS))),

    close_fight: closely(scenario("fight"), ""),
    close_aim: closely(scenario("fight"), "2"),
    close_roll: closely(scenario("fight"), "<space>"),
    close_brew: closely(scenario("fight"), "bwh<down>"),
    close_terrain: closely(scenario("terrain"), "....11"),
    close_statuses: closely(scenario("statuses"), ""),
    close_hub: closely(Start::hub(), "qqq"),
    close_boss: closely(when("builds", |view| view.enemies().any(|it| it.is_a_boss(view.rules()) && it.phase > 1)), ""),
    close_dark: closely(when("dark", |view| view.heard().count() > 0 && view.threats().count() > 0), ""),
    close_next_door: after(when("builds", |view| view.kills() > 6 && !view.is_in_a_fight()).size(160, 48), ""),

    screen_guest_title: of(Host::new().open("guest", Launch::Title)),
    screen_live_games: of(history::on_a_busy_server(|host| host.in_the_lobby("bo"))),
    screen_leaderboard: of(history::on_a_busy_server(|host| host.in_the_lobby("bo").keys("<tab><tab>"))),
    screen_watching: of(history::on_a_busy_server(|host| host.watching("bo", "cy"))),
    screen_live_race: of(history::in_a_live_race(|ada, _bo| ada.woken())),
    screen_race_standings: of(history::in_a_live_race(|_ada, bo| bo.dies())),
    screen_open_race: of(Host::new().in_the_lobby("di").keys("<tab><enter>")),
}

fn check(name: &str, game: &Game) {
    snapshot(name, &game.styled());
    let text = game.text();
    let is_a_word = |inside: &&str| inside.len() > 2 && inside.bytes().all(|it| it.is_ascii_lowercase() || it == b'_');
    let braced = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    assert_eq!(braced.filter(is_a_word).collect::<Vec<_>>(), [""; 0], "the placeholder for a key is showing");
    let awkward = [(1, 1), (3, 2), (79, 100), (300, 23), (80, 25), (81, 24), (81, 27), (133, 45)];
    holds_at(name, game, awkward.map(Size::from));
}

/// A window that is too small says so. In a larger one, the line of keys is whole and the cursor is on what it was on.
fn holds_at(name: &str, game: &Game, sizes: impl IntoIterator<Item = Size>) {
    let usual = game.picture(SMALLEST);
    let keys = usual.text().lines().last().unwrap().trim().to_owned();
    for size in sizes {
        let picture = game.picture(size);
        let text = picture.text();
        assert!(picture.buffer.area.contains(picture.cursor), "{name} at {size}");
        if is_too_small(size) {
            assert!(text.starts_with(&"Needs"[..usize::from(size.width).min(5)]), "{name} at {size}:\n{text}");
        } else {
            assert!(!keys.is_empty() && text.contains(&keys), "{name} at {size}:\n{text}");
            let [here, there] = [&picture, &usual].map(|it| &it.buffer[it.cursor]);
            match Zoom::Auto.in_window(size) {
                Scale::Far => assert_eq!(here, there, "{name} at {size}:\n{text}"),
                Scale::Close => assert_eq!(here.symbol() == "@", there.symbol() == "@", "{name} at {size}:\n{text}"),
            }
        }
    }
}

#[test]
#[ignore = "takes about a minute; .ci/sweeps runs it"]
fn every_screen_holds_at_every_width_and_every_height() {
    let widths = (1..=200).flat_map(|width| [23, 24, 41].map(|height| Size::new(width, height)));
    let heights = (1..=70).flat_map(|height| [79, 80, 133].map(|width| Size::new(width, height)));
    SCREENS.par_iter().for_each(|(name, game)| holds_at(name, &game(), widths.clone().chain(heights.clone())));
}

/// Each of an enemy's moves that marks the floor, as it is first shown.
fn check_telegraphs(id: &str) {
    let rules = Rules::built_in();
    let kind = rules.bestiary.enemy(id).unwrap();
    let marking = rules.bestiary[kind].moves.iter().enumerate().filter(|(_, each)| each.shape.marks_the_floor());
    let picture = |(index, each): (usize, &Move)| {
        let world = demonstration(&rules, kind, MoveId(index)).unwrap_or_else(|| panic!("{} cannot be used", each.id));
        assert!(world.view().threats().any(|mark| !mark.released));
        let (name, about, hint, script, solutions) = Default::default();
        let launch = Launch::Scenario(Box::new(Scenario {
            world,
            name,
            about,
            hint,
            script,
            friends_scripts: Vec::new(),
            solutions,
        }));
        let session = Session::new(Arc::clone(&rules), Options::default(), None, launch, SMALLEST).unwrap();
        format!("==== {}\n{}", each.id, of(session).styled())
    };
    snapshot(&format!("telegraphs_{id}"), &marking.map(picture).collect::<String>());
}

macro_rules! telegraphs {
    ($($id:ident)*) => {
        mod telegraphs {
            pub const IDS: &[&str] = &[$(stringify!($id)),*];
            $(
                #[test]
                fn $id() {
                    super::check_telegraphs(stringify!($id));
                }
            )*
        }
    };
}

telegraphs! {
    abbess angel archer brute colossus eye ghoul golem gravekeeper great_eye hulk knell marrow_king mender necromancer
    regent revenant ringer rival shieldbearer skeleton slime slime_mother specter specter_queen warden wraith zombie
    beetle bog_troll candle gnat harpy hexer leech lodestone_golem marksman mimic mirror_knight mole newt rime_crab spark sponge
    storm_wisp tar_slime thorn_idol
    apprentice bellows eel hare hoarfrost homunculus hound inkling retort sporecap thistledown toad
    athanor bog_hag bookworm lamprey mammoth moth old_crow pallbearer prioress sexton
}

#[test]
fn every_enemy_that_has_moves_and_every_status_is_in_a_snapshot() {
    let rules = Rules::built_in();
    let armed = rules.bestiary.enemies().filter(|&kind| !rules.bestiary[kind].moves.is_empty());
    let missing: Vec<_> =
        armed.map(|kind| rules.bestiary.id(kind)).filter(|id| !telegraphs::IDS.contains(id)).collect();
    assert_eq!(missing, [""; 0], "add them to `telegraphs!`");
    let game = after(scenario("statuses"), "");
    let view = game.session.world().unwrap();
    for status in view.rules().all() {
        assert!(view.enemies().any(|enemy| enemy.has(status)), "add {} to statuses.toml", view.rules().id(status));
    }
}

/// One busy fight at every colour depth.
fn check_depths(theme: &str, glyphs: &str) {
    let game = after(scenario("terrain").theme(theme).glyphs(glyphs), "....11");
    let picture = |&depth: &Depth| format!("==== {depth}\n{}", game.session.picture(SMALLEST, depth).ansi(depth));
    let pictures: String = Depth::ALL.iter().map(picture).collect();
    assert_eq!(pictures.is_ascii(), glyphs == "ascii");
    snapshot(&format!("busy_{theme}_{glyphs}"), &pictures.replace('\x1b', "^"));
}

#[test]
fn the_close_scale_at_every_colour_depth() {
    let game = after(scenario("fight").zoom("close"), "");
    let picture = |&depth: &Depth| format!("==== {depth}\n{}", game.session.picture(SMALLEST, depth).ansi(depth));
    snapshot("close_depths", &Depth::ALL.iter().map(picture).collect::<String>().replace('\x1b', "^"));
}

macro_rules! depths {
    ($($name:ident: $theme:literal $glyphs:literal,)*) => {$(
        #[test]
        fn $name() {
            check_depths($theme, $glyphs);
        }
    )*};
}

depths! {
    busy_dark_ascii: "dark" "ascii",
    busy_dark_unicode: "dark" "unicode",
    busy_light_ascii: "light" "ascii",
    busy_light_unicode: "light" "unicode",
    busy_colorblind_ascii: "colorblind" "ascii",
    busy_colorblind_unicode: "colorblind" "unicode",
}

#[test]
fn screen_brew_unicode() {
    snapshot("screen_brew_unicode", &after(scenario("terrain").glyphs("unicode"), "....11b").text());
}
