//! The top-level help, with the commands in groups.

use std::fmt::Write;

use clap::Command;

/// The commands, by what a user wants to do. clap can list them only under one heading.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Look at a copy, and preserve it", &["identify", "show", "extract", "verify", "elf"]),
    ("Make a mod", &["patch", "check", "route", "diff"]),
    ("Study one blow", &["armour", "attack", "compare", "sweep"]),
    ("Play fights, and the whole game", &["fight", "campaign", "advise", "report", "skirmish"]),
    ("Get help", &["help", "man", "completions"]),
];
/// The description of the `help` command, which clap adds only when it parses.
const ABOUT_HELP: &str = "Print this help, or a command's flags and examples";

pub fn with_grouped_commands(root: Command) -> Command {
    let styles = root.get_styles();
    let heading = styles.get_header();
    let literal = styles.get_literal();
    let width = root.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut groups = String::new();
    for (title, names) in GROUPS {
        _ = writeln!(groups, "{heading}{title}:{heading:#}");
        for name in names {
            let about = root.find_subcommand(name).and_then(Command::get_about);
            let about = about.map_or(ABOUT_HELP.to_owned(), ToString::to_string);
            _ = writeln!(groups, "  {literal}{name:width$}{literal:#}  {about}");
        }
        groups.push('\n');
    }
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{groups}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    root.help_template(template)
}
