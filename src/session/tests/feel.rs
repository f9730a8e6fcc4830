//! Impact, themes, settings and the mouse. None of them may touch the simulation.

use ratatui::layout::Position;

use super::runs::Home;
use super::*;
use crate::grid::Dir;
use crate::rules::{Document, Word};
use crate::scenario::Scenario;
use crate::scenario::tests::{FIRST, YOU, hall};
use crate::ui::{Cue, Settings, Theme, contrast};

impl Session {
    pub fn set(mut self, toml: &str) -> Self {
        self.player.options.settings = Settings::read(Document { name: "config.toml", text: toml }).unwrap();
        self
    }

    /// Where some text is on the screen.
    fn find(&self, text: &str) -> Position {
        let found = self.text().lines().zip(0..).find_map(|(line, y)| Some(Position::new(line.find(text)? as u16, y)));
        found.unwrap()
    }
}

fn busy_fight() -> Session {
    let file = Document { name: "terrain.toml", text: include_str!("../../../snapshots/scenarios/terrain.toml") };
    session(Launch::Scenario(Box::new(Scenario::read(Rules::built_in(), file).unwrap())), Clock::Turn).keys("....11")
}

/// The wall-clock length of each tick that follows a scripted slime's hit.
fn stops(room: Draft, toml: &str) -> Vec<u128> {
    let mut session = staged(room.with(YOU, "hp = 999"), Clock::Realtime).set(toml);
    let (mut lengths, mut hit_at) = (Vec::new(), None);
    for now in 0..8000 {
        let (ticks, health) = (session.ticks(), session.view().player().health);
        session.advance(ms(now));
        if session.ticks() > ticks {
            lengths.extend(hit_at.take().map(|then| u128::from(now - then) - 100));
            hit_at = (session.view().player().health < health).then_some(now);
        }
    }
    lengths
}

#[test]
fn hit_stop_decays_with_each_quick_hit_and_a_quiet_second_restores_it() {
    let script = "attack w, wait 1,".repeat(6) + "wait 10, attack w";
    assert_eq!(stops(hall("@s").scripted(FIRST, &script), ""), [120, 60, 30, 10, 0, 0, 120]);
    assert_eq!(stops(hall("@s").scripted(FIRST, &script), "reduced_motion = true"), [0; 7]);
    assert_eq!(stops(hall("@").on(1, 6, "^"), ""), [0; 3], "scenery causes none");
}

#[test]
fn a_key_cuts_a_hit_stop_short_and_it_never_counts() {
    let mut session = staged(hall("@s").scripted(FIRST, "attack w"), Clock::Realtime);
    session.press_at(ms(110), 's');
    assert_eq!(session.at(), [1, 7]);
    assert_eq!(session.game().presentation().times.paused.0, 0);
}

#[test]
fn a_run_is_the_same_with_effects_on_off_or_interrupted() {
    let hash = |toml: &str, gap: u64| {
        let mut session = on_seed(1, Clock::Turn).set(toml);
        for (n, key) in (0..).zip("g.11a22d4sasdsadsa3.".chars()) {
            session.press_at(ms(n * gap), key);
            session.frame();
        }
        session.hash()
    };
    assert_eq!([hash("reduced_motion = true", 900), hash("", 20)], [hash("", 900); 2]);
}

#[test]
fn marks_hits_and_kills_have_their_cues() {
    let session = staged(hall("@s").with(FIRST, "hp = 9"), Clock::Turn).keys("<right><right>");
    assert_eq!(Vec::from_iter(session.cues), [Cue::Hit, Cue::Mark, Cue::Kill { note: 2 }]);
}

