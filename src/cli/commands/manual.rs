use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;
use wych::api::Answer;

use crate::cli::{Cli, Context, Outcome};

/// Print a shell completion script
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wych completions bash")]
pub struct Completions {
    /// The shell to generate completions for
    shell: Shell,
}

/// Print the man page, with every command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wych man")]
pub struct Man {}

#[derive(serde::Serialize)]
struct Printed<'a> {
    text: &'a str,
}

impl Completions {
    pub fn run(self, context: &mut Context) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "wych", &mut script);
        print(context, &script)
    }
}

impl Man {
    pub fn run(self, context: &mut Context) -> Outcome {
        print(context, &man_page().expect("writing to memory cannot fail"))
    }
}

/// Builds a single man page with a section per command. By itself, clap_mangen makes a page per command.
fn man_page() -> std::io::Result<Vec<u8>> {
    let root = Cli::command();
    let mut page = Vec::new();
    let man = clap_mangen::Man::new(root.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    page.extend(section(|text| man.render_extra_section(text))?.replace(".SH EXTRA", ".SH DESCRIPTION").bytes());
    man.render_options_section(&mut page)?;
    for command in root.get_subcommands() {
        let man = clap_mangen::Man::new(command.clone().bin_name(format!("wych {}", command.get_name())));
        let text = section(|text| {
            man.render_synopsis_section(text)?;
            man.render_description_section(text)?;
            man.render_options_section(text)?;
            man.render_extra_section(text)
        })?;
        writeln!(page, ".SH \"WYCH {}\"", command.get_name().to_uppercase())?;
        for line in text.lines() {
            writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    Ok(page)
}

fn section(render: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> std::io::Result<String> {
    let mut text = Vec::new();
    render(&mut text).map(|()| String::from_utf8_lossy(&text).into_owned())
}

fn print(context: &mut Context, bytes: &[u8]) -> Outcome {
    let text = String::from_utf8_lossy(bytes);
    Ok(context.print(Answer::new(Printed { text: &text }, text.trim_end())))
}
