//! One copy of the game, decoded.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::quest::Stages;
use super::records::read_all;
use super::rule_mod::{Installed, RuleMod};
use super::world::{TowerMonster, World};
use super::{Champion, Monster, Names, ObjectDefinition, Profession, Unavailable, Weapon, WrongGame, numbers};
use crate::release::{
    CHAMPIONS, DEMO, Edition, IdentifyError, Identity, Item, Kind, Layout, Recognition, Resource, identify,
};

/// An executable or a save, with its records decoded.
#[derive(Clone, Debug)]
pub struct Game {
    bytes: Vec<u8>,
    recognition: Recognition,
    identity: Identity,
    champions: [Champion; CHAMPIONS],
    names: Names,
    installed: Installed,
    /// The towers and party, decoded on first use, since computing a blow does not need them.
    world: OnceLock<Arc<World>>,
    /// When the route reaches each monster and item. A higher layer fills this in for a list that shows it.
    pub(crate) stages: OnceLock<Arc<Stages>>,
    /// The executable that lends a save its names and tables.
    executable: Option<Arc<Game>>,
}

impl Game {
    /// Decodes an executable or a save.
    pub fn read(bytes: Vec<u8>, recognition: Recognition) -> Result<Self, IdentifyError> {
        let mut identity = identify(&bytes, recognition)?;
        let installed = Installed::recognise(&bytes, &mut identity);
        let layout = &identity.layout;
        let champions = std::array::from_fn(|index| {
            let record = layout.champion(index).map(|range| &bytes[range]).concat();
            Champion::from_bytes(&record, layout.edition()).expect("a layout's records are whole")
        });
        // An edited length byte moves the end of a word list, so read each list from its start with no fixed end.
        let from = |start: Option<usize>| start.map_or(&[][..], |start| &bytes[start..]);
        let word_list = from(layout.table(Resource::Words).map(|table| table.start));
        let definitions =
            layout.table(Resource::ObjectDefinitions).map_or_else(Vec::new, |table| read_all(&bytes[table]));
        let names = Names::read(word_list, from(layout.object_text_start(&bytes)), &definitions, layout.edition());
        let (world, stages) = (OnceLock::new(), OnceLock::new());
        Ok(Self { bytes, recognition, identity, champions, names, installed, world, stages, executable: None })
    }

    /// The built-in demo.
    pub fn demo() -> Self {
        Self::read(DEMO.to_vec(), Recognition::ByContent).expect("the demo is a known release")
    }

    /// Lends a save the names and tables of its game. An executable keeps its own.
    pub fn with_game(mut self, game: Arc<Self>) -> Result<Self, WrongGame> {
        if game.is_save() {
            return Err(WrongGame::NotAnExecutable);
        }
        if self.is_save() {
            if game.edition() != self.edition() {
                return Err(WrongGame::OtherEdition { needs: self.edition(), given: game.edition() });
            }
            self.executable = Some(game);
            self.world.take();
            self.stages.take();
        }
        Ok(self)
    }

    /// This copy without the names and tables that an executable has lent it.
    pub(crate) fn without_game(&self) -> Self {
        Self { executable: None, world: OnceLock::new(), stages: OnceLock::new(), ..self.clone() }
    }

    /// Decodes edited bytes in the way that this copy was decoded.
    pub fn reread(&self, bytes: Vec<u8>) -> Result<Self, IdentifyError> {
        let game = Self::read(bytes, self.recognition)?;
        let executable =
            self.executable.clone().filter(|executable| game.is_save() && executable.edition() == game.edition());
        Ok(Self { executable, ..game })
    }

    /// A clone that holds `bytes`, for running the code in them. Nothing is decoded again. `None` if the size differs.
    pub(crate) fn with_same_layout(&self, bytes: &[u8]) -> Option<Self> {
        (bytes.len() == self.bytes.len()).then(|| Self { bytes: bytes.to_vec(), ..self.clone() })
    }

    /// For a copy read from a damaged disk: its differences from the stock file count as damage, not as a mod.
    pub(crate) fn into_damaged(mut self) -> Self {
        self.identity.damaged = self.identity.modified || self.is_save();
        self.identity.modified = false;
        self
    }

    /// The whole file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What the file is.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Where everything is.
    pub fn layout(&self) -> &Layout {
        &self.identity.layout
    }

    /// The edition, which decides the record layout and the rules.
    pub fn edition(&self) -> Edition {
        self.layout().edition()
    }

    /// Whether the file is a save.
    pub fn is_save(&self) -> bool {
        self.identity.kind == Kind::Save
    }

    /// The name and the offsets of each part of the file that wych understands.
    pub(crate) fn known_regions(&self) -> impl Iterator<Item = (&'static str, std::ops::Range<usize>)> {
        let tables = self.layout().tables().map(|(resource, table)| (resource.title(), table));
        let code = self.identity().release.into_iter().flat_map(|release| release.combat_code());
        let spare = self.identity().patch_space().map(|space| ("spare range", space.spare.clone()));
        tables.chain(code.map(|range| ("combat code", range))).chain(spare)
    }

    /// The copy that holds the names, tables and code: this one, or a save's game.
    pub fn executable(&self) -> &Self {
        self.executable.as_deref().unwrap_or(self)
    }

