//! `warpsmith replay`: run a pack's kernels on this machine's GPU, which needs no compiler.

use std::iter::zip;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use warpsmith_backends::toolchain::Tool;
use warpsmith_backends::worker::Pool;
use warpsmith_backends::{Extent, Verdict};
use warpsmith_reference::Solved;
use warpsmith_triage::{Finding, Groups, Ledger, Sighting, Target};

use crate::book::{self, Book, Done, SAVE_EVERY};
use crate::pack::{Batch, Reader};
use crate::setup::LabFlags;
use crate::signals::Signals;
use crate::summary::{self, Summary};
use crate::{Exit, output};

/// How many damaged modules are named.
const DAMAGE: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  warpsmith replay night.pack --device cuda --out replayed
  warpsmith replay night.pack --device emulator")]
#[command(mut_arg("arch", |arch| arch.hide(true)))]
pub struct Arguments {
    /// A file from `hunt --pack`
    #[arg(value_name = "FILE")]
    pack: PathBuf,
    /// The folder for findings; a replay that is in it goes on [default: one in warpsmith-out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lab: LabFlags,
}

struct Replay<'a> {
    targets: &'a [Target],
    /// Each target's among the book's backends.
    places: Vec<usize>,
    /// The key of the modules that are done, which the first target keeps for all.
    plan: String,
    ledger: Ledger<'a>,
    pool: &'a Pool,
    /// With the time of the last save.
    book: Mutex<(Book, Instant)>,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (json, shown) = (arguments.json, arguments.pack.display());
    let signals = Signals::handle(move || Summary::of_nothing(json))?;
    let mut tools = arguments.lab.choices.iter().map(|choice| choice.tool());
    ensure!(
        arguments.lab.arch.is_none() && tools.all(|tool| tool == Tool::VulkanDriver),
        "a pack is compiled already, so only `--use vulkan-driver` applies, and no `--arch`"
    );
    let refusal = || format!("cannot replay {shown}");
    let mut reader = Reader::open(&arguments.pack).with_context(refusal)?;
    let lab = arguments.lab.lab()?;
    let mut targets = Vec::new();
    for (target, proof) in reader.targets(&lab).with_context(refusal)? {
        target.chain.accept(&proof)?;
        targets.push(target);
    }
    signals.cancel(&lab.pool);

    let plan = format!("pack {:016x}", reader.id());
    let out = (arguments.out).unwrap_or_else(|| default_folder(&plan, &targets));
    output::note(&format!("Replaying into {}", out.display()));
    let mut book = Book::open(&out)?;
    let places = targets.iter().map(|target| book.enter(target));
    let places = places.collect::<Result<Vec<_>>>()?;
    book.record.not_checked =
        summary::blind_spots(targets.iter().map(|target| &target.chain), Extent::Usual);
    book.begin(None);
    book.save(&lab.pool)?;
    let announce = |new: &Finding| output::note(&format!("found {}: {}", new.id, new.title));
    let (root, seconds) = (book.findings(), book.record.seconds);
    let replay = Replay {
        ledger: Ledger::open(
            &root,
            &targets,
            Groups::default(),
            false,
            seconds,
            &announce,
        )?,
        targets: &targets,
        places,
        plan,
        pool: &lab.pool,
        book: Mutex::new((book, Instant::now())),
    };

    let damage = Mutex::new(Vec::new());
    let done = replay.done(&mut replay.book().0).clone();
    let frames = zip(0.., reader).filter(|&(number, _)| !done.contains(number));
    let end = frames.par_bridge().try_for_each(|(number, frame)| {
        match frame.and_then(|frame| Batch::decode(&frame, &targets)) {
            Ok(batch) => return replay.check(number, &batch),
            Err(error) => {
                let mut damage = damage.lock().unwrap_or_else(PoisonError::into_inner);
                if damage.len() < DAMAGE {
                    damage.push(format!("{shown}: module {number}: {error:#}"));
                }
            }
        }
        Ok(())
    });
    let mut summary = (replay.book().0).close(&replay.ledger, &lab.pool, vec![end])?;
    let damage = damage.into_inner().unwrap_or_else(PoisonError::into_inner);
    summary.errors.extend(damage);
    summary.add_up();
    if summary.kernels == 0 && summary.errors.is_empty() && !summary.interrupted {
        summary.errors.push(format!("{shown} holds no kernel"));
    }
    summary.finish(json)
}

impl Replay<'_> {
    fn check(&self, number: u64, batch: &Batch) -> Result<()> {
        let (chain, place) = (&self.targets[batch.target].chain, self.places[batch.target]);
        // The profile of a Vulkan device may be narrower than that of the one that was there.
        let (mut kernels, mut seeds, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
        for &(position, seed) in &batch.wanted {
            let case = &batch.cases[position];
            match Solved::new(case.to_case(), &chain.profile) {
                Ok(_) => {
                    kernels.push((position, case));
                    seeds.push(seed);
                }
                Err(_) => refusals.push(Verdict::Unsupported("beyond the device".to_owned())),
            }
        }
        let verdicts = chain.replay(&batch.module, &kernels)?;

        let (mut sightings, mut trace) = (Vec::new(), None);
        for (((position, case), seed), verdict) in zip(zip(kernels, seeds), &verdicts) {
            match verdict {
                Verdict::Error(cause) => self.book().0.keep_error(place, seed, case, cause)?,
                Verdict::Fail(failure) => sightings.push(Sighting {
                    batch: Arc::clone(&batch.cases),
                    position,
                    failure: (**failure).clone(),
                    seed: Some(seed),
                    trace: Some(Arc::clone(
                        trace.get_or_insert_with(|| chain.trace_module(&batch.module).into()),
                    )),
                }),
                Verdict::Pass | Verdict::Unsupported(_) => {}
            }
        }
        self.ledger.record(batch.target, sightings)?;

        let (book, saved) = &mut *self.book();
        for verdict in verdicts.iter().chain(&refusals) {
            book.record.backends[place].counts.add(verdict);
        }
        self.done(book).insert(number);
        if saved.elapsed() >= SAVE_EVERY {
            self.ledger.save_counts()?;
            book.save(self.pool)?;
            *saved = Instant::now();
        }
        Ok(())
    }

    fn done<'b>(&self, book: &'b mut Book) -> &'b mut Done {
        let first = &mut book.record.backends[self.places[0]];
        first.done.entry(self.plan.clone()).or_default()
    }

    fn book(&self) -> MutexGuard<'_, (Book, Instant)> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn default_folder(plan: &str, targets: &[Target]) -> PathBuf {
    let setting: String = targets.iter().map(book::fingerprint).collect();
    book::default_folder("replay", &(setting + plan))
}
