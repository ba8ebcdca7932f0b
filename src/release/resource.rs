//! The tables that wych knows, with their sizes and file names.

use super::towers::{LIST_OFFSET, TOWER_BYTES};
use super::{
    ACTION_BYTES, CHAMPIONS, Edition, LIVE_MONSTER_BYTES, MONSTER_BYTES, MONSTER_SLOTS, OBJECTS, POCKET_BYTES,
    SWITCH_SLOTS, TEAM_PLACES, TEAMS, TRIGGER_SLOTS, words,
};

/// The files that each tower's `$1402` bytes are extracted to, with the start and end offset of each.
pub(super) const TOWER_PARTS: [(&str, usize, usize); 2] =
    [("maps/*.map", 0, LIST_OFFSET), ("maps/*.obj", LIST_OFFSET, TOWER_BYTES)];

/// A table in an executable or a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Resource {
    /// The champions' records.
    Stats,
    /// The champions' pockets.
    Pockets,
    /// Each shield's armour.
    Shields,
    /// Each weapon's range, fixed damage, attack and defence.
    Weapons,
    /// How worn armour is drawn; it never affects combat.
    RenderOverrides,
    /// The colours of worn armour, which never affect combat.
    Palette,
    /// The words that objects' names are made of.
    ObjectText,
    /// Each object's icon, colour and words.
    ObjectDefinitions,
    /// How many monsters each tower has.
    MonsterCounts,
    /// Each tower's monsters.
    Monsters,
    /// The word list that holds the champions' names.
    Words,
    /// Monsters' hit points per level.
    HitPoints,
    /// The Extended Levels' first profession table, indexed by form.
    Forms,
    /// The Extended Levels' second profession table, indexed by the first.
    Professions,
    /// Each tower's map, and its list of objects.
    Towers,
    /// The objects that the Extended Levels' monsters carry.
    CarriedObjects,
    /// The rest of the word list, which holds dialogue, and any free space after it.
    OtherWords,
    /// The operand in the code that points to the object text. A rename changes it when the object text moves.
    ObjectTextAddress,
    /// The screen's colours.
    ScreenPalette,
    /// The champions' portraits.
    Portraits,
    /// The small faces on the champions' shields.
    Faces,
    /// The sheet of objects' icons.
    Icons,
    /// The colours that the Extended Levels give each form's pictures.
    Inks,
    /// A save's current tower, and its players' records.
    Party,
    /// The monsters of a save's current tower, preceded by their count.
    LiveMonsters,
    /// The monster teams of a save's current tower, preceded by their count.
    LiveTeams,
    /// What each tower's switches do.
    Switches,
    /// What each tower's pads do.
    Triggers,
    /// Where a party arrives in each tower.
    Entrances,
    /// Where a party arrives in the Keep from each tower.
    Returns,
    /// The floor of the Keep to which each tower returns. The list runs on into the returns' unused first row.
    ReturnFloors,
    /// The two cells between which the tan gem moves a party, in each tower.
    TanGem,
    /// The two cells between which the bluish gem moves a party, in each tower.
    BluishGem,
    /// The cell that the Serpent Crystal clears in the last tower.
    SerpentCrystalCell,
    /// The cell that the Chaos Crystal clears.
    ChaosCrystalCell,
    /// The cell that the Chaos Crystal marks as occupied by Entropy.
    EntropyCell,
    /// The first cell that the Dragon Crystal clears.
    DragonCrystalCell,
    /// The second cell that the Dragon Crystal clears.
    SecondDragonCrystalCell,
    /// The first cell that the Moon Crystal clears.
    MoonCrystalCell,
    /// The second cell that the Moon Crystal clears.
    SecondMoonCrystalCell,
    /// The cell whose wooden walls the first wood trap moves.
    WoodTrapCell,
    /// The cell whose wooden walls the second wood trap moves.
    SecondWoodTrapCell,
    /// The code that places the quick start's party, or a party that enters the Extended Levels.
    Start,
    /// The instruction that names the object that Entropy drops.
    EntropyDrop,
}

