//! Vectors as arrays of their lanes.

use warpsmith_reference::{Data, Expr, Node, Scalar, Storage};

use super::Target;
use super::expression::{bitcast, cast, operation};
use super::memory::{Buffer, Span};
use super::script::{Home, Script};
use super::term::{Term, is_splat};

/// CUDA has vectors of this many lanes of every type.
const CHUNK: u8 = 4;

/// Gives the lane of a vector whose number is a term. All that it needs has been written.
type ByLane = Box<dyn Fn(&Term) -> Term>;

impl Script<'_> {
    /// A buffer that holds the lanes. It may be a variable's own.
    pub fn array(&mut self, vector: &Expr) -> Buffer {
        if let Node::Variable(name, _) = vector.node
            && let Home::Array(array) = &self.homes[&name]
        {
            return array.clone();
        }
        self.copy(vector)
    }

    /// A new buffer that holds the lanes.
    pub fn copy(&mut self, vector: &Expr) -> Buffer {
        let ty = vector.ty.data();
        let array = self.allocate(Storage::Local, ty.lane(), ty.lanes.into());
        match self.is_whole(ty) && self.fits_one_term(vector) || is_lanewise(vector) {
            true => self.write(&array.span(), vector),
            false => self.assemble(&array, vector),
        }
        array
    }

    /// Each lane as a term that may be repeated, and that no store to a region changes.
    pub fn lanes(&mut self, value: &Expr) -> Vec<Term> {
        if let Some(constant) = value.as_constant() {
            let lane = |&lane| Term::scalar(constant.scalar, lane);
            return constant.lanes.iter().map(lane).collect();
        }
        if value.ty.lanes() == 1 {
            let value = self.value(value);
            return vec![self.named(value)];
        }
        let array = self.array(value);
        let lane = |lane| array.at(&Term::number(lane));
        (0..value.ty.lanes()).map(lane).collect()
    }

    /// Stores a vector to elements that it does not read, or reads only lane by lane.
    pub fn write(&mut self, span: &Span, vector: &Expr) {
        let ty = vector.ty.data();
        if self.is_whole(ty) && (self.fits_one_term(vector) || !is_lanewise(vector)) {
            let value = self.value(vector);
            return self.line(format!("{} = {value}", span.whole(ty.lanes)));
        }
        let by_lane = self.by_lane(vector);
        self.each_lane(vector, span, by_lane);
    }

    /// A loop that stores the lanes of `vector`, which `by_lane` computes.
    pub fn each_lane(&mut self, vector: &Expr, span: &Span, by_lane: impl Fn(&Term) -> Term) {
        let (target, lanes) = (self.style.target, vector.ty.data().lanes);
        let mut fits = true;
        vector.walk(&mut |part| fits &= part.ty.as_data().is_none_or(|ty| target.has(ty)));
        let counter = self.name("l");
        let store = |script: &mut Self, lane: &Term| {
            script.line(format!("{} = {}", span.lane(lane), by_lane(lane)));
        };
        let mut each = |range: String, body: &dyn Fn(&mut Self, &Term)| {
            self.compound(format!("for {counter} in {range}"), |script| {
                body(script, &Term::Atom(counter.clone()));
            });
        };
        match target {
            Target::Vulkan => each(format!("range({lanes})"), &store),
            _ if fits || lanes <= CHUNK => each(format!("T.vectorized({lanes})"), &store),
            _ => each(format!("range({})", lanes / CHUNK), &|script, chunk| {
                let inner = script.name("l");
                let lane = chunk.scaled(CHUNK.into(), 0);
                let lane = lane.infix("+", &Term::Atom(inner.clone()));
                let heading = format!("for {inner} in T.vectorized({CHUNK})");
                script.compound(heading, |script| store(script, &lane));
            }),
        }
    }

    fn by_lane(&mut self, expr: &Expr) -> ByLane {
        let ty = expr.ty.data();
        if !ty.is_vector() {
            let value = self.value(expr);
            let value = self.named(value);
            return Box::new(move |_| value.clone());
        }
        if let Some(access) = expr.access().filter(|_| is_lanewise(expr))
            && !self.has_vector_elements(&access)
        {
            let span = self.span(&access, true);
            return Box::new(move |lane| span.lane(lane));
        }
        if !is_lanewise(expr) || matches!(expr.node, Node::Load(..)) {
            let span = self.array(expr).span();
            return Box::new(move |lane| span.lane(lane));
        }
        let operands: Vec<_> = expr.operands.iter().map(|one| self.by_lane(one)).collect();
        let from = expr.operands.first().map(|one| one.ty.data().lane());
        let (node, spellings) = (expr.node.clone(), expr.spellings);
        Box::new(move |lane| {
            let terms: Vec<_> = operands.iter().map(|operand| operand(lane)).collect();
            match (&node, from) {
                (Node::Constant(splat), _) => Term::scalar(splat.scalar, splat.lanes[0]),
                (&Node::Lanewise(op), Some(from)) => operation(op, from, spellings, &terms),
                (Node::Cast(_), Some(from)) => cast(from, ty.scalar, &terms[0]),
                (Node::Bitcast(_), Some(from)) => bitcast(from, ty.lane(), &terms[0]),
                (Node::Select, _) => Term::call("Select", &terms),
                (Node::Ramp(_), _) => {
                    terms[0].infix("+", &lane.cast(ty.scalar).infix("*", &terms[1]))
                }
                _ => terms[0].clone(),
            }
        })
    }

    /// Fills `array` with a vector that no one loop can compute.
    fn assemble(&mut self, array: &Buffer, vector: &Expr) {
        let operands = &vector.operands;
        let lanes = match &vector.node {
            Node::Constant(_) => self.lanes(vector),
            Node::Vector => operands.iter().map(|lane| self.value(lane)).collect(),
            Node::Shuffle(picks) => {
                let all: Vec<_> = operands.iter().flat_map(|one| self.lanes(one)).collect();
                let pick = |&at: &u8| all[usize::from(at)].clone();
                picks.iter().map(pick).collect()
            }
            Node::Bitcast(to) => {
                let parts = self.lanes(&operands[0]);
                recut(&parts, operands[0].ty.data().scalar, to.scalar)
            }
            Node::Load(..) => self.loaded_lanes(&vector.access().expect("it is a load")),
            Node::Insert => {
                self.write(&array.span(), &operands[0]);
                let (index, lane) = (self.index(&operands[1]), self.value(&operands[2]));
                return self.line(format!("{} = {lane}", array.at(&index)));
            }
            Node::When => {
                let condition = self.value(&operands[0]);
                let write =
                    |at: usize| move |script: &mut Self| script.write(&array.span(), &operands[at]);
                self.compound(format!("if {condition}"), write(1));
                return self.compound("else", write(2));
            }
            _ => return self.write(&array.span(), vector),
        };
        self.put(&array.span(), &lanes);
    }
}

