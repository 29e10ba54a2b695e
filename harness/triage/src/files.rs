//! Reads and writes the files that users keep.

use std::fs::{self, File, Permissions};
use std::hash::Hasher;
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use warpsmith_backends::options;
use warpsmith_reference::{Checked, Profile, Solved, check, interpret, limits, parse};

use crate::Error;

/// The version of every JSON and TOML format that this release writes, and the newest it reads.
pub const FORMAT: u32 = 1;

/// Begins the name of a file that is still being written.
const UNFINISHED: &str = ".unfinished-";

/// Any text file that warpsmith reads is held to the limit of a kernel's.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let limit = limits::FILE_BYTES;
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::read(path, error))?;
    if bytes.len() > limit {
        return Err(Error::read(
            path,
            format!("larger than the limit of {limit} bytes"),
        ));
    }
    let text = String::from_utf8(bytes).map_err(|error| Error::read(path, error))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Returns the file's size. A link could stand for any file of this machine, and a pipe
/// would never end.
pub(crate) fn plain_file(path: &Path) -> Result<u64, Error> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(metadata.len()),
        Ok(metadata) if metadata.is_symlink() => Err(Error::read(
            path,
            "a symbolic link, which warpsmith does not follow in a finding",
        )),
        Ok(_) => Err(Error::read(path, "not a regular file")),
        Err(error) => Err(Error::read(path, error)),
    }
}

/// Reads a `.ws` file that is free of undefined behaviour, and solves it.
pub fn read_kernel(path: &Path) -> Result<Solved, Error> {
    solve(&read_text(path)?).map_err(|cause| Error::read(path, cause))
}

/// The error begins with the line and column, if it has any.
pub fn solve(text: &str) -> Result<Solved, String> {
    let parsed = parse(text).map_err(|error| error.to_string())?;
    let expected = interpret(&parsed.case, &Profile::FULL)
        .map_err(|undefined| format!("{}: {undefined}", parsed.position(&undefined)))?;
    let mut case = parsed.case.into_case();
    case.options = options::read(&case.options)?;
    let case: Checked = check(case).map_err(|error| error.to_string())?;
    Ok(Solved { case, expected })
}

/// Reads an object that has a `format`.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let text = read_text(path)?;
    let damaged = |error| Error::read(path, error);
    let Versioned { format } = serde_json::from_str(&text).map_err(damaged)?;
    check_format(format).map_err(|cause| Error::read(path, cause))?;
    serde_json::from_str(&text).map_err(damaged)
}

pub fn check_format(format: u32) -> Result<(), String> {
    match format {
        FORMAT => Ok(()),
        0 => Err("the first format is 1".to_owned()),
        _ => Err(format!(
            "the format is {format}, and this warpsmith reads format {FORMAT}; upgrade it"
        )),
    }
}

/// The fields of `body` as one object, with the format's number in front.
pub fn to_json(body: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Versioned<T> {
        format: u32,
        #[serde(flatten)]
        body: T,
    }
    let object = Versioned {
        format: FORMAT,
        body,
    };
    serde_json::to_string_pretty(&object).expect("the body is an object with text for keys") + "\n"
}

/// Removes what a killed [`write`] left in a folder to which nobody else is writing.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
            // A file that stays only takes room.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A short name that follows from `bytes`, in every release.
pub fn digest(bytes: impl AsRef<[u8]>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes.as_ref());
    hasher.finish()
}

/// Replaces a file in one step, and makes its folder if need be. A script becomes executable.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    let contents = contents.as_ref();
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        let mode = if contents.starts_with(b"#!/") {
            0o777
        } else {
            0o666
        };
        let mut file = tempfile::Builder::new()
            .prefix(UNFINISHED)
            .permissions(Permissions::from_mode(mode))
            .tempfile_in(folder)?;
        file.write_all(contents)?;
        file.as_file().sync_data()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(Error::write(path))
}
