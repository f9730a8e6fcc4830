use super::*;

/// The built-in rules with one piece of one file replaced.
fn edited(file: &str, from: &str, to: &str) -> String {
    let original = BUILT_IN.iter().find(|document| document.name == file).unwrap().text;
    assert!(original.contains(from), "{file} has no `{from}`");
    let text = original.replacen(from, to, 1);
    let line = 1 + original[..original.find(from).unwrap()].matches('\n').count();
    let files =
        BUILT_IN.map(|document| if document.name == file { Document { text: &text, ..document } } else { document });
    Rules::read(files).unwrap_err().to_string().replace(&format!("{file}:{line}:"), "here:")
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
    for &status in Status::ALL {
        assert!(rules.terrain.by_glyph(rules.status(status).icon).is_err(), "{status}");
    }
}

#[test]
fn a_field_that_a_move_would_ignore_is_refused() {
    let error = edited("undead.toml", "shape.missiles", "knockback = 2\nshape.missiles");
    assert!(error.contains("missiles, traps and potions cannot have"), "{error}");
}
