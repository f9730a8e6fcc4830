//! Damage numbers. The larger a hit, the hotter its colour, the heavier its look and the longer it stays.

use std::time::Duration;

use super::theme::{self, NIGHT};
use crate::grid::Point;
use crate::rules::Rgb;
use crate::sim::ActorId;

const RED_GLOW: Rgb = Rgb(0xc0, 0x18, 0x18);
const RAINBOW: [Rgb; 6] = [
    Rgb(0xff, 0x60, 0x60),
    Rgb(0xff, 0xb0, 0x40),
    Rgb(0xff, 0xf3, 0x5c),
    Rgb(0x78, 0xe0, 0x84),
    Rgb(0x62, 0xaa, 0xff),
    Rgb(0xd0, 0x90, 0xff),
];

/// The least damage of each rung, its colours and its background.
const LADDER: [(i32, &[Rgb], Rgb); 11] = [
    (0, &[theme::BRIGHT], NIGHT),
    (20, &[Rgb(0xff, 0xf3, 0x5c)], NIGHT),
    (50, &[Rgb(0xff, 0xa0, 0x30)], NIGHT),
    (100, &[Rgb(0xff, 0x48, 0x38)], NIGHT),
    (200, &[Rgb(0xff, 0x60, 0xe0)], NIGHT),
    (350, &[Rgb(0xb0, 0x78, 0xff)], NIGHT),
    (500, &[Rgb(0x50, 0xf0, 0xf0)], NIGHT),
    (700, &[Rgb(0x58, 0x88, 0xff)], NIGHT),
    (1000, &[Rgb(0xff, 0xc8, 0x20)], NIGHT),
    (1500, &[theme::BRIGHT], RED_GLOW),
    (2000, &RAINBOW, NIGHT),
];

#[derive(Clone, Debug)]
pub(super) struct Number {
    pub over: Point,
    pub amount: i32,
    /// For a burn, healing, or damage to the player. Any other goes by the ladder.
    pub colour: Option<Rgb>,
    pub is_critical: bool,
    pub target: ActorId,
    pub is_over_you: bool,
    pub shown: Duration,
}

impl Number {
    fn rung(&self) -> usize {
        LADDER.iter().rposition(|&(least, ..)| self.colour.is_none() && least <= -self.amount).unwrap_or(0)
    }

    pub fn lasts(&self) -> Duration {
        Duration::from_millis(700 + 100 * self.rung() as u64)
    }

    /// Its sign keeps it from being taken for a mark's digit.
    pub fn text(&self) -> String {
        let plain = format!("{:+}{}", self.amount, if self.is_critical { "!" } else { "" });
        match self.rung() {
            0..3 => plain,
            3..8 => format!("[{plain}]"),
            _ => format!("[[{plain}]]"),
        }
    }

    /// The colour, background and boldness of one of its characters.
    pub fn style(&self, place: usize) -> (Rgb, Rgb, bool) {
        let (_, colours, bg) = LADDER[self.rung()];
        (self.colour.unwrap_or(colours[place % colours.len()]), bg, self.rung() > 0 || self.is_over_you)
    }
}

#[test]
fn every_rung_of_the_ladder_begins_where_it_should_and_is_heavier_than_the_last() {
    let hit = |damage: i32| Number {
        over: Point::default(),
        amount: -damage,
        colour: None,
        is_critical: false,
        target: crate::sim::HeroId::FIRST.actor(),
        is_over_you: false,
        shown: Duration::ZERO,
    };
    let hue = |number: Number| match (number.style(0), number.style(1).0 != number.style(0).0) {
        (_, true) => "rainbow".to_owned(),
        ((Rgb(red, green, blue), bg, _), _) => {
            format!("{red:02x}{green:02x}{blue:02x}{}", if bg == NIGHT { "" } else { " glowing" })
        }
    };
    let rungs = [
        (1, "fff8ec"),
        (20, "fff35c"),
        (50, "ffa030"),
        (100, "ff4838"),
        (200, "ff60e0"),
        (350, "b078ff"),
        (500, "50f0f0"),
        (700, "5888ff"),
        (1000, "ffc820"),
        (1500, "fff8ec glowing"),
        (2000, "rainbow"),
    ];
    for pair in rungs.windows(2) {
        let [(_, below), (least, colour)] = pair else { unreachable!() };
        assert_eq!([hue(hit(least - 1)), hue(hit(*least))], [*below, *colour]);
        assert!(hit(least - 1).lasts() < hit(*least).lasts());
    }
    assert_eq!(
        [hit(15).text(), Number { is_critical: true, ..hit(120) }.text(), hit(1000).text()],
        ["-15", "[-120!]", "[[-1000]]"]
    );
}
