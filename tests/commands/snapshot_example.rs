use crowfoot::testing::Start;
use ratatui::{Terminal, backend::TestBackend};

#[test]
fn brewing() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Start::seed("1").open()?;
    game.keys("dd")?.ticks(5).keys("bq")?;
    let mut terminal = Terminal::new(TestBackend::new(80, 24))?;
    terminal.draw(|frame| frame.render_widget(&game, frame.area()))?;
    insta::assert_snapshot!(terminal.backend());
    Ok(())
}
