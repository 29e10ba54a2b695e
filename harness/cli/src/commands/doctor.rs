//! `warpsmith doctor`: the tools and devices here, and what each backend can check with them.

use std::fmt::Write;

use anyhow::Result;
use serde::Serialize;
use warpsmith_backends::devices::{cuda, host, vulkan};
use warpsmith_backends::toolchain::{Installation, Tool};
use warpsmith_backends::{Backend, Device, Extent, Lab};

use crate::setup::LabFlags;
use crate::{Exit, output};

#[derive(clap::Args)]
#[command(after_help = "Example:
  warpsmith doctor --use llvm=llvm-project/build")]
pub struct Arguments {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lab: LabFlags,
}

#[derive(Serialize)]
struct Checkup {
    tools: Vec<Item<Tool, Installation>>,
    devices: Vec<Item<Device, String>>,
    backends: Vec<Item<&'static str, Reach>>,
}

/// Has either `found` or `problem`.
#[derive(Serialize)]
struct Item<Name, Found> {
    name: Name,
    found: Option<Found>,
    problem: Option<String>,
}

#[derive(Serialize)]
struct Reach {
    device: Device,
    checked_through: &'static str,
    not_checked: Vec<String>,
}

fn item<N, F>(name: N, found: Result<F, impl Into<anyhow::Error>>) -> Item<N, F> {
    let (found, problem) = match found {
        Ok(found) => (Some(found), None),
        Err(error) => (None, Some(format!("{:#}", error.into()))),
    };
    Item {
        name,
        found,
        problem,
    }
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let lab = arguments.lab.lab()?;
    let reach = |backend| {
        lab.chain(backend).map(|chain| Reach {
            device: chain.device(),
            checked_through: chain.checked_through(),
            not_checked: chain.blind_spots(Extent::Usual),
        })
    };
    let checkup = Checkup {
        tools: Tool::ALL
            .iter()
            .map(|&tool| item(tool, lab.locate(tool)))
            .collect(),
        devices: vec![
            item(Device::Cuda, gpu(&lab)),
            item(Device::Vulkan, vulkan_device(&lab)),
            item(Device::Emulator, anyhow::Ok("built in".to_owned())),
            item(Device::Host, host(&lab)),
        ],
        backends: Backend::all()
            .map(|backend| item(backend.name, reach(backend)))
            .collect(),
    };
    match arguments.json {
        true => output::print_json(&checkup)?,
        false => output::print(&checkup.text()?)?,
    }
    let can_hunt = checkup
        .backends
        .iter()
        .any(|backend| backend.found.is_some());
    Ok(if can_hunt {
        Exit::NothingNew
    } else {
        Exit::CouldNotRun
    })
}

fn gpu(lab: &Lab) -> Result<String> {
    let gpu = lab
        .pool
        .ask(&(), &cuda::Probe)?
        .map_err(anyhow::Error::msg)?;
    Ok(format!("{} (sm_{})", gpu.name, gpu.architecture))
}

fn host(lab: &Lab) -> Result<String> {
    let compiler = lab.pool.ask(&(), &host::Probe)?;
    let compiler = compiler.map_err(anyhow::Error::msg)?;
    Ok(format!("{compiler}, with its sanitizers"))
}

fn vulkan_device(lab: &Lab) -> Result<String> {
    let device = lab
        .pool
        .ask(&lab.locate(Tool::VulkanDriver)?, &vulkan::Probe)?;
    let place = if device.is_gpu { "a GPU" } else { "the CPU" };
    Ok(format!("{}, on {place}", device.name))
}

impl Checkup {
    fn text(&self) -> Result<String> {
        let mut text = String::new();
        section(&mut text, "Tools", &self.tools, |tool| {
            format!(
                "{} ({}) at {}",
                tool.version,
                tool.origin,
                tool.path.display()
            )
        })?;
        section(&mut text, "\nDevices", &self.devices, String::clone)?;
        section(&mut text, "\nBackends", &self.backends, |reach| {
            let runs = format!(
                "runs the output of {} on {}",
                reach.checked_through, reach.device
            );
            let spots = reach.not_checked.iter();
            spots.fold(runs, |text, spot| format!("{text}\n{:17}{spot}", ""))
        })?;
        Ok(text)
    }
}

fn section<N: std::fmt::Display, F>(
    text: &mut String,
    heading: &str,
    items: &[Item<N, F>],
    describe: impl Fn(&F) -> String,
) -> Result<()> {
    writeln!(text, "{heading}")?;
    for item in items {
        let problem = || {
            format!(
                "unavailable: {}",
                item.problem.as_deref().unwrap_or_default()
            )
        };
        let state = item.found.as_ref().map_or_else(problem, &describe);
        writeln!(text, "  {:14} {state}", item.name)?;
    }
    Ok(())
}
