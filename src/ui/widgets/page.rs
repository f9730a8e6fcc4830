//! The layout of a screen that is mostly text.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};

use crate::ui::frame::SMALLEST;

pub struct Page {
    /// The top row.
    pub heading: Rect,
    pub body: Rect,
    /// The bottom row, which says what the keys do.
    pub keys: Rect,
}

impl Page {
    /// As much of the middle of a window as the smallest window has.
    pub fn middle(window: Rect) -> Rect {
        Self::middle_of(window, SMALLEST)
    }

    /// Unlike `Rect::centered`, it leaves an odd row or column below and to the right, as the board does.
    pub fn middle_of(window: Rect, size: Size) -> Rect {
        let spare = |length: u16, used: u16| length.saturating_sub(used) / 2;
        window.inner(Margin::new(spare(window.width, size.width), spare(window.height, size.height))).resize(size)
    }

    /// The same in any window.
    pub fn centred(window: Rect) -> Self {
        Self::filling(Self::middle(window))
    }

    pub fn filling(area: Rect) -> Self {
        let rows = Layout::vertical([Length(1), Length(1), Fill(1), Length(1)]).horizontal_margin(1);
        let [heading, _, body, keys] = rows.areas(area);
        Self { heading, body, keys }
    }
}
