//! Edits tables whose cells have a fixed location: in the file's bytes, or in the code that computes armour.

use super::cells::SWITCH_ZERO;
use super::row_rules::RowRules;
use super::rows::{Editing, Pending};
use crate::diagnostic::Code;
use crate::edit::changes::Assignment;
use crate::game::{Row, SWITCHES, Store};
use crate::text::{Mistake, Mistakes, Placed};

pub struct FixedRows;

impl RowRules for FixedRows {
    fn change<'a>(&self, editing: &mut Editing<'_, 'a>, before: Row<'a>) -> Result<(), Mistake> {
        let row = editing.assign(before, |_| true)?;
        let Editing { edit, rows, pending } = editing;
        if *rows.table == SWITCHES && row.number == 0 && row.record != before.record && !edit.is_for_all() {
            pending.warn_once(SWITCH_ZERO.to_owned());
        }
        rows.put(row);
        let store = |Assignment { column, key_span, .. }: &Assignment| {
            let value = column.number(&row).unwrap_or(0);
            if let Store::ArmourCode(_) = rows.table.store {
                return set_armour(row.number as u8, value as u8, key_span, pending);
            }
            let offsets = rows.table.offsets(&row, column).ok_or_else(|| {
                let cause = format!("this file does not hold the table with `{}`", column.name);
                Mistake::of(Code::NotInCopy, cause, "patch an executable that does, or leave this edit out")
            });
            pending.bytes.extend(offsets.at(key_span)?.rev().zip(value.to_le_bytes()));
            Ok(())
        };
        Mistakes::all(
            edit.assignments
                .iter()
                .filter(|each| each.column.is_in_record() && each.column.why_fixed(&row).is_none())
                .map(store),
        )
        .map(drop)
    }
}

/// Sets the armour of body armour or gloves, which is computed by code rather than stored in a table.
fn set_armour(code: u8, armour: u8, span: &std::ops::Range<usize>, pending: &mut Pending<'_>) -> Result<(), Mistake> {
    let game = pending.game;
    if game.is_save() || armour != pending.rules.piece(code, game.edition()) {
        pending.change_rules(span)?;
    } else if !game.identity().has_known_code() {
        let warning =
            "this copy's code is changed or unknown, so the armour of body armour and gloves is left as it is";
        pending.warn_once(warning.to_owned());
    }
    pending.rules.set_piece(code, armour, game.edition());
    Ok(())
}
