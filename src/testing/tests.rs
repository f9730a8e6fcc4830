//! The harness itself.

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Cell;
use ratatui::style::Color;

use super::*;

const WIN: &str = "snapshots/runs/win.run";

fn text(start: Start) -> String {
    start.open().unwrap().text()
}

#[test]
fn the_widget_fills_its_area_and_no_more() {
    let (game, area) = (Start::seed("1").size(90, 30).open().unwrap(), Rect::new(5, 2, 90, 30));
    let mut buffer = Buffer::filled(Rect::new(0, 0, 100, 40), Cell::new("~"));
    game.render(area, &mut buffer);
    let drawn = Picture { buffer: buffer.clone(), cursor: area.as_position() }.cropped(area);
    assert_eq!(drawn.text(), game.text());
    assert!(buffer.area.positions().all(|at| area.contains(at) != (buffer[at] == Cell::new("~"))));
}

#[test]
fn a_test_backend_gets_the_theme_and_the_glyphs() {
    let mut game = Start::seed("1").theme("light").glyphs("unicode").open().unwrap();
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    game.keys("b").unwrap();
    terminal.draw(|frame| frame.render_widget(&game, frame.area())).unwrap();
    assert!(terminal.backend().to_string().contains("🔥"));
    assert_eq!(terminal.backend().buffer()[(0, 0)].bg, Color::Rgb(0xef, 0xef, 0xf3));
    assert!(!game.styled().contains(" on #0c0c10"));
}

#[test]
fn keys_are_played_even_when_the_size_is_too_small_to_show_them() {
    let mut game = Start::seed("1").size(20, 2).open().unwrap();
    assert!(game.keys("?").unwrap().text().starts_with("Needs 80x24."));
    assert!(game.picture(SMALLEST).text().contains("[Keys]"));
}

#[test]
fn ticks_pass_on_either_clock() {
    for clock in ["turn", "realtime"] {
        assert!(Start::seed("1").clock(clock).open().unwrap().ticks(17).text().contains("0:01.7"), "{clock}");
    }
}

#[test]
fn a_seed_has_its_mode_and_difficulty() {
    assert!(text(Start::seed("1").catacombs()).contains("Graveyard"));
    assert!(text(Start::title().difficulty("hard")).contains("hard"));
}

#[test]
fn a_folder_of_rules_is_played_by_but_a_run_keeps_its_own() {
    let folder = tempfile::TempDir::new().unwrap();
    for (name, text) in crate::run_file::tests::edited_rules("health = 100\nattack", "health = 777\nattack") {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    assert!(text(Start::seed("1").data(folder.path())).contains("777/777"));
    assert!(text(Start::run_at(WIN, 0).data(folder.path())).contains("100/100"));
}

#[test]
fn bad_input_is_an_error_that_names_its_cause() {
    for (start, cause) in [
        (Start::title().theme("lihgt"), "did you mean `light`?"),
        (Start::title().glyphs("emoji"), "glyph set"),
        (Start::title().data("no-such-folder"), "no-such-folder"),
        (Start::seed(""), "seed"),
        (Start::scenario("room = 3"), "scenario:1:"),
        (Start::scenario_file("missing.toml"), "missing.toml"),
        (Start::run("Cargo.toml"), "Cargo.toml"),
        (Start::run_at("snapshots/runs/dark.run", 999_999), "it has no tick 999999"),
    ] {
        let error = start.open().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let mut game = Start::title().open().unwrap();
    assert!(game.keys("<enter><entr>").unwrap_err().to_string().contains("did you mean `enter`?"));
    assert_eq!(game.text(), text(Start::title()));
}
