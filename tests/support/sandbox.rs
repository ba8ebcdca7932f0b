//! Runs the command as a user does, in a folder of its own.
#![allow(dead_code, reason = "each binary uses a part")]

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// An empty folder but for a copy of `fixtures/skirmish` and `fixtures/rules`.
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        for folder in ["fixtures/skirmish", "fixtures/rules"] {
            for entry in fs::read_dir(crate::support::project(folder)).unwrap().map(Result::unwrap) {
                sandbox.write(&format!("{folder}/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
            }
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Every file under a folder, with its bytes.
    pub fn contents(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let mut names: Vec<String> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().display().to_string())
            .collect();
        names.sort();
        let entries = |name: String| match format!("{folder}/{name}") {
            path if self.path(&path).is_dir() => {
                self.contents(&path).into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)).collect()
            }
            path => vec![(name, self.read(&path))],
        };
        names.into_iter().flat_map(entries).collect()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wych"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path()).env_remove("COLUMNS");
        command
    }

    /// Runs a line in this platform's own shell, sh or cmd.exe.
    pub fn shell(&self, line: &str) -> Output {
        self.output_of(system_shell(line))
    }

    /// Runs a program here, with the command first on its path.
    pub fn output_of(&self, mut program: Command) -> Output {
        let own_folder = Path::new(env!("CARGO_BIN_EXE_wych")).parent().unwrap();
        let others = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([own_folder.to_owned()].into_iter().chain(env::split_paths(&others))).unwrap();
        program.current_dir(self.0.path()).env("PATH", path).env_remove("COLUMNS").output().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), stdout, stderr }
    }

    #[track_caller]
    pub fn expect(&self, status: i32, arguments: &str) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, status, "wych {arguments}: {run:#?}");
        run
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.expect(0, &format!("{arguments} --json")).stdout).unwrap()
    }

    /// Expects exit status 2, no result, no change to any file, and these words in the message.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let before = self.contents(".");
        let run = self.expect(2, arguments);
        assert!(
            run.stdout.is_empty() && words.iter().all(|word| run.stderr.contains(word)),
            "wych {arguments}: {run:#?}"
        );
        assert!(self.contents(".") == before, "wych {arguments} left a trace");
    }

    pub fn armours(&self, arguments: &str) -> String {
        let entries = self.json(&format!("armour {arguments}"));
        entries.as_array().unwrap().iter().map(|entry| entry["armour"].to_string()).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(unix)]
pub fn system_shell(line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]);
    shell
}

#[cfg(windows)]
pub fn system_shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;

    let mut shell = Command::new("cmd");
    // With `/S`, cmd.exe drops the outer quotes and takes the rest as if it were typed.
    shell.raw_arg(format!("/D /S /C \"{line}\""));
    shell
}
