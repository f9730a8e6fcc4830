//! Bad scenario files are refused with the line and the cause.

use super::*;

const GOOD: &str = "room = '''
#####
#..:#
#...#
#####
'''
[player]
at = [1, 1]
belt = ['small_bomb fire air']
script = [
  'move e',
  'wait 3',
]
[[enemies]]
kind = 'slime'
at = [1, 2]
";

fn read(text: &str) -> Result<Scenario, String> {
    Scenario::read(Rules::built_in(), Document { name: "f", text }).map_err(|error| error.to_string())
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let mistakes = [
        ("#...#", "#.?.#", "f:4: unknown terrain glyph `?`"),
        ("#...#", "#..#", "f:4: this row is 4 tiles wide, but the first is 5"),
        ("belt", "blet", "f:9: unknown key `blet`; did you mean `belt`?"),
        ("fire air", "fier air", "f:9: unknown ingredient `fier`; did you mean `fire`?"),
        ("fire air", "fire", "f:9: a potion is a vial and two ingredients"),
        ("'small_bomb fire air'", &"'self air air',".repeat(5), "f:9: the belt has 4 slots"),
        ("move e", "mvoe e", "f:11: unknown command `mvoe`; did you mean `move`?"),
        ("move e", "move", "f:11: `move` is written `move DIR`"),
        ("move e", "use 5", "f:11: a slot is a number from 1 to 4, not `5`"),
        ("wait 3", "wait -1", "f:12: a wait is a number from 0 to 864000"),
        ("'wait 3'", "'wait 864000', 'wait 1'", "f:7: a script lasts at most 24 hours"),
        ("[1, 1]", "[0, 1]", "f:8: a body at [0, 1] would be in a wall"),
        ("[1, 1]", "[9, 1]", "f:8: [9, 1] is outside the room, which is 5 x 4"),
        ("[1, 1]", "[3, 1]", "f:8: a body at [3, 1] would be over a pit"),
        ("[1, 1]", "[1]", "f:8: a place is two numbers"),
        ("[1, 2]", "[1, 1]", "f:16: a body at [1, 1] would overlap someone else"),
        ("slime", "golem", "f:16: a body at [1, 2] would be in a wall"),
        ("slime", "slim", "f:15: unknown enemy `slim`; did you mean `slime`?"),
        ("kind = 'slime'", "", "f:14: missing field `kind`"),
        ("'slime'", "'slime'\ndefense = 76", "f:16: 76 is out of range: it must be 1 to 75"),
        ("'slime'", "'slime'\nscript = ['heal']", "f:16: an enemy can only `move`, `attack` and `wait`"),
        ("belt =", "catalysts = [['laed']]\nbelt =", "f:9: unknown catalyst `laed`; did you mean `lead`?"),
        ("belt =", "catalysts = [['lead', 'lead', 'lead']]\nbelt =", "f:9: a slot has at most 2 sockets"),
        ("belt =", "catalysts = [[], [], [], [], []]\nbelt =", "f:9: the belt has 4 slots"),
        ("room =", "seed = ' '\nroom =", "f:1: a seed cannot be empty"),
    ];
    assert!(read(GOOD).is_ok());
    for (right, wrong, message) in mistakes {
        let error = read(&GOOD.replacen(right, wrong, 1)).err().unwrap_or_default();
        assert!(error.starts_with(message), "{wrong}: {error}");
    }
}

#[test]
fn the_limits_on_rooms_and_actors_are_held() {
    let wide = format!("room = '{}'\n[player]\nat = [0, 0]", ".".repeat(257));
    assert!(read(&wide).err().unwrap().contains("at most 256 x 256"));
    let crowded = GOOD.to_owned() + &"[[enemies]]\nkind = 'dummy'\nat = [2, 2]\n".repeat(999);
    assert!(read(&crowded).err().unwrap().contains("at most 1000 actors"));
}

#[test]
fn letter_case_and_indentation_do_not_matter() {
    let sloppy = GOOD.replace("move e", " MOVE  E").replace("slime", "Slime").replace("\n#", "\n    #");
    let report = |text: &str| Report::of(read(text).unwrap()).to_string();
    assert_eq!(report(&sloppy), report(GOOD));
}
