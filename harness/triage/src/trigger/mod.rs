//! Triggers: the pattern without which a bug vanishes, and a rewrite that neutralises it.
//!
//! A rewrite keeps the meaning, so a failure that passes once a bug's trigger is neutralised is a
//! duplicate of that bug, and a kernel with the trigger neutralised is steered away from it.

mod apply;
mod arithmetic;
mod control;
mod find;
mod lanes;
mod named;
mod opaque;
mod pattern;
mod rewrite;
mod signatures;
mod site;
mod spaces;

use std::fmt;

use serde::{Deserialize, Serialize};
use warpsmith_reference::{Case, Profile, Solved};

pub use find::{find, promotion, restatements, shared, widen};
use pattern::Pattern;
use rewrite::Rewrite;
use site::sites;

/// In TOML, for example:
///
/// ```toml
/// code = { pattern = { kind = "lt", scalars = ["i8"], vector = true }, rewrite = "split-lanes" }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Trigger(Form);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
enum Form {
    Code {
        pattern: Pattern,
        rewrite: Rewrite,
    },
    /// A compiler option, which is dropped unless `instead` gives it another value.
    Option {
        key: String,
        value: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        instead: Option<String>,
    },
}

impl Trigger {
    fn code(pattern: Pattern, rewrite: Rewrite) -> Self {
        Self(Form::Code { pattern, rewrite })
    }

    pub fn matches(&self, case: &Case) -> bool {
        match &self.0 {
            Form::Code { pattern, .. } => sites(case).iter().any(|site| pattern.matches(site)),
            Form::Option { key, value, .. } => {
                (case.options.iter()).any(|(k, v)| k.as_str() == key && v == value)
            }
        }
    }

    /// Rewrites every match that the rewrite suits. The result has the same expected buffers and is
    /// valid under the profile. `None` if nothing changes, or the profile does not allow it.
    pub fn neutralise(&self, solved: &Solved, profile: &Profile) -> Option<Solved> {
        let mut case = solved.to_case();
        let changed = self.apply(&mut case, profile);
        approve(changed.then_some(case)?, solved, profile)
    }

    /// Returns whether anything changed.
    fn apply(&self, case: &mut Case, profile: &Profile) -> bool {
        match &self.0 {
            Form::Code { pattern, rewrite } => apply::apply(case, pattern, *rewrite, profile),
            Form::Option { .. } if !self.matches(case) => false,
            Form::Option { key, instead, .. } => {
                case.options.retain(|name, value| match instead {
                    _ if name.as_str() != key => true,
                    Some(instead) => {
                        value.clone_from(instead);
                        true
                    }
                    None => false,
                });
                true
            }
        }
    }
}

/// [`Trigger::neutralise`] for several triggers in turn. It costs one interpretation, unless the
/// profile forbids some rewrite, which is then left out.
pub fn neutralise_all<'a>(
    triggers: impl IntoIterator<Item = &'a Trigger>,
    solved: &Solved,
    profile: &Profile,
) -> Option<Solved> {
    let mut case = solved.to_case();
    let mut applied: Vec<&Trigger> = triggers.into_iter().collect();
    applied.retain(|trigger| trigger.apply(&mut case, profile));
    if applied.is_empty() {
        return None;
    }
    approve(case, solved, profile).or_else(|| {
        applied.iter().fold(None, |so_far, trigger| {
            let next = trigger.neutralise(so_far.as_ref().unwrap_or(solved), profile);
            next.or(so_far)
        })
    })
}

fn approve(case: Case, solved: &Solved, profile: &Profile) -> Option<Solved> {
    let rewritten = Solved::new(case, profile).ok()?;
    debug_assert!(
        rewritten.expected == solved.expected,
        "a rewrite changed the meaning of\n{}\nto that of\n{}",
        solved.case,
        rewritten.case
    );
    (rewritten.expected == solved.expected).then_some(rewritten)
}

/// A phrase for a title, such as "lt on i8 vectors".
impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Form::Code { pattern, .. } => pattern.fmt(f),
            Form::Option { key, value, .. } => write!(f, "option {key}={value}"),
        }
    }
}

#[cfg(test)]
mod tests;
