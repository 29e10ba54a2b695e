//! Fetches a release with pip or py-rattler, both from a virtual environment in the store.

use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::table::Source;
use super::{Error, Release};

const RATTLER: &str = "py-rattler==0.30.0";
const CONDA_SCRIPT: &str = include_str!("install_conda.py");
const QUOTED_LINES: usize = 8;

pub(super) struct Installer<'a> {
    release: Release,
    pub environment: &'a Path,
    /// The store's lock, held.
    lock: &'a File,
}

impl<'a> Installer<'a> {
    pub fn new(release: Release, environment: &'a Path, lock: &'a File) -> Self {
        Self {
            release,
            environment,
            lock,
        }
    }

    /// False once the Python that the environment links to has been removed.
    pub fn has_python(&self) -> bool {
        interpreter(self.environment).exists()
    }

    pub fn create_environment(&self, folder: &Path) -> Result<(), Error> {
        let mut venv = Command::new("python3");
        venv.args(["-I", "-m", "venv"]).arg(folder);
        let advice = "install Python 3 with its venv module (on Debian, python3-venv)";
        self.run("python3 -m venv", &mut venv, advice)
    }

    pub fn install(&self, prefix: &Path, downloads: &Path) -> Result<(), Error> {
        let version = self.release.version();
        match self.release.source() {
            Source::Wheel(package) => {
                let mut pip = Self::pip(self.environment);
                pip.args(["--no-deps", "--target"]).arg(prefix);
                self.fetch("pip", pip.arg(format!("{package}=={version}")))
            }
            Source::Conda { package, with } => {
                let pinned = format!("{package}=={version}");
                self.conda(prefix, downloads, &[&[&*pinned], *with].concat())
            }
            Source::Tvm(recipe) => self.install_tvm(recipe, prefix, downloads),
        }
    }

    pub fn conda(&self, prefix: &Path, downloads: &Path, packages: &[&str]) -> Result<(), Error> {
        self.fetch("pip", Self::pip(self.environment).arg(RATTLER))?;
        let mut rattler = self.script(CONDA_SCRIPT);
        self.fetch(
            "py-rattler",
            rattler.args([prefix, downloads]).args(packages),
        )
    }

    pub fn script(&self, text: &str) -> Command {
        let mut python = Command::new(interpreter(self.environment));
        python.args(["-I", "-c", text]);
        python
    }

    pub fn pip(environment: &Path) -> Command {
        let mut pip = Command::new(interpreter(environment));
        pip.args(["-I", "-m", "pip", "install", "--quiet", "--no-input"]);
        pip.args(["--no-cache-dir", "--only-binary=:all:"]);
        pip
    }

    /// Runs a command that downloads.
    pub fn fetch(&self, name: &str, command: &mut Command) -> Result<(), Error> {
        let advice = "check the network and the free disk space, then try again";
        self.run(name, command, advice)
    }

    pub fn run(&self, name: &str, command: &mut Command, advice: &str) -> Result<(), Error> {
        // The child shares the lock through its stdin. If warpsmith is killed, the store stays
        // locked for as long as the child still writes to it.
        let lock = self.lock.try_clone();
        let reason = match lock.and_then(|lock| command.stdin(lock).output()) {
            Ok(output) if output.status.success() => return Ok(()),
            Ok(output) => {
                let printed = [output.stdout, output.stderr].concat();
                let printed = String::from_utf8_lossy(&printed);
                let lines: Vec<_> = printed.lines().collect();
                let last = lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n");
                format!("{name} failed ({}); {advice}\n{last}", output.status)
            }
            Err(error) => format!("{name} does not start: {error}; {advice}"),
        };
        Err(self.failed(reason))
    }

    pub fn failed(&self, reason: impl Display) -> Error {
        Error::Install {
            release: self.release,
            reason: reason.to_string(),
        }
    }
}

fn interpreter(environment: &Path) -> PathBuf {
    environment.join("bin/python")
}
