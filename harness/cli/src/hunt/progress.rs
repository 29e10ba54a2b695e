//! Live progress on stderr: redrawn on a terminal, and a line now and then in a log.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};
use warpsmith_triage::Finding;

use super::Campaign;
use crate::book::fingerprint;
use crate::output::{self, plural};
use crate::summary::Counts;

const LOG_EVERY: Duration = Duration::from_secs(10);

pub struct Progress {
    bar: ProgressBar,
    logged: Mutex<Instant>,
    reducing: AtomicBool,
}

impl Progress {
    pub fn start(campaign: &Campaign) -> Self {
        output::note(&format!("Hunting into {}", campaign.out.display()));
        for target in &campaign.targets {
            output::note(&format!(
                "  {:8} {}",
                target.chain.backend,
                fingerprint(target)
            ));
        }
        let style = ProgressStyle::with_template("{msg}").expect("a valid template");
        Self {
            bar: ProgressBar::no_length().with_style(style),
            logged: Mutex::new(Instant::now()),
            reducing: AtomicBool::new(false),
        }
    }

    pub fn set_reducing(&self, reducing: bool) {
        self.reducing.store(reducing, Ordering::Relaxed);
    }

    /// `kernels` are those of this run.
    pub fn show(&self, backends: &[Counts], kernels: u64) {
        let elapsed = self.bar.elapsed();
        let speed = kernels as f64 / elapsed.as_secs_f64();
        let mut head = format!("{} {speed:.1} kernels/s", FormattedDuration(elapsed));
        if self.reducing.load(Ordering::Relaxed) {
            head += ", reducing";
        }
        let lines = backends
            .iter()
            .map(|counts| format!("{}: {}", counts.name, counts.verdicts()));
        let lines: Vec<_> = [head].into_iter().chain(lines).collect();
        if !self.bar.is_hidden() {
            self.bar.set_message(lines.join("\n  "));
        } else if let Ok(mut logged) = self.logged.lock()
            && logged.elapsed() >= LOG_EVERY
        {
            *logged = Instant::now();
            output::note(&lines.join(" | "));
        }
    }

    pub fn announce(&self, finding: &Finding) {
        let line = format!(
            "{} {} {}: {} ({})",
            FormattedDuration(self.bar.elapsed()),
            if finding.known { "known" } else { "found" },
            finding.id,
            finding.title,
            plural(finding.statements, "statement")
        );
        self.bar.suspend(|| output::note(&line));
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}
