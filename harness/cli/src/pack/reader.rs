//! Reads a pack, which may come from anywhere. It names no path and no flag, each kernel goes
//! through the interpreter, and its code is only ever given to a GPU's driver or an emulator.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use warpsmith_backends::options::Options;
use warpsmith_backends::{Backend, Chain, Lab, Module, Proof};
use warpsmith_reference::{Name, Solved};
use warpsmith_triage::{Target, files};

use super::frames::{self, Next};
use super::{Header, Packed};

pub struct Reader {
    file: BufReader<File>,
    header: Header,
    has_ended: bool,
}

/// One module, ready to run.
pub struct Batch {
    /// Its place among the targets.
    pub target: usize,
    pub module: Module,
    pub cases: Arc<[Solved]>,
    /// The position and the seed of each kernel that is to run.
    pub wanted: Vec<(usize, u64)>,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = BufReader::new(File::open(path)?);
        frames::read_first_line(&mut file)?;
        let Next::Frame(first) = frames::next(&mut file)? else {
            bail!("it is cut short");
        };
        let header: Header = frames::decode(&first).context("its header is damaged")?;
        let count = header.backends.len();
        ensure!(
            (1..=Backend::all().count()).contains(&count),
            "it lists {count} backends"
        );
        Ok(Self {
            file,
            header,
            has_ended: false,
        })
    }

    pub fn id(&self) -> u64 {
        self.header.id
    }

    /// Binds each of the pack's backends to a device here, with what shows that the device works.
    pub fn targets(&mut self, lab: &Lab) -> Result<Vec<(Target, Proof)>> {
        let mut targets = Vec::new();
        for origin in std::mem::take(&mut self.header.backends) {
            let backend = origin
                .backend
                .parse()
                .map_err(|cause: String| anyhow!(cause))?;
            let chain = lab.remote_chain(backend, &origin.makers)?;
            let (good, mut cases) = unpack(&chain, origin.good)?;
            let proof = Proof {
                case: cases.remove(0),
                good,
                planted: unpack(&chain, origin.planted)?.0,
            };
            targets.push((chain.into(), proof));
        }
        Ok(targets)
    }
}

/// Gives frames for [`Batch::decode`], so that many cores can do that.
impl Iterator for Reader {
    type Item = Result<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let frame = match frames::next(&mut self.file) {
            Ok(Next::Frame(frame)) => Ok(frame),
            Ok(Next::End) => return None,
            Ok(Next::Torn) => Err(anyhow!("the file is cut short")),
            Err(error) => Err(error),
        };
        self.has_ended = frame.is_err();
        Some(frame)
    }
}

impl Batch {
    pub fn decode(frame: &[u8], targets: &[Target]) -> Result<Self> {
        let packed: Packed = frames::decode(frame)?;
        let is_it = |target: &Target| target.chain.backend.name == packed.backend;
        let target = targets.iter().position(is_it);
        let target = target.context("the pack does not list its backend")?;
        let seeds = packed.kernels.iter().enumerate();
        let wanted = seeds
            .filter_map(|(at, (_, seed))| Some((at, (*seed)?)))
            .collect();
        let (module, cases) = unpack(&targets[target].chain, packed)?;
        Ok(Self {
            target,
            module,
            cases: cases.into(),
            wanted,
        })
    }
}

fn unpack(chain: &Chain, packed: Packed) -> Result<(Module, Vec<Solved>)> {
    let unpack = || -> Result<_, String> {
        let count = packed.kernels.len();
        if !(1..=chain.backend.batch).contains(&count) {
            return Err(format!(
                "a module of `{}` cannot have {count} kernels",
                chain.backend
            ));
        }
        let option = |(key, value): (String, _)| Ok((Name::new(&key)?, value));
        let options: Result<Options, String> = packed.options.into_iter().map(option).collect();
        let parts = packed.parts.into_iter();
        let parts = parts.map(|(stage, bytes)| (stage, bytes.into_vec()));
        let cases = packed.kernels.iter().map(|(text, _)| files::solve(text));
        Ok((
            chain.assemble(&options?, parts)?,
            cases.collect::<Result<_, _>>()?,
        ))
    };
    unpack().map_err(|cause| anyhow!(cause))
}
