//! The module under construction: its types, constants, capabilities and single instructions.

use std::collections::{BTreeSet, HashMap, HashSet};

use rspirv::binary::Assemble;
use rspirv::dr::{Builder, InsertPoint, Instruction, Operand};
use rspirv::spirv::{
    AddressingModel, Capability, Decoration, GLOp, MemoryModel, Op as Opcode, StorageClass, Word,
};
use warpsmith_reference::{Constant, Data, Name, Pointer, Scalar, Space, Type};

/// The builder fails only when functions and blocks are opened and closed out of order.
pub(super) const NESTED: &str = "instructions lie in blocks, and blocks in functions";

/// The result of an instruction, with its type in the kernel language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Value {
    pub id: Word,
    pub ty: Type,
}

impl Value {
    pub fn data(self) -> Data {
        self.ty.data()
    }

    pub fn operand(self) -> Operand {
        Operand::IdRef(self.id)
    }
}

pub(super) struct Module {
    pub builder: Builder,
    capabilities: BTreeSet<Capability>,
    glsl: Option<Word>,
    types: HashMap<Data, Word>,
    pairs: HashMap<Data, Word>,
    constants: HashMap<Constant, Word>,
    decorated: HashSet<(Word, Decoration)>,
    /// The ids that take no name: those that have one, and constants, which all their users share.
    named: HashSet<Word>,
    /// The pointers of all accesses to a buffer through a variable pointer, by element type.
    pub indirect: Vec<(Data, Word)>,
    /// The element types whose variable pointers may point into several buffers.
    pub roaming: HashSet<Data>,
}

impl Module {
    pub fn new() -> Self {
        let mut builder = Builder::new();
        // Vulkan 1.2 takes SPIR-V 1.5, whose core has every extension that we would need.
        builder.set_version(1, 5);
        builder.memory_model(AddressingModel::Logical, MemoryModel::GLSL450);
        Self {
            builder,
            capabilities: BTreeSet::from([Capability::Shader]),
            glsl: None,
            types: HashMap::new(),
            pairs: HashMap::new(),
            constants: HashMap::new(),
            decorated: HashSet::new(),
            named: HashSet::new(),
            indirect: Vec::new(),
            roaming: HashSet::new(),
        }
    }

    pub fn assemble(mut self) -> Vec<u32> {
        self.declare_non_uniform();
        if self.capabilities.contains(&Capability::VariablePointers) {
            let implied = Capability::VariablePointersStorageBuffer;
            self.capabilities.remove(&implied);
        }
        for capability in self.capabilities {
            self.builder.capability(capability);
        }
        self.builder.module().assemble()
    }

    /// A driver may take it that all threads of an access use one buffer, unless it is told otherwise.
    fn declare_non_uniform(&mut self) {
        for (element, pointer) in std::mem::take(&mut self.indirect) {
            if self.roaming.contains(&element) {
                self.decorate(pointer, Decoration::NonUniform, None);
                self.capabilities.extend([
                    Capability::ShaderNonUniform,
                    Capability::StorageBufferArrayDynamicIndexing,
                    Capability::StorageBufferArrayNonUniformIndexing,
                ]);
            }
        }
    }

    pub fn require(&mut self, capability: Capability) {
        self.capabilities.insert(capability);
    }

    pub fn name(&mut self, id: Word, name: Name) {
        if self.named.insert(id) {
            self.builder.name(id, name.as_str());
        }
    }

    /// Types are shared, and an id may carry a decoration only once, so a repeat is dropped.
    pub fn decorate(&mut self, id: Word, decoration: Decoration, literal: Option<u32>) {
        if self.decorated.insert((id, decoration)) {
            let operand = literal.map(Operand::LiteralBit32);
            self.builder.decorate(id, decoration, operand);
        }
    }

