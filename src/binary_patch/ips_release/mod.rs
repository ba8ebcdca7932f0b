//! Detects an IPS patch's release. The format does not record it, and the wrong offsets would corrupt the game.

mod evidence;

use evidence::{Candidate, Written};

use super::{PatchError, ips};
use crate::game::Game;
use crate::release::{Release, Resource, SAVE_BYTES};
use crate::text::Mistake;

/// The id for an unknown build, the same as when opening a copy.
const UNKNOWN_BUILD: &str = "none";
const SAVE: &str = "save";

/// What the user says an IPS patch was made for.
#[derive(Clone, Copy)]
pub enum MadeFor {
    /// Not stated, so the evidence must show that the patch is for this copy.
    Unspecified,
    /// The copy itself, which is an unknown build.
    ThisBuild,
    /// A save rather than an executable.
    Save,
    Release(&'static Release),
}

impl MadeFor {
    pub fn named(id: Option<&str>) -> Result<Self, Mistake> {
        Ok(match id {
            None => Self::Unspecified,
            Some(id) if id.eq_ignore_ascii_case(UNKNOWN_BUILD) => Self::ThisBuild,
            Some(id) if id.eq_ignore_ascii_case(SAVE) => Self::Save,
            Some(id) => Self::Release(Release::named(id)?),
        })
    }

    /// What a patch of this copy is made for.
    pub fn of(game: &Game) -> Self {
        if game.is_save() { Self::Save } else { game.identity().release.map_or(Self::ThisBuild, Self::Release) }
    }

    /// The id that [`named`](Self::named) reads.
    pub fn id(self) -> &'static str {
        match self {
            Self::Unspecified | Self::ThisBuild => UNKNOWN_BUILD,
            Self::Save => SAVE,
            Self::Release(release) => release.id,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Unspecified | Self::ThisBuild => "an unknown build",
            Self::Save => "a save",
            Self::Release(release) => release.title,
        }
    }
}

/// A copy with an IPS patch applied.
pub struct Applied {
    pub bytes: Vec<u8>,
    /// The release whose offsets the patch was translated from, if any.
    pub moved_from: Option<&'static Release>,
    /// The name of a layout that the patch fits better than the release the user named.
    pub fits_better: Option<String>,
}

/// Applies an IPS patch to an executable or a save. With `force`, `made_for` overrides the evidence.
pub fn apply(patch: &[u8], game: &Game, made_for: MadeFor, force: bool) -> Result<Applied, PatchError> {
    let in_place = Applied { bytes: ips::apply(patch, game.bytes())?, moved_from: None, fits_better: None };
    let written = Written::by(patch, game)?;
    let own = Candidate::of_copy(game);
    let stamped =
        rivals(&own, game).into_iter().find(|rival| rival.is_stamped_by(&written) && !own.is_stamped_by(&written));
    if let Some(release) = stamped.and_then(|rival| rival.release) {
        return Err(PatchError::RulesOfOtherRelease { release: release.id });
    }
    let named = match made_for {
        MadeFor::Unspecified => return doubt(&written, game).map_or(Ok(in_place), Err),
        MadeFor::Release(release) if !game.is_save() => Candidate::of_release(release),
        _ => own.clone(),
    };
    let strays = named.stray_bytes(&written);
    let is_better =
        |rival: &Candidate| strays > 0 && rival.stray_bytes(&written) == 0 && rival.has_records_changed_by(&written);
    let better: Vec<Candidate> = rivals(&named, game).into_iter().filter(is_better).collect();
    let is_other_kind = matches!(made_for, MadeFor::Save) != game.is_save()
        || better.iter().any(|rival| rival.is_save() != game.is_save());
    let overruns_a_save = game.is_save() && written.values[..SAVE_BYTES].iter().flatten().count() < written.count;
    if (is_other_kind || overruns_a_save) && !force {
        return Err(PatchError::ForOtherKind { is_save: game.is_save() });
    }
    let fits_better = better.first().map(Candidate::name);
    match made_for {
        MadeFor::Release(release) if !named.has_offsets_of(&own) => {
            if written.count > 0 && doubt(&written, game).is_none() && !force {
                return Err(PatchError::ForThisCopy { said: release.id });
            }
            Ok(Applied { bytes: moved(&written, release, game)?, moved_from: Some(release), fits_better })
        }
        _ => Ok(Applied { fits_better, ..in_place }),
    }
}

/// Whether the user named a release whose offsets differ from this executable's.
pub fn is_another_release(made_for: MadeFor, game: &Game) -> bool {
    let MadeFor::Release(release) = made_for else { return false };
    !game.is_save() && !Candidate::of_release(release).has_offsets_of(&Candidate::of_copy(game))
}

