//! The commands in the README, the manual and each `--help` run as written, in real shells.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::sandbox::{Sandbox, system_shell};
use crate::support::{disk, project, sample};

const COMMANDS: [&str; 20] = [
    "identify",
    "extract",
    "show",
    "armour",
    "attack",
    "compare",
    "sweep",
    "fight",
    "campaign",
    "advise",
    "report",
    "verify",
    "elf",
    "patch",
    "check",
    "route",
    "diff",
    "skirmish",
    "completions",
    "man",
];

/// Makes the process that runs one line.
type Shell = fn(&str) -> Command;

fn powershell(line: &str) -> Command {
    // Windows comes with version 5.1, which passes arguments in its own way.
    let mut shell = Command::new(if cfg!(windows) { "powershell" } else { "pwsh" });
    shell.args(["-NoProfile", "-NonInteractive", "-Command", &format!("{line}; exit $LASTEXITCODE")]);
    shell.envs([("POWERSHELL_TELEMETRY_OPTOUT", "1"), ("POWERSHELL_UPDATECHECK", "Off")]);
    shell
}

/// Whether cmd.exe, PowerShell and sh all read a line in the same way.
fn suits_every_shell(line: &str) -> bool {
    let parts = Vec::from_iter(line.split('"'));
    let mut unquoted = parts.iter().step_by(2);
    parts.len() % 2 == 1
        && !line.contains(['$', '`', '%', '!', '\\'])
        && !unquoted.any(|part| part.contains(|mark| "'#*?;&|<>(){}[]@^~".contains(mark)))
}

/// Runs a command, and returns all that it prints.
#[track_caller]
fn run(sandbox: &Sandbox, shell: Shell, command: &str, status: i32) -> String {
    assert!(suits_every_shell(command), "cmd.exe, PowerShell and sh would read this differently: {command}");
    let run = sandbox.output_of(shell(command));
    let printed = String::from_utf8([run.stderr, run.stdout].concat()).unwrap();
    assert_eq!(run.status.code(), Some(status), "{command}\n{printed}");
    printed
}

/// The command on a line of a page, unless it needs a real copy.
fn command_in(line: &str) -> Option<String> {
    let command = line.trim_start_matches("$ ").replace("cargo run --release -- ", "wych ");
    let needs_a_real_copy = command.split(' ').any(|word| ["BLOODWYCH", "hybrid-game"].contains(&word));
    (command.starts_with("wych ") && !needs_a_real_copy).then_some(command)
}

/// The files that the manual's examples start with.
fn sandbox_for(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("Bloodwych.adf", disk("ofs"));
    for (name, fixture) in [
        ("Bloodwych.ipf", "caps.ipf"),
        ("Bloodwych.hfe", "v1.hfe"),
        ("damaged.ipf", "damaged.ipf"),
        ("saves.sdf", "save.sdf"),
    ] {
        if text.contains(name) {
            sandbox.write(name, sample(fixture));
        }
    }
    sandbox
}

/// Runs a page's `sh` and `console` blocks in order, and returns how many commands that was.
///
/// In a `console` block, each line of output shown must occur. With `exits=N` after the language, the block's last
/// command must exit with that status. A block in another language that starts with `# FILE` is written to that file.
fn follow(page: &Path, shell: Shell) -> usize {
    let text = fs::read_to_string(page).unwrap();
    let sandbox = sandbox_for(&text);
    let mut count = 0;
    for block in text.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        let (language, last_status) = heading.split_once(" exits=").unwrap_or((heading, "0"));
        if !["sh", "console"].contains(&language) {
            if let Some((name, content)) = body.strip_prefix("# ").and_then(|rest| rest.split_once('\n')) {
                sandbox.write(name, content);
            }
            continue;
        }
        let last_command = body.lines().rfind(|line| command_in(line).is_some());
        let mut printed = String::new();
        for line in body.lines() {
            if let Some(command) = command_in(line) {
                let status = if Some(line) == last_command { last_status.parse().unwrap() } else { 0 };
                printed = run(&sandbox, shell, &command, status);
                count += 1;
            } else if language == "console" && line != "…" {
                assert!(printed.contains(line), "{page:?} shows `{line}`, not:\n{printed}");
            }
        }
    }
    let is_no_prose = |line: &String| line.split(' ').nth(1).is_some_and(|word| COMMANDS.contains(&word));
    let written = text.lines().filter_map(command_in).filter(is_no_prose).count();
    assert!(count >= written, "{page:?} has commands that were not run");
    for picture in text.split("![").skip(1).filter_map(|rest| rest.split(['(', ')']).nth(1)) {
        let name = picture.rsplit('/').next().unwrap();
        assert!(sandbox.read(name) == fs::read(page.with_file_name(picture)).unwrap(), "remake docs/pictures/{name}");
    }
    count
}

