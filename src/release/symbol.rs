//! The routines and variables that wych knows.

/// The offsets of the attacker's level and the defender's armour in a blow's working values.
pub const WORKING_LEVEL: u8 = 0x8;
pub const WORKING_ARMOUR: u8 = 0xD;

/// A routine or a variable. Routine names follow the Bloodwych-68k project, where it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Symbol {
    /// Effective armour: d0 is the champion, a4 its record, d3.b the result.
    Armour,
    /// One blow: d3 is the attacker, d1 the defender.
    Resolve,
    /// Loads and scores both fighters.
    Prepare,
    /// Loads one fighter's values.
    LoadCombatant,
    /// Finds the weapon in hand.
    Weapon,
    /// Scores the attacker.
    AttackerScore,
    /// Draws a random number below 100.
    Draw100,
    /// Draws a random number below a bound.
    Draw,
    /// Computes the part of a champion's level that counts in combat, by profession.
    ProfessionLevel,
    /// Looks up a form's profession, in the Extended Levels.
    ProfessionLookup,
    /// Finds the address of a champion's record.
    RecordLookup,
    /// Redraws the screen if a player is talking to the defender.
    PlayerCheck,
    /// Plays the blow's sound.
    Sound,
    /// The working values of a blow.
    Working,
    /// The monsters of the current tower.
    LiveMonsters,
    /// The generator's state.
    Generator,
    /// The backstab flag: zero while a backstab is in effect.
    Backstab,
    /// Non-zero doubles the defence.
    Guard,
    /// Non-zero doubles the raw damage, in the Extended Levels.
    DoubleDamage,
    /// The first player's record.
    Player1,
    /// The second player's record.
    Player2,
}

impl Symbol {
    /// The symbol's name in traces and ELF files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Armour => "Calculate_CharacterArmourLevel",
            Self::Resolve => "Resolve_PhysicalAttack",
            Self::Prepare => "Prepare_AttackAndDefenceScores",
            Self::LoadCombatant => "Load_CombatantCombatValues",
            Self::Weapon => "Calculate_WeaponCombatBonuses",
            Self::AttackerScore => "Calculate_AttackerCombatScore",
            Self::Draw100 => "RandomGen_100",
            Self::Draw => "RandomGen",
            Self::ProfessionLevel => "Calculate_WarriorLevelContribution",
            Self::ProfessionLookup => "Lookup_Profession",
            Self::RecordLookup => "Load_ChampionStatRecord",
            Self::PlayerCheck => "Close_AttackedChampionCommunicationPanels",
            Self::Sound => "Play_Sound",
            Self::Working => "combat_working_values",
            Self::LiveMonsters => "live_monsters",
            Self::Generator => "generator_state",
            Self::Backstab => "backstab_word",
            Self::Guard => "guard_word",
            Self::DoubleDamage => "double_damage_word",
            Self::Player1 => "player_1_record",
            Self::Player2 => "player_2_record",
        }
    }

    /// A variable's size; 0 for a routine, whose end is not recorded.
    pub(crate) fn size(self) -> u32 {
        match self {
            Self::Working => 14,
            Self::LiveMonsters => 128 * 16,
            Self::Generator => 1,
            Self::Backstab | Self::Guard | Self::DoubleDamage => 2,
            Self::Player1 | Self::Player2 => 0x62,
            _ => 0,
        }
    }

    /// Whether the symbol is a routine. This relies on the routines being declared before the variables.
    pub fn is_routine(self) -> bool {
        self < Self::Working
    }
}