    pub fn data_type(&mut self, ty: Data) -> Word {
        if let Some(&id) = self.types.get(&ty) {
            return id;
        }
        let id = if ty.is_vector() {
            let lane = self.data_type(ty.lane());
            self.builder.type_vector(lane, ty.lanes.into())
        } else if ty.scalar == Scalar::Bool {
            self.builder.type_bool()
        } else {
            let bits = ty.scalar.bits();
            self.capabilities.extend(match bits {
                8 => Some(Capability::Int8),
                16 => Some(Capability::Int16),
                64 => Some(Capability::Int64),
                _ => None,
            });
            self.builder.type_int(bits, ty.scalar.is_signed().into())
        };
        self.types.insert(ty, id);
        id
    }

    pub fn value_type(&mut self, ty: Type) -> Word {
        match ty {
            Type::Data(data) => self.data_type(data),
            Type::Pointer(pointer) => self.variable_pointer_type(pointer),
        }
    }

    pub fn pointer_type(&mut self, class: StorageClass, pointee: Data) -> Word {
        let pointee = self.data_type(pointee);
        self.builder.type_pointer(None, class, pointee)
    }

    fn variable_pointer_type(&mut self, Pointer { space, element }: Pointer) -> Word {
        let class = storage_class(space);
        let id = self.pointer_type(class, element);
        if class == StorageClass::StorageBuffer {
            self.require(Capability::VariablePointersStorageBuffer);
            self.require_buffer_access(element.scalar);
            // OpPtrAccessChain steps by this. Workgroup memory must have no explicit layout.
            self.decorate(id, Decoration::ArrayStride, Some(element.bytes() as u32));
        } else {
            self.require(Capability::VariablePointers);
        }
        id
    }

    pub fn require_buffer_access(&mut self, scalar: Scalar) {
        match scalar.bits() {
            8 => self.require(Capability::StorageBuffer8BitAccess),
            16 => self.require(Capability::StorageBuffer16BitAccess),
            _ => {}
        }
    }

    /// A structure type that shares its id, and so its decorations, with no other.
    pub fn distinct_struct(&mut self, members: impl IntoIterator<Item = Word>) -> Word {
        let id = self.builder.id();
        self.builder.type_struct_id(Some(id), members)
    }

    pub fn constant(&mut self, constant: &Constant) -> Value {
        let ty = constant.ty();
        if let Some(&id) = self.constants.get(constant) {
            return Value { id, ty: ty.into() };
        }
        let type_id = self.data_type(ty);
        let id = match (ty.scalar, constant.lanes.as_slice()) {
            (Scalar::Bool, [0]) => self.builder.constant_false(type_id),
            (Scalar::Bool, [_]) => self.builder.constant_true(type_id),
            (scalar, &[lane]) => {
                let id = self.builder.id();
                let operands = vec![literal(scalar, lane)];
                let instruction =
                    Instruction::new(Opcode::Constant, Some(type_id), Some(id), operands);
                self.builder
                    .insert_types_global_values(InsertPoint::End, instruction);
                id
            }
            (scalar, lanes) => {
                let lanes = lanes.iter().map(|&lane| self.splat(scalar.into(), lane).id);
                let lanes: Vec<Word> = lanes.collect();
                self.builder.constant_composite(type_id, lanes)
            }
        };
        self.constants.insert(constant.clone(), id);
        self.named.insert(id);
        Value { id, ty: ty.into() }
    }

    pub fn splat(&mut self, ty: Data, number: impl Into<i128>) -> Value {
        self.constant(&Constant::splat(ty, number.into()))
    }

    pub fn word(&mut self, number: u32) -> Value {
        self.splat(Data::U32, number)
    }

    /// Appends an instruction that has no result.
    pub fn effect(&mut self, opcode: Opcode, operands: Vec<Operand>) {
        self.append(Instruction::new(opcode, None, None, operands));
    }

    /// Appends an instruction whose result may have a type that the kernel language lacks.
    pub fn result(&mut self, opcode: Opcode, type_id: Word, operands: Vec<Operand>) -> Word {
        let id = self.builder.id();
        self.append(Instruction::new(opcode, Some(type_id), Some(id), operands));
        id
    }

