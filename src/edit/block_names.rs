//! Identifies raw blocks by file name, since a block has no signature.

use crate::diagnostic::{Code, Diagnose, Diagnostic, Term, message};
use crate::game::Game;
use crate::open::{File, GameCopy};
use crate::release::{
    ACTION_BYTES, Block, Edition, LIST_OFFSET, MONSTER_BYTES, MONSTER_SLOTS, Resource, SWITCH_SLOTS, TOWER_BYTES,
    TRIGGER_SLOTS,
};
use crate::text::{Mistake, list_with, quote, unknown};

/// Block names that other tools and mods use, each paired with wych's name.
const OTHER_NAMES: [(&str, &str); 4] = [
    ("charstats.data", "champions.stats"),
    ("charpockets.data", "champions.pockets"),
    ("monsters.totals", ALL_COUNTS),
    ("dungeon.entrances", "tower.entrances"),
];
pub const ALL_COUNTS: &str = "maps/monsters.totals";

/// The extension of each of a tower's blocks, with the block's size. Book of Skulls writes `.ob` for `.obj`.
const TOWER_BLOCKS: [(&str, usize); 7] = [
    ("map", LIST_OFFSET),
    ("obj", TOWER_BYTES - LIST_OFFSET),
    ("ob", TOWER_BYTES - LIST_OFFSET),
    ("monsters", MONSTER_SLOTS * MONSTER_BYTES),
    ("monstercount", 2),
    ("switches", SWITCH_SLOTS * ACTION_BYTES),
    ("triggers", TRIGGER_SLOTS * ACTION_BYTES),
];
const QUEST_EXTENSIONS: [&str; 5] = ["switches", "triggers", "entrances", "floors", "locations"];
/// Parts of the names of blocks that hold only looks and scrolls' texts.
const COSMETIC_EXTENSIONS: [&str; 9] =
    ["colours", "palette", "gfx", "offsets", "positions", "layout", "text", "bodies", "heads"];
const COSMETIC_STEMS: [&str; 7] = ["palette", "palette_meta", "bodies", "heads", "bigmonsters", "scroll", "scrolls"];
/// Mods add this to a tower's name in the Extended Levels, as in `serpex.map`.
const EXTENDED_SUFFIX: &str = "ex";

impl GameCopy {
    /// Whether a file of this name is one of the copy's raw blocks.
    pub(crate) fn is_block(&self, path: &str) -> bool {
        block_named(path, &self.game).is_some()
    }

    /// Whether this file name is one of the copy's raw blocks, or has the extension of a tower block.
    pub(crate) fn may_be_block(&self, path: &str) -> bool {
        block_named(path, self.game.executable()).is_some() || self.is_block(path) || has_a_blocks_extension(path)
    }
}

/// Whether a file has the extension of a tower's block.
pub fn has_a_blocks_extension(path: &str) -> bool {
    stem_and_extension(path).is_some_and(|(_, extension)| TOWER_BLOCKS.iter().any(|(known, _)| *known == extension))
}

/// Whether a file's name is that of a block which has no effect on play.
pub fn is_cosmetic(path: &str) -> bool {
    stem_and_extension(path).is_some_and(|(stem, extension)| {
        COSMETIC_STEMS.contains(&stem.as_str()) || COSMETIC_EXTENSIONS.contains(&extension.as_str())
    })
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The lower-case stem and extension. `None` for a hidden file, such as macOS's `._serp.map` beside `serp.map`.
fn stem_and_extension(path: &str) -> Option<(String, String)> {
    let name = file_name(path).to_lowercase();
    let (stem, extension) = name.rsplit_once('.').filter(|_| !name.starts_with('.'))?;
    Some((stem.to_owned(), extension.to_owned()))
}

/// The id of the tower that a block's name starts with.
fn tower_named(stem: &str, edition: Edition) -> Option<&'static str> {
    let plain = stem.strip_suffix(EXTENDED_SUFFIX).filter(|_| edition == Edition::Extended).unwrap_or(stem);
    Some(edition.towers()[edition.find_tower(plain).ok()?].id)
}

/// The copy's block that a file of this name replaces.
fn block_named(path: &str, game: &Game) -> Option<Block> {
    let (stem, extension) = stem_and_extension(path)?;
    let is_of_a_tower = TOWER_BLOCKS.iter().any(|(known, _)| *known == extension);
    let name = format!("{}.{extension}", tower_named(&stem, game.edition()).filter(|_| is_of_a_tower).unwrap_or(&stem));
    // The wiki calls the `.lookup` files `.stats`.
    let plain = |path: &str| file_name(path).to_lowercase().replace(".stats", ".lookup").replace(".obj", ".ob");
    let own_name = OTHER_NAMES.iter().find(|(other, _)| *other == name).map_or(name.as_str(), |(_, own)| own);
    let mut blocks = game.layout().blocks().into_iter();
    if own_name != ALL_COUNTS {
        return blocks.find(|block| plain(&block.name) == plain(own_name));
    }
    let ranges: Vec<_> =
        blocks.filter(|block| block.name.ends_with(".monstercount")).flat_map(|block| block.ranges).collect();
    (!ranges.is_empty()).then(|| Block { name: ALL_COUNTS.to_owned(), ranges })
}

