//! The rule sets that are built in: today's, and each that has been released.

use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::sources::{Checks, Sources};
use super::{Document, Edition, Rules};

macro_rules! embedded {
    ($folder:literal: $($name:literal)+) => {
        &[$(Document {
            name: concat!($name, ".toml"),
            text: include_str!(concat!("../../data/", $folder, $name, ".toml")),
        }),+]
    };
}

/// The fingerprint is written out, so that a game rebuilt with other numbers does not vouch for them.
struct BuiltIn {
    edition: Edition,
    fingerprint: &'static str,
    files: &'static [Document<'static>],
    rules: OnceLock<Arc<Rules>>,
}

static CURRENT: BuiltIn = BuiltIn {
    edition: Edition::LATEST,
    fingerprint: "b15321f69ab9fd8bbd4444d68247c7ebe885d34cc87ed9848b6740692ee81695",
    files: embedded!("":
        "combat" "statuses" "potions" "terrain" "creatures" "bosses" "variants" "charms" "rooms" "levels" "undead"
        "crypts" "catacombs" "ai" "catalysts" "questions" "natives" "lairs" "places" "side_rooms" "terms"
    ),
    rules: OnceLock::new(),
};

/// Rule set 1 first. A release adds its own, and none is ever changed or removed.
static RELEASED: [BuiltIn; 2] = [
    BuiltIn {
        edition: Edition::FIRST,
        fingerprint: "caf73f8cf305374e51c40f03cc5e8f97a53d24a512abe57a2b51e8c4d11f6677",
        // Its fingerprint depends on this order.
        files: embedded!("released/1/":
            "combat" "statuses" "potions" "terrain" "creatures" "bosses" "variants" "charms" "rooms" "levels" "undead"
            "crypts" "catacombs"
        ),
        rules: OnceLock::new(),
    },
    BuiltIn {
        edition: Edition::SECOND,
        fingerprint: "b15321f69ab9fd8bbd4444d68247c7ebe885d34cc87ed9848b6740692ee81695",
        files: embedded!("released/2/":
            "combat" "statuses" "potions" "terrain" "creatures" "bosses" "variants" "charms" "rooms" "levels" "undead"
            "crypts" "catacombs" "ai" "catalysts" "questions" "natives" "lairs" "places" "side_rooms" "terms"
        ),
        rules: OnceLock::new(),
    },
];

/// One of the rule sets that are built in. It is parsed from its number, as `--rules` takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSet {
    Current,
    Released(Release),
}

/// A place in the list of released rule sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Release(usize);

impl Release {
    pub fn number(self) -> usize {
        self.0 + 1
    }
}

impl RuleSet {
    pub const FIRST: Self = Self::Released(Release(0));

    /// The newest first.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Current].into_iter().chain((0..RELEASED.len()).rev().map(|index| Self::Released(Release(index))))
    }

    /// None if those rules are not official.
    pub fn with_fingerprint(fingerprint: &str) -> Option<Self> {
        Self::all().find(|set| set.built_in().fingerprint == fingerprint)
    }

    /// What `--rules` would take for the rules with this fingerprint, if they have been released.
    pub fn number_of(fingerprint: &str) -> Option<usize> {
        RELEASED.iter().position(|set| set.fingerprint == fingerprint).map(|index| Release(index).number())
    }

    /// What a mod of that edition was written against.
    pub fn newest_of(edition: Edition) -> Self {
        Self::all().find(|set| set.edition() <= edition).unwrap_or(Self::FIRST)
    }

    fn built_in(self) -> &'static BuiltIn {
        match self {
            Self::Current => &CURRENT,
            Self::Released(Release(index)) => &RELEASED[index],
        }
    }

    pub fn edition(self) -> Edition {
        self.built_in().edition
    }

    pub fn sources(self) -> Sources {
        Sources::embedded(self.edition(), self.built_in().files)
    }

    /// They are read once, when first wanted.
    pub fn rules(self) -> Arc<Rules> {
        let read = || match self {
            Self::Current => Arc::new(Rules::unpacked()),
            _ if self.sources() == Self::Current.sources() => Self::Current.rules(),
            Self::Released(_) => {
                Arc::new(Rules::read(self.sources(), Checks::Stored).expect("a release has checked them"))
            }
        };
        Arc::clone(self.built_in().rules.get_or_init(read))
    }
}

impl FromStr for RuleSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.trim().parse::<usize>().ok().filter(|number| (1..=RELEASED.len()).contains(number));
        number.map(|number| Self::Released(Release(number - 1))).ok_or_else(|| {
            let known: Vec<String> = (1..=RELEASED.len()).map(|number| number.to_string()).collect();
            format!("no such rule set has been released (one of: {})", known.join(", "))
        })
    }
}

#[test]
fn every_built_in_rule_set_has_the_fingerprint_that_is_written_down_and_passes_every_check() {
    for set in RuleSet::all() {
        let found = Rules::read(set.sources(), Checks::All).unwrap().fingerprint();
        assert_eq!(found, set.built_in().fingerprint, "{set:?} has changed. Only the current one may.");
    }
}

#[test]
fn the_packed_rules_are_those_that_parsing_gives() {
    let (unpacked, parsed) = (Rules::built_in(), Rules::read(Sources::default(), Checks::All).unwrap());
    assert!(unpacked.packed() == parsed.packed());
    let inflated = |rules: &Rules| miniz_oxide::inflate::decompress_to_vec(&rules.compressed()).unwrap();
    assert!(inflated(&unpacked) == inflated(&parsed));
}
