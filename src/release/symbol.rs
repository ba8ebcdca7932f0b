//! The routines and variables that wych knows.

/// Where the working values hold the attacker's level, and the defender's armour.
pub const WORKING_LEVEL: u8 = 0x8;
pub const WORKING_ARMOUR: u8 = 0xD;

/// A routine or a variable. The routines' names are the Bloodwych-68k project's, where it has one.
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
    /// A draw below 100.
    Draw100,
    /// A draw below a bound.
    Draw,
    /// The share of a level that a profession fights with.
    ProfessionLevel,
    /// The Extended Levels' profession of a form.
    ProfessionLookup,
    /// The address of a champion's record.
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
    /// Zero while a backstab stands.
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
    /// Its name in traces and ELF files.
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

    /// Whether it is code. The routines are declared before the variables.
    pub fn is_routine(self) -> bool {
        self < Self::Working
    }
}