    pub fn value(&mut self, opcode: Opcode, ty: impl Into<Type>, operands: Vec<Operand>) -> Value {
        let ty = ty.into();
        // spirv-val loses track of which buffer a pointer from memory is in.
        if opcode == Opcode::Load && ty.as_pointer().is_some() {
            self.require(Capability::VariablePointers);
        }
        let type_id = self.value_type(ty);
        let id = self.result(opcode, type_id, operands);
        Value { id, ty }
    }

    pub fn apply(&mut self, opcode: Opcode, ty: impl Into<Type>, operands: &[Value]) -> Value {
        self.value(opcode, ty, ids(operands))
    }

    /// An instruction of GLSL.std.450 whose result has the type of its first operand.
    pub fn glsl(&mut self, op: GLOp, operands: &[Value]) -> Value {
        let import = || self.builder.ext_inst_import("GLSL.std.450");
        let set = *self.glsl.get_or_insert_with(import);
        let mut all = vec![
            Operand::IdRef(set),
            Operand::LiteralExtInstInteger(op as u32),
        ];
        all.extend(ids(operands));
        self.value(Opcode::ExtInst, operands[0].ty, all)
    }

    /// An instruction that gives a structure of two members of its operands' type.
    pub fn pair(&mut self, opcode: Opcode, operands: &[Value]) -> Word {
        let ty = operands[0].data();
        if !self.pairs.contains_key(&ty) {
            let member = self.data_type(ty);
            let pair = self.distinct_struct([member; 2]);
            self.pairs.insert(ty, pair);
        }
        self.result(opcode, self.pairs[&ty], ids(operands))
    }

    pub fn member(&mut self, ty: Data, composite: Word, position: u32) -> Value {
        let operands = vec![Operand::IdRef(composite), Operand::LiteralBit32(position)];
        self.value(Opcode::CompositeExtract, ty, operands)
    }

    /// Declares a Function variable, which must stand at the top of the function's first block.
    pub fn local_variable(&mut self, name: Name, pointee: Word) -> Word {
        let class = StorageClass::Function;
        let ty = self.builder.type_pointer(None, class, pointee);
        let id = self.builder.id();
        let operands = vec![Operand::StorageClass(class)];
        let variable = Instruction::new(Opcode::Variable, Some(ty), Some(id), operands);
        let first = self.instructions(0);
        let place = first.partition_point(|other| other.class.opcode == Opcode::Variable);
        first.insert(place, variable);
        self.name(id, name);
        id
    }

    /// The instructions of a block of the open function.
    pub fn instructions(&mut self, block: usize) -> &mut Vec<Instruction> {
        let function = self.builder.module_mut().functions.last_mut();
        &mut function.expect(NESTED).blocks[block].instructions
    }

    /// The label of the open block. There is none after a jump, until the next block begins.
    pub fn label(&self) -> Option<Word> {
        let function = self.builder.module_ref().functions.last()?;
        function.blocks[self.builder.selected_block()?].label_id()
    }

    pub fn begin(&mut self, label: Word) {
        self.builder.begin_block(Some(label)).expect(NESTED);
    }

    fn append(&mut self, instruction: Instruction) {
        let appended = self
            .builder
            .insert_into_block(InsertPoint::End, instruction);
        appended.expect(NESTED);
    }
}

pub(super) fn ids(values: &[Value]) -> Vec<Operand> {
    values.iter().map(|value| value.operand()).collect()
}

/// A literal narrower than a word is extended by the sign of its type.
pub(super) fn literal(scalar: Scalar, lane: u64) -> Operand {
    match scalar.bits() {
        64 => Operand::LiteralBit64(lane),
        _ => Operand::LiteralBit32(scalar.value(lane) as u32),
    }
}

pub(super) fn storage_class(space: Space) -> StorageClass {
    match space {
        Space::Global => StorageClass::StorageBuffer,
        Space::Shared => StorageClass::Workgroup,
        Space::Constant => StorageClass::Private,
        Space::Local => StorageClass::Function,
        Space::Generic => unreachable!("the profile has no generic pointers"),
    }
}
