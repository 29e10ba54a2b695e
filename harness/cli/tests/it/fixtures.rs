//! Pools, real tools and fake ones.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::Duration;

use tempfile::TempDir;
use warpsmith_backends::toolchain::{Installation, Origin, Store, Tool};
use warpsmith_backends::worker::{Limits, Pool};

pub const WARPSMITH: &str = env!("CARGO_BIN_EXE_warpsmith");

pub fn pool() -> Pool {
    pool_with(Limits::default())
}

pub fn pool_with(limits: Limits) -> Pool {
    Pool::new(WARPSMITH, limits).unwrap()
}

/// A real tool, `TOOL[@VERSION]`, installed in the user's store on first use.
pub fn managed(release: &str) -> Installation {
    let installed = Store::open().unwrap().install(release.parse().unwrap());
    installed.unwrap_or_else(|error| panic!("{error}"))
}

pub fn user_build(tool: Tool, path: PathBuf) -> Installation {
    Installation {
        tool,
        version: "0".into(),
        origin: Origin::User,
        path,
    }
}

/// A file that this process wrote could still be open in a child that another test is starting,
/// and an open file cannot be executed. So another process makes the executable.
pub fn install_script(text: &Path, program: &Path) {
    let status = Command::new("install")
        .arg("-D")
        .args([text, program])
        .status();
    assert!(status.unwrap().success());
}

/// A shell script at `bin/ptxas` in a folder of its own, which it knows as `$HERE`.
pub struct FakePtxas {
    pub folder: TempDir,
    pub installation: Installation,
}

impl FakePtxas {
    pub fn new(body: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let (source, program) = (folder.path().join("text"), folder.path().join("bin/ptxas"));
        fs::write(&source, format!("#!/bin/sh\nHERE=${{0%/bin/*}}\n{body}\n")).unwrap();
        install_script(&source, &program);
        let installation = user_build(Tool::Ptxas, program);
        Self {
            folder,
            installation,
        }
    }

    /// Waits until the script has written a line to `$HERE/name`, and returns its words.
    pub fn note(&self, name: &str) -> Vec<String> {
        let read = || fs::read_to_string(self.folder.path().join(name)).unwrap_or_default();
        eventually("the script writes its note", || read().ends_with('\n'));
        read().split_whitespace().map(str::to_owned).collect()
    }
}

/// A script that does `first`, and then hands over to a real tool.
pub fn in_front_of(release: &str, first: &str) -> FakePtxas {
    let real = managed(release).path;
    FakePtxas::new(&format!(
        "real='{}'\n{first}\nexec \"$real\" \"$@\"",
        real.display()
    ))
}

/// The real ptxas, after `before` has seen the input. Also gives the flags that hunt on it.
pub fn ptxas_always(before: &str) -> (FakePtxas, String) {
    let first = format!("case \"$*\" in *kernel.ptx*) {before};; esac");
    let fake = in_front_of("ptxas", &first);
    let path = fake.installation.path.display();
    let flags = format!("-b ptxas --device emulator --use ptxas={path}");
    (fake, flags)
}

/// As [`ptxas_always`], but for the trivial kernels with which a hunt begins.
pub fn ptxas_after(before: &str) -> (FakePtxas, String) {
    ptxas_always(&format!(
        "if [ $(wc -l <kernel.ptx) -gt 50 ]; then {before}; fi"
    ))
}

pub fn eventually(what: &str, condition: impl Fn() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("gave up waiting until {what}");
}

/// A zombie counts as gone, since not every container has a process that reaps orphans.
pub fn wait_until_gone(pid: &str) {
    let status = Path::new("/proc").join(pid).join("status");
    eventually("the process ends", || {
        fs::read_to_string(&status).map_or(true, |status| status.contains("(zombie)"))
    });
}

pub fn bytes(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}