/// The copy's block that a file replaces.
pub fn block_of(file: &File, game: &Game) -> Option<Block> {
    let mut block = block_named(&file.name, game)?;
    // Book of Skulls starts its `keep.entrances` with the two bytes of `keep.floors`.
    let floors = game.layout().table(Resource::ReturnFloors).filter(|_| block.name == Resource::Returns.file_name());
    if let Some(floors) = floors.filter(|floors| file.bytes.len() == floors.len() + block.offsets().count()) {
        block.ranges.insert(0, floors);
    }
    Some(block)
}

/// Whether a file's name is that of a block which only an executable holds, and which its maps depend on.
pub fn is_of_the_quest(path: &str) -> bool {
    stem_and_extension(path)
        .is_some_and(|(stem, extension)| QUEST_EXTENSIONS.contains(&extension.as_str()) || stem == "hardcode")
}

/// Why a block of the quest is not applied to a save. `None` if the save's game has that very block.
pub fn why_not_in_a_save(file: &File, save: &Game) -> Option<Mistake> {
    let game = save.executable();
    let is_unchanged = block_of(file, game).is_some_and(|block| block.read(game.bytes()) == file.bytes);
    let cause = "a save does not hold switches, triggers or entrances, and without them the mod may be unplayable";
    (save.is_save() && is_of_the_quest(&file.name) && !is_unchanged)
        .then(|| Mistake::of(Code::NotInCopy, cause, "apply the mod to the executable, and start a new game"))
}

/// Why a file that looks like a tower block is not a block of this copy. `None` if it does not look like one.
pub fn why_not_a_block(file: &File, game: &Game) -> Option<Mistake> {
    let (stem, extension) = stem_and_extension(&file.name)?;
    let edition = game.edition();
    let owner =
        [edition, Edition::Retail, Edition::Extended].into_iter().find(|owner| tower_named(&stem, *owner).is_some());
    let (_, size) = TOWER_BLOCKS.into_iter().find(|(known, _)| *known == extension)?;
    Some(match owner {
        Some(owner) if owner != edition => Mistake::of(
            Code::WrongSource,
            format!("this block is from {}, but the copy is {}", owner.title(), edition.title()),
            format!("apply it to {}", owner.title()),
        ),
        Some(_) => {
            Mistake::of(Code::NotInCopy, "this copy does not hold that block", "give a copy that has its towers")
        }
        None if file.bytes.len() == size && !edition.towers().is_empty() => {
            let names: Vec<String> = edition.towers().iter().map(|tower| format!("{}.{extension}", tower.id)).collect();
            let cause = format!("this looks like a tower's block, but no tower is called {}", quote(&stem));
            Mistake::of(Code::UnknownName, cause, format!("name it {}", list_with("or", &names)))
        }
        None => return None,
    })
}

/// The error if `patched` changes the current tower's packed monsters but not its live ones, and so has no effect.
pub fn why_without_effect(save: &Game, patched: &[u8]) -> Option<Mistake> {
    let tower = save.world().towers.iter().find(|tower| tower.is_current)?;
    let differs = |table: std::ops::Range<usize>| patched[table.clone()] != save.bytes()[table];
    let layout = save.layout();
    let is_ignored = differs(layout.tower_table(Resource::Monsters, tower.number)?)
        && !differs(layout.table(Resource::LiveMonsters)?);
    let cause = format!("the party is in {}, so the game uses the save's live monsters and ignores these", tower.name);
    let help = "edit the live monsters by name, or use a save from another tower";
    is_ignored.then(|| Mistake::of(Code::EditNotAsWritten, cause, help))
}

/// The error for a binary file that is given as an edit but is not one of the copy's blocks.
pub fn unknown_block(file: &File, game: &Game) -> Diagnostic {
    if let Some(why) = why_not_in_a_save(file, game).or_else(|| why_not_a_block(file, game)) {
        return why.diagnostic();
    }
    let blocks = game.layout().blocks();
    let names: Vec<&str> = blocks.iter().map(|block| file_name(&block.name)).collect();
    unknown("block", file_name(&file.name), &names)
        .or_help(|_| {
            message!["a binary file is identified by its name, which must be one that ", Term::Extract, " writes"]
        })
        .diagnostic()
}
