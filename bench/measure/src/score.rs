//! The mutation score: how many kernels it takes to notice a small fault in a compiler's PTX.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use strum::VariantArray;
use warpsmith_backends::{Chain, Language, differences, launch};
use warpsmith_emulate::{Schedule, TrapKind, ptx};
use warpsmith_reference::Solved;

use crate::faults::{self, Kind};
use crate::{case, output};

/// Faults are drawn from other kernels than those that must catch them.
const DRAWN_FROM: Range<u64> = 1_000_000..1_001_000;
const CAUGHT_BY: Range<u64> = 0..2000;
const OF_EACH_KIND: usize = 40;
const SET_ASIDE: &str = " # changes nothing: ";

struct Compiled {
    seed: u64,
    case: Solved,
    ptx: String,
}

fn compile(chain: &Chain, seed: u64) -> Result<Option<Compiled>> {
    let case = case(chain, seed)?;
    let Some(output) = output(chain, &case)? else {
        return Ok(None);
    };
    ensure!(
        output.language == Language::Ptx,
        "what `{}` runs on this machine is not PTX",
        chain.backend
    );
    let ptx = output.text();
    Ok(Some(Compiled { seed, case, ptx }))
}

fn compile_all(chain: &Chain, seeds: Range<u64>) -> Result<Vec<Compiled>> {
    let all = seeds.into_par_iter().map(|seed| compile(chain, seed));
    all.filter_map(Result::transpose).collect()
}

/// Every form of instruction is as likely as any other, however rare it is.
pub fn draw(chain: &Chain) -> Result<()> {
    let kernels = compile_all(chain, DRAWN_FROM)?;
    let lines = kernels.iter().flat_map(|one| one.ptx.lines());
    let all = lines.flat_map(faults::of_line);
    let all: BTreeMap<_, _> = all.map(|one| (one.name.clone(), one)).collect();
    let mut all: Vec<_> = all.into_values().collect();
    all.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    for &kind in Kind::VARIANTS {
        let (mut drawn, mut live) = (BTreeSet::new(), 0);
        for fault in all.iter().filter(|one| one.kind == kind) {
            drawn.insert(match fault.harmless {
                Some(reason) => format!("{}{SET_ASIDE}{reason}", fault.name),
                None => fault.name.clone(),
            });
            live += usize::from(fault.harmless.is_none());
            if live == OF_EACH_KIND {
                break;
            }
        }
        drawn.iter().for_each(|line| println!("{line}"));
    }
    Ok(())
}

fn is_caught(kernel: &Compiled, faulty: &str) -> Result<bool> {
    let launch = launch(&kernel.case, 0, Language::Ptx);
    let run =
        ptx::Module::parse(faulty).and_then(|module| module.run(&launch, Schedule::Ascending));
    match run {
        Ok(actual) => Ok(!differences(&kernel.case.expected, &actual).is_empty()),
        Err(trap) => {
            let is_ptx = !matches!(trap.kind, TrapKind::Invalid | TrapKind::Unsupported);
            ensure!(is_ptx, "the emulator cannot run the fault: {trap}");
            Ok(true)
        }
    }
}

/// The number of kernels up to the first that catches the fault, or else how many of all had it.
fn fate(kernels: &[Compiled], fault: &str) -> Result<Result<u64, usize>> {
    let mut met = 0;
    for kernel in kernels {
        if let Some(faulty) = faults::inject(&kernel.ptx, fault) {
            met += 1;
            if is_caught(kernel, &faulty).with_context(|| fault.to_owned())? {
                return Ok(Ok(kernel.seed + 1));
            }
        }
    }
    Ok(Err(met))
}

pub fn catch(chain: &Chain, list: &Path) -> Result<()> {
    let text = fs::read_to_string(list).with_context(|| list.display().to_string())?;
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let (set_aside, faults): (Vec<_>, Vec<_>) = lines.partition(|line| line.contains(SET_ASIDE));
    let kernels = compile_all(chain, CAUGHT_BY)?;
    let fates = faults.par_iter().map(|fault| fate(&kernels, fault));
    let mut needed = Vec::new();
    for (fault, fate) in faults.iter().zip(fates.collect::<Result<Vec<_>>>()?) {
        match fate {
            Ok(count) => println!("{count:5} {fault}"),
            Err(met) => println!("never {fault} (in {met} kernels)"),
        }
        needed.extend(fate.ok());
    }
    needed.sort();
    println!(
        "{} of {} faults are caught within {} kernels, half of those within {}; {} more change nothing",
        needed.len(),
        faults.len(),
        CAUGHT_BY.end,
        needed.get(needed.len() / 2).context("none is caught")?,
        set_aside.len()
    );
    Ok(())
}
