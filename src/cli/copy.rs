//! From a `COPY` argument to a game, wherever it is wrapped.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use wych::classic::Rules;
use wych::container::{DiskFile, ProgramError, Wrapping, search};
use wych::game::{Fighter, Game};
use wych::release::{CodeState, DEMO, IdentifyError, Recognition, Release, identify};

use super::failure::{Blame, shown};
use super::terminal::shell_word;
use super::{Context, Failure};

/// Between a container's path and a path inside it.
const INSIDE: &str = "::";

#[derive(clap::Args)]
pub struct CopyArg {
    /// An executable, a save, a disk or archive that holds one, or `demo`
    #[arg(value_name = "COPY")]
    pub copy: PathBuf,
}

/// A game, and where it came from.
pub struct Opened {
    pub game: Game,
    /// The argument, for messages.
    pub name: String,
    /// The outermost file; `None` for `demo`.
    pub file: Option<PathBuf>,
    /// Its path inside that file.
    pub inside: String,
    pub wrappings: Vec<Wrapping>,
    pub disk: Option<DiskFile>,
}

impl Opened {
    pub fn fighter(&self, text: &str) -> Result<Fighter, Failure> {
        self.game.fighter(text).map_err(|mistake| Failure::in_argument(&self.name, mistake))
    }

    pub fn rules(&self) -> Result<Rules, Failure> {
        Rules::of(&self.game).blame(&self.name)
    }
}

impl Context {
    /// The one game that an argument means.
    pub fn open(&mut self, argument: &Path) -> Result<Opened, Failure> {
        let copy = only(self.open_all(argument)?)?;
        let Some(lender) = self.common.game.clone().filter(|_| copy.game.is_save()) else { return Ok(copy) };
        let lender = only(self.find(&lender, Recognition::ByContent)?)?;
        Ok(Opened { game: copy.game.with_game(Arc::new(lender.game)).blame(&copy.name)?, ..copy })
    }

    /// As [`open`](Self::open), for a command that uses the native rules, which a mod's code may not follow.
    pub fn open_for_native_rules(&mut self, argument: &Path) -> Result<Opened, Failure> {
        let copy = self.open(argument)?;
        let doubt = match copy.game.executable().identity().code {
            CodeState::Changed => "its combat code is changed",
            CodeState::Unknown => "this build is in no table",
            _ => return Ok(copy),
        };
        let advice = "`wych verify` tells, and `wych attack --engine cpu` runs the copy's own code";
        self.terminal.warn(&copy.name, format!("{doubt}, so the native rules may not be its rules; {advice}"));
        Ok(copy)
    }

    /// Every game and save that an argument holds; at least one.
    pub fn open_all(&mut self, argument: &Path) -> Result<Vec<Opened>, Failure> {
        let recognition = match self.common.release.as_deref() {
            None => Recognition::ByContent,
            Some(id) if id.eq_ignore_ascii_case("none") => Recognition::BySignature,
            Some(id) => Recognition::Forced(Release::named(id).blame("--release")?),
        };
        let mut copies = self.find(argument, recognition)?;
        if copies.iter().any(|copy| !copy.game.identity().doubtful) {
            copies.retain(|copy| !copy.game.identity().doubtful);
        } else {
            self.terminal.warn(
                shown(argument),
                "it does not look like the release that --release names, so it may read as noise",
            );
        }
        Ok(copies)
    }

    /// How a printed command names the same copy.
    pub fn copy_arguments(&self, copy: &Opened) -> String {
        let release = self.common.release.iter().map(|id| format!(" --release {}", shell_word(id)));
        let game = self.common.game.iter().map(|path| format!(" --game {}", shell_word(&shown(path))));
        std::iter::once(shell_word(&copy.name)).chain(release).chain(game).collect()
    }