struct Row {
    title: &'static str,
    file_name: &'static str,
    /// The size in bytes, or 0 if it depends on the edition or on the contents.
    size: usize,
}

impl Resource {
    /// The table's name, for messages.
    pub fn title(self) -> &'static str {
        self.row().title
    }

    /// The table's file name in an extraction, where `*` stands for a tower's id. Empty if it is not extracted.
    ///
    /// Names under `extra/` are wych's own. The other names, and their file sizes, follow the Bloodwych-68k project.
    pub(crate) fn file_name(self) -> &'static str {
        self.row().file_name
    }

    /// The table's name as a symbol.
    pub(crate) fn symbol_name(self) -> String {
        self.title().replace([' ', '-'], "_")
    }

    /// Whether the table describes the contents of the towers, which change during play.
    pub(crate) fn is_world_state(self) -> bool {
        use Resource::{CarriedObjects, LiveMonsters, LiveTeams, MonsterCounts, Monsters, Party, Towers};
        matches!(self, Towers | MonsterCounts | Monsters | CarriedObjects | Party | LiveMonsters | LiveTeams)
    }

    /// Whether the table says what switches, pads and sockets do, or where the quest starts. A save holds none of these.
    pub(crate) fn is_of_the_quest(self) -> bool {
        (Self::Switches..=Self::EntropyDrop).contains(&self)
    }

    /// Whether this is part of the code: an instruction or an operand, and no table of its own.
    pub(crate) fn is_in_code(self) -> bool {
        self == Self::ObjectTextAddress || (Self::SerpentCrystalCell..=Self::EntropyDrop).contains(&self)
    }

    /// Whether the table is optional: a copy is still usable without it.
    pub(super) fn is_scenery(self) -> bool {
        matches!(self, Self::Towers | Self::ScreenPalette | Self::Portraits | Self::Faces | Self::Icons | Self::Inks)
            || self.is_of_the_quest()
    }

    fn row(self) -> Row {
        let (title, file_name, size) = match self {
            Self::Stats => ("champion records", "data/champions.stats", 0),
            Self::Pockets => ("champion pockets", "data/champions.pockets", CHAMPIONS * POCKET_BYTES),
            Self::Shields => ("shield table", "data/Shield_ArmourBonuses.lookup", 8),
            Self::Weapons => ("weapon table", "data/Weapon_CombatModifiers.lookup", 16 * 4),
            Self::RenderOverrides => ("armour render overrides", "data/Character_WornArmour_RenderOverrides.lookup", 9),
            Self::Palette => ("armour palette", "data/characters-armour-material.palette", 4),
            Self::ObjectText => ("object text", "data/objecttext.block", 0),
            Self::ObjectDefinitions => ("object definitions", "data/objectdefinitions.block", usize::from(OBJECTS) * 4),
            Self::MonsterCounts => ("monster counts", "maps/*.monstercount", 0),
            Self::Monsters => ("monster records", "maps/*.monsters", 0),
            Self::Words => ("word list", "extra/words.block", 0),
            Self::HitPoints => ("monster hit-point table", "extra/monster-hit-points.lookup", 0),
            Self::Forms => ("form table", "extra/forms.lookup", 256),
            Self::Professions => ("profession table", "extra/professions.lookup", 256),
            Self::Towers => ("towers", TOWER_PARTS[0].0, 0),
            Self::CarriedObjects => ("carried objects", "extra/carried-objects.block", 106),
            Self::OtherWords => ("other words", "extra/other-words.block", 0),
            Self::ObjectTextAddress => ("object text address", "", 4),
            Self::ScreenPalette => ("screen palette", "gfx-data/GamePalette.palette", 64),
            Self::Portraits => ("portraits", "gfx/Avatars_Large.gfx", CHAMPIONS * 0x1E0),
            Self::Faces => ("shield faces", "gfx/Shield_Avatars.gfx", CHAMPIONS * 0x100),
            Self::Icons => ("icon sheet", "gfx/Pockets.gfx", 0x7D20),
            Self::Inks => ("portrait inks", "extra/inks.lookup", 0x56 * 24),
            Self::Party => ("party", "extra/party.block", 0x112),
            Self::LiveMonsters => {
                ("live monsters", "extra/live-monsters.block", 2 + MONSTER_SLOTS * LIVE_MONSTER_BYTES)
            }
            Self::LiveTeams => ("live teams", "extra/live-teams.block", 2 + TEAMS * TEAM_PLACES),
            Self::Switches => ("switches", "maps/*.switches", 0),
            Self::Triggers => ("triggers", "maps/*.triggers", 0),
            Self::Entrances => ("entrances", "data/tower.entrances", 0),
            Self::Returns => ("returns", "maps/keep.entrances", 24),
            Self::ReturnFloors => ("return floors", "maps/keep.floors", 2),
            Self::TanGem => ("tan gem cells", "maps/gem-tan.locations", 0),
            Self::BluishGem => ("bluish gem cells", "maps/gem-blu.locations", 0),
            Self::SerpentCrystalCell => ("Serpent Crystal cell", "extra/hardcode.serpentcrystal1", 4),
            Self::ChaosCrystalCell => ("Chaos Crystal cell", "extra/hardcode.chaoscrystal1", 4),
            Self::EntropyCell => ("Entropy cell", "extra/hardcode.chaoscrystal2", 4),
            Self::DragonCrystalCell => ("Dragon Crystal cell", "extra/hardcode.dragoncrystal1", 4),
            Self::SecondDragonCrystalCell => ("second Dragon Crystal cell", "extra/hardcode.dragoncrystal2", 4),
            Self::MoonCrystalCell => ("Moon Crystal cell", "extra/hardcode.mooncrystal1", 4),
            Self::SecondMoonCrystalCell => ("second Moon Crystal cell", "extra/hardcode.mooncrystal2", 4),
            Self::WoodTrapCell => ("wood trap cell", "extra/hardcode.woodtrap1", 4),
            Self::SecondWoodTrapCell => ("second wood trap cell", "extra/hardcode.woodtrap2", 4),
            Self::Start => ("starting cell code", "", 0),
            Self::EntropyDrop => ("Entropy drop code", "", 4),
        };
        Row { title, file_name, size }
    }

    /// The size of this table if it lies at the start of `bytes`, or `None` if `bytes` is too short.
    pub(super) fn measure(self, edition: Edition, bytes: &[u8]) -> Option<usize> {
        let towers = edition.towers().len();
        let size = match self {
            Self::Stats => CHAMPIONS * edition.record_bytes(),
            Self::Words => words::size(bytes, words::NAME_WORDS)?,
            Self::OtherWords => words::size_with_filler(bytes, words::ALL_WORDS - words::NAME_WORDS)?,
            Self::ObjectText => words::size_with_filler(bytes, words::OBJECT_WORDS)?,
            Self::HitPoints => edition.levels_in_hit_point_table(),
            Self::Towers => towers * TOWER_BYTES,
            Self::MonsterCounts => towers * 2,
            Self::Monsters => towers * MONSTER_SLOTS * MONSTER_BYTES,
            Self::Switches => towers * SWITCH_SLOTS * ACTION_BYTES,
            Self::Triggers => towers * TRIGGER_SLOTS * ACTION_BYTES,
            // Seven pairs of cells, and then eight floors.
            Self::Entrances if edition.has_towers_in_a_row() => 7 * 4 + 8,
            Self::Entrances | Self::TanGem | Self::BluishGem => towers * 4,
            Self::Start if edition.has_towers_in_a_row() => 0x8E,
            Self::Start => 0x22,
            _ => self.row().size,
        };
        (size <= bytes.len()).then_some(size)
    }
}
