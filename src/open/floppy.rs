//! Finds the one floppy in a file, whether or not a game can be read from it.

use super::File;
use super::request::{MOST_CHOICES_LISTED, OpenRequest, selects};
use crate::container::{Found, Survey};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Message, Term, Warnings, message};
use crate::text::printable;

/// Surveys the floppy that a request selects.
pub fn find_floppy(request: OpenRequest, warnings: &mut Warnings) -> Fallible<Survey> {
    let file = request.file.shown();
    let name = request.name.as_deref().map_or(file.clone(), printable);
    let bytes = request.file.bytes;
    File::check_size(&file, &bytes, bytes.len() as u64)?;
    let search = Survey::of_all_in(bytes).about(name.as_str())?;
    let remarks = search.remarks.iter().map(|remark| &remark.diagnostic);
    warnings.extend(remarks.map(|remark| Diagnostic::warning(remark.code, remark.to_string()).about(name.as_str())));

    let all = search.found;
    // The path of a game selects its disk too.
    let is_chosen = |(floppy, number): &(&Found<Survey>, usize)| {
        request.inside.as_deref().is_none_or(|inside| {
            floppy.path.is_empty() || selects(inside, &floppy.path, *number) || selects(&floppy.path, inside, 0)
        })
    };
    let choices = |code, cause: &str| {
        let line =
            |floppy: &Found<Survey>| message!["\n", Term::Inside { file: file.clone(), path: floppy.path.clone() }];
        let list: Message = all.iter().take(MOST_CHOICES_LISTED).map(line).collect();
        Diagnostic::error(code, cause, message!["give one of these as ", Term::Copy, ":", list]).about(name.as_str())
    };
    match Vec::from_iter(all.iter().zip(1..).filter(is_chosen))[..] {
        [(only, _)] => Ok(only.item.clone()),
        [] if all.is_empty() => Err(no_floppy_error(&name)),
        [] => Err(choices(Code::UnknownName, "this file holds no floppy at that path")),
        _ => Err(choices(Code::Ambiguous, "this file holds more than one floppy")),
    }
}

pub fn no_floppy_error(name: &str) -> Diagnostic {
    let help = "give an ADF, a DMS, an IPF, an HFE, an SCP or a folder of KryoFlux streams";
    Diagnostic::error(Code::WrongKind, "only an image of an Amiga floppy has tracks to show", help).about(name)
}
