//! Loops. TIR's `for` only counts up, and computes its number of trips beforehand.

use warpsmith_reference::{Counted, Data, Expr, Op, Scalar, Spelling, Spellings, Storage};

use super::expression::operation;
use super::script::{Home, Script};
use super::term::Term;

/// More trips than this are neither counted here nor unrolled.
const MOST_TRIPS: usize = 256;

/// The numbers from `start` up to but not including `stop`.
struct Range {
    /// The type in which they are counted.
    scalar: Scalar,
    start: Term,
    stop: Term,
    step: i128,
    /// The counter is the negative of the number.
    is_negated: bool,
    is_constant: bool,
}

impl Script<'_> {
    pub fn counted(&mut self, counted: &Counted, spellings: Spellings) {
        let Some(range) = self.range(counted) else {
            return self.as_while(counted);
        };
        let number = |value: i128| Term::scalar(range.scalar, range.scalar.wrap(value));
        let (name, mut arguments) = (self.name("i"), Vec::new());
        let mut counter = Term::Atom(name.clone());
        if range.step == 1 || self.style.steps {
            arguments.extend([&range.start, &range.stop].map(Term::to_string));
            arguments.extend((range.step != 1).then(|| format!("step={}", number(range.step))));
        } else {
            let (span, step) = (range.stop.infix("-", &range.start), number(range.step));
            arguments.push(Term::call("ceildiv", [&span, &step]).to_string());
            counter = range.start.infix("+", &counter.infix("*", &step));
        }
        if range.is_negated {
            counter = number(0).infix("-", &counter);
        }
        let scalar = counted.start.ty.data().scalar;
        if scalar != range.scalar {
            counter = counter.cast(scalar);
        }
        let is_unrolled = spellings.contains(Spelling::Unroll) && range.is_constant;
        if spellings.contains(Spelling::Unroll4) {
            let hints = "\"pragma_auto_unroll_max_step\": 64, \"pragma_unroll_explicit\": 1";
            arguments.push(format!("annotations={{{hints}}}"));
        }
        let kind = if is_unrolled { "unroll" } else { "serial" };
        let heading = format!("for {name} in T.{kind}({})", arguments.join(", "));
        self.homes.insert(counted.counter, Home::Bound(counter));
        self.compound(heading, |script| script.block(&counted.body));
    }

    /// `None` unless the counter moves steadily toward its bound, by a known step.
    fn range(&mut self, counted: &Counted) -> Option<Range> {
        let own = counted.start.ty.data().scalar;
        let constant = |expr: &Expr| Some(own.value(expr.as_constant()?.lanes[0]));
        let step = constant(&counted.step)?;
        if let (Some(start), Some(bound)) = (constant(&counted.start), constant(&counted.bound)) {
            return constant_range(own, start, counted.test, bound, step);
        }
        let is_negated = matches!(counted.test, Op::Gt | Op::Ge);
        let step = if is_negated { -step } else { step };
        let may_wrap = !own.is_signed() && own.bits() < 32 && (counted.test, step) != (Op::Lt, 1);
        if step <= 0 || step > i128::from(i16::MAX) || may_wrap || counted.test == Op::Ne {
            return None;
        }
        // The distance between the ends must fit the type.
        let is_plain = own.is_signed() && constant(&counted.start) == Some(0);
        let scalar = match own.bits() {
            ..32 => Scalar::I32,
            _ if is_plain && (counted.test, step) == (Op::Lt, 1) => own,
            32 => Scalar::I64,
            _ => return None,
        };
        let [start, mut stop] = [&counted.start, &counted.bound].map(|end| {
            let mut end = end.clone().cast(scalar);
            if is_negated {
                end = Expr::op(Op::Neg, [end]);
            }
            let value = self.value(&end);
            self.named(value)
        });
        if matches!(counted.test, Op::Le | Op::Ge) {
            stop = stop.infix("+", &Term::scalar(scalar, 1));
        }
        Some(Range {
            scalar,
            start,
            stop,
            step,
            is_negated,
            is_constant: false,
        })
    }

    fn as_while(&mut self, counted: &Counted) {
        let [bound, step] = [&counted.bound, &counted.step].map(|value| {
            let value = self.value(value);
            self.named(value)
        });
        let (ty, plain) = (counted.start.ty.data(), Spellings::empty());
        self.define(counted.counter, &counted.start, plain, true);
        let counter = self.value(&Expr::variable(counted.counter, ty.into()));
        let test = operation(counted.test, ty, plain, &[counter.clone(), bound]);
        self.compound(format!("while {test}"), |script| {
            script.block(&counted.body);
            script.line(format!("{counter} = {}", counter.infix("+", &step)));
        });
    }

    pub fn repeat(&mut self, condition: &Expr, body: impl FnOnce(&mut Self)) {
        let (test, before) = self.suite(|script| script.value(condition));
        // TVM refuses on purpose a condition that cannot change.
        if before.is_empty() && test.reads_memory() {
            return self.compound(format!("while {test}"), body);
        }
        let flag = self.allocate(Storage::Local, Data::BOOL, 1);
        let flag = flag.at(&Term::number(0));
        self.extend(before);
        self.line(format!("{flag} = {test}"));
        self.compound(format!("while {flag}"), |script| {
            body(script);
            let test = script.value(condition);
            script.line(format!("{flag} = {test}"));
        });
    }
}

fn constant_range(own: Scalar, start: i128, test: Op, bound: i128, step: i128) -> Option<Range> {
    let goes_on = |value: i128| {
        let columns = [value, bound].map(|number| vec![own.wrap(number)]);
        test.apply(own, &columns) == Ok(vec![1])
    };
    let next = |&value: &i128| Some(own.value(own.wrap(value + step)));
    let values = std::iter::successors(Some(start), next).take_while(|&value| goes_on(value));
    let values: Vec<_> = values.take(MOST_TRIPS + 1).collect();
    let step = match values[..] {
        [first, second, ..] => second - first,
        _ => 1,
    };
    if step == 0 || values.len() > MOST_TRIPS || values.windows(2).any(|w| w[1] - w[0] != step) {
        return None;
    }
    let start = start * step.signum();
    let stop = start + step.abs() * values.len() as i128;
    let fits = |scalar: &Scalar| {
        let numbers = [start, -start, stop, -stop, stop - start + step.abs()];
        scalar.bits() >= own.bits() && numbers.iter().all(|&number| number <= scalar.greatest())
    };
    let scalar = [Scalar::I32, Scalar::I64].into_iter().find(fits)?;
    let [start, stop] = [start, stop].map(|end| Term::scalar(scalar, scalar.wrap(end)));
    Some(Range {
        scalar,
        start,
        stop,
        step: step.abs(),
        is_negated: step < 0,
        is_constant: true,
    })
}
