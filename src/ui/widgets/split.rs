//! Dividing an area into fixed parts and one that takes the rest. ratatui's `Layout` runs a constraint solver, which
//! for the play screen cost as much as all else in its first frame.

use ratatui::layout::Rect;

/// Each part's start and length. None takes what is left, and the last parts are cut short if there is too little.
fn parts<const N: usize>(start: u16, length: u16, wanted: [Option<u16>; N]) -> [(u16, u16); N] {
    let (rest, mut used) = (length.saturating_sub(wanted.iter().flatten().sum()), 0);
    wanted.map(|wanted| {
        let part = wanted.unwrap_or(rest).min(length - used);
        used += part;
        (start + used - part, part)
    })
}

pub fn columns<const N: usize>(area: Rect, widths: [Option<u16>; N]) -> [Rect; N] {
    parts(area.x, area.width, widths).map(|(x, width)| Rect { x, width, ..area })
}

pub fn rows<const N: usize>(area: Rect, heights: [Option<u16>; N]) -> [Rect; N] {
    parts(area.y, area.height, heights).map(|(y, height)| Rect { y, height, ..area })
}

#[test]
fn the_open_part_takes_what_is_left_and_nothing_leaves_the_area() {
    assert_eq!(parts(2, 10, [Some(1), None, Some(3)]), [(2, 1), (3, 6), (9, 3)]);
    assert_eq!(parts(2, 3, [Some(1), None, Some(3)]), [(2, 1), (3, 0), (3, 2)]);
}
