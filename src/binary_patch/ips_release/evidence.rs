//! How well the offsets of an IPS patch fit each known layout.
//!
//! The score depends only on the patch and the layout, so two releases can never both claim the same patch.

use std::ops::Range;

use crate::binary_patch::{PatchError, ips};
use crate::game::Game;
use crate::game::rule_mod::STAMP_MARK;
use crate::release::{
    Edition, LIST_OFFSET, LIVE_MONSTER_BYTES, Layout, MONSTER_BYTES, MONSTER_SLOTS, RELEASES, Release, Resource,
    TOWER_BYTES, save_layout,
};

/// Every release is smaller than this.
const LARGEST_RELEASE: usize = 400_000;
/// No stock tower has over 84 monsters, so a mod that edits this slot or a later one also changes the tower's count.
const FIRST_EMPTY_SLOT: usize = 96;

/// An executable or a save that a patch may have been made for.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub layout: Layout,
    /// `None` for a save, and for an unknown build.
    pub release: Option<&'static Release>,
    /// The file offsets of the code that mods change.
    pub code: Vec<Range<usize>>,
}

/// The bytes that a patch writes.
pub struct Written {
    /// The byte written at each file offset, if any.
    pub values: Vec<Option<u8>>,
    /// The total number of bytes written.
    pub count: usize,
}

/// Whether a mod would change a byte.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Yes,
    /// The byte is in a picture, a map or code. Any value is plausible there, so the byte alone proves nothing.
    Loosely,
    /// The byte changes only along with others, as a cell's flags do when a monster moves.
    WithOthers,
    No,
}

impl Candidate {
    fn new(layout: Layout, release: Option<&'static Release>) -> Self {
        let spare = release.and_then(|release| release.patch_space).map(|space| space.spare.clone());
        Self { layout, release, code: release.into_iter().flat_map(Release::combat_code).chain(spare).collect() }
    }

    pub fn of_copy(game: &Game) -> Self {
        Self::new(game.layout().clone(), game.identity().release)
    }

    pub fn of_release(release: &'static Release) -> Self {
        Self::new(release.stock_layout(), Some(release))
    }

    /// Every known layout, once.
    pub fn all() -> Vec<Self> {
        let saves = [Edition::Retail, Edition::Extended].map(|edition| Self::new(save_layout(edition), None));
        let mut all: Vec<Self> = RELEASES.iter().map(Self::of_release).chain(saves).collect();
        all.dedup_by(|later, earlier| later.has_offsets_of(earlier));
        all
    }

    pub fn is_save(&self) -> bool {
        self.layout.address(0).is_none()
    }

    pub fn is_demo(&self) -> bool {
        self.release.is_some_and(|release| release.id == "demo")
    }

    /// Whether both layouts have their tables at the same offsets, as SPS 439 and SPS 1927 do.
    pub fn has_offsets_of(&self, other: &Self) -> bool {
        // Renaming moves the word lists in a build that is recognised by signature.
        let is_fixed = |resource| !matches!(resource, Resource::OtherWords | Resource::ObjectText);
        let agrees = |(resource, table): (Resource, Range<usize>)| {
            !is_fixed(resource) || other.layout.table(resource).is_none_or(|others| others.start == table.start)
        };
        self.layout.edition() == other.layout.edition() && self.layout.tables().all(agrees)
    }

    /// The candidate's name in messages.
    pub fn name(&self) -> String {
        match self.release {
            Some(release) => release.id.to_owned(),
            None if self.is_save() => format!("a save of {}", self.layout.edition().title()),
            None => "this unknown build".to_owned(),
        }
    }

    /// Whether the patch writes this release's rules stamp. Each release has one place for it, so a match is proof.
    pub fn is_stamped_by(&self, written: &Written) -> bool {
        let has_mark =
            |start: usize| written.values[start..].iter().zip(STAMP_MARK).all(|(value, mark)| *value == Some(*mark));
        self.release.and_then(|release| release.patch_space).is_some_and(|space| has_mark(space.spare.start))
    }

