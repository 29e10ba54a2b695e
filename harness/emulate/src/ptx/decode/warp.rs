//! Decodes `shfl.sync`, `vote.sync` and `redux.sync`.

use super::Decoder;
use crate::Trap;
use crate::bits::Int;
use crate::ptx::program::{Action, Meeting, Source};
use crate::warp::Exchange;

impl Decoder<'_, '_, '_> {
    pub fn warp(&mut self) -> Result<Action, Trap> {
        self.modifiers.require(&[("sync", ())])?;
        let result = self.modifiers.integer()?;
        let exchange = (self.modifiers).take(|word| Exchange::named(word, result.signed));
        let exchange = exchange.ok_or_else(|| self.modifiers.unsupported())?;
        let to = self.paired_destination(result)?;
        let value = self.source(exchange.operand())?;
        let selector = match exchange {
            Exchange::Shuffle(_) => self.sources(&[Int::U32; 2])?,
            _ => [Source::Constant(0); 2],
        };
        Ok(Action::Warp(Meeting {
            exchange,
            to,
            value,
            selector,
            members: self.source(Int::U32)?,
        }))
    }
}
