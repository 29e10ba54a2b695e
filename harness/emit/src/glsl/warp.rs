//! Warp operations as subgroup operations, in the same forms as SPIR-V's.

use warpsmith_reference::{Collective, Data, Expr};

use super::value::Value;
use super::writer::Writer;
use crate::capitalised;
use crate::warp::{Exchange, collective};

impl Writer<'_> {
    pub(super) fn warp(&mut self, expr: &Expr) -> Value {
        let operands = self.expressions(&expr.operands);
        let operands = operands.into_iter().map(|one| self.bind(one)).collect();
        let thread = Value::named("gl_SubgroupInvocationID".to_owned(), Data::U32, false);
        collective(self, expr, operands, thread, &function)
    }
}

fn function(writer: &mut Writer, exchange: &Exchange<Value>) -> Option<Value> {
    let (value, mut ty) = (&exchange.operands[0].code, exchange.operands[0].ty);
    let (extension, call) = match exchange.op {
        Collective::Shuffle => {
            let source = exchange.source(writer).code;
            ("shuffle", format!("Shuffle({value}, {source})"))
        }
        Collective::ShuffleXor => {
            let mask = &exchange.operands[1].code;
            ("shuffle", format!("ShuffleXor({value}, {mask})"))
        }
        Collective::Ballot => {
            ty = Data::U32;
            let thread = &exchange.thread;
            ("ballot", format!("Ballot({value})[{thread} >> 5]"))
        }
        op => {
            let (name, width) = (capitalised(op.reduction()?), exchange.width);
            ("clustered", format!("Clustered{name}({value}, {width}u)"))
        }
    };
    writer.needs.subgroups.insert(extension);
    let call = Value::named(format!("subgroup{call}"), ty, false);
    Some(writer.temporary(ty, Some(&call)))
}
