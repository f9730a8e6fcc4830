//! What every built-in sheet is held to, and what is said of a broken one.

use std::collections::BTreeSet;

use super::*;
use crate::grid::Point;
use crate::rules::{Apothecary, Bestiary, Element, Rgb, Rules, Word, Zone};

fn text(frame: &Frame) -> String {
    frame.iter().map(|(_, cell)| cell.0).collect()
}

fn sprites(drawing: &Drawing) -> impl Iterator<Item = &Sprite> {
    [&drawing.sprite].into_iter().chain(&drawing.face).chain(&drawing.lip)
}

fn symbols(drawing: &Drawing) -> String {
    sprites(drawing).flat_map(Sprite::frames).map(text).collect()
}

fn scenery() -> impl Iterator<Item = (&'static String, &'static Drawing)> {
    let regions = REGIONS.sheet().regions.iter();
    let own = regions.flat_map(|(id, it)| [&it.floor, &it.wall, &it.pillar, &it.lamp].map(|drawing| (id, drawing)));
    SCENERY.sheet().terrain.iter().chain(&SCENERY.sheet().zones).chain(own)
}

fn creatures() -> impl Iterator<Item = (&'static String, &'static Drawing)> {
    CREATURES.sheet().creatures.iter().chain(&BOSSES.sheet().creatures)
}

#[test]
fn everything_in_the_rules_is_drawn() {
    let (rules, art) = (Rules::built_in(), Art::default());
    for species in rules.bestiary.enemies().filter(|&kind| kind != Bestiary::PLAYER).map(|kind| &rules.bestiary[kind]) {
        assert!(matches!(art.creature(species), Cow::Borrowed(_)), "{}", species.name);
    }
    assert!(Apothecary::ALL.iter().all(|it| art.hero(it.id()).is_some()));
    assert!(rules.terrain.all().all(|it| art.terrain(rules.terrain[it].id.get_ref()).is_some()));
    assert!(rules.all::<Zone>().all(|it| art.zone(rules.id(it)).is_some()));
    assert!(rules.descent.regions().all(|it| art.region(rules.descent[it].id.get_ref()).is_some()));
    assert!(rules.catacombs.wings.iter().all(|it| art.region(&id_for(&it.name)).is_some()));
    assert!(rules.all::<Element>().all(|it| art.picture(&format!("ingredient_{}", rules.id(it))).is_some()));
}

#[test]
fn no_two_creatures_look_alike_and_each_has_four_different_poses() {
    let mut seen = BTreeSet::new();
    for (id, drawing) in creatures() {
        let poses = Vec::from_iter(drawing.sprite.frames().iter().map(text));
        assert_eq!(BTreeSet::from_iter(&poses).len(), 4, "{id}");
        assert!(seen.insert(poses[0].clone()) && !poses[2].trim().is_empty(), "{id}");
    }
    for (id, drawing) in scenery() {
        assert!(sprites(drawing).flat_map(Sprite::frames).all(|frame| !seen.contains(&text(frame))), "{id}");
    }
}

#[test]
fn only_heroes_are_an_at_sign_only_marks_are_digits_and_scenery_has_no_face() {
    let others = CREATURES.sheet().people.iter().chain(&SCENERY.sheet().things);
    for (id, drawing) in creatures().chain(scenery()).chain(others) {
        let all = symbols(drawing);
        assert_eq!(all.contains('@'), ["decoy", "ghost"].contains(&id.as_str()), "{id}");
        assert!(!all.contains(|it: char| it.is_ascii_digit()), "{id}");
    }
    for hero in CREATURES.sheet().heroes.values() {
        assert!(hero.sprite.frames().iter().all(|frame| frame[Point::new(1, 0)].0 == '@'));
    }
    for (id, drawing) in scenery() {
        let all = symbols(drawing);
        assert!(all.chars().all(|it| !it.is_alphabetic() || "oOvwx".contains(it)), "{id}");
        assert!(!["oo", "OO", "xx"].iter().any(|eyes| all.contains(&format!("({eyes})"))), "{id}");
    }
    let particles = BURSTS.sheet().bursts.values().flatten().flat_map(|it| &it.symbols);
    assert!(particles.into_iter().all(|it| !it.is_ascii_digit() && *it != b'@'));
}

