//! Installs rules in a copy's bytes, detects installed rules, and removes them.

use super::{Fix, Installed, Part, PartKind, RuleMod, routines, stamp};
use crate::codegen::{Code as MachineCode, Instruction};
use crate::diagnostic::{Code, Term, message};
use crate::game::Game;
use crate::game::world::Map;
use crate::release::{CodeState, Edition, Identity, Layout, PatchSpace, Resource};
use crate::text::{Mistake, plural};

impl Installed {
    /// Lays rules out from the start of the spare range, whether or not they fit in it.
    fn lay_out(rules: RuleMod, space: &'static PatchSpace, layout: &Layout) -> Self {
        let mut installed = Self { rules, parts: Vec::new() };
        if installed.rules.is_stock() {
            return installed;
        }
        let Self { rules, parts } = &mut installed;
        let edition = layout.edition();
        let next_offset = |parts: &[Part]| parts.last().map_or(space.spare.start, |last| last.place().end);
        let address = |offset| layout.address(offset).expect("an executable has addresses");
        let data = |title, offset, bytes| Part { title, kind: PartKind::Data, offset, bytes };

        parts.push(data("the stamp", space.spare.start, stamp::write(rules, edition)));
        let mut table = None;
        if let Some(bytes) = rules.piece_table(edition) {
            let offset = next_offset(parts);
            table = Some(address(offset));
            parts.push(data("armour by the piece", offset, bytes));
        }
        for routines::Routine { title, site, code } in routines::for_rules(rules, space, layout, table) {
            let offset = next_offset(parts);
            if let Some(site) = site {
                let jump = MachineCode::of(&[Instruction::Jmp(address(offset))]).bytes();
                let site_offset = layout.offset(site.address).expect("a file with patch space holds its sites");
                parts.push(Part { title, kind: PartKind::Jump(site), offset: site_offset, bytes: jump });
            }
            parts.push(Part { title, kind: PartKind::Routine, offset, bytes: code.bytes() });
        }
        installed
    }

    /// Detects the rules installed in a copy, and updates the code state in `identity` to match.
    pub fn recognise(file: &[u8], identity: &mut Identity) -> Self {
        let Some(space) = identity.patch_space().filter(|space| has_stamp(space, file)) else { return Self::default() };
        let claimed = stamp::read(&file[space.spare.clone()], identity.layout.edition());
        let installed = claimed.map(|rules| Self::lay_out(rules, space, &identity.layout)).filter(|installed| {
            let is_there = |part: &Part| file.get(part.place()) == Some(&part.bytes[..]);
            (1..=space.spare.len()).contains(&installed.spare_bytes())
                && installed.parts.iter().all(is_there)
                && identity.release.is_some_and(|release| release.has_stock_code(&installed.removed_from(file)))
                && installed.rules.law.as_ref().is_none_or(|law| law.validate(identity.layout.edition()).is_ok())
        });
        identity.code = if installed.is_some() { CodeState::Stamped } else { CodeState::Changed };
        installed.unwrap_or_default()
    }

    /// The number of bytes that the rules use in the spare range.
    pub fn spare_bytes(&self) -> usize {
        self.in_spare_range().map(|part| part.bytes.len()).sum()
    }

    fn in_spare_range(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| !matches!(part.kind, PartKind::Jump(_)))
    }

    /// Returns `file` with these rules removed. `file` must hold them.
    pub fn removed_from(&self, file: &[u8]) -> Vec<u8> {
        let mut file = file.to_vec();
        for part in &self.parts {
            file[part.place()].copy_from_slice(&part.stock_bytes());
        }
        file
    }
}

impl Game {
    /// Whether the copy has a stamp that does not match its code, or that a later version of wych wrote.
    pub(crate) fn has_false_stamp(&self) -> bool {
        let identity = self.identity();
        identity.code == CodeState::Changed
            && identity.patch_space().is_some_and(|space| has_stamp(space, self.bytes()))
    }

