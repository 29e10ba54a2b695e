//! `@packed`: operations on 8- and 16-bit lanes that share a word.

use std::iter::zip;

use warpsmith_reference::{Constant, Data, Op, Scalar};

use super::code::Code;
use super::instruction::{Class, Operand, stored_type};
use super::value::{Form, Value};

fn lanes_per_word(ty: Data) -> u32 {
    32 / ty.scalar.bits()
}

impl Code<'_> {
    /// `None` where PTX cannot do the operation a word at a time.
    pub fn packed(&mut self, op: Op, operands: &[Value]) -> Option<Value> {
        let a = &operands[0];
        let ty = a.ty;
        let zero = self.constant(&Constant::splat(ty, 0));
        let b = operands.get(1).unwrap_or(&zero);
        let n = lanes_per_word(ty);
        // A video instruction names the signs of its result and operands by 32-bit types.
        let t = stored_type(Scalar::integer(32, ty.scalar.is_signed()));
        let video = |name: &str| format!("v{name}{n}.{t}.{t}.{t}");
        Some(match op {
            Op::Add | Op::Min | Op::Max if n == 2 && self.target.request_16x2() => {
                let opcode = format!("{op}.{}x2", stored_type(ty.scalar));
                self.each_word(&opcode, a, b, None)
            }
            Op::Add | Op::AddExact => self.video(&video("add"), a, b),
            Op::Sub | Op::SubExact => self.video(&video("sub"), a, b),
            Op::Min | Op::Max => self.video(&video(&op.to_string()), a, b),
            Op::AddSat => self.video(&(video("add") + ".sat"), a, b),
            Op::SubSat => self.video(&(video("sub") + ".sat"), a, b),
            Op::Neg => self.video(&video("sub"), &zero, a),
            Op::Abs => self.video(&video("absdiff"), a, &zero),
            Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge => {
                let flags = self.video(&format!("vset{n}.{t}.{t}.{op}"), a, b);
                self.cast(&flags, Scalar::Bool)
            }
            Op::And | Op::Or | Op::Xor | Op::Not => {
                let count = Form::Words.registers(ty).1;
                let columns: Vec<_> = operands.iter().map(|value| self.words(value)).collect();
                let word = |k: usize| {
                    let words: Vec<_> = columns.iter().map(|column| column[k]).collect();
                    self.operation(op, Scalar::U32, &words)
                };
                Value::of_words(ty, (0..count).map(word).collect())
            }
            Op::Shl => self.shift_words(op, a, b)?,
            Op::Shr if !ty.scalar.is_signed() => self.shift_words(op, a, b)?,
            Op::Shr | Op::FunnelLeft | Op::FunnelRight | Op::Permute => return None,
            Op::Mul | Op::MulExact | Op::MulHigh | Op::Dot4 | Op::Dot2 => return None,
            Op::Div | Op::Rem | Op::FloorDiv | Op::FloorMod => return None,
            Op::Popcount | Op::Clz | Op::Ctz | Op::Reverse => return None,
        })
    }

    /// The last operand supplies the lanes that the instruction's mask leaves out, which are none.
    fn video(&mut self, opcode: &str, a: &Value, b: &Value) -> Value {
        let merged = self.copy(Class::B32, Operand::Immediate(0));
        self.each_word(opcode, a, b, Some(merged.into()))
    }

    /// The SIMD instructions take no immediates.
    fn each_word(&mut self, opcode: &str, a: &Value, b: &Value, last: Option<Operand>) -> Value {
        let pairs = zip(self.words(a), self.words(b));
        let word = |(a, b)| {
            let pair = [a, b].map(|word| Operand::from(self.in_register(Class::B32, word)));
            let sources: Vec<_> = pair.into_iter().chain(last).collect();
            self.compute(Class::B32, opcode, &sources)
        };
        Value::of_words(a.ty, pairs.map(word).collect())
    }

    /// Shifts all lanes by one constant, and clears the bits that crossed into a neighbour.
    fn shift_words(&mut self, op: Op, value: &Value, distances: &Value) -> Option<Value> {
        let scalar = value.ty.scalar;
        let first = distances.parts[0];
        let is_splat = distances.form == Form::Lanes && distances.parts.iter().all(|&n| n == first);
        let in_range = |n: &i128| (0..scalar.bits().into()).contains(n);
        let distance = first.as_immediate().filter(|n| is_splat && in_range(n))?;
        let kept = match op {
            Op::Shl => scalar.mask() << distance & scalar.mask(),
            _ => scalar.mask() >> distance,
        };
        let mask = kept * (Scalar::U32.mask() / scalar.mask());
        let words = self.words(value).into_iter().map(|word| {
            let shifted = self.with(op, Scalar::U32, word, distance);
            self.with(Op::And, Scalar::U32, shifted, mask)
        });
        Some(Value::of_words(value.ty, words.collect()))
    }

    /// Gathers the lanes `picks` of `sources`, which are of one type, with `prmt`.
    pub fn shuffle_words(&mut self, sources: &[Value], picks: &[u8]) -> Value {
        let ty = sources[0].ty;
        let size = ty.scalar.bytes();
        let words: Vec<_> = sources.iter().map(|value| self.words(value)).collect();
        let mut bytes = Vec::new();
        for &pick in picks {
            let source = &words[usize::from(pick / ty.lanes)];
            let first = usize::from(pick % ty.lanes) * size;
            bytes.extend((first..first + size).map(|byte| (source[byte / 4], byte % 4)));
        }
        let gathered = bytes.chunks(4).map(|bytes| self.gather(bytes)).collect();
        Value::of_words(ty.scalar.lanes(picks.len() as u8), gathered)
    }

    /// Builds a word from bytes, each given as a word and a place in it. Every `prmt` merges in
    /// the bytes of one more word.
    fn gather(&mut self, bytes: &[(Operand, usize)]) -> Operand {
        let mut result = bytes[0].0;
        let mut others = Vec::new();
        for &(word, _) in bytes {
            if word != result && !others.contains(&word) {
                others.push(word);
            }
        }
        if others.is_empty() {
            others.push(result);
        }
        for (step, other) in others.into_iter().enumerate() {
            let nibble = |(k, &(word, place)): (usize, &(Operand, usize))| match step {
                _ if word == other => (4 + place) << (4 * k),
                0 => place << (4 * k),
                _ => k << (4 * k),
            };
            let selector: usize = bytes.iter().enumerate().map(nibble).sum();
            let sources = [result, other, Operand::Immediate(selector as i128)];
            result = self.compute(Class::B32, "prmt.b32", &sources);
        }
        result
    }

    /// `index` is a `u32`.
    pub fn extract_from_words(&mut self, vector: &Value, index: Operand) -> Operand {
        let words = self.words(vector);
        let (number, position) = self.locate(vector.ty, index);
        let word = self.pick(Class::B32, &words, number);
        self.field(vector.ty.scalar, word, position)
    }

    pub fn insert_into_words(&mut self, vector: &Value, index: Operand, lane: Operand) -> Value {
        let scalar = vector.ty.scalar;
        let words = self.words(vector);
        let (number, position) = self.locate(vector.ty, index);
        let field = self.convert(scalar, Scalar::U32, lane);
        let word = self.pick(Class::B32, &words, number);
        let word = self.deposit(word, field, position, scalar.bits());
        Value::of_words(vector.ty, self.replace(Class::B32, words, number, word))
    }

    /// The number of the word that holds a lane, and the lane's first bit in it.
    fn locate(&mut self, ty: Data, index: Operand) -> (Operand, Operand) {
        let (bits, lanes) = (ty.scalar.bits(), lanes_per_word(ty));
        if let Some(index) = index.as_immediate() {
            let bit = index * i128::from(bits);
            return (Operand::Immediate(bit / 32), Operand::Immediate(bit % 32));
        }
        let number = self.with(Op::Shr, Scalar::U32, index, lanes.ilog2());
        let lane = self.with(Op::And, Scalar::U32, index, lanes - 1);
        (number, self.with(Op::Shl, Scalar::U32, lane, bits.ilog2()))
    }
}