#[test]
fn no_ground_is_red() {
    let (rules, art) = (Rules::built_in(), Art::default());
    for rule in rules.terrain.all().map(|it| &rules.terrain[it]) {
        let shown = art.terrain(rule.id.get_ref()).and_then(|it| it.background).or(rule.background);
        let Rgb(red, green, blue) = shown.unwrap_or(Rgb(0, 0, 0));
        assert!(red / 5 * 2 <= green.max(blue), "{}", rule.name);
    }
}

#[test]
fn every_brew_has_a_burst_of_its_own() {
    let (rules, art) = (Rules::built_in(), Art::default());
    let names = BTreeSet::from_iter(rules.ids.potions().map(|it| rules.recipe(it).brew.as_str()).chain(["plain"]));
    let shape = |name| format!("{:?}", Vec::from_iter(art.burst(name).iter().map(|it| (&it.symbols, it.path))));
    assert_eq!(BTreeSet::from_iter(names.iter().copied().map(shape)).len(), names.len());
}

#[test]
fn a_creature_turns_round_and_back() {
    let frame = CREATURES.sheet().heroes["journeyman"].sprite.frame(0);
    assert_eq!(text(&mirrored(frame)), "\\(@) /_\\");
    assert!(creatures().all(|(_, it)| mirrored(&mirrored(it.sprite.frame(2))) == *it.sprite.frame(2)));
}

#[test]
fn a_mod_s_art_is_on_top_and_what_has_none_is_made_from_its_glyph() {
    let (rules, text_of) = (Rules::built_in(), |sprite: Cow<Sprite>| text(sprite.frame(0)));
    let species = |id| rules.bestiary.enemies().map(|it| &rules.bestiary[it]).find(|it| it.id.get_ref() == id).unwrap();
    let strip = "frames = \"ab    cd    ef    gh\\r\\n\\r\\n\"";
    let own = format!("[creatures.slime]\n{strip}\n[creatures.golem]\n{strip}");
    let art = Art::read([Document { name: "mine.toml", text: &own }].into_iter()).unwrap();
    assert_eq!(text_of(art.creature(species("slime"))), "ab      ");
    assert_eq!(text_of(art.creature(species("golem"))), "/GGGGGG\\(GoGGoG)(GGGGGG) /\"\"\"\"\\ ");
    assert_eq!(art.creature(species("eye")), Art::default().creature(species("eye")));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let long = format!("[things.a]\nframes = \"{}\\n\\n\"", "#     ".repeat(17));
    for (text, message) in [
        ("[things.a]\nframes = '''\n####\n#####\n'''", "a.toml:4: column 5 must be blank: frames are 4 wide"),
        ("[things.a]\nframes = '''\n#é\n#\n'''", "a.toml:3: 'é' is not printable ASCII"),
        ("[things.a]\nframes = \"#\\n#\"\npaint = \"x\\n.\"", "a.toml:3: 'x' is not an ink"),
        ("[things.a]\nframes = \"#\\n#\"\npaint = \".\"", "a.toml:3: 2 rows are needed"),
        ("[things.a]\nframes = \"#\"", "a.toml:2: a tile is 4 columns by 2 rows"),
        ("[things.a]\nframes = \"\"", "a.toml:2: a frame is from 1x1 to 80x24 cells"),
        ("[creatures.a]\nframes = \"#\\n#\"", "a.toml:2: a body has 4 frames"),
        ("[creature.a]", "a.toml:1: unknown key `creature`; did you mean `creatures`?"),
        ("bursts.a = [{ symbols = \"\", path = \"rise\" }]", "a.toml:1: 1 to 16 printable ASCII characters"),
        (&long, "a.toml:2: a strip has at most 16 frames"),
    ] {
        let error = Sheet::read(Document { name: "a.toml", text }).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
