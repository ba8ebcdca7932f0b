//! One file for each command: its arguments, the request that they make, and the files that it writes.

mod advise;
mod armour;
mod attack;
mod campaign;
mod check;
mod compare;
mod diff;
mod elf;
mod extract;
mod fight;
mod identify;
mod manual;
mod patch;
mod report;
mod route;
mod show;
mod skirmish;
mod sweep;
mod verify;

use super::{Context, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {
    Identify(identify::Args),
    Extract(extract::Args),
    Show(show::Args),
    #[command(alias = "armor")]
    Armour(armour::Args),
    Attack(attack::Args),
    Compare(compare::Args),
    Sweep(sweep::Args),
    Fight(fight::Args),
    Campaign(campaign::Args),
    Advise(advise::Args),
    Report(report::Args),
    Verify(verify::Args),
    Elf(elf::Args),
    Patch(patch::Args),
    Check(check::Args),
    Route(route::Args),
    Diff(diff::Args),
    Skirmish(skirmish::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub(super) fn run(self, context: &mut Context) -> Outcome {
        match self {
            Self::Identify(args) => args.run(context),
            Self::Extract(args) => args.run(context),
            Self::Show(args) => args.run(context),
            Self::Armour(args) => args.run(context),
            Self::Attack(args) => args.run(context),
            Self::Compare(args) => args.run(context),
            Self::Sweep(args) => args.run(context),
            Self::Fight(args) => args.run(context),
            Self::Campaign(args) => args.run(context),
            Self::Advise(args) => args.run(context),
            Self::Report(args) => args.run(context),
            Self::Verify(args) => args.run(context),
            Self::Elf(args) => args.run(context),
            Self::Patch(args) => args.run(context),
            Self::Check(args) => args.run(context),
            Self::Route(args) => args.run(context),
            Self::Diff(args) => args.run(context),
            Self::Skirmish(args) => args.run(context),
            Self::Completions(args) => args.run(context),
            Self::Man(args) => args.run(context),
        }
    }
}
