//! What the page shows of one finding's folder.

use std::path::{Path, PathBuf};

use serde::Serialize;
use warpsmith_reference::Solved;

use super::excerpt::Excerpt;
use crate::files::plain_file;
use crate::{Error, Finding, Folder, WrongLane, files};

/// How many wrong lanes the page lists for a finding.
pub(super) const LANES: usize = 64;

pub(super) struct Specimen {
    pub finding: Finding,
    pub folder: Folder,
    pub exhibits: Exhibits,
    pub is_damaged: bool,
    /// The folder of the hunt that filed it.
    pub hunt: Option<PathBuf>,
}

#[derive(Serialize)]
pub(super) struct Exhibits {
    kernel: Pane,
    listings: Vec<Pane>,
    lanes: Vec<Lane>,
    diagnostic: Excerpt,
}

/// A file, with either its text or the reason why that is missing.
#[derive(Serialize)]
struct Pane {
    stage: Option<String>,
    file: String,
    excerpt: Option<Excerpt>,
    error: Option<String>,
}

#[derive(Serialize)]
struct Lane {
    #[serde(flatten)]
    wrong: WrongLane,
    expected_bits: Option<String>,
    actual_bits: Option<String>,
}

impl Specimen {
    /// Only the loss of `finding.json` loses the finding.
    pub fn read(folder: Folder, errors: &mut Vec<Error>) -> Option<Self> {
        let errors_before = errors.len();
        let finding = plain_file(&folder.record()).and_then(|_| folder.read());
        let finding = finding.map_err(|error| errors.push(error)).ok()?;

        let mut solve = |path: &Path| {
            let solved = plain_file(path).and_then(|_| files::read_kernel(path));
            solved.map_err(|error| errors.push(error)).ok()
        };
        let (smallest, original) = (folder.smallest(&finding), folder.original());
        let case = solve(&smallest);
        if original != smallest {
            solve(&original);
        }

        let kernel = Pane::read(&smallest, None, errors);
        let listings = (finding.listings.iter())
            .map(|listing| Pane::read(&folder.0.join(&listing.file), listing.stage.clone(), errors))
            .collect();
        let lanes = finding.wrong_lanes.iter().take(LANES);
        let exhibits = Exhibits {
            kernel,
            listings,
            lanes: lanes.map(|lane| Lane::new(lane, case.as_ref())).collect(),
            diagnostic: Excerpt::of(&finding.detail),
        };
        Some(Self {
            finding,
            hunt: super::search::hunt_of(&folder.0).map(Path::to_owned),
            folder,
            exhibits,
            is_damaged: errors.len() > errors_before,
        })
    }

    /// Orders the specimens of one bug, best first.
    pub fn rank(&self) -> impl Ord + use<> {
        let kernel = self.exhibits.kernel.excerpt.as_ref();
        let text = kernel.map(|excerpt| (excerpt.text.len(), excerpt.text.clone()));
        (self.is_damaged, self.finding.rank(), text)
    }
}

impl Pane {
    fn read(path: &Path, stage: Option<String>, errors: &mut Vec<Error>) -> Self {
        let read = Excerpt::read(path);
        Self {
            stage,
            file: path.file_name().unwrap_or_default().display().to_string(),
            error: read.as_ref().err().map(Error::to_string),
            excerpt: read.map_err(|error| errors.push(error)).ok(),
        }
    }
}

impl Lane {
    fn new(wrong: &WrongLane, case: Option<&Solved>) -> Self {
        let difference = &wrong.difference;
        let mut outputs = case.into_iter().flat_map(|case| &case.expected);
        let output = outputs.find(|output| output.name.as_str() == difference.buffer);
        let bits = |value: &str| hexadecimal(value, output?.element.scalar.bytes());
        Self {
            wrong: wrong.clone(),
            expected_bits: bits(&difference.expected),
            actual_bits: bits(&difference.actual),
        }
    }
}

/// A lost sign or a swapped byte shows in the bits, and not in the number.
fn hexadecimal(decimal: &str, bytes: usize) -> Option<String> {
    let bits = decimal.parse::<i128>().ok()? & ((1 << (8 * bytes)) - 1);
    Some(format!("0x{bits:0digits$x}", digits = 2 * bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_have_the_width_of_the_lane() {
        assert_eq!(hexadecimal("-2", 2).unwrap(), "0xfffe");
        assert_eq!(hexadecimal("5", 4).unwrap(), "0x00000005");
        assert_eq!(hexadecimal("-1", 8), hexadecimal(&u64::MAX.to_string(), 8));
        assert_eq!(hexadecimal("undefined", 1), None);
    }
}