/// The pages directly in a folder.
fn pages_in(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// Follows every page of a folder, and fails if they hold no command.
fn follow_all(folder: &str, shell: Shell) {
    let commands: usize = pages_in(folder).iter().map(|page| follow(page, shell)).sum();
    assert!(commands > 0, "no command was found in {folder:?}");
}

#[test]
fn the_readme_runs() {
    follow_all("", system_shell);
}

#[test]
fn the_guides_run() {
    follow_all("docs/guides", system_shell);
}

#[test]
fn the_reference_runs() {
    follow_all("docs/reference", system_shell);
}

#[test]
fn the_pages_of_rules_run() {
    follow_all("docs", system_shell);
}

#[test]
#[ignore = "needs PowerShell"]
fn the_whole_manual_runs_in_powershell() {
    for folder in ["", "docs/guides", "docs/reference", "docs"] {
        follow_all(folder, powershell);
    }
}

#[test]
#[should_panic = "has commands that were not run"]
fn a_page_whose_blocks_are_not_recognised_fails() {
    let sandbox = Sandbox::new();
    follow(&sandbox.write("page.md", "```sh\r\nwych identify demo\r\n```\r\n").path("page.md"), system_shell);
}

#[test]
fn lines_that_only_some_shells_can_read_are_noticed() {
    assert!(suits_every_shell(r#"wych patch demo --set orla:level+=1,hp=9 --define "a = min(raw, 2) * 3""#));
    for line in ["wych show demo 'Old Tom'", "wych diff a b # exits 1", "wych patch demo \\", r#"wych show demo "$1D""#]
    {
        assert!(!suits_every_shell(line), "{line}");
    }
}

/// As GitHub names a heading.
fn anchor(heading: &str) -> String {
    let is_kept = |mark: &char| mark.is_alphanumeric() || " -_".contains(*mark);
    heading.trim_start_matches('#').trim().to_lowercase().chars().filter(is_kept).collect::<String>().replace(' ', "-")
}

#[test]
fn every_link_leads_somewhere_and_the_index_lists_every_page() {
    let index = fs::read_to_string(project("docs/README.md")).unwrap();
    let mut pages = [pages_in(""), pages_in("fixtures"), pages_in("extracted")].concat();
    for (folder, prefix) in [("docs", ""), ("docs/guides", "guides/"), ("docs/reference", "reference/")] {
        for page in pages_in(folder) {
            let name = page.file_name().unwrap();
            assert!(name == "README.md" || index.contains(&format!("({prefix}{})", name.display())), "{page:?}");
            pages.push(page);
        }
    }
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{page:?} links to {link}");
            if !heading.is_empty() {
                let target = fs::read_to_string(target).unwrap();
                let mut headings = target.lines().filter(|line| line.starts_with('#')).map(anchor);
                assert!(headings.any(|other| other == heading), "{page:?} links to {link}");
            }
        }
    }
}

#[test]
fn each_help_has_an_example_that_runs() {
    let sandbox = Sandbox::new();
    let overview = sandbox.expect(0, "--help").stdout;
    let man_page = sandbox.expect(0, "man").stdout;
    // The overview groups the commands by hand, and the man page has every one.
    let (groups, _) = overview.split_once("Options:").unwrap();
    let mut listed = Vec::from_iter(groups.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()));
    let mut expected = [&COMMANDS[..], &["help"]].concat();
    listed.sort_unstable();
    expected.sort_unstable();
    assert_eq!(listed, expected);
    assert_eq!(man_page.matches(".SH \"WYCH ").count(), COMMANDS.len());
    for command in COMMANDS {
        let help = sandbox.expect(0, &format!("{command} --help")).stdout;
        let examples: Vec<&str> =
            help.split_once("Example").unwrap().1.lines().filter_map(|line| line.strip_prefix("  wych ")).collect();
        assert!(!examples.is_empty() && man_page.contains(&format!("WYCH {}", command.to_uppercase())), "{command}");
        for example in examples {
            run(&sandbox, system_shell, &format!("wych {example}"), 0);
        }
    }
}