    /// Where new rules can go in this copy, or why its rules cannot be changed.
    pub(crate) fn patch_space(&self) -> Result<&'static PatchSpace, Mistake> {
        let identity = self.identity();
        let (cause, help) = match (identity.code, identity.patch_space()) {
            (CodeState::Stock | CodeState::Stamped, Some(space)) => return Ok(space),
            (CodeState::Absent, _) => (
                "a save holds no code",
                message!["patch the game's executable instead; existing saves still work with it"],
            ),
            _ if self.edition() == Edition::StDemo => (
                "the Atari ST demo has older attack code, and no known spare range for new code",
                message!["use an Amiga copy"],
            ),
            (CodeState::Unknown, _) => {
                ("this is an unknown build, so no spare range is known in it", message!["use a known release"])
            }
            (CodeState::Changed, _) => (
                if self.has_false_stamp() {
                    "its code does not match the stamp that lists its installed rules"
                } else {
                    "its combat code was changed by hand"
                },
                message!["start from a copy with stock code; ", Term::DiffAsEdits, " carries the other edits over"],
            ),
            _ => ("this demo is too old to have a spare range", message!["use the built-in demo"]),
        };
        Err(Mistake::of(Code::NotInCopy, format!("this copy's rules cannot be changed: {cause}"), help))
    }

    /// Returns `file` with `rules` replacing any installed ones. `file` may differ from this copy only in its tables.
    pub(crate) fn with_rules(&self, file: &[u8], rules: RuleMod) -> Result<Vec<u8>, Mistake> {
        let space = self.patch_space()?;
        let mut file = self.installed().removed_from(file);
        if rules.is_stock() {
            return Ok(file);
        }
        if let Some(law) = &rules.law {
            law.validate(self.edition())?;
        }
        require_unused(space, &file)?;
        if rules.fixes.has(Fix::LowByteOfDamage) && self.has_changed_harm_code() {
            let cause = format!(
                "{} cannot be fixed, since this copy's code for turns, wounds, arrows or spells was changed by hand",
                Fix::LowByteOfDamage.name()
            );
            return Err(Mistake::of(Code::Conflict, cause, "start from a copy with stock code, or leave that fix out"));
        }
        if let Some(cause) = self.floor_too_large(space, &file) {
            return Err(Mistake::of(Code::Conflict, cause, "make that floor smaller, or leave the rules out"));
        }
        let installed = Installed::lay_out(rules, space, self.layout());
        require_fit(&installed, space)?;
        for part in &installed.parts {
            file[part.place()].copy_from_slice(&part.bytes);
        }
        Ok(file)
    }

    /// The reason why playing the game would overwrite the installed rules, if it would.
    pub(crate) fn overwrite_risk(&self) -> Option<String> {
        let space = self.identity().patch_space().filter(|_| self.identity().code == CodeState::Stamped)?;
        self.floor_too_large(space, self.bytes())
    }

    fn floor_too_large(&self, space: &PatchSpace, file: &[u8]) -> Option<String> {
        self.edition().towers().iter().enumerate().find_map(|(number, tower)| {
            let map = Map::from_bytes(&file[self.layout().tower_table(Resource::Towers, number)?]);
            let floor = map.floors().iter().find(|floor| floor.cells() > space.most_cells)?;
            Some(format!(
                "floor {} of {} has {} cells, and with more than {} the game's route-finding overwrites the spare \
                 range that holds new rules",
                floor.number,
                tower,
                floor.cells(),
                space.most_cells
            ))
        })
    }
}

fn has_stamp(space: &PatchSpace, file: &[u8]) -> bool {
    file.get(space.spare.start..).is_some_and(|spare| spare.starts_with(stamp::MARK))
}

fn require_unused(space: &PatchSpace, file: &[u8]) -> Result<(), Mistake> {
    let mut used = space.spare.clone().filter(|offset| file[*offset] != 0);
    let Some(first) = used.next() else { return Ok(()) };
    let count = plural(1 + used.count(), "byte");
    let cause = format!("another mod has used {count} of the spare range that new rules need, from offset {first:#X}");
    Err(Mistake::of(Code::Conflict, cause, "start from a copy without that mod"))
}

fn require_fit(installed: &Installed, space: &PatchSpace) -> Result<(), Mistake> {
    let needed = installed.spare_bytes();
    let free = space.spare.len();
    if needed <= free {
        return Ok(());
    }
    let sizes: Vec<String> =
        installed.in_spare_range().map(|part| format!("{} {}", part.title, part.bytes.len())).collect();
    let cause = format!("not enough space: the rules need {needed} bytes, but only {free} are free");
    let help = format!("shorten a formula, or leave a rule out. Bytes used: {}", sizes.join(", "));
    Err(Mistake::of(Code::PastLimit, cause, help))
}
