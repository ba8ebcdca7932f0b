//! Command lines that results quote, so that their reader can repeat them.
//!
//! Reports, mismatches and edit files are kept and shared, so they quote the command line no matter which front end
//! made them. No other part of the library knows a command or a flag.

use crate::classic::Stance;
use crate::law::{DiceKind, Mapping, Parameters, Scale};
use crate::text::shell_word;

/// The comment at the top of an extracted file of edits.
pub const EXTRACTED_EDITS: &str =
    "Change or delete any line, and apply the file with `wych patch COPY FILE -o OUTPUT`.";
/// The comment at the top of an edit file that is generated from a diff.
pub const EDITS_FROM_DIFF: &str = "Edits for `wych patch`.";

/// What follows `wych attack COPY` to repeat one blow.
pub fn attack_arguments(attacker: &str, defender: &str, rng: u8, stance: Stance) -> String {
    let flags =
        [(stance.backstab, " --backstab"), (stance.guard, " --guard"), (stance.double_damage, " --double-damage")];
    let flags: String = flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| *flag).collect();
    format!("{attacker} {defender} --rng {rng}{flags}")
}

/// The command that runs `attack` or `armour` on a copy's own code.
pub fn on_the_cpu(command: &str, copy: &str, arguments: &str) -> String {
    format!("wych {command} {copy} {arguments} --engine cpu")
}

/// The command that runs the armour step alone on all its inputs.
pub fn exhaustive_proof(copy: &str) -> String {
    format!("wych verify {copy} --exhaustive")
}

/// The command that repeats a proof.
pub fn proof(copy: &str, seed: u64, cases: u64, is_exhaustive: bool) -> String {
    format!("wych verify {copy} --seed {seed} --cases {cases}{}", if is_exhaustive { " --exhaustive" } else { "" })
}

/// The flags for a mapping and user-defined laws, each preceded by a space. `rules` is the rules file's name.
pub fn mapping_flags(mapping: &Mapping, rules: Option<&str>, define: &[String], parameters: &Parameters) -> String {
    let mut flags = String::new();
    if mapping.dice != DiceKind::default() {
        flags += &format!(" --dice {}", mapping.dice.name());
    }
    if mapping.armour_scale != Scale::default() {
        flags += &format!(" --armour-scale {}", mapping.armour_scale);
    }
    if let Some(rules) = rules {
        flags += &format!(" --rules {}", shell_word(rules));
    }
    for law in define {
        flags += &format!(" --define {}", shell_word(law));
    }
    for (name, value) in parameters.iter() {
        flags += &format!(" --param {name}={value}");
    }
    flags
}

/// The commands that reproduce the figures of a report.
pub struct Figures<'a> {
    /// The copy, quoted for a shell.
    pub copy: &'a str,
    /// The flags from [`mapping_flags`].
    pub flags: &'a str,
}

impl Figures<'_> {
    /// Drops `--dice ideal`, since a campaign rolls only the game's own dice.
    pub fn campaign(&self) -> String {
        format!("wych campaign {}{}", self.copy, self.flags.strip_prefix(" --dice ideal").unwrap_or(self.flags))
    }

    pub fn campaign_plot(&self) -> String {
        format!("{} --plot campaign.svg", self.campaign())
    }

    pub fn campaign_outfits(&self) -> String {
        format!("{} --outfits", self.campaign())
    }

    pub fn pictures(&self) -> String {
        format!("wych extract {}", self.copy)
    }

    pub fn identity_and_proof(&self) -> String {
        format!("wych identify {0}\nwych verify {0}", self.copy)
    }

    pub fn armour(&self) -> String {
        format!("wych armour {}", self.copy)
    }

    pub fn survey(&self, attacker: &str) -> String {
        format!("wych compare {} --attacker {attacker}{}", self.copy, self.flags)
    }

    pub fn pair(&self, attacker: &str, defender: &str) -> String {
        format!("wych compare {} {attacker} {defender}{}", self.copy, self.flags)
    }

    pub fn distributions(&self, attacker: &str, defender: &str) -> String {
        format!("{} --plot blow.svg", self.pair(attacker, defender))
    }

    pub fn armour_curves(&self, attacker: &str, defender: &str) -> String {
        format!("{} --plot armour.svg --plot-kind armour", self.pair(attacker, defender))
    }

    pub fn heat_map(&self, attacker: &str, defender: &str, [rows, columns]: [&str; 2], law: &str) -> String {
        let Self { copy, flags } = self;
        let axes = format!("--vary {rows} --vary {columns}");
        format!("wych sweep {copy} {attacker} {defender} {axes} --laws classic,{law}{flags} --plot heat.svg")
    }

    pub fn wiki_armour(&self) -> String {
        format!("wych compare {} --laws classic,wiki --json", self.copy)
    }
}

/// The arguments that name a copy.
pub fn copy(name: &str, release: Option<&str>, game: Option<&str>) -> String {
    let mut arguments = shell_word(name);
    if let Some(id) = release {
        arguments += &format!(" --release {}", shell_word(id));
    }
    if let Some(game) = game {
        arguments += &format!(" --game {}", shell_word(game));
    }
    arguments
}
