//! What the user chose. libFuzzer owns the command line, so it comes from the environment.

use std::env::split_paths;
use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};
use warpsmith_backends::toolchain::Choice;
use warpsmith_backends::{Backend, Device};
use warpsmith_triage::KnownList;

use crate::Theme;

pub struct Settings {
    pub theme: Theme,
    /// The `warpsmith` program, whose processes are the workers.
    pub executable: PathBuf,
    pub backend: &'static Backend,
    pub choices: Vec<Choice>,
    pub device: Option<Device>,
    pub known: KnownList,
    /// Where new bugs are filed. Without it the first one ends the run.
    pub findings: Option<PathBuf>,
    /// The CPU seconds after which one call to a compiler counts as a hang.
    pub cpu_limit: u16,
    /// Every input is a hunt's kernel, as a baseline for guidance.
    pub unguided: bool,
}

impl Settings {
    /// `environment` looks a variable up. `checkout` is where the executable was built, unless a
    /// variable names another.
    pub fn read(
        theme: Theme,
        checkout: &Path,
        environment: impl Fn(&str) -> Option<OsString>,
    ) -> Result<Self> {
        let variables = Variables(|name: &str| environment(name).filter(|text| !text.is_empty()));
        let built = checkout.join("target/release/warpsmith");
        let executable = variables.0("WARPSMITH").map_or(built, PathBuf::from);
        ensure!(
            executable.is_file(),
            "compilers run in processes of the warpsmith executable, and {} is not there; run \
             `cargo build --release`, or set WARPSMITH to the executable's path",
            executable.display()
        );
        let usual = match theme {
            Theme::SpirvOpt => "spirv-opt",
            _ => "llvm",
        };
        let usual: &Backend = parse("the theme's backend", usual)?;
        let backend = variables.one("WARPSMITH_BACKEND")?.unwrap_or(usual);
        ensure!(
            theme != Theme::SpirvOpt || backend == usual,
            "this target fuzzes only spirv-opt; unset WARPSMITH_BACKEND"
        );
        ensure!(
            !theme.policy().focus.is_disjoint(backend.profile().features)
                || theme == Theme::SpirvOpt,
            "the backend `{backend}` has nothing of this target's theme; set WARPSMITH_BACKEND to another"
        );
        let mut known = KnownList::default();
        for path in variables.list("WARPSMITH_KNOWN") {
            known.bugs.extend(KnownList::read(&path)?.bugs);
        }
        let choices = variables.list("WARPSMITH_USE").into_iter();
        let choices = choices.map(|text| parse("WARPSMITH_USE", &text.to_string_lossy()));
        let cpu_limit: Option<NonZero<u16>> = variables.one("WARPSMITH_CPU_LIMIT")?;
        let unguided: Option<u8> = variables.one("WARPSMITH_UNGUIDED")?;
        ensure!(unguided <= Some(1), "WARPSMITH_UNGUIDED can only be 0 or 1");
        Ok(Self {
            theme,
            executable,
            backend,
            choices: choices.collect::<Result<_>>()?,
            device: variables.one("WARPSMITH_DEVICE")?,
            known,
            findings: variables.0("WARPSMITH_FINDINGS").map(PathBuf::from),
            cpu_limit: cpu_limit.map_or(10, NonZero::get),
            unguided: unguided == Some(1),
        })
    }

    /// The flags with which `warpsmith run` and `reduce` check a kernel in the same way, for a shell.
    pub(crate) fn flags(&self) -> String {
        let mut flags = format!("-b {} --cpu-limit {}s", self.backend, self.cpu_limit);
        for choice in &self.choices {
            let quoted = choice.to_string().replace('\'', r"'\''");
            flags += &format!(" --use '{quoted}'");
        }
        flags.extend(self.device.map(|device| format!(" --device {device}")));
        flags
    }
}

struct Variables<F>(F);

impl<F: Fn(&str) -> Option<OsString>> Variables<F> {
    fn one<T: FromStr<Err: ToString>>(&self, name: &str) -> Result<Option<T>> {
        let read = |text: OsString| parse(name, &text.to_string_lossy());
        self.0(name).map(read).transpose()
    }

    /// Items are joined by colons, as in `PATH`.
    fn list(&self, name: &str) -> Vec<PathBuf> {
        let text = self.0(name).unwrap_or_default();
        let items = split_paths(&text).filter(|item| !item.as_os_str().is_empty());
        items.collect()
    }
}

fn parse<T: FromStr<Err: ToString>>(name: &str, text: &str) -> Result<T> {
    let cause = |error: T::Err| anyhow!("{name} cannot be {text:?}: {}", error.to_string());
    text.trim().parse().map_err(cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(theme: Theme, variables: &[(&str, &str)]) -> Result<Settings> {
        Settings::read(theme, Path::new("nowhere"), |name| {
            let found = variables.iter().rfind(|(key, _)| *key == name);
            found.map(|(_, value)| value.into())
        })
    }

    const PRESENT: (&str, &str) = ("WARPSMITH", "/bin/sh");

    #[test]
    fn choices_come_back_as_quoted_flags() {
        let backend = ("WARPSMITH_BACKEND", "clang");
        let choices = ("WARPSMITH_USE", "ptxas@13.5:clang=/it's here:");
        let settings = read(Theme::Loops, &[PRESENT, backend, choices]).unwrap();
        assert_eq!(
            settings.flags(),
            r"-b clang --cpu-limit 10s --use 'ptxas@13.5.37' --use 'clang=/it'\''s here'"
        );
    }

    #[test]
    fn a_bad_setting_names_its_cause() {
        let cases = [
            ("WARPSMITH", "", "nowhere/target/release/warpsmith is not"),
            ("WARPSMITH_BACKEND", "gcc", "the backends are"),
            ("WARPSMITH_BACKEND", "llvm", "only spirv-opt"),
            ("WARPSMITH_USE", "llvm@3", "no managed version"),
            ("WARPSMITH_KNOWN", "absent.toml", "absent.toml"),
            (
                "WARPSMITH_UNGUIDED",
                "false",
                "WARPSMITH_UNGUIDED cannot be",
            ),
            ("WARPSMITH_CPU_LIMIT", "0", "WARPSMITH_CPU_LIMIT cannot be"),
        ];
        for (name, value, cause) in cases {
            let error = read(Theme::SpirvOpt, &[PRESENT, (name, value)]).err();
            let error = error.unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
