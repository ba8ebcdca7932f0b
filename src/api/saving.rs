//! A draft's edits as files that give exactly that draft again.

use super::draft::{self, Draft};
use super::{Answer, Edit, File, Format, OutputFile, Result};
use crate::diagnostic::{About, Code, Diagnostic, Fallible};
use crate::edit::export::{edits_between, mod_section};
use crate::edit::{Mod, bps};
use crate::report::Document;
use crate::text::EDITS_FORMAT;

impl Draft {
    /// One file that holds every edit, whatever the checks find: `STEM.toml`, which is first tried on the original. If
    /// that does not give this draft exactly, as after a patch of the whole disk, the file is `STEM.bps`.
    pub fn mod_file(&self, stem: &str) -> Result<Answer<()>> {
        Answer::gather(|warnings| {
            let toml = edits_between(self.original().game(), self.copy().game(), self.own_mod());
            let mut file = OutputFile::new(format!("{stem}.toml"), Format::Edits, toml);
            if !self.is_reproduced_by(&file) {
                let cause = "edits by name cannot hold all of these changes, so this is a BPS patch that does";
                file = self.exact_patch(stem)?;
                warnings.push(Diagnostic::note(Code::Layer, cause));
            }
            Ok(Answer::new((), Document::default()).with_files([file]))
        })
    }

    /// Files that give this draft again as one [`Edit::Files`]: a BPS patch, and the `[mod]` if there is one. They are
    /// quick enough to make after every edit. There are none if nothing has changed.
    pub fn snapshot(&self) -> Result<Vec<OutputFile>> {
        if !self.has_changes() {
            return Ok(Vec::new());
        }
        let named = |info| format!("format = {EDITS_FORMAT}\n{}", mod_section(info));
        let name = self.own_mod().map(|info| OutputFile::new("mod.toml", Format::Edits, named(info)));
        Ok([self.exact_patch("edits")?].into_iter().chain(name).collect())
    }

    /// The `[mod]` to write. After several mods there is none, since the result is not any one of them.
    fn own_mod(&self) -> Option<Mod> {
        if let [only] = &self.mods[..] { Some(only.clone()) } else { None }
    }

    fn is_reproduced_by(&self, file: &OutputFile) -> bool {
        let edits = vec![Edit::File(File::new(&file.name, file.bytes.clone()))];
        let applied = self.original().draft().edit(&draft::Request { edits, ..draft::Request::default() });
        self.omitted_disk_changes_warning().is_none()
            && applied.is_ok_and(|applied| applied.result.draft.bytes() == self.bytes())
    }

    /// A patch of the game, or of the whole disk if more than the game has changed.
    fn exact_patch(&self, stem: &str) -> Fallible<OutputFile> {
        let patch = match self.patched_disk().filter(|_| self.omitted_disk_changes_warning().is_some()) {
            Some([before, after]) => {
                bps::create(before.image(), &after.replace(self.bytes()).about(self.original().name())?)
            }
            None => bps::create(self.original().game().bytes(), self.bytes()),
        };
        Ok(OutputFile::new(format!("{stem}.bps"), Format::Bps, patch))
    }
}
