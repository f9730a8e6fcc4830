//! Themes. Everything is drawn for the dark one, and the others recolour the finished frame.

use super::settings::{Settings, Theme};
use super::theme::{self, mix};
use crate::rules::Rgb;
use crate::rules::art::{Art, Ink, ThemeArt};

/// The contrast that text should have, by the measure of WCAG 2.
const LEGIBLE: f32 = 4.5;

pub fn contrast(a: Rgb, b: Rgb) -> f32 {
    let linear = |part: u8| match f32::from(part) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    };
    let [a, b] = [a, b]
        .map(|Rgb(red, green, blue)| 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05);
    a.max(b) / a.min(b)
}

#[derive(Clone, Copy)]
pub enum Recolouring<'a> {
    Light,
    ColourBlind,
    Of(&'a ThemeArt),
}

impl<'a> Recolouring<'a> {
    /// None for the dark theme.
    pub fn chosen(settings: &Settings, art: &'a Art) -> Option<Self> {
        settings.theme_of_a_mod(art).map(|(_, theme)| Self::Of(theme)).or(match settings.theme {
            Theme::Dark => None,
            Theme::Light => Some(Self::Light),
            Theme::ColourBlind => Some(Self::ColourBlind),
        })
    }
}

/// A cell's two colours. What was legible stays so.
pub fn recoloured(recolouring: Recolouring, fg: Rgb, bg: Rgb) -> (Rgb, Rgb) {
    let change = |colour| match recolouring {
        Recolouring::Light => lightness_reversed(colour),
        Recolouring::ColourBlind => greens_turned_blue(colour),
        Recolouring::Of(theme) => tinted(theme, colour),
    };
    let (wanted, fg, bg) = (contrast(fg, bg).min(LEGIBLE), change(fg), change(bg));
    let [black, white] = [Rgb(0, 0, 0), Rgb(255, 255, 255)];
    let away = if contrast(black, bg) > contrast(white, bg) { black } else { white };
    let mut shades = (0..=20).map(|step| mix(fg, away, step * 5));
    (shades.find(|&shade| contrast(shade, bg) >= wanted).unwrap_or(away), bg)
}

fn tinted(theme: &ThemeArt, colour: Rgb) -> Rgb {
    let lightness = (i32::from(colour.0) + 2 * i32::from(colour.1) + i32::from(colour.2)) * 100 / (4 * 255);
    let own = theme.colours.iter().find(|&(&ink, _)| usual(ink) == colour).map(|(_, &own)| own);
    own.unwrap_or_else(|| mix(colour, mix(theme.dark, theme.light, lightness), theme.strength.0))
}

fn usual(ink: Ink) -> Rgb {
    match ink {
        Ink::Background => theme::NIGHT,
        Ink::Panel => theme::PANEL,
        Ink::Chosen => theme::CHOSEN,
        Ink::Faint => theme::FAINT,
        Ink::Dim => theme::DIM,
        Ink::Text => theme::TEXT,
        Ink::Bright => theme::BRIGHT,
        Ink::Gold => theme::GOLD,
        Ink::Good => theme::GOOD,
        Ink::Bad => theme::BAD,
        Ink::Ghost => theme::GHOST,
        Ink::Arcane => theme::ARCANE,
    }
}

/// The hue stays.
fn lightness_reversed(Rgb(red, green, blue): Rgb) -> Rgb {
    let shift = 255 - i32::from(red.max(green).max(blue)) - i32::from(red.min(green).min(blue));
    let part = |part: u8| (i32::from(part) + shift) as u8;
    Rgb(part(red), part(green), part(blue))
}

/// So that good and bad are told apart by blue and orange, and not by green and red.
fn greens_turned_blue(Rgb(red, green, blue): Rgb) -> Rgb {
    let (greenness, redness) = (green.saturating_sub(red.max(blue)), red.saturating_sub(green.max(blue)));
    Rgb(red, green - greenness / 3 + redness / 4, blue.saturating_add(greenness).saturating_add(greenness / 2))
}
