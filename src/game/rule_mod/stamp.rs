//! The bytes that say which rules are installed. `docs/formats.md` gives their layout.

use std::io::Cursor;

use binrw::{BinRead, BinWrite, NullString, binrw};

use super::{Fixes, InstalledLaw, RuleMod, pieces};
use crate::formula::{Definition, Formula, check_name};
use crate::release::Edition;

/// The magic bytes that start every version of the stamp.
pub const MARK: &[u8] = b"WYCH";

/// The stamp as stored. A string is empty if its rule is stock. The list of pieces holds the armour values of body
/// armour and gloves, and is empty if none is changed.
#[binrw]
#[brw(big, magic = b"WYCH\x01")]
struct Stamp {
    fixes: u8,
    law_name: NullString,
    law_formula: NullString,
    armour_scale: NullString,
    monster_armour: NullString,
    #[bw(calc = pieces.len() as u8)]
    piece_count: u8,
    #[br(count = piece_count)]
    #[bw(align_after = 2)]
    pieces: Vec<u8>,
}

pub fn write(rules: &RuleMod, edition: Edition) -> Vec<u8> {
    let of_law = |text: fn(&InstalledLaw) -> String| rules.law.as_ref().map(text).unwrap_or_default().into();
    let stamp = Stamp {
        fixes: rules.fixes.0,
        law_name: of_law(|law| law.definition.name.clone()),
        law_formula: of_law(|law| law.definition.formula.compact()),
        armour_scale: of_law(|law| law.scale.to_string()),
        monster_armour: rules.monster_formula().map(Formula::compact).unwrap_or_default().into(),
        pieces: rules.piece_table(edition).unwrap_or_default(),
    };
    let mut bytes = Cursor::new(Vec::new());
    stamp.write(&mut bytes).expect("writing to memory cannot fail");
    bytes.into_inner()
}

/// Parses the stamp at the start of the spare range. Does not check the law for overflow or division by zero.
pub fn read(spare: &[u8], edition: Edition) -> Option<RuleMod> {
    let stamp = Stamp::read(&mut Cursor::new(spare)).ok()?;
    let mut rules = RuleMod::default();
    for fix in Fixes(stamp.fixes).iter().filter(|fix| fix.is_needed_in(edition)) {
        rules.fixes.set(fix, true);
    }
    for (code, armour) in pieces().zip(&stamp.pieces) {
        rules.set_piece(code, *armour, edition);
    }
    if !stamp.monster_armour.is_empty() {
        rules.set_monster_armour(&stamp.monster_armour.to_string()).ok()?;
    }
    if !stamp.law_name.is_empty() {
        let formula = Formula::of_law(&stamp.law_formula.to_string()).ok()?;
        let definition = Definition { name: stamp.law_name.to_string(), formula };
        if definition != Definition::hybrid() {
            check_name(&definition.name).ok()?;
        }
        rules.law = Some(InstalledLaw { definition, scale: stamp.armour_scale.to_string().parse().ok()? });
    }
    Some(rules)
}
