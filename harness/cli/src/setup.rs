//! The flags that choose compilers, devices and backends, which most commands share.

use std::env;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use bytesize::ByteSize;
use warpsmith_backends::toolchain::{self, Choice, Origin, Store};
use warpsmith_backends::worker::{Limits, Pool};
use warpsmith_backends::{Backend, Chain, Device, Lab, Setup, SetupError, options};
use warpsmith_triage::Finding;

use crate::output;

#[derive(clap::Args)]
#[command(next_help_heading = "Compilers and devices")]
pub struct LabFlags {
    /// Use a managed version of a tool, or your own build
    #[arg(long = "use", value_name = "TOOL@VERSION|TOOL=PATH")]
    pub choices: Vec<Choice>,
    /// Where kernels run: cuda, vulkan, emulator or host [default: the best present]
    #[arg(long, value_name = "NAME", value_parser = parse_device)]
    pub device: Option<Device>,
    /// Compile for this architecture only, such as sm_90
    #[arg(long, value_parser = options::parse_architecture)]
    pub arch: Option<u32>,
    /// Fetch the managed tools that are missing
    #[arg(long)]
    pub install: bool,
    /// How many cores to use [default: all]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZero<usize>>,
    /// The CPU time after which one call to a compiler counts as a hang [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub cpu_limit: Option<Duration>,
    /// The memory beyond which one call to a compiler counts as a crash [default: 4GiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    pub memory_limit: Option<u64>,
}

pub fn parse_device(name: &str) -> Result<Device, String> {
    let parsed = name.parse();
    parsed.map_err(|_| "the devices are cuda, vulkan, emulator and host".to_owned())
}

pub fn parse_duration(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(&text.to_ascii_lowercase()) {
        Ok(duration) if duration > Duration::from_secs(365 * 24 * 3600) => {
            Err("the longest time is a year".to_owned())
        }
        Ok(duration) if !duration.is_zero() => Ok(duration),
        _ => Err("give a time such as 90s, 10m or 8h".to_owned()),
    }
}

pub fn parse_memory(text: &str) -> Result<u64, String> {
    match text.trim().parse::<ByteSize>() {
        Ok(size) if (ByteSize::mib(64)..=ByteSize::tib(1)).contains(&size) => Ok(size.as_u64()),
        _ => Err("give a size from 64MiB to 1TiB, such as 2GiB".to_owned()),
    }
}

pub fn pool(limits: Limits) -> Result<Pool> {
    let executable = env::current_exe().context("cannot find the warpsmith executable")?;
    Ok(Pool::new(executable, limits)?)
}

impl LabFlags {
    /// Also sizes the thread pool.
    pub fn lab(&self) -> Result<Lab> {
        let threads = self.jobs.map_or(0, NonZero::get);
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build_global()?;
        let usual = Limits::default();
        let cpu = self.cpu_limit.unwrap_or(usual.cpu);
        let limits = Limits {
            cpu,
            wall: 10 * cpu,
            resident_bytes: self.memory_limit.unwrap_or(usual.resident_bytes),
            ..usual
        };
        Ok(Lab {
            pool: Arc::new(pool(limits)?),
            store: Store::open()?,
            setup: Setup {
                choices: self.choices.clone(),
                install: self.install,
                device: self.device,
                architecture: self.arch,
            },
            announce: |release| output::note(&format!("Installing {release}")),
        })
    }

    /// A lab with the managed versions that a finding was made with, unless flags choose others.
    pub fn lab_for(&self, finding: &Finding) -> Result<Lab> {
        let mut lab = self.lab()?;
        let managed = finding
            .tools
            .iter()
            .filter(|tool| tool.origin == Origin::Managed);
        let releases = managed.filter_map(|tool| tool.tool.release(&tool.version).ok());
        lab.setup.choices.splice(..0, releases.map(Choice::Managed));
        Ok(lab)
    }
}

pub fn note_unused_choices(choices: &[Choice], chains: &[Chain]) {
    for tool in choices.iter().map(Choice::tool) {
        if !chains.iter().any(|chain| chain.uses(tool)) {
            output::note(&format!(
                "warning: no backend here uses {tool}, so its `--use` does nothing"
            ));
        }
    }
}

/// The chains of the backends that the user named, each once.
pub fn chains(lab: &Lab, named: &[&'static Backend]) -> Result<Vec<Chain>> {
    let each = Backend::all().filter(|backend| named.contains(backend));
    Ok(each
        .map(|backend| lab.chain(backend))
        .collect::<Result<_, _>>()?)
}

/// The chains of all `backends` that can run here, and why the others cannot. What the user asked
/// for by name must be there.
pub fn available_chains(
    lab: &Lab,
    backends: impl Iterator<Item = &'static Backend>,
) -> Result<(Vec<Chain>, Vec<String>)> {
    let (mut chains, mut absent) = (Vec::new(), Vec::new());
    let chosen = |release| lab.setup.choices.contains(&Choice::Managed(release));
    for backend in backends {
        match lab.chain(backend) {
            Ok(chain) => chains.push(chain),
            Err(SetupError::Toolchain(toolchain::Error::Missing(release))) if chosen(release) => {
                return Err(toolchain::Error::Missing(release).into());
            }
            Err(error) if error.is_absence() => absent.push(format!("{backend}: {error}")),
            Err(error) => return Err(error.into()),
        }
    }
    if chains.is_empty() {
        bail!("no backend can run here\n  {}", absent.join("\n  "));
    }
    Ok((chains, absent))
}
