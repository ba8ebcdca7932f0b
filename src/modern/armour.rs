//! Nine damage types, nine armour columns, and the hybrid law between them.

/// The damage that gets through. Armour `A` stops `A` points or the share `A / (A + 10)`, whichever is more.
///
/// The cut rounds down, so the wound rounds up.
pub fn mitigate(damage: i32, armour: i32) -> i32 {
    let damage = i64::from(damage.max(0));
    let armour = i64::from(armour.max(0));
    (damage - armour.max(damage * armour / (armour + 10))).max(0) as i32
}

/// A damage type, which selects an armour column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[allow(missing_docs, reason = "the names are the whole meaning")]
pub enum DamageType {
    Slash,
    Pierce,
    Blunt,
    Fire,
    Water,
    Air,
    Earth,
    Arcane,
    Void,
}

impl DamageType {
    /// Every type, in the order of the columns.
    pub const ALL: [Self; 9] = [
        Self::Slash,
        Self::Pierce,
        Self::Blunt,
        Self::Fire,
        Self::Water,
        Self::Air,
        Self::Earth,
        Self::Arcane,
        Self::Void,
    ];

    /// The damage type's name, in lower case.
    pub fn name(self) -> &'static str {
        ["slash", "pierce", "blunt", "fire", "water", "air", "earth", "arcane", "void"][self as usize]
    }
}

/// One byte of armour for each damage type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Profile(pub [u8; 9]);

impl Profile {
    /// A profile with `armour`, clamped to a byte, in every column.
    pub fn uniform(armour: i32) -> Self {
        Self([armour.clamp(0, 255) as u8; 9])
    }

    /// The armour against one type.
    pub fn column(&self, damage_type: DamageType) -> u8 {
        self.0[damage_type as usize]
    }
}

/// A creature's own armour, and the sum of what it wears.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Protection {
    own: Profile,
    worn: Profile,
}

impl Protection {
    /// A creature that wears nothing.
    pub fn new(own: Profile) -> Self {
        Self { own, worn: Profile::default() }
    }

    /// Adds a piece. Worn columns saturate at 255.
    pub fn wear(&mut self, piece: &Profile) {
        self.worn = Profile(std::array::from_fn(|column| self.worn.0[column].saturating_add(piece.0[column])));
    }

    /// The creature's own columns.
    pub fn own(&self) -> &Profile {
        &self.own
    }

    /// The armour against one type. The creature's own is added without saturation, so it can reach 510.
    pub fn against(&self, damage_type: DamageType) -> i32 {
        i32::from(self.worn.column(damage_type)) + i32::from(self.own.column(damage_type))
    }
}
