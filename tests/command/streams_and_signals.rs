//! Writing files on Unix: descriptors, pipes, links, owners and signals.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use wych::release::DEMO;

use crate::sandbox::Sandbox;
use crate::support::{at_level, save};

#[test]
fn a_descriptor_is_written_to_and_its_file_is_not_replaced() {
    let sandbox = Sandbox::new();
    for output in ["/dev/stdout >> log", "- >> log", "log >> log", "/dev/fd/3 3>> log", "/dev/stdout | cat >> log"] {
        sandbox.write("log", "earlier\n");
        let run = sandbox.shell(&format!("wych patch demo --set orla:level=7 -o {output}"));
        assert!(run.status.success() && sandbox.read("log") == [b"earlier\n", &at_level(7)[..]].concat(), "{output}");
    }
    sandbox.write("log", "earlier\n");
    sandbox.shell("wych sweep demo 0 1 --vary a.level=1 -o /dev/stdout >> log");
    assert!(sandbox.read("log").starts_with(b"earlier\nattacker_level,law,"));
    assert!(sandbox.shell("wych patch demo -o /dev/null --ips /dev/null > /dev/null").status.success());
}

#[test]
fn the_game_of_a_save_may_come_through_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write("game", DEMO).write("save", save(false));
    assert!(sandbox.shell("cat game | wych armour save --game /dev/stdin").status.success());
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_fails_at_the_very_end_puts_every_file_back() {
    let sandbox = Sandbox::new();
    sandbox.write("game", DEMO).write("out", at_level(5));
    let before = sandbox.contents(".");
    let lines = [
        "wych patch game --set orla:level=7 --in-place --ips mod.ips > /dev/full",
        "wych patch game --set orla:level=7 -o out --bps /dev/full",
        "wych extract game -o new/deeper > /dev/full",
        "wych sweep game 0 1 --vary a.level=1..3 --plot new.svg --json > /dev/full",
        "ulimit -f 8; wych sweep game 0 1 --vary a.level=1..99 -o rows.csv",
        "ulimit -f 8; wych extract game -o new",
    ];
    for line in lines {
        assert_eq!(sandbox.shell(line).status.code(), Some(2), "{line}");
        assert!(sandbox.contents(".") == before && !sandbox.path("new").exists(), "{line}");
    }
}

#[test]
fn a_signal_leaves_no_temporary_file() {
    let sandbox = Sandbox::new();
    let endless = "sweep demo 0 1 --vary a.level=all --vary a.strength=all --vary a.agility=all --vary d.level=all";
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let mut child = sandbox.command(&format!("{endless} -o rows.csv")).spawn().unwrap();
        let entries = || fs::read_dir(sandbox.path("")).unwrap().count();
        while entries() == 1 {
            assert!(child.try_wait().unwrap().is_none());
        }
        sandbox.shell(&format!("kill -s {name} {}", child.id()));
        assert_eq!((child.wait().unwrap().signal(), entries()), (Some(number), 1));
    }
}

#[test]
fn a_file_that_changes_during_a_patch_in_place_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("game", DEMO).shell("mkfifo edits.csv");
    let slow = sandbox.command("patch game edits.csv --in-place").stderr(Stdio::piped()).spawn().unwrap();
    // This waits until the slow run, which has read the game by then, opens its edits.
    let mut edits = File::options().write(true).open(sandbox.path("edits.csv")).unwrap();
    sandbox.expect(0, "patch game --set orla:level=5 --in-place");
    edits.write_all(b"index,level\n1,9\n").unwrap();
    drop(edits);

    let refused = slow.wait_with_output().unwrap();
    assert!(
        refused.status.code() == Some(2)
            && String::from_utf8_lossy(&refused.stderr).contains("changed after wych read it")
    );
    assert!(sandbox.read("game") == at_level(5) && !sandbox.path("game.bak2").exists());
}

#[test]
fn a_link_stays_a_link_even_if_it_dangles() {
    let sandbox = Sandbox::new();
    sandbox.write("mods/readme", "");
    symlink("latest", sandbox.path("mods/out")).unwrap();
    symlink("mods/out", sandbox.path("out")).unwrap();
    for level in [5, 6] {
        sandbox.expect(0, &format!("patch demo --set orla:level={level} -o out"));
        assert!(sandbox.path("out").is_symlink() && sandbox.read("mods/latest") == at_level(level));
    }
    symlink("loop", sandbox.path("loop")).unwrap();
    assert!(sandbox.expect(2, "patch demo -o loop").stderr.contains("a loop"));
}

#[test]
fn a_replaced_file_and_its_backup_keep_owner_and_permissions() {
    let sandbox = Sandbox::new();
    let game = sandbox.write("game", DEMO).path("game");
    // Only the superuser may give it away; for anyone else the owner to keep is their own.
    _ = chown(&game, Some(1234), Some(5678));
    fs::set_permissions(&game, fs::Permissions::from_mode(0o750)).unwrap();
    let access =
        |name: &str| fs::metadata(sandbox.path(name)).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = access("game");
    sandbox.expect(0, "patch game --set orla:level=5 --in-place");
    assert_eq!([access("game"), access("game.bak")], [before; 2]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_fight_at_every_limit_is_streamed() {
    let member =
        |index| format!("[[member]]\nfighter = '{index}:stored_armour=90'\nrate = 20\nhp = 65535\nmissile = '1d2'\n");
    let group = "[[group]]\nlevel = 1\ncount = 64\ndistance = 10000\nrate = 1000\nhp = 65535\nmissile = '1d2'\n";
    let members: String = (0..16).map(member).collect();
    let sandbox = Sandbox::new();
    sandbox.write("fight.toml", format!("max_rounds = 1000\nwidth = 'unlimited'\n{members}{}", group.repeat(8)));
    for (flags, blow) in [("", "\n  "), ("--json", "battle.blow")] {
        let run = sandbox.shell(&format!("ulimit -v 65536; wych skirmish demo fight.toml {flags} > log"));
        assert!(run.status.success(), "{run:?}");
        assert!(String::from_utf8(sandbox.read("log")).unwrap().matches(blow).count() > 100_000, "{flags}");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs `script` from util-linux"]
fn only_a_terminal_that_can_show_colours_gets_escape_codes() {
    let sandbox = Sandbox::new();
    let commands = ["show demo orla --hex", "show demo nobody", "fight demo --foe monster:level=2 --runs 20000"];
    for (settings, has_colour) in [("TERM=xterm", true), ("TERM=dumb", false), ("TERM=xterm NO_COLOR=1", false)] {
        for command in &commands[..if settings == "TERM=dumb" { 3 } else { 2 }] {
            let run =
                sandbox.shell(&format!("env -u CI -u NO_COLOR {settings} script -qec 'wych {command}' /dev/null"));
            assert!(
                !run.stdout.is_empty() && run.stdout.contains(&0x1B) == has_colour,
                "{settings} {command}: {run:?}"
            );
        }
    }
}
