//! Checks inputs on one chain.

use std::path::PathBuf;
use std::slice;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use warpsmith_backends::toolchain::Store;
use warpsmith_backends::worker::{Limits, Pool};
use warpsmith_backends::{Lab, Setup, Verdict, options};
use warpsmith_reference::{Profile, Solved, parse};
use warpsmith_triage::{Finding, Groups, Ledger, Sighting, Target};

use crate::sensor::Sensor;
use crate::{Breeder, Settings, Tally};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Pass,
    /// It is no kernel for this backend, or a tool does not support it.
    ThrownAway,
    /// Its bug is listed or filed. Its children would mostly hit that too, so it is not kept.
    Known,
    /// A new finding or a fault of warpsmith's own, and what to do with the input.
    Stop(String),
}

pub struct Session {
    pub breeder: Breeder,
    pub tally: Tally,
    target: &'static Target,
    ledger: Option<Ledger<'static>>,
    pool: Arc<Pool>,
    groups: Groups,
    sensor: Sensor,
    flags: String,
    cpu_at_start: f64,
}

impl Session {
    /// Installs the managed tools that are missing, and tries the kernels of the known bugs.
    pub fn start(settings: &Settings) -> Result<Self> {
        let guidance = settings.theme.guidance();
        let sensor = Sensor::new(guidance, settings.backend)?;
        let cpu = Duration::from_secs(settings.cpu_limit.into());
        let limits = Limits {
            cpu,
            wall: 30 * cpu,
            ..Limits::default()
        };
        let lab = Lab {
            pool: Arc::new(sensor.attach(Pool::new(&settings.executable, limits)?)),
            store: Store::open()?,
            setup: Setup {
                choices: settings.choices.clone(),
                install: true,
                device: settings.device,
                architecture: None,
            },
            announce: |release| eprintln!("warpsmith: installing {release}"),
        };
        let chain = lab.chain(settings.backend)?;
        ensure!(
            sensor.counters()? > 0,
            "{} has no edge counters; without WARPSMITH_USE the target builds one that has",
            chain.tools()[0]
        );
        // A session lasts as long as its process.
        let target: &Target = Box::leak(Box::new(chain.into()));
        let (chain, targets) = (&target.chain, slice::from_ref(target));
        let groups = Groups::of_known(&settings.known, &[chain])?;
        let open =
            |root: &PathBuf| Ledger::open(root, targets, groups.clone(), true, 0.0, &announce);
        let ledger = settings.findings.as_ref().map(open).transpose()?;
        Ok(Self {
            breeder: Breeder::new(settings, chain),
            tally: Tally::new(guidance, sensor.counters()?),
            cpu_at_start: cpu_seconds(&lab.pool),
            flags: settings.flags(),
            pool: lab.pool,
            target,
            ledger,
            groups,
            sensor,
        })
    }

    /// What is under test, in a line.
    pub fn describe(&self) -> String {
        let tools: Vec<_> = self
            .target
            .chain
            .tools()
            .iter()
            .map(ToString::to_string)
            .collect();
        let (backend, device) = (self.target.chain.backend, self.target.chain.device());
        format!("{backend} with {}, on {device}", tools.join(", "))
    }

    /// `counters` must be [`Tally::counters`] long. They are left alone if no compiler gets the input.
    pub fn check(&mut self, input: &[u8], counters: &mut [u8]) -> Result<Outcome> {
        let (reached, seconds) = (self.tally.reached(), self.tally.cpu_seconds);
        let outcome = match solve(input, &self.target.chain.profile) {
            Ok(case) => self.compile(case, counters)?,
            Err(cause) => {
                if self.tally.thrown_away == 0 {
                    eprintln!("warpsmith: the first input that is thrown away: {cause}");
                }
                Outcome::ThrownAway
            }
        };
        self.tally.inputs += 1;
        self.tally.thrown_away += u64::from(outcome == Outcome::ThrownAway);
        self.tally.known += u64::from(outcome == Outcome::Known);
        self.tally.cpu_seconds = cpu_seconds(&self.pool) - self.cpu_at_start;
        let new = self.tally.reached() - reached;
        self.breeder.learn(new, self.tally.cpu_seconds - seconds);
        Ok(outcome)
    }

    fn compile(&mut self, case: Solved, counters: &mut [u8]) -> Result<Outcome> {
        self.sensor.reset()?;
        let (verdict, artifacts) = self.target.chain.check_and_keep(&case)?;
        self.sensor.read(&artifacts, counters)?;
        self.tally.see(counters);
        let failure = match verdict {
            Verdict::Pass => return Ok(Outcome::Pass),
            Verdict::Unsupported(_) => return Ok(Outcome::ThrownAway),
            Verdict::Error(cause) => {
                let advice = "Please report this, with the artifact named below.";
                let text = format!("a fault of warpsmith's own: {cause}\n{advice}");
                return Ok(Outcome::Stop(text));
            }
            Verdict::Fail(failure) => *failure,
        };
        let sighting = Sighting::alone(case, failure);
        let finding = self.groups.classify(&self.target.chain, &sighting)?;
        let goes_on = match &self.ledger {
            _ if finding.known => true,
            Some(ledger) => file(ledger, &sighting).map(|()| true)?,
            None => finding.is_unsorted() && self.reduces_to_known(&sighting)?,
        };
        if goes_on {
            if sighting.failure.is_endless() {
                self.target.chain.expect_hangs(sighting.failure.stage);
            }
            return Ok(Outcome::Known);
        }
        Ok(Outcome::Stop(format!(
            "{} in {}\n{}\nFor a report, and an entry for the list of known bugs, give the \
             artifact named below to:\n  warpsmith reduce {} ARTIFACT",
            finding.kind,
            finding.stage,
            sighting.failure.detail.trim(),
            self.flags
        )))
    }

    /// A known bug may come in a guise that its triggers miss, which only a reduction shows.
    fn reduces_to_known(&self, sighting: &Sighting) -> Result<bool> {
        let (scratch, groups) = (tempfile::tempdir()?, self.groups.clone());
        let ledger = Ledger::open(
            scratch.path(),
            slice::from_ref(self.target),
            groups,
            true,
            0.0,
            &|_| {},
        )?;
        file(&ledger, sighting)?;
        Ok(ledger.findings().iter().all(|(finding, _)| finding.known))
    }
}

fn file(ledger: &Ledger, sighting: &Sighting) -> Result<()> {
    ledger.record(0, vec![sighting.clone()])?;
    while ledger.backlog().unlike + ledger.backlog().alike > 0 {
        ledger.examine_next()?;
    }
    Ok(ledger.save_counts()?)
}

fn announce(finding: &Finding) {
    if !finding.known {
        eprintln!("warpsmith: found {}: {}", finding.id, finding.title);
    }
}

fn solve(input: &[u8], profile: &Profile) -> Result<Solved> {
    let mut case = parse(str::from_utf8(input)?)?.case.into_case();
    case.options = options::read(&case.options).map_err(anyhow::Error::msg)?;
    Ok(Solved::new(case, profile)?)
}

fn cpu_seconds(pool: &Pool) -> f64 {
    let workers = pool.cpu_seconds();
    ProcessTime::now().as_duration().as_secs_f64() + workers.compilers + workers.warpsmith
}
