//! The folder of managed tools, which several processes may share.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use super::installer::Installer;
use super::{Choice, Error, Installation, Origin, Release, Tool, search};
use crate::worker::Pool;

/// Written last. Conda packages and virtual environments hold their own path, so they cannot be
/// built elsewhere and renamed into place.
const COMPLETE: &str = ".complete";

#[derive(Clone, Debug)]
pub struct Store {
    root: PathBuf,
}

/// What to do about a managed release that is not installed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfMissing {
    Fail,
    Install,
}

impl Store {
    /// The store in `WARPSMITH_HOME`, or else in the user's cache folder.
    pub fn open() -> Result<Self, Error> {
        let folder = |name| {
            let value = env::var_os(name).filter(|value| !value.is_empty());
            value.map(PathBuf::from)
        };
        let cache = folder("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
        let root = folder("WARPSMITH_HOME").or(cache.map(|cache| cache.join("warpsmith")));
        Self::at(&root.ok_or(Error::NoHome)?)
    }

    /// Nothing is created before the first install.
    pub fn at(root: &Path) -> Result<Self, Error> {
        let root = std::path::absolute(root).map_err(store_error(root))?;
        Ok(Self { root })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Every release that is wholly installed.
    pub fn list(&self) -> Vec<Installation> {
        let releases = Tool::ALL.iter().flat_map(|tool| tool.releases());
        releases.filter_map(|r| self.installed(r)).collect()
    }

    pub fn installed(&self, release: Release) -> Option<Installation> {
        let complete = is_complete(&self.prefix(release));
        complete.then(|| self.contents(release))?
    }

    /// Installs `release` unless it is there already. Waits for any other process's install.
    pub fn install(&self, release: Release) -> Result<Installation, Error> {
        if let Some(installation) = self.installed(release) {
            return Ok(installation);
        }
        let lock = self.lock()?;
        if let Some(installation) = self.installed(release) {
            return Ok(installation);
        }

        let python = self.root.join("python");
        let installer = Installer::new(release, &python, &lock);
        if !is_complete(&python) || !installer.has_python() {
            clear(&python)?;
            installer.create_environment(&python)?;
            mark_complete(&python)?;
        }
        let (prefix, downloads) = (self.prefix(release), self.root.join("downloads"));
        clear(&prefix)?;
        clear(&downloads)?;
        installer.install(&prefix, &downloads)?;
        clear(&downloads)?;
        let installation = self.contents(release).ok_or_else(|| Error::Install {
            release,
            reason: format!("its package has no {}", release.tool().row().file),
        })?;
        mark_complete(&prefix)?;
        Ok(installation)
    }

    /// Resolves `tool` to the last of `choices` that names it, else to a build that the machine
    /// already has, else to the default release.
    pub fn locate(
        &self,
        tool: Tool,
        choices: &[Choice],
        if_missing: IfMissing,
        pool: &Pool,
    ) -> Result<Installation, Error> {
        let release = match choices.iter().rfind(|choice| choice.tool() == tool) {
            Some(Choice::Path { path, .. }) => return search::at_path(tool, path, pool),
            Some(Choice::Managed(release)) => *release,
            None => match tool.on_system(pool)? {
                Some(installation) => return Ok(installation),
                None => tool.default_release(),
            },
        };
        match if_missing {
            IfMissing::Install => self.install(release),
            IfMissing::Fail => self.installed(release).ok_or(Error::Missing(release)),
        }
    }

    fn prefix(&self, release: Release) -> PathBuf {
        let tool = self.root.join("tools").join(release.tool().to_string());
        tool.join(release.version())
    }

    fn contents(&self, release: Release) -> Option<Installation> {
        let files = search::files_at(release.tool(), &self.prefix(release));
        Some(Installation {
            tool: release.tool(),
            version: release.version().to_owned(),
            origin: Origin::Managed,
            path: files.into_iter().next()?,
        })
    }

    fn lock(&self) -> Result<File, Error> {
        fs::create_dir_all(&self.root).map_err(store_error(&self.root))?;
        let path = self.root.join("lock");
        let mut options = File::options();
        options.read(true).append(true).create(true);
        let file = options.open(&path).map_err(store_error(&path))?;
        file.lock().map_err(store_error(&path))?;
        Ok(file)
    }
}

fn is_complete(folder: &Path) -> bool {
    folder.join(COMPLETE).exists()
}

fn mark_complete(folder: &Path) -> Result<(), Error> {
    let mark = || {
        // After a power cut the mark must not be on disk without the files.
        rustix::fs::syncfs(File::open(folder)?)?;
        File::create(folder.join(COMPLETE))?.sync_all()
    };
    mark().map_err(store_error(folder))
}

/// The mark goes first, in case this too is interrupted.
fn clear(folder: &Path) -> Result<(), Error> {
    let removals = [
        fs::remove_file(folder.join(COMPLETE)),
        fs::remove_dir_all(folder),
    ];
    let mut errors = removals.into_iter().filter_map(Result::err);
    match errors.find(|error| error.kind() != io::ErrorKind::NotFound) {
        Some(error) => Err(store_error(folder)(error)),
        None => Ok(()),
    }
}

fn store_error(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Store {
        path: path.to_owned(),
        source,
    }
}