    /// The sixteen champions.
    pub fn champions(&self) -> &[Champion; CHAMPIONS] {
        &self.champions
    }

    /// Stores a champion's record and pockets in a copy of this game's bytes.
    pub(crate) fn write_champion(&self, index: usize, champion: &Champion, bytes: &mut [u8]) {
        for (offset, byte) in self.layout().champion(index).into_iter().flatten().zip(champion.to_bytes(self.edition()))
        {
            bytes[offset] = byte;
        }
    }

    /// The names of champions and objects.
    pub fn names(&self) -> &Names {
        &self.executable().names
    }

    /// The towers and party stored in this file itself.
    pub(crate) fn world(&self) -> &World {
        self.world.get_or_init(|| Arc::new(World::read(self)))
    }

    /// The world, provided that this file holds `resource`. A save never borrows these tables from its executable.
    pub(crate) fn world_holding(&self, resource: Resource) -> Result<&World, Unavailable> {
        self.layout().table(resource).map(|_| self.world()).ok_or_else(|| self.lacks(Item::Table(resource)))
    }

    /// What wych has installed in this file itself.
    pub(crate) fn installed(&self) -> &Installed {
        &self.installed
    }

    /// The rules that are installed in the [`executable`](Self::executable).
    pub(crate) fn rule_mod(&self) -> &RuleMod {
        &self.executable().installed.rules
    }

    /// Why a table, routine or variable is not in this copy.
    pub(crate) fn lacks(&self, item: Item) -> Unavailable {
        let what = item.title();
        let executable = self.executable();
        if executable.is_save() {
            Unavailable::NeedsGame { what }
        } else if executable.identity.is_demo() && matches!(item, Item::Harm(_)) && executable.layout().has_harm() {
            Unavailable::NotInDemo { what }
        } else if executable.identity.is_demo() && matches!(item, Item::Table(_) | Item::Harm(_) | Item::Quest(_)) {
            Unavailable::EarlierDemo { what }
        } else if executable.identity.not_found.contains(&item) {
            Unavailable::NotFound { what }
        } else {
            Unavailable::NotEstablished { what, edition: self.edition() }
        }
    }

    /// The address at which the executable's code and data run, and their bytes.
    pub(crate) fn image(&self) -> Result<(u32, &[u8]), Unavailable> {
        let executable = self.executable();
        let (origin, image) = executable.layout().image().ok_or(Unavailable::NeedsGame { what: "code" })?;
        Ok((origin, &executable.bytes[image]))
    }

    /// A table's file offsets in the [`executable`](Self::executable).
    pub(crate) fn table_place(&self, resource: Resource) -> Result<Range<usize>, Unavailable> {
        self.executable().layout().table(resource).ok_or_else(|| self.lacks(Item::Table(resource)))
    }

    /// A table of the [`executable`](Self::executable).
    pub(crate) fn table(&self, resource: Resource) -> Result<&[u8], Unavailable> {
        Ok(&self.executable().bytes[self.table_place(resource)?])
    }

    /// The armour of shields `$24` to `$2A`.
    pub fn shields(&self) -> Result<[u8; 7], Unavailable> {
        self.table(Resource::Shields).map(|table| std::array::from_fn(|slot| table[slot]))
    }

    /// Weapons `$30` to `$3F`.
    pub fn weapons(&self) -> Result<[Weapon; 16], Unavailable> {
        let weapons: Vec<Weapon> = read_all(self.table(Resource::Weapons)?);
        Ok(std::array::from_fn(|slot| weapons[slot]))
    }

    /// The hit points that a monster of this level starts with.
    pub(crate) fn monster_hit_points(&self, level: u8) -> Result<u16, Unavailable> {
        Ok(numbers::hit_points(level, self.table(Resource::HitPoints)?, self.edition()))
    }

    /// Every object's definition, by code.
    pub fn objects(&self) -> Result<Vec<ObjectDefinition>, Unavailable> {
        self.table(Resource::ObjectDefinitions).map(read_all)
    }

    /// Each tower's name, with the monsters that a new game places in it.
    pub fn monsters(&self) -> Result<Vec<(&'static str, Vec<Monster>)>, Unavailable> {
        if self.executable().is_save() {
            return Err(Unavailable::NeedsGame { what: "new game's monsters" });
        }
        self.table(Resource::MonsterCounts)?;
        let towers = self.executable().world_holding(Resource::Monsters)?.towers.iter();
        Ok(towers.map(|tower| (tower.name.id, tower.monsters.iter().map(TowerMonster::packed).collect())).collect())
    }

    /// The profession for each champion `form` (look) in the Extended Levels; `None` in editions where the index
    /// decides.
    pub fn form_professions(&self) -> Result<Option<[Profession; 256]>, Unavailable> {
        if !self.edition().has_professions_by_form() {
            return Ok(None);
        }
        let forms = self.table(Resource::Forms)?;
        let professions = self.table(Resource::Professions)?;
        Ok(Some(std::array::from_fn(|form| Profession::from_code(professions[usize::from(forms[form])]))))
    }

    /// A champion's profession. `None` if it depends on tables that are not available.
    pub fn profession(&self, index: u8, champion: &Champion) -> Option<Profession> {
        Some(Profession::of(index, champion, self.form_professions().ok()?.as_ref()))
    }
}
