//! Narrows the blame within TVM, by switching its passes off one at a time.

use rayon::prelude::*;
use warpsmith_reference::Solved;

use super::{Chain, Culprit, Step};
use crate::stages::tvm::{LDG32, WITHOUT};
use crate::toolchain::Tool;
use crate::tools::tvm::{Spell, Spelled};
use crate::worker::Error;
use crate::{Failure, Verdict};

impl Chain {
    /// `None` if no one pass can be left out to make the kernel right.
    pub(super) fn tvm_pass(
        &self,
        case: &Solved,
        failure: &Failure,
    ) -> Result<Option<Culprit>, Error> {
        let optional = WITHOUT.values[1..]
            .iter()
            .map(|&(pass, _)| (pass, &WITHOUT, pass));
        let mut switches = vec![("InjectPTXLDG32", &LDG32, LDG32.default())];
        switches.extend(optional);
        switches.retain(|(_, knob, value)| knob.get(&case.options) != *value);
        let cures = switches.par_iter().map(|&(pass, knob, value)| {
            let mut changed = case.to_case();
            knob.set(&mut changed.options, value);
            let changed = Solved::new(changed, &self.profile).expect("options change no meaning");
            let verdict = self.check_one(&changed, failure.extent)?;
            Ok((verdict == Verdict::Pass).then_some(Culprit::Optional(pass)))
        });
        cures.find_map_first(Result::transpose).transpose()
    }

    /// A case's options in the words of TVM's Python interface, if this chain starts with a TVM
    /// that is here.
    pub fn spelled_for_tvm(&self, case: &Solved) -> Result<Option<Spelled>, Error> {
        let is_tvm = |step: &&Step| step.installation.tool == Tool::Tvm && !self.is_remote;
        let Some(step) = self.steps.first().filter(is_tvm) else {
            return Ok(None);
        };
        let (_, flags) = self.flags(&case.options).remove(0);
        self.pool
            .ask(&step.installation, &Spell { flags })
            .map(Some)
    }
}
