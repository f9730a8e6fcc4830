//! A run's splits as a table, for the end of a run and for `crowfoot splits`.

use ratatui::text::{Line, Span};

use super::race::lead;
use super::theme::{self, fg, strong};
use super::words::game_time;
use crate::protocol::{LevelSplit, Splits};
use crate::run_file::{Millis, RoomSplit};

const WORST_LISTED: usize = 3;

fn column(time: Option<Millis>) -> String {
    format!("{:>9}", time.map_or("-".to_owned(), |time| game_time(time.tenths())))
}

fn against_the_ghost(ghost: Option<Millis>, lost: Option<Millis>) -> impl Iterator<Item = Span<'static>> {
    [fg(column(ghost) + " ", theme::GHOST)].into_iter().chain(lost.map(|lost| lead(lost, Millis(0))))
}

pub fn splits_table(splits: &Splits, has_a_ghost: bool) -> Vec<Line<'static>> {
    let room = |room: &RoomSplit| {
        let name = format!("  {}-{} {}", room.level, room.room, room.kind);
        let own = fg(format!("{name:<20}{}{}{:9}", column(room.time_ms), column(room.split_ms), ""), theme::TEXT);
        Line::from_iter([own].into_iter().chain(against_the_ghost(room.ghost_ms, room.lost_ms).filter(|_| has_a_ghost)))
    };
    let level = |LevelSplit { name, split_ms, time_ms, best_ms, ghost_ms, lost_ms, .. }: &LevelSplit| {
        let own =
            strong(format!("{name:<20}{}{}{}", column(*time_ms), column(*split_ms), column(*best_ms)), theme::BRIGHT);
        Line::from_iter([own].into_iter().chain(against_the_ghost(*ghost_ms, *lost_ms).filter(|_| has_a_ghost)))
    };
    let mut lines = vec![Line::from(format!("Time {}", game_time(splits.time_ms.tenths())))];
    lines[0].extend(splits.sum_of_best_ms.map(|sum| Span::from(format!(", sum of best {}", game_time(sum.tenths())))));
    lines.extend(splits.losses().into_iter().take(WORST_LISTED).map(|room| {
        let (lost, RoomSplit { level, room, kind, .. }) = (game_time(room.lost_ms.unwrap_or_default().tenths()), room);
        Line::from(fg(format!("Lost {lost} to the ghost in room {level}-{room} ({kind})."), theme::BAD))
    }));
    let ghost = if has_a_ghost { "    ghost" } else { "" };
    lines.extend(["".into(), fg(format!("{:20}     took    split     best{ghost}", ""), theme::DIM).into()]);
    for split in &splits.splits {
        lines.push(level(split));
        lines.extend(split.rooms.iter().map(room));
    }
    lines
}
