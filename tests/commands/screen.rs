//! `crowfoot screen`, which shows what `crowfoot::testing` does.

use crowfoot::testing::Start;

use super::{Desk, SCENARIO};

#[test]
fn the_command_and_the_library_show_the_same_screens() {
    let run = concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots/runs/dark.run");
    let desk = Desk::new().with("fight.toml", SCENARIO).with("dark.run", std::fs::read(run).unwrap());
    for (flags, start, sign) in [
        ("--title", Start::title(), "New run"),
        ("--hub", Start::hub(), "mentor"),
        ("--seed 1 --size 100x30", Start::seed("1").size(100, 30), "seed 1"),
        ("--seed 1 --theme light", Start::seed("1").theme("light"), "on #efeff3"),
        ("--scenario fight.toml --glyphs unicode", Start::scenario(SCENARIO).glyphs("unicode"), "│"),
        ("--run dark.run --tick 50 --theme colorblind", Start::run_at(run, 50).theme("colorblind"), "0:05.0"),
    ] {
        let (game, styled) = (start.open().unwrap(), desk.output(&format!("screen {flags} --format styled")));
        assert!(styled.contains(sign), "{flags}:\n{styled}");
        assert_eq!((styled, desk.output(&format!("screen {flags}"))), (game.styled(), game.text()), "{flags}");
    }
}

#[test]
fn the_styled_form_is_that_of_the_snapshots() {
    let kept = include_str!("../../snapshots/screen_title.snap").splitn(3, "---\n").last().unwrap();
    assert_eq!(Desk::new().output("screen --title --format styled"), kept);
}

#[test]
fn two_places_to_start_or_an_unknown_name_is_wrong_usage() {
    for (flags, cause) in [
        (["--title", "--hub"], "cannot be used with"),
        (["--hub", "--seed=1"], "cannot be used with"),
        (["--theme", "lihgt"], "did you mean `light`?"),
        (["--glyphs", "emoji"], "glyph set"),
    ] {
        let (status, _, error) = Desk::new().run(&["screen", flags[0], flags[1]]);
        assert!(status == 2 && error.contains(cause), "{error}");
    }
}

#[test]
fn the_manual_s_example_is_the_test_that_runs_here() {
    let example = format!("```rust\n{}```", include_str!("snapshot_example.rs"));
    assert!(include_str!("../../docs/snapshots.md").contains(&example));
}
