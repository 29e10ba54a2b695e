//! Runs the `warpsmith` executable as a user would, in a folder of its own.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use crate::fixtures::{WARPSMITH, install_script, managed};

pub struct Desk(TempDir);

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        assert!(!stderr.contains("panicked"), "{stderr}");
        let status = output.status.code().expect("no signal ends warpsmith");
        Self {
            status,
            stdout,
            stderr,
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn complains(self, words: &str) -> Self {
        assert!(
            self.stderr.contains(words),
            "no {words:?} in {}",
            self.stderr
        );
        self.exits(2)
    }

    pub fn json(&self) -> Value {
        let object: Value = serde_json::from_str(&self.stdout).unwrap();
        assert_eq!(object["format"], 1);
        object
    }

    pub fn ids(&self) -> BTreeSet<String> {
        let id = |finding: Value| finding["id"].as_str().unwrap().to_owned();
        self.findings().into_iter().map(id).collect()
    }

    pub fn findings(&self) -> Vec<Value> {
        self.json()["findings"].as_array().unwrap().clone()
    }
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn script(&self, name: &str, text: &str) {
        self.write("script.txt", text);
        install_script(&self.path("script.txt"), &self.path(name));
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The words of `line` are the arguments.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(WARPSMITH);
        command.args(line.split_whitespace()).current_dir(&self.0);
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    /// Reduces `kernel` into the folder `k-finding`, and returns its record.
    pub fn reduce(&self, kernel: &str, flags: &str) -> Value {
        self.write("k.ws", kernel);
        self.run(&format!("reduce k.ws {flags} {PINNED}")).exits(0);
        serde_json::from_str(&self.read("k-finding/finding.json")).unwrap()
    }

    /// Builds an NVRTC with `faults` (see `faulty_nvrtc.c`), and returns the flags that hunt on it.
    pub fn faulty_nvrtc(&self, name: &str, faults: &str) -> String {
        let real = managed("nvrtc").path;
        let folder = real.parent().unwrap();
        self.write(&format!("{name}/faulty.c"), include_str!("faulty_nvrtc.c"));
        let built = Command::new("cc")
            .current_dir(self.path(name))
            .args([
                "-shared",
                "-fPIC",
                "-o",
                "libnvrtc.so",
                "faulty.c",
                "-Wl,--no-as-needed",
            ])
            .arg(format!("-DFAULTS=\"{faults}\""))
            .arg(format!(
                "-Wl,--disable-new-dtags,-rpath,{}",
                folder.display()
            ))
            .arg(&real)
            .status();
        assert!(built.unwrap().success());
        format!("-b nvrtc --use nvrtc={name} --use ptxas@13.5 --device emulator --install")
    }
}

/// The flags that pin every tool, whatever the machine has of its own.
pub const PINNED: &str = "--install --use nvrtc@13.5 --use ptxas@13.5 --use vulkan-driver@26";