    fn find(&mut self, argument: &Path, recognition: Recognition) -> Result<Vec<Opened>, Failure> {
        let name = shown(argument);
        let (path, selector) = match argument.to_str().and_then(|text| text.split_once(INSIDE)) {
            Some((path, selector)) if !argument.exists() => (Path::new(path), Some(selector)),
            _ => (argument, None),
        };
        let file = (path.as_os_str() != "demo").then(|| path.to_owned());
        let bytes = if file.is_some() { self.read(path)? } else { DEMO.to_vec() };
        let copy = |game, inside, wrappings, disk| Opened {
            game,
            name: name.clone(),
            file: file.clone(),
            inside,
            wrappings,
            disk,
        };
        // A save has no header, so its first champion can spell a container's signature.
        let Some(wrapping) = Wrapping::of(&bytes).filter(|_| identify(&bytes, Recognition::ByContent).is_err()) else {
            return Ok(vec![copy(Game::read(bytes, recognition).blame(&name)?, String::new(), Vec::new(), None)]);
        };
        // Most files on a disk are simply something else, and are not worth a word.
        let is_telling = |error: &IdentifyError| {
            !matches!(
                error,
                IdentifyError::Program(ProgramError::Unrecognised | ProgramError::Empty)
                    | IdentifyError::NotBloodwych { .. }
            )
        };
        let read =
            |bytes| Some(Game::read(bytes, recognition)).filter(|read| read.as_ref().err().is_none_or(is_telling));
        let search = search(bytes, read).blame(&name)?;
        search.warnings.iter().for_each(|warning| self.terminal.warn(&name, warning));
        let (mut copies, mut rejected) = (Vec::new(), Vec::new());
        for found in search.found {
            match found.item {
                Ok(game) => copies.push(copy(game, found.path, found.wrappings, found.disk)),
                Err(error) => rejected.push((found.path, error)),
            }
        }
        if copies.is_empty() {
            return Err(match rejected.iter().min_by_key(|(_, error)| *error != IdentifyError::Packed) {
                Some((inside, error)) if inside.is_empty() => Failure::new(format!("{name}, unpacked"), error),
                Some((inside, error)) => Failure::new(format!("{name} holds no readable Bloodwych: {inside}"), error),
                None if !search.warnings.is_empty() => Failure::new(
                    name,
                    format!(
                        "no Bloodwych executable or save can be read from this damaged {}; copy it again",
                        wrapping.name()
                    ),
                ),
                None => Failure::new(
                    name,
                    format!(
                        "this {} holds no Bloodwych executable or save; give the game's own disk or install",
                        wrapping.name()
                    ),
                ),
            });
        }
        lend_to_saves(&mut copies);
        selector.map_or(Ok(()), |selector| select(&mut copies, selector))?;
        Ok(copies)
    }
}

/// Gives each save that has no game the one among `copies` that it can belong to, if there is only one.
pub fn lend_to_saves(copies: &mut [Opened]) {
    let games = copies.iter().map(|copy| &copy.game);
    let is_needed = games.clone().any(|game| game.executable().is_save());
    let executables: Vec<_> = games.filter(|game| is_needed && !game.is_save()).cloned().map(Arc::new).collect();
    for copy in copies.iter_mut().filter(|copy| copy.game.executable().is_save()) {
        let mut suitable = executables.iter().filter(|game| game.edition() == copy.game.edition());
        let only = suitable.next().filter(|first| suitable.all(|other| other.bytes() == first.bytes()));
        if let Some(Ok(lent)) = only.map(|game| copy.game.clone().with_game(Arc::clone(game))) {
            copy.game = lent;
        }
    }
}

/// Keeps the copies at or under a path, or the one with a number of the list.
fn select(copies: &mut Vec<Opened>, selector: &str) -> Result<(), Failure> {
    let wanted = format!("{}/", selector.trim_matches('/').to_lowercase());
    let is_chosen = |(copy, number): &(&Opened, usize)| {
        format!("{}/", copy.inside.to_lowercase()).starts_with(&wanted) || selector.parse() == Ok(*number)
    };
    let mut chosen = copies.iter().zip(1..).map(|entry| is_chosen(&entry)).collect::<Vec<_>>().into_iter();
    if !chosen.as_slice().contains(&true) {
        return Err(choice(copies, "it holds no game at that path"));
    }
    copies.retain(|_| chosen.next() == Some(true));
    Ok(())
}

/// An install's executable is meant before its saves, and equal files are one game.
fn only(mut copies: Vec<Opened>) -> Result<Opened, Failure> {
    let first = copies.iter().position(|copy| !copy.game.is_save()).unwrap_or(0);
    let game = &copies[first].game;
    if copies.iter().any(|other| other.game.is_save() == game.is_save() && other.game.bytes() != game.bytes()) {
        return Err(choice(
            &copies,
            &format!("it holds more than one {}", if game.is_save() { "save" } else { "game" }),
        ));
    }
    Ok(copies.swap_remove(first))
}

fn choice(copies: &[Opened], cause: &str) -> Failure {
    const MOST_LISTED: usize = 40;
    let file = copies[0].file.as_deref().map(shown).unwrap_or_default();
    let line = |(copy, number): (&Opened, usize)| {
        let is_unique = copies.iter().filter(|other| other.inside.eq_ignore_ascii_case(&copy.inside)).count() == 1;
        let selector = if is_unique && !copy.inside.is_empty() { copy.inside.clone() } else { number.to_string() };
        format!("\n{}  ({})", shell_word(&format!("{file}{INSIDE}{selector}")), copy.game.identity().title())
    };
    let list: String = copies.iter().zip(1..).take(MOST_LISTED).map(line).collect();
    Failure::in_argument(
        &copies[0].name,
        wych::text::Mistake::new(cause, format!("give one of these as the COPY:{list}")),
    )
}
