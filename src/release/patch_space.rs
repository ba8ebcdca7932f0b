//! Where new rules go in each release: its spare range, and the hook sites that can jump to it.

use std::ops::Range;

use crate::codegen::AddressRegister::{self, A0, A1};
use crate::codegen::DataRegister::{self, D0, D4, D5, D7};

/// The free space, hook sites and registers that new code can use in a release.
#[derive(Debug, PartialEq, Eq)]
pub struct PatchSpace {
    /// File offsets of zeros that the game never uses, and that no save holds.
    pub spare: Range<usize>,
    /// The most cells that a floor may have. The game's route-finding buffer, with one byte per cell, lies just before
    /// the spare range, so a larger floor would overflow into that range.
    pub most_cells: usize,
    pub registers: Registers,
    /// The code that applies armour. It takes raw damage in d0.w and quality in d2.w, and leaves the rest in d0.w.
    pub armour_step: Site,
    /// The routine that computes a champion's armour, from its start to its `rts`.
    pub champion_armour: Site,
    /// Just before a monster's armour is final in d3.
    pub monster_armour: Site,
    /// Just before the attacker's level and fixed damage are final in the working values.
    pub level_and_weapon: Site,
    /// The code that adds 1, the level and the fixed damage to the random draw in d0.w.
    pub damage_sum: Site,
    /// The code that pops the defender's id from the stack, and loads that fighter.
    pub load_defender: Site,
    /// Just before the damage in d5.w is truncated to a byte, for the party member whose record is at a4. The Extended
    /// Levels do not truncate it, and the demo has no code for wounds.
    pub member_wound: Option<Site>,
}

/// The registers in which a release's own code keeps the values that new code needs.
#[derive(Debug, PartialEq, Eq)]
pub struct Registers {
    /// The armour routine leaves the address of the champion's pockets here, if they are a table of their own.
    pub pockets: AddressRegister,
    /// A fighter's level, at `monster_armour` and at `level_and_weapon`.
    pub level: DataRegister,
    /// The weapon's fixed damage at `level_and_weapon`. The register is free afterwards.
    pub fixed_damage: DataRegister,
    /// The register that receives the result of `damage_sum`.
    pub damage_sum: DataRegister,
}

/// A hook site: a place in the stock code that can be overwritten with a three-word jump.
#[derive(Debug, PartialEq, Eq)]
pub struct Site {
    pub address: u32,
    /// The stock code at the site. Where new code has to run it first, these are whole instructions.
    pub signature: &'static [u16],
    /// The address at which the stock code resumes.
    pub resume: u32,
}

impl Site {
    pub const JUMP_BYTES: usize = 6;
}

impl PatchSpace {
    pub fn sites(&self) -> impl Iterator<Item = &Site> {
        [
            &self.armour_step,
            &self.champion_armour,
            &self.monster_armour,
            &self.level_and_weapon,
            &self.damage_sum,
            &self.load_defender,
        ]
        .into_iter()
        .chain(&self.member_wound)
    }
}

const fn site(address: u32, signature: &'static [u16], resume: u32) -> Site {
    Site { address, signature, resume }
}

/// `moveq #0,d4`; `move.b` of the armour.
const STEP: &[u16] = &[0x7800, 0x182E, 0x000D];
/// `add.w` and `lsr.w`, which give 3/2 of the level; `moveq` of the weapon's range.
const RETAIL_MONSTER: &[u16] = &[0xD640, 0xE24B, 0x7808];
/// Two `move.b` to the working values.
const STORE_LEVEL: &[u16] = &[0x1D40, 0x0008, 0x1D41, 0x0009];
/// `addq.w #1,d0`; `add.b` of the level.
const SUM: &[u16] = &[0x5240, 0xD02E, 0x0008];

const GAME_REGISTERS: Registers = Registers { pockets: A1, level: D0, fixed_damage: D5, damage_sum: D0 };

pub const SPS_439: PatchSpace = PatchSpace {
    spare: 0x58C74..0x59060,
    most_cells: 1000,
    registers: GAME_REGISTERS,
    armour_step: site(0x624C, STEP, 0x626A),
    // `lea` of the pockets.
    champion_armour: site(0x631E, &[0x43F9, 0x0000, 0xED2A], 0x6378),
    monster_armour: site(0x62BE, RETAIL_MONSTER, 0x62C4),
    level_and_weapon: site(0x646E, STORE_LEVEL, 0x6476),
    damage_sum: site(0x6224, SUM, 0x622E),
    // `move.w (sp)+,d0`; `bsr.w`.
    load_defender: site(0x642A, &[0x301F, 0x6100, 0xFE5E], 0x6430),
    // `lea` of the members' damage.
    member_wound: Some(site(0x22E8, &[0x41F9, 0x0000, 0x2680], 0x22EE)),
};

pub const SPS_102: PatchSpace = PatchSpace {
    spare: 0x58D34..0x59124,
    most_cells: 1000,
    registers: GAME_REGISTERS,
    armour_step: site(0x62A0, STEP, 0x62BE),
    champion_armour: site(0x6374, &[0x43F9, 0x0000, 0xEDD0], 0x63CE),
    monster_armour: site(0x6312, RETAIL_MONSTER, 0x6318),
    level_and_weapon: site(0x64C8, STORE_LEVEL, 0x64D0),
    damage_sum: site(0x6278, SUM, 0x6282),
    load_defender: site(0x6484, &[0x301F, 0x6100, 0xFE58], 0x648A),
    member_wound: Some(site(0x230A, &[0x41F9, 0x0000, 0x26A4], 0x2310)),
};

pub const SPS_43: PatchSpace = PatchSpace {
    spare: 0x560FE..0x562D8,
    most_cells: 529,
    registers: GAME_REGISTERS,
    armour_step: site(0x6EAC, STEP, 0x6ECA),
    // `move.b` of the worn spell; `move.w`.
    champion_armour: site(0x6F82, &[0x162C, 0x0015, 0x3403], 0x6FDE),
    monster_armour: site(0x6F1E, &[0xD640, 0xE24B, 0x7810], 0x6F24),
    level_and_weapon: site(0x70DC, STORE_LEVEL, 0x70E4),
    damage_sum: site(0x6E7A, SUM, 0x6E84),
    load_defender: site(0x7098, &[0x301F, 0x6100, 0xFE50], 0x709E),
    member_wound: None,
};

/// `fixtures/demo/combat.s` has these instructions.
pub const DEMO: PatchSpace = PatchSpace {
    spare: 0x2C20..0x3020,
    most_cells: 1000,
    registers: Registers { pockets: A0, level: D4, fixed_damage: D7, damage_sum: D5 },
    armour_step: site(0x131C, &[0x720F, 0xD242, 0x8242], 0x1336),
    champion_armour: site(0x1100, &[0x41F8, 0x1600, 0xC0FC], 0x1150),
    monster_armour: site(0x11BE, &[0x7603, 0xC6C4, 0xE24B], 0x11C4),
    level_and_weapon: site(0x1244, &[0x1D45, 0x0009, 0x4847], 0x1250),
    damage_sum: site(0x12FE, &[0x7A01, 0xDA00, 0xDA2E], 0x1306),
    load_defender: site(0x127C, &[0x301F, 0x6100, 0xFF20], 0x1282),
    member_wound: None,
};
