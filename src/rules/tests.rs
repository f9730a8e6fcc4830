use super::*;

/// The built-in rules with one piece of one file replaced.
fn edited(file: &str, from: &str, to: &str) -> String {
    let sources = RuleSet::Current.sources();
    let original = sources.get(file).unwrap().text;
    assert!(original.contains(from), "{file} has no `{from}`");
    let text = original.replacen(from, to, 1);
    let line = 1 + original[..original.find(from).unwrap()].matches('\n').count();
    Rules::new(sources.with_file(file, text)).unwrap_err().to_string().replace(&format!("{file}:{line}:"), "here:")
}

#[test]
fn mistakes_in_data_are_refused_with_file_line_and_cause() {
    let mistakes = [
        ("combat.toml", "melee = 4", "mele = 4", "here: unknown key `mele`; did you mean `melee`?"),
        ("combat.toml", "melee = 4", "melee = 0", "here: 0 is out of range: it must be 1 to 6000"),
        ("combat.toml", "melee = 4", "melee = 0.4", "here: invalid type: floating point `0.4`"),
        ("statuses.toml", "#ff8a30", "orange", "here: `orange` is not a colour"),
        ("statuses.toml", "has = \"wet\"", "has = \"whet\"", "here: unknown status `whet`; did you mean `wet`?"),
        ("potions.toml", "[\"water\", \"earth\"]", "[\"air\", \"fire\"]", "here: air + fire is brewed twice"),
        ("terrain.toml", "becomes = \"ice\"", "becomes = \"icy\"", "here: unknown terrain `icy`; did you mean `ice`?"),
        ("creatures.toml", "id = \"eye\"", "id = \"slime\"", "here: `slime` is defined twice"),
        ("creatures.toml", "then = \"quake\"", "then = \"shake\"", "here: unknown move `shake`"),
        ("creatures.toml", "gait = \"chase\"", "gait = \"keep_away\"", "here: this word needs a value of its own"),
        ("bosses.toml", "\"SoSSoS\"", "\"SoS\"", "here: the art must be 3 rows of 6 ASCII characters"),
        ("levels.toml", "boss = \"colossus\"", "boss = \"golem\"", "here: this enemy is no boss"),
        ("levels.toml", "\"moss\"", "\"Moss\"", "here: a seed word is 1 to 24 letters"),
        ("levels.toml", "rooms = [6, 7]", "rooms = [7, 6]", "here: a range is two numbers, the smaller first"),
    ];
    for (file, from, to, message) in mistakes {
        let error = edited(file, from, to);
        assert!(error.starts_with(message), "{to}: {error}");
    }
}

#[test]
fn a_room_with_a_part_that_cannot_be_walked_to_is_refused() {
    let error = edited("rooms.toml", "#.......:::::.......#", "#.......::.::.......#");
    assert!(error.contains("column 10, row 7 cannot be walked to"), "{error}");
}

#[test]
fn no_status_icon_is_also_a_terrain_glyph() {
    let rules = Rules::built_in();
    for status in rules.all() {
        let icon = rules.status(status).icon;
        assert!(rules.terrain.all().all(|terrain| rules.terrain[terrain].symbol() != icon), "{}", rules.id(status));
    }
}

#[test]
fn a_field_that_a_move_would_ignore_is_refused() {
    let error = edited("undead.toml", "shape.missiles", "knockback = 2\nshape.missiles");
    assert!(error.contains("missiles, traps and potions cannot have"), "{error}");
}

#[test]
fn a_control_character_in_any_text_or_key_is_refused() {
    for (file, from, to) in [
        ("creatures.toml", "name = \"Slime\"", r#"name = "\u001b]0;x\u0007""#),
        ("levels.toml", "\"moss\"", r#""mo\u009bss""#),
        ("charms.toml", "id = \"whetstone\"", r#"id = "whet\u202estone""#),
        ("combat.toml", "melee = 4", r#""\u001b" = 4"#),
    ] {
        let error = edited(file, from, to);
        assert!(error.starts_with("here: text cannot hold the control character U+"), "{error}");
    }
}

#[test]
fn data_that_would_do_nothing_or_bog_the_game_down_is_refused() {
    let charm = |when: &str| {
        let whetstone = "boosts = { attack = 2 }";
        edited("charms.toml", whetstone, &format!("traits.triggers = [{{ {when} }}]"))
    };
    assert!(
        charm("when = 'roll', do = [{ wound = 5 }]")
            .ends_with("`whetstone`: its effect needs a victim, and `roll` has none")
    );
    assert!(charm("when = 'kill', do = [{ inflict = 'wet' }]").contains("needs a living victim"));
    assert!(charm("when = 'hit', do = ['trail']").contains("`trail` follows a roll"));
    assert!(
        charm("when = 'wave', if.victim_has = ['wet'], do = [{ heal = 1 }]").contains("`victim_has` needs a victim")
    );
    assert!(charm("when = 'timer', do = [{ heal = 1 }]").contains("a `timer` needs `every`"));
    assert!(charm("when = 'enter', do = [{ heal = 1 }]").contains("`enter` never happens"));
    assert!(edited("questions.toml", "every = 8, ", "").starts_with("questions.toml:"));
    for (from, to) in
        [("lingers = 3", "lingers = 6000"), ("warning = 10", "warning = 6000"), ("period = 16", "period = 1")]
    {
        assert!(edited("terrain.toml", from, to).contains("and the limit is 8"), "{to}");
    }
}

#[test]
fn what_a_release_let_into_a_run_file_still_opens_and_its_prose_is_harmless() {
    let stored = |from: &str, to: &str| {
        let first = RuleSet::FIRST.sources();
        let files = first.files().map(|(name, text)| (name.to_owned(), text.replacen(from, to, 1))).collect();
        Rules::stored(Sources::stored(Edition::FIRST, files)).unwrap()
    };
    let rules = stored("name = \"Slime\"", r#"name = "\u001b[2J\nSlime""#);
    assert_eq!(rules.bestiary[rules.bestiary.enemy("slime").unwrap()].name, "\u{fffd}[2J Slime");
    assert!(!stored("lingers = 3", "lingers = 6000").are_official());
    assert!(!stored("boosts = { attack = 2 }", "when = { on = 'roll', does.wound = 5 }").are_official());
}

#[test]
fn a_file_that_edition_1_did_not_have_cannot_change_its_play_unseen() {
    let first = RuleSet::FIRST.sources().with_file("ai.toml", "follows_at = 9".to_owned());
    let files = first.files().map(|(name, text)| (name.to_owned(), text.to_owned())).collect();
    let rules = Rules::stored(Sources::stored(Edition::FIRST, files)).unwrap();
    assert!(rules.are_official() && rules.ai.follows_at.0 == 2);
}