/// The error for a patch that lies entirely in another release's tables, and so is probably not a disk patch.
pub fn refusal_as_another_release(patch: &[u8], game: &Game) -> Option<PatchError> {
    let written = Written::by(patch, game).ok()?;
    let is_fit = |rival: &Candidate| rival.release.is_some() && rival.stray_bytes(&written) == 0;
    doubt(&written, game).filter(|_| rivals(&Candidate::of_copy(game), game).iter().any(is_fit))
}

/// The release id needed to apply a patch to the copy it was made from. `None` if the evidence is enough.
pub fn id_needed(patch: &[u8], game: &Game) -> Option<&'static str> {
    doubt(&Written::by(patch, game).ok()?, game).map(|_| id_of(game))
}

/// The id that a user gives to say that a patch was made for this copy.
fn id_of(game: &Game) -> &'static str {
    if game.is_save() { SAVE } else { game.identity().release.map_or(UNKNOWN_BUILD, |release| release.id) }
}

/// The known layouts other than `own`.
fn rivals(own: &Candidate, game: &Game) -> Vec<Candidate> {
    let mut rivals = Candidate::all();
    rivals.retain(|rival| !rival.has_offsets_of(own));
    // Keep users' existing demo patches working. The demo has no Extended Levels that its save could be mistaken for,
    // and its tables happen to overlap some of the real game's code.
    if game.executable().identity().is_demo() {
        rivals.retain(|rival| !(game.is_save() && rival.is_save()));
        for rival in rivals.iter_mut().filter(|rival| !rival.is_demo()) {
            rival.code.clear();
        }
    }
    rivals
}

/// The error to report unless the evidence shows that the patch is for this copy.
///
/// Every other layout must have over twice as many stray bytes, so that chance does not decide a large mod.
fn doubt(written: &Written, game: &Game) -> Option<PatchError> {
    let own = Candidate::of_copy(game);
    if written.count == 0 || own.is_stamped_by(written) {
        return None;
    }
    let strays = own.stray_bytes(written);
    let scored = Vec::from_iter(rivals(&own, game).into_iter().map(|rival| (rival.stray_bytes(written), rival)));
    let fewest = scored.iter().map(|(strays, _)| *strays).min().filter(|fewest| *fewest <= 2 * strays);
    if fewest.is_none() && own.has_records_changed_by(written) {
        return None;
    }
    let best =
        scored.iter().filter(|(strays, _)| Some(*strays) == fewest && *strays < written.count).map(|(_, rival)| rival);
    let others_fit_better =
        fewest.is_some_and(|fewest| fewest < strays) && best.clone().any(|rival| rival.has_records_changed_by(written));
    Some(PatchError::UnclearRelease {
        own: own.name(),
        own_id: id_of(game),
        others: best.clone().map(Candidate::name).collect(),
        other_ids: best
            .filter_map(|rival| rival.release)
            .filter(|_| !game.is_save())
            .map(|release| release.id)
            .collect(),
        others_fit_better,
    })
}

/// Applies another release's patch to `game`, moving each byte to the same position in the same table.
fn moved(written: &Written, from: &'static Release, game: &Game) -> Result<Vec<u8>, PatchError> {
    let refusal = |part: String| PatchError::CannotMove { from: from.id, part };
    let mut bytes = game.bytes().to_vec();
    let mut count = 0;
    for (resource, table) in from.stock_layout().tables() {
        let values = &written.values[table];
        if values.iter().all(Option::is_none) {
            continue;
        }
        let place = game
            .layout()
            .table(resource)
            .filter(|place| place.len() == values.len() && is_same_table(resource, from, game));
        let place =
            place.ok_or_else(|| refusal(format!("the {}, which is different in this copy", resource.title())))?;
        for (byte, value) in bytes[place].iter_mut().zip(values) {
            *byte = value.unwrap_or(*byte);
        }
        count += values.iter().flatten().count();
    }
    if count < written.count {
        return Err(refusal("code, or other bytes outside the tables".to_owned()));
    }
    Ok(bytes)
}

/// Whether a table has the same stock records in `release` and `game`. For an unknown build, its own bytes are used.
fn is_same_table(resource: Resource, release: &Release, game: &Game) -> bool {
    // The two games use names differently: only Bloodwych labels remains with the champion's first name.
    if matches!(resource, Resource::Words | Resource::OtherWords) && release.edition != game.edition() {
        return false;
    }
    let own = match game.identity().release {
        Some(own) => own.stock_crc32(resource),
        None => game.table(resource).ok().map(crc32fast::hash),
    };
    own == release.stock_crc32(resource)
}
