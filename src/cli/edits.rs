//! The edits of `patch` and `check`, in the order in which they were given.

use std::path::{Path, PathBuf};

use wych::api::{Edit, GameCopy, RuleEdit};
use wych::diagnostic::Diagnostic;

use super::Context;
use super::options::LayerName;

#[derive(clap::Args)]
pub struct EditArgs {
    /// TOML or CSV files, IPS or BPS patches, extracted portraits, raw blocks, or a folder, zip or LHA of them
    #[arg(value_name = "EDITS")]
    files: Vec<PathBuf>,
    /// Set fields of a champion (orla:level=9,body=plate-mail, 0:rename=Brenna Ironhand, 0:portrait=face.png), an object
    /// (0x30:range=8, 0x24:armour=2, 0x1D:rename=Steel Plate), a monster or an item
    /// (item:tower=serp,floor=1,x=2,y=3,object=0x1D), or many rows ("monsters where form=crab,level=1..5: level+=1");
    /// or every monster's armour ("monster:armour=2 * level")
    #[arg(long, value_name = "FIGHTER")]
    set: Vec<String>,
    /// Revive a dead champion in a save, as Vivify does
    #[arg(long, value_name = "CHAMPION")]
    revive: Vec<String>,
    /// Shorten a save's overfull object lists, and restore the data that they overwrote from --game
    #[arg(long)]
    repair: bool,
    /// What the IPS and BPS patches were made for [default: detected from each patch]
    #[arg(long, value_enum)]
    pub layer: Option<LayerName>,
    /// The release that the IPS patches were made for: an id of --release, or `save`. A patch for another release is
    /// relocated to this copy's offsets [default: each patch must show evidence that it is for this copy]
    #[arg(long, value_name = "RELEASE")]
    pub made_for: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
}

// Rule edits are applied after the other edits, wherever they appear on the command line.
#[derive(clap::Args)]
#[group(id = "rule_edit")]
struct RuleArgs {
    /// Install this law in the game's code: hybrid, or one that you define; classic removes the installed law
    #[arg(long, value_name = "LAW")]
    law: Option<String>,
    /// The law's armour points per classic point, as an exact decimal [default: 1]
    #[arg(long, alias = "armor-scale", value_name = "SCALE", allow_negative_numbers = true)]
    armour_scale: Option<String>,
    /// A law of your own, for --law
    #[arg(long, value_name = "'NAME = FORMULA'")]
    define: Vec<String>,
    /// The value of a parameter, which is any other name in a formula
    #[arg(long, value_name = "NAME=N", value_delimiter = ',')]
    param: Vec<String>,
    /// A rules file that defines laws, for --law
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[arg(long, value_name = "BUG,…", value_delimiter = ',')]
    #[arg(help = format!("Fix bugs in the game: {}, or all", RuleEdit::bugs().join(", ")))]
    fix: Vec<String>,
    /// Undo these bug fixes
    #[arg(long, value_name = "BUG,…", value_delimiter = ',')]
    unfix: Vec<String>,
}

impl RuleArgs {
    fn read(&self, context: &mut Context) -> Result<RuleEdit, Diagnostic> {
        let mut edit = RuleEdit::default();
        edit.law.clone_from(&self.law);
        edit.armour_scale.clone_from(&self.armour_scale);
        edit.define.clone_from(&self.define);
        edit.param.clone_from(&self.param);
        edit.rules = context.read_if_given(self.rules.as_deref())?;
        edit.fix.clone_from(&self.fix);
        edit.unfix.clone_from(&self.unfix);
        Ok(edit)
    }
}

impl EditArgs {
    pub fn read(&self, context: &mut Context, copy: &GameCopy) -> Result<Vec<Edit>, Diagnostic> {
        let mut given = Vec::new();
        for path in &self.files {
            given.push(context.files.edits_in(path, copy)?);
        }
        for phrase in &self.set {
            given.push(context.files.with_pictures(Edit::Set(phrase.clone()), Path::new(""))?);
        }
        given.extend(self.revive.iter().map(|champion| vec![Edit::Revive(champion.clone())]));
        given.extend(self.repair.then(|| vec![Edit::Repair]));

        let ids = ["files", "set", "revive", "repair"];
        let positions = ids.into_iter().flat_map(|id| context.matches.indices_of(id).into_iter().flatten());
        let mut placed: Vec<(usize, Vec<Edit>)> = positions.zip(given).collect();
        placed.sort_by_key(|(position, _)| *position);
        let mut edits: Vec<Edit> = placed.into_iter().flat_map(|(_, edits)| edits).collect();
        if context.matches.contains_id("rule_edit") {
            edits.push(Edit::Rules(self.rules.read(context)?));
        }
        Ok(edits)
    }
}
