//! A config directory of the test's own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;
use wallkick::internal::store::Store;

pub const BINARY: &str = env!("CARGO_BIN_EXE_wallkick");

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, entry: &str) -> PathBuf {
        self.0.path().join(entry)
    }

    pub fn store(&self) -> Store {
        Store::at(self.0.path())
    }

    pub fn write(&self, entry: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(entry).parent().unwrap()).unwrap();
        fs::write(self.path(entry), bytes).unwrap();
        self
    }

    pub fn read(&self, entry: &str) -> String {
        fs::read_to_string(self.path(entry)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// For `PULSE_SERVER`. Nothing listens there unless the test starts a server.
    pub fn sound_server(&self) -> String {
        format!("unix:{}", self.path("pulse").display())
    }

    /// The binary, without a terminal and with nothing of the caller's environment.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(args).current_dir(&self.0).env_clear();
        command.env("WALLKICK_HOME", self.0.path()).env("TZ", "UTC0");
        command.env("PULSE_SERVER", self.sound_server());
        // Windows cannot load its network libraries without this.
        command.envs(std::env::var_os("SystemRoot").map(|folder| ("SystemRoot", folder)));
        command
    }

    /// The exit code, standard output and standard error.
    pub fn run(&self, args: &[&str]) -> (i32, String, String) {
        let Output { status, stdout, stderr } = self.command(args).output().unwrap();
        let [out, errors] = [stdout, stderr].map(|text| String::from_utf8(text).unwrap());
        (status.code().expect("no signal ended it"), out, errors)
    }

    /// The array that a command prints, which must have nothing to complain of.
    pub fn json(&self, args: &[&str]) -> Vec<Value> {
        let (code, out, errors) = self.run(args);
        assert_eq!((code, &*errors), (0, ""));
        serde_json::from_str(&out).unwrap()
    }
}