    /// How many of the patch's bytes fall where no ordinary mod of this layout would write.
    pub fn stray_bytes(&self, written: &Written) -> usize {
        let fits = self.fits(written);
        let count = |wanted| fits.iter().filter(|fit| **fit == wanted).count();
        match count(Fit::Yes) + count(Fit::Loosely) {
            0 => written.count,
            fitting => written.count - fitting - count(Fit::WithOthers),
        }
    }

    /// Whether the patch changes any record or name in this layout. Most of a release is unknown to wych, so a patch
    /// that touches only this layout's pictures, maps or code could equally be for unknown bytes of another release.
    pub fn has_records_changed_by(&self, written: &Written) -> bool {
        self.fits(written).contains(&Fit::Yes)
    }

    /// The fit of each file offset. An offset that the patch does not write counts as not fitting.
    fn fits(&self, written: &Written) -> Vec<Fit> {
        let mut fits = vec![Fit::No; written.values.len()];
        for (resource, table) in self.layout.tables() {
            let is_text = resource != Resource::OtherWords || is_mostly_letters(&written.values[table.clone()]);
            for offset in table.clone().filter(|offset| is_text && written.values[*offset].is_some()) {
                fits[offset] = self.fit(resource, offset - table.start, written);
            }
        }
        for offset in self.code.iter().cloned().flatten().filter(|offset| written.values[*offset].is_some()) {
            fits[offset] = self.as_free_form();
        }
        fits
    }

    /// The fit of a byte in a picture or in code. A full fit in the demo, so that users' existing patches still apply.
    fn as_free_form(&self) -> Fit {
        if self.is_demo() { Fit::Yes } else { Fit::Loosely }
    }

    /// `offset` counts from the start of the table.
    fn fit(&self, resource: Resource, offset: usize, written: &Written) -> Fit {
        let fits_if = |holds| if holds { Fit::Yes } else { Fit::No };
        let writes =
            |place: Option<Range<usize>>| place.is_some_and(|place| written.values[place].iter().any(Option::is_some));
        let is_in_a_map = resource == Resource::Towers && offset % TOWER_BYTES < LIST_OFFSET;
        match resource {
            Resource::Monsters => {
                let (tower, slot) = (offset / MONSTER_BYTES / MONSTER_SLOTS, offset / MONSTER_BYTES % MONSTER_SLOTS);
                fits_if(slot < FIRST_EMPTY_SLOT || writes(self.layout.tower_table(Resource::MonsterCounts, tower)))
            }
            Resource::LiveMonsters => {
                let count = self.layout.table(resource).map(|table| table.start..table.start + 2);
                fits_if(offset < 2 + FIRST_EMPTY_SLOT * LIVE_MONSTER_BYTES || writes(count))
            }
            Resource::Party => Fit::WithOthers,
            // The second byte of a cell holds its flags.
            _ if is_in_a_map && self.is_save() && offset % 2 == 1 => Fit::WithOthers,
            // Mods redraw the real game's maps and icons. In a save or the demo these are large, and nobody mods them.
            _ if is_in_a_map && (self.is_save() || self.is_demo()) => Fit::No,
            Resource::Icons | Resource::Faces if self.is_demo() => Fit::No,
            _ if is_in_a_map => Fit::Loosely,
            Resource::Icons | Resource::Faces | Resource::Portraits | Resource::ScreenPalette | Resource::Inks => {
                self.as_free_form()
            }
            _ => Fit::Yes,
        }
    }
}

impl Written {
    /// Collects what a patch writes, up to the size of `game` or of the largest release.
    pub fn by(patch: &[u8], game: &Game) -> Result<Self, PatchError> {
        let (values, past_the_end) = ips::written(patch, game.bytes().len().max(LARGEST_RELEASE))?;
        Ok(Self { count: values.iter().flatten().count() + past_the_end, values })
    }
}

fn is_mostly_letters(values: &[Option<u8>]) -> bool {
    let bytes = values.iter().flatten();
    2 * bytes.clone().filter(|byte| byte.is_ascii_alphabetic()).count() >= bytes.count()
}
