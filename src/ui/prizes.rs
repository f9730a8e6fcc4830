//! How each thing on the floor looks, and what it is.

use super::theme;
use crate::rules::{Prize, Rgb};

pub struct Portrait {
    /// With a space for its second, it leaves that column to a mark's digit.
    pub symbols: [char; 2],
    pub colour: Rgb,
    pub name: &'static str,
    pub about: &'static str,
}

pub fn portrait(prize: Prize) -> Portrait {
    let (symbols, colour, name, about) = match prize {
        Prize::Healing => (['+', ' '], theme::GOOD, "Healing potion", "Step on it, if you have room for one more."),
        Prize::Charms => (['$', '$'], theme::GOOD, "Chest of charms", "Step on it to choose one."),
        Prize::Catalyst => (['$', '!'], theme::GHOST, "Box of catalysts", "Step on it to choose one."),
        Prize::Orb => (
            ['Q', ' '],
            theme::GHOST,
            "Glass orb",
            "Step on it. Thrown and recalled with one key, it carries your last brew.",
        ),
        Prize::Remains => (['$', ' '], theme::GOLD, "Remains", "Step on them to search them."),
        Prize::Sarcophagus => {
            (['[', ')'], theme::ARCANE, "Sarcophagus", "A prize, if you choose to fight for it. Step on it to see.")
        }
        Prize::Camp => (['/', '\\'], theme::GOOD, "Camp", "Step on it to rest, once."),
        Prize::Phylactery => {
            (['$', 'p'], theme::GHOST, "Phylactery", "Step on it for an undead ally, if your squad has room.")
        }
        Prize::Rosary => {
            (['$', 'q'], theme::GOLD, "Rosary", "Step on it for an ally who heals, if your squad has room.")
        }
        Prize::Tome => {
            (['?', '?'], theme::ARCANE, "Tome of the Vile", "Charms, for a lasting loss. Step on it to see which.")
        }
        Prize::Fountain => (['{', '}'], theme::GHOST, "Fountain", "Step in to heal the whole squad. It takes no time."),
        Prize::Gravekeeper => {
            (['K', ' '], theme::GOLD, "Gravekeeper", "Walk up to him for bounties, training and wares.")
        }
        Prize::Gate => (['<', '<'], theme::GOOD, "Gate", "Step on it to end the expedition. It asks first."),
        Prize::Pedlar => (['P', '$'], theme::GOOD, "Pedlar's stall", "Step up to it to see what is for sale."),
        Prize::Shrine => (['?', '!'], theme::ARCANE, "Shrine", "Step on it to hear its terms. It asks first."),
        Prize::Purse => (['$', ' '], theme::GOLD, "Purse", "Step on every one before the time is up."),
        Prize::Ingredient => (['*', '*'], theme::GOOD, "Ingredient", "Step on it to have it early."),
        Prize::Socket => (['(', ')'], theme::GHOST, "Socket", "Step on it, and one more slot can hold two catalysts."),
    };
    Portrait { symbols, colour, name, about }
}
