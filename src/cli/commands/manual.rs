use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use crate::cli::{Answer, Cli, Context, Outcome};

/// Print a shell's completions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wych completions bash")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

/// Print the man page, with every command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wych man")]
pub struct Man {}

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

/// clap_mangen gives each command a page; here each is a section of one.
fn man_page() -> std::io::Result<Vec<u8>> {
    let (root, mut page) = (Cli::command(), Vec::new());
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
        page.extend(format!(".SH \"WYCH {}\"\n", command.get_name().to_uppercase()).bytes());
        page.extend(
            text.lines()
                .flat_map(|line| [if line.starts_with(".SH") { ".PP" } else { line }, "\n"])
                .flat_map(str::bytes),
        );
    }
    Ok(page)
}

fn section(render: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> std::io::Result<String> {
    let mut text = Vec::new();
    render(&mut text).map(|()| String::from_utf8_lossy(&text).into_owned())
}

fn print(context: &mut Context, bytes: &[u8]) -> Outcome {
    let text = String::from_utf8_lossy(bytes);
    context.terminal.result(json!({"text": text}), || vec![text.trim_end().to_owned()]);
    Ok(Answer::Yes)
}
