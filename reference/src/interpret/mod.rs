//! The reference interpreter.
//!
//! All threads of a launch run in lockstep: each node is evaluated once, for the list of threads
//! that reach it. A case without races has the same result in any order, so this order is as good
//! as another. It is fast, and a barrier or any other collective operation sees at once who is there.

mod evaluate;
mod execute;
mod memory;
mod race;
mod undefined;

use memory::Memory;
use undefined::Fault;
pub use undefined::{Act, Site, Undefined};

use crate::{Access, Case, Checked, Constant, Data, Expr, Name, Profile, Region, Rule, Stmt};

/// The final contents of a buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub name: Name,
    pub element: Data,
    pub bytes: Vec<u8>,
}

impl Output {
    pub fn elements(&self) -> impl Iterator<Item = Constant> {
        let chunks = self.bytes.chunks(self.element.bytes());
        chunks.map(|bytes| Constant::from_bytes(self.element.scalar, bytes))
    }
}

/// Watches a run. Statements and expressions are the case's own, so their addresses identify them.
pub trait Observer {
    /// Some threads are about to execute `stmt`.
    fn statement(&mut self, stmt: &Stmt);

    /// `threads`, numbered across the launch, evaluated `expr`. `lanes` holds the value of each in
    /// turn. The lane of a pointer means nothing outside the interpreter.
    fn value(&mut self, expr: &Expr, threads: &[u16], lanes: &[u64]);

    /// `thread` has stored to or updated `element` of `region`, in the way of `access`.
    fn wrote(&mut self, _thread: u16, _region: &Region, _element: u32, _access: &Access) {}
}

/// Runs a case under the rules of `profile`, and returns its buffers in order.
pub fn interpret(case: &Checked, profile: &Profile) -> Result<Vec<Output>, Undefined> {
    run(case, profile, None)
}

/// [`interpret`], telling `observer` of every step up to the end or the first undefined act.
pub fn observe(
    case: &Checked,
    profile: &Profile,
    observer: &mut dyn Observer,
) -> Result<Vec<Output>, Undefined> {
    run(case, profile, Some(observer))
}

/// As [`interpret`], but an expression that is undefined gives ones, and the run goes on. The first
/// act is the one at which [`interpret`] stops; each other may only follow from those ones.
pub fn survey(case: &Checked, profile: &Profile) -> Result<Vec<Output>, Vec<Undefined>> {
    let mut machine = Machine::new(case, profile, None);
    machine.surveys = true;
    let last = machine.launch().err();
    let mut faults = std::mem::take(&mut machine.passed_over);
    faults.extend(last.filter(|_| faults.is_empty()).map(|fault| *fault));
    match faults.is_empty() {
        true => Ok(machine.memory.into_outputs()),
        false => Err(faults.into_iter().map(|one| one.locate(case)).collect()),
    }
}

fn run<'a>(
    case: &'a Checked,
    profile: &'a Profile,
    observer: Option<&'a mut dyn Observer>,
) -> Result<Vec<Output>, Undefined> {
    let mut machine = Machine::new(case, profile, observer);
    match machine.launch() {
        Ok(()) => Ok(machine.memory.into_outputs()),
        Err(fault) => Err(fault.locate(case)),
    }
}

/// A thread's number in the whole launch.
type Thread = u16;

/// The lanes of a value in each thread of a list, thread after thread.
type Column = Vec<u64>;

struct Machine<'a> {
    case: &'a Case,
    profile: &'a Profile,
    observer: Option<&'a mut dyn Observer>,
    memory: Memory<'a>,
    /// The variables of all running functions, innermost last.
    variables: Vec<(Name, Variable)>,
    steps: u32,
    /// See [`survey`].
    surveys: bool,
    passed_over: Vec<Fault<'a>>,
}

/// A value in every thread of the launch.
struct Variable {
    lanes: usize,
    values: Column,
}

impl Variable {
    fn new(lanes: usize, threads: usize) -> Self {
        let values = vec![0; lanes * threads];
        Self { lanes, values }
    }

    fn read(&self, threads: &[Thread]) -> Column {
        if threads.len() * self.lanes == self.values.len() {
            return self.values.clone();
        }
        let mut column = Column::with_capacity(threads.len() * self.lanes);
        for &thread in threads {
            column.extend(&self.values[usize::from(thread) * self.lanes..][..self.lanes]);
        }
        column
    }

    fn write(&mut self, threads: &[Thread], column: Column) {
        if column.len() == self.values.len() {
            self.values = column;
            return;
        }
        for (&thread, lanes) in threads.iter().zip(column.chunks(self.lanes)) {
            self.values[usize::from(thread) * self.lanes..][..self.lanes].copy_from_slice(lanes);
        }
    }
}

impl<'a> Machine<'a> {
    fn new(
        case: &'a Checked,
        profile: &'a Profile,
        observer: Option<&'a mut dyn Observer>,
    ) -> Self {
        Self {
            case,
            profile,
            observer,
            memory: Memory::new(case, profile.rules.contains(Rule::WholeVectorLanes)),
            variables: Vec::new(),
            steps: 0,
            surveys: false,
            passed_over: Vec::new(),
        }
    }

    fn thread_count(&self) -> usize {
        (self.case.blocks * self.case.threads) as usize
    }

    fn declare(&mut self, name: Name, lanes: usize, threads: &[Thread], column: Column) {
        let mut variable = Variable::new(lanes, self.thread_count());
        variable.write(threads, column);
        self.variables.push((name, variable));
    }

    fn variable(&mut self, name: Name) -> &mut Variable {
        let found = self.variables.iter_mut().rfind(|(other, _)| *other == name);
        &mut found.expect("the type check resolved the name").1
    }
}

/// Splits threads into those whose condition holds and the others, keeping their order.
fn split(threads: &[Thread], conditions: &[u64]) -> (Vec<Thread>, Vec<Thread>) {
    let mut conditions = conditions.iter();
    threads.iter().partition(|_| conditions.next() != Some(&0))
}