#[test]
fn with_no_colour_every_enemy_and_status_has_a_glyph_of_its_own() {
    let rules = Rules::built_in();
    let mut bodies: Vec<(char, i32)> =
        rules.bestiary.enemies().map(|kind| (rules.bestiary[kind].glyph, rules.bestiary[kind].size)).collect();
    for &(glyph, _) in &bodies {
        assert!(
            !glyph.is_ascii_digit() && rules.terrain.all().all(|it| rules.terrain[it].symbol() != glyph),
            "{glyph}"
        );
    }
    bodies.extend(rules.all().map(|status| (rules.status(status).icon, 0)));
    bodies.sort_unstable();
    assert_eq!(bodies.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn with_no_colour_marks_and_all_terrain_that_acts_differently_can_be_told_apart() {
    let rules = Rules::built_in();
    let kinds: Vec<_> = rules.terrain.all().map(|terrain| &rules.terrain[terrain]).collect();
    let acts =
        |rule: &crate::rules::TerrainRule| (rule.solid, rule.pit, rule.status, rule.slide, rule.rhythm.is_some());
    for (one, other) in kinds.iter().flat_map(|one| kinds.iter().map(move |other| (one, other))) {
        let shown = |rule: &crate::rules::TerrainRule| (rule.symbol(), rule.art.map(|art| art[1].0));
        assert!(shown(one) != shown(other) || acts(one) == acts(other), "{} and {}", one.name, other.name);
        assert!(!one.symbol().is_ascii_digit(), "a digit is always a mark");
    }
    let fight = busy_fight();
    let marked: std::collections::BTreeSet<_> = fight.view().threats().flat_map(|mark| mark.tiles.clone()).collect();
    let has_landed =
        |tile| fight.view().threats().any(|mark| mark.lands < fight.view().now() && mark.tiles.contains(tile));
    let bare = marked.iter().filter(|&tile| fight.view().occupant(*tile).is_none() && !has_landed(tile)).count();
    let board: String = fight.text().lines().skip(1).take(19).flat_map(|line| line.chars().take(54)).collect();
    assert!(bare > 5 && board.matches(|letter: char| letter.is_ascii_digit()).count() >= bare);
}

#[test]
fn text_is_legible_in_every_theme() {
    for (&theme, keys) in Theme::ALL
        .iter()
        .flat_map(|theme| ["", "x", "?", "?<left>", "?<left><left>", "bqaa", "<esc>", "p"].map(|keys| (theme, keys)))
    {
        let frame = busy_fight().set(&format!("theme = '{theme}'")).keys(keys).frame();
        for cell in frame.buffer.content.iter().filter(|cell| cell.symbol().chars().all(char::is_alphanumeric)) {
            assert!(contrast(rgb(cell.fg), rgb(cell.bg)) >= 3.0, "{theme} after `{keys}`: {cell:?}");
        }
    }
}

#[test]
fn presets_and_rebindings_play_and_the_hints_follow_them() {
    let at = |toml: &str, keys| staged(hall("...@"), Clock::Turn).set(toml).keys(keys).at();
    assert_eq!(
        [at("preset = 'vi'", "lnJ"), at("preset = 'arrows'", "<right><pagedown>d"), at("[keys]\nstep_e = 'ж'", "жЖd")],
        [[6, 10], [6, 7], [8, 6]]
    );
    assert!(on_seed(1, Clock::Turn).set("preset = 'vi'").text().contains("hjkl yubn move  g go on  m map  c brew"));
}

#[test]
fn the_settings_screen_writes_the_file_and_leaves_a_broken_one_alone() {
    let home = Home::new();
    let path = home.0.path().join("config.toml");
    std::fs::write(&path, "\u{feff}# mine\r\nglide = true\r\n").unwrap();
    let open = || home.open(Launch::Title).keys(&format!("{TO_MORE}<down><down><enter>"));
    let session = open().keys("<enter><down><left><tab><enter>f");
    let written =
        "# mine\nglide = true\nclock = \"realtime\"\ntempo = 90\n\n[keys]\nstep_n = \"f pad8\"\nheal = \"w\"\n";
    assert_eq!(std::fs::read_to_string(&path).unwrap(), written);
    assert_eq!(
        (session.player.options.preferences.clock, session.player.options.tempo),
        (Clock::Realtime, Percent(90))
    );

    std::fs::write(&path, "glide = maybe").unwrap();
    assert!(open().keys("<enter>").text().contains("config.toml:1:"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "glide = maybe");
}

#[test]
fn without_glide_one_press_is_one_step() {
    let mut session = staged(hall("@"), Clock::Realtime).set("glide = false");
    session.press_at(ms(0), 'd');
    session.run_until(ms(2000));
    assert_eq!(session.at(), [2, 6]);
}

#[test]
fn the_mouse_walks_strikes_aims_and_looks() {
    let click = |mut session: Session, text: &str| {
        session.input(Input::Click(session.find(text)), session.now);
        session
    };
    let door = on_seed(1, Clock::Turn).view().room().unwrap().doors[0];
    assert_eq!(
        (door.side, click(on_seed(1, Clock::Turn), "++#)").view().progress().unwrap().room()),
        (Dir::S, door.to)
    );

    let mut fight = staged(hall("@.d").belt("small_bomb water water"), Clock::Turn);
    fight.input(Input::Hover(fight.find("d<")), ms(0));
    assert!(fight.text().contains("It stands still"));
    let lost = |session: &Session| 999_999 - session.whole_world().actors()[1].health;
    let fight = click(click(fight, "d<"), "d<");
    assert_eq!((fight.at(), lost(&fight)), ([2, 6], 5));
    assert_eq!(lost(&click(click(fight, "Water bomb"), "d<")), 20);
}
