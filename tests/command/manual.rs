//! The commands in the README, the docs and each `--help` run as written.

use std::fs;

use crate::sandbox::Sandbox;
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

/// Runs a page's `sh` and `console` blocks in order, and returns how many commands that was.
///
/// A block whose first line is `# FILE` and whose language is another is written to that file. In a `console`
/// block, each line of output shown must occur. A command that does not exit 0 says so in its comment.
fn follow(page: &str) -> usize {
    let text = fs::read_to_string(project(page)).unwrap();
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
    let mut count = 0;
    for block in text.split("```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        if !["sh", "console"].contains(&language) {
            if let Some((name, content)) = body.strip_prefix("# ").and_then(|rest| rest.split_once('\n')) {
                sandbox.write(name, content);
            }
            continue;
        }
        let mut output = None;
        for line in body.replace("\\\n", " ").lines() {
            let command = line.trim_start_matches("$ ");
            match command.strip_prefix("wych ").or_else(|| command.strip_prefix("cargo run --release -- ")) {
                Some(arguments) if arguments.contains("BLOODWYCH ") || arguments.ends_with("BLOODWYCH") => {
                    output = None
                }
                Some(arguments) => {
                    let status = (1..=2).find(|status| arguments.contains(&format!("exits {status}")));
                    let run = sandbox.expect(status.unwrap_or(0), arguments);
                    output = Some(run.stderr + &run.stdout);
                    count += 1;
                }
                None if language == "console" && line != "…" => {
                    assert!(
                        output.as_ref().is_none_or(|output| output.contains(line)),
                        "{page} shows `{line}`, not:\n{}",
                        output.unwrap()
                    );
                }
                None => {}
            }
        }
    }
    for picture in text.split("![").skip(1).filter_map(|rest| rest.split(['(', ')']).nth(1)) {
        let name = picture.trim_start_matches("docs/");
        assert!(sandbox.read(name) == fs::read(project("docs").join(name)).unwrap(), "remake docs/{name}");
    }
    count
}

#[test]
fn the_readme_runs() {
    assert!(follow("README.md") >= 8);
}

#[test]
fn the_guides_run() {
    for page in [
        "blow",
        "modding",
        "edits",
        "patches",
        "laws",
        "sweeps",
        "skirmish",
        "proof",
        "quirks",
        "own-law",
        "formulas",
        "rule-mods",
        "towers",
        "names",
        "saves",
        "protection",
        "fights",
        "campaign",
        "advice",
        "quest",
        "route",
        "track-images",
        "playing",
    ] {
        assert!(follow(&format!("docs/{page}.md")) >= 2, "{page}");
    }
}

/// As GitHub names a heading.
fn anchor(heading: &str) -> String {
    let is_kept = |mark: &char| mark.is_alphanumeric() || " -_".contains(*mark);
    heading.trim_start_matches('#').trim().to_lowercase().chars().filter(is_kept).collect::<String>().replace(' ', "-")
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(project("README.md")).unwrap();
    let mut pages = vec![project("README.md"), project("CHANGELOG.md"), project("fixtures/README.md")];
    for path in fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "md") {
            assert!(readme.contains(&format!("(docs/{})", path.file_name().unwrap().display())), "{path:?}");
            pages.push(path);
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
fn the_catalogue_example_runs() {
    assert_eq!(follow("docs/containers.md"), 1);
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
            sandbox.expect(0, example);
        }
    }
}