/// Whether each lane follows from the same lane of the operands, or from memory.
fn is_lanewise(vector: &Expr) -> bool {
    match &vector.node {
        Node::Constant(constant) => is_splat(constant),
        Node::Bitcast(to) => usize::from(to.lanes) == vector.operands[0].ty.lanes(),
        Node::Load(ty, _) => ty.scalar == vector.operands[0].ty.pointer().element.scalar,
        Node::Lanewise(_) | Node::Cast(_) | Node::Select => true,
        Node::Broadcast(_) | Node::Ramp(_) => true,
        _ => false,
    }
}

/// The same bytes as lanes of another width.
pub(super) fn recut(parts: &[Term], from: Scalar, to: Scalar) -> Vec<Term> {
    let convert = |from: Scalar, to: Scalar, value: &Term| cast(Data::from(from), to, value);
    if from.bits() == to.bits() {
        return parts.iter().map(|part| convert(from, to, part)).collect();
    }
    let wide = if from.bits() > to.bits() { from } else { to }.unsigned();
    let shifted = |value: Term, operator: &str, bits: u32| match bits {
        0 => value,
        _ => value.infix(operator, &Term::scalar(wide, bits.into())),
    };
    let widened =
        |part: &Term| convert(from.unsigned(), wide, &convert(from, from.unsigned(), part));
    if from.bits() > to.bits() {
        let pieces = |part| {
            let starts = (0..from.bits()).step_by(to.bits() as usize);
            starts.map(move |start| convert(wide, to, &shifted(widened(part), ">>", start)))
        };
        return parts.iter().flat_map(pieces).collect();
    }
    let join = |pieces: &[Term]| {
        let placed = (pieces.iter().zip(0..))
            .map(|(piece, at)| shifted(widened(piece), "<<", at * from.bits()));
        let joined = placed.reduce(|low, high| low.infix("|", &high));
        convert(wide, to, &joined.expect("a chunk is not empty"))
    };
    parts.chunks(to.bytes() / from.bytes()).map(join).collect()
}
