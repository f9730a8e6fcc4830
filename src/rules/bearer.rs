//! Whatever in the rules can have traits.

use super::{CatalystId, CharmId, Kind, Rules, Terrain, Traits, Trigger, VariantId, Vial};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearer {
    Creature(Kind),
    Variant(VariantId),
    Charm(CharmId),
    /// In a vial of this kind.
    Catalyst(CatalystId, Vial),
    Terrain(Terrain),
}

impl Bearer {
    /// Catalysts and terrain have only triggers.
    #[inline]
    pub fn traits(self, rules: &Rules) -> Option<&Traits> {
        match self {
            Self::Creature(kind) => Some(&rules.bestiary[kind].traits),
            Self::Variant(id) => Some(&rules.variants[id].traits),
            Self::Charm(id) => Some(&rules.charms[id].traits),
            Self::Catalyst(..) | Self::Terrain(_) => None,
        }
    }

    #[inline]
    pub fn triggers(self, rules: &Rules) -> &[Trigger] {
        match self {
            Self::Catalyst(id, vial) => rules.catalysts[id].fit(vial).map_or(&[], |fit| &fit.triggers),
            Self::Terrain(id) => &rules.terrain[id].triggers,
            _ => self.traits(rules).map_or(&[], |traits| &traits.triggers),
        }
    }

    pub fn id(self, rules: &Rules) -> &str {
        match self {
            Self::Creature(kind) => rules.bestiary.id(kind),
            Self::Variant(id) => rules.variants[id].id.get_ref(),
            Self::Charm(id) => rules.charms[id].id.get_ref(),
            Self::Catalyst(id, _) => rules.catalysts[id].id.get_ref(),
            Self::Terrain(id) => rules.terrain[id].id.get_ref(),
        }
    }

    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Creature(kind) => &rules.bestiary[kind].name,
            Self::Variant(id) => &rules.variants[id].name,
            Self::Charm(id) => &rules.charms[id].name,
            Self::Catalyst(id, _) => &rules.catalysts[id].name,
            Self::Terrain(id) => &rules.terrain[id].name,
        }
    }
}
