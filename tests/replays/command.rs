//! The real binary, in a folder of its own.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

pub struct Run {
    pub code: i32,
    pub out: String,
    pub errors: String,
}

impl Run {
    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn run(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        self.write("input", input);
        let output = Command::new(env!("CARGO_BIN_EXE_wallkick"))
            .args(args)
            .current_dir(&self.0)
            .env("WALLKICK_HOME", self.path("home"))
            .stdin(File::open(self.path("input")).unwrap())
            .output()
            .unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Run { code: output.status.code().expect("no signal ended it"), out, errors }
    }
}
