//! The variables of a module: regions, push constants and built-in inputs.

use std::collections::{BTreeMap, HashMap};

use rspirv::dr::{InsertPoint, Instruction, Operand};
use rspirv::spirv::{BuiltIn, Capability, Decoration, Op as Opcode, StorageClass, Word};
use warpsmith_reference::{
    Builtin, Case, Checked, Constant, Data, Feature, Name, Parameter, Region, Scalar, Space,
    Storage, Type,
};

use super::module::{Module, Value, storage_class};

pub(super) struct Interface<'a> {
    case: &'a Case,
    regions: HashMap<Name, (Word, &'a Region)>,
    inputs: BTreeMap<BuiltIn, Word>,
    /// The first buffer of each element type whose address became a value.
    pointed_to: HashMap<Data, Name>,
    is_coherent: bool,
    /// All but the Function variables: since SPIR-V 1.4 the entry point must list them.
    pub globals: Vec<Word>,
}

impl<'a> Interface<'a> {
    pub fn new(module: &mut Module, case: &'a Checked) -> Self {
        let mut interface = Self {
            case,
            regions: HashMap::new(),
            inputs: BTreeMap::new(),
            pointed_to: HashMap::new(),
            is_coherent: is_coherent(case),
            globals: Vec::new(),
        };
        for (binding, region) in (0..).zip(case.buffers()) {
            interface.buffer(module, region, binding);
        }
        for region in case.all_regions() {
            match region.storage {
                Storage::Constant | Storage::Shared => interface.array(module, region),
                Storage::Buffer | Storage::Local => {}
                Storage::Global => unreachable!("the profile has no global variables"),
            }
        }
        interface
    }

    pub fn region(&self, name: Name) -> (Word, &'a Region) {
        self.regions[&name]
    }

    /// Declares a local array in the open function.
    pub fn local(&mut self, module: &mut Module, region: &'a Region) {
        let ty = array_type(module, region);
        let id = module.local_variable(region.name, ty);
        self.regions.insert(region.name, (id, region));
    }

    /// Notes that a variable pointer may point into the region. The lesser capability lets such a
    /// pointer choose only within one buffer.
    pub fn take_address(&mut self, module: &mut Module, name: Name) {
        let (_, region) = self.region(name);
        if region.storage == Storage::Buffer
            && *self.pointed_to.entry(region.element).or_insert(name) != name
        {
            module.require(Capability::VariablePointers);
            module.roaming.insert(region.element);
        }
    }

    /// Says what else may touch the memory behind a variable or parameter that stands for `ty`.
    pub fn qualify(&self, module: &mut Module, id: Word, ty: Type) {
        let Type::Pointer(pointer) = ty else { return };
        // Two variables or parameters may overlap only if both are Aliased.
        let mut parameters = self.case.helpers.iter().flat_map(|f| &f.parameters);
        if parameters.any(|&(_, other)| other == ty) {
            module.decorate(id, Decoration::Aliased, None);
        }
        // Workgroup memory always is.
        if self.is_coherent && pointer.space == Space::Global {
            module.decorate(id, Decoration::Coherent, None);
        }
    }

    pub fn builtin(&mut self, module: &mut Module, builtin: Builtin) -> Value {
        let input = match builtin {
            Builtin::Thread => BuiltIn::LocalInvocationId,
            Builtin::Block => BuiltIn::WorkgroupId,
            Builtin::Blocks => BuiltIn::NumWorkgroups,
            Builtin::Gid => BuiltIn::GlobalInvocationId,
            Builtin::Threads => return module.word(self.case.threads),
        };
        let variable = self.input(module, input, Scalar::U32.lanes(3));
        load_member(module, StorageClass::Input, variable, 0, Data::U32)
    }

    /// The thread's number in its subgroup.
    pub fn subgroup_thread(&mut self, module: &mut Module) -> Value {
        module.require(Capability::GroupNonUniform);
        let variable = self.input(module, BuiltIn::SubgroupLocalInvocationId, Data::U32);
        module.value(Opcode::Load, Data::U32, vec![Operand::IdRef(variable)])
    }

    fn input(&mut self, module: &mut Module, input: BuiltIn, ty: Data) -> Word {
        if !self.inputs.contains_key(&input) {
            let ty = module.data_type(ty);
            let id = self.global(module, StorageClass::Input, ty, None);
            let operand = Operand::BuiltIn(input);
            module.builder.decorate(id, Decoration::BuiltIn, [operand]);
            self.inputs.insert(input, id);
        }
        self.inputs[&input]
    }

    /// Declares the push constants, and loads each in the open block.
    pub fn parameters(&mut self, module: &mut Module) -> Vec<(Name, Value)> {
        let parameters = &self.case.parameters;
        if parameters.is_empty() {
            return Vec::new();
        }
        let class = StorageClass::PushConstant;
        let block = push_constant_block(module, parameters);
        let variable = self.global(module, class, block, None);
        let load = |(position, parameter): (u32, &Parameter)| {
            let value = load_member(module, class, variable, position, parameter.value.ty());
            (parameter.name, value)
        };
        (0..).zip(parameters).map(load).collect()
    }

    fn buffer(&mut self, module: &mut Module, region: &'a Region, binding: u32) {
        module.require_buffer_access(region.element.scalar);
        let element = module.data_type(region.element);
        let array = module.builder.type_runtime_array(element);
        let stride = region.element.bytes() as u32;
        module.decorate(array, Decoration::ArrayStride, Some(stride));
        let block = block_type(module, &[(array, 0)]);
        let id = self.declare(module, region, block, None);
        module.decorate(id, Decoration::DescriptorSet, Some(0));
        module.decorate(id, Decoration::Binding, Some(binding));
    }

    fn array(&mut self, module: &mut Module, region: &'a Region) {
        let ty = array_type(module, region);
        let is_initialised = region.storage.is_initialised();
        let initialiser = is_initialised.then(|| contents(module, region, ty));
        self.declare(module, region, ty, initialiser);
    }

    fn declare(
        &mut self,
        module: &mut Module,
        region: &'a Region,
        ty: Word,
        initialiser: Option<Word>,
    ) -> Word {
        let class = storage_class(region.storage.space());
        let id = self.global(module, class, ty, initialiser);
        module.name(id, region.name);
        self.qualify(module, id, region.pointer().into());
        self.regions.insert(region.name, (id, region));
        id
    }

    fn global(
        &mut self,
        module: &mut Module,
        class: StorageClass,
        pointee: Word,
        initialiser: Option<Word>,
    ) -> Word {
        let builder = &mut module.builder;
        let ty = builder.type_pointer(None, class, pointee);
        let id = builder.id();
        let mut operands = vec![Operand::StorageClass(class)];
        operands.extend(initialiser.map(Operand::IdRef));
        // `Builder::variable` would put it into the open block.
        let variable = Instruction::new(Opcode::Variable, Some(ty), Some(id), operands);
        builder.insert_types_global_values(InsertPoint::End, variable);
        self.globals.push(id);
        id
    }
}

/// Whether buffers must be coherent: a barrier shows other threads only such writes, and only such
/// accesses share their caches with atomics.
pub(crate) fn is_coherent(case: &Checked) -> bool {
    !(case.features()).is_disjoint(Feature::Barriers | Feature::AtomicResults)
}

fn array_type(module: &mut Module, region: &Region) -> Word {
    let element = module.data_type(region.element);
    let length = module.word(region.length);
    module.builder.type_array(element, length.id)
}

fn contents(module: &mut Module, region: &Region, ty: Word) -> Word {
    if region.initial.is_empty() {
        return module.builder.constant_null(ty);
    }
    let Constant { scalar, lanes } = region.contents();
    let element = |lanes: &[u64]| {
        let lanes = lanes.to_vec();
        module.constant(&Constant { scalar, lanes }).id
    };
    let elements = lanes.chunks(region.element.lanes.into()).map(element);
    let elements: Vec<Word> = elements.collect();
    module.builder.constant_composite(ty, elements)
}

/// Each member is a type and its offset in bytes.
fn block_type(module: &mut Module, members: &[(Word, usize)]) -> Word {
    let block = module.distinct_struct(members.iter().map(|&(ty, _)| ty));
    module.decorate(block, Decoration::Block, None);
    for (position, &(_, offset)) in (0..).zip(members) {
        let offset = Operand::LiteralBit32(offset as u32);
        let builder = &mut module.builder;
        builder.member_decorate(block, position, Decoration::Offset, [offset]);
    }
    block
}

fn push_constant_block(module: &mut Module, parameters: &[Parameter]) -> Word {
    let mut members = Vec::new();
    let mut end = 0_usize;
    for parameter in parameters {
        let (ty, length) = (parameter.value.ty(), parameter.to_bytes().len());
        match ty.scalar.bits() {
            8 => module.require(Capability::StoragePushConstant8),
            16 => module.require(Capability::StoragePushConstant16),
            _ => {}
        }
        let offset = end.next_multiple_of(length);
        members.push((module.data_type(ty), offset));
        end = offset + length;
    }
    block_type(module, &members)
}

fn load_member(
    module: &mut Module,
    class: StorageClass,
    variable: Word,
    position: u32,
    ty: Data,
) -> Value {
    let pointer_type = module.pointer_type(class, ty);
    let chain = vec![Operand::IdRef(variable), module.word(position).operand()];
    let pointer = module.result(Opcode::AccessChain, pointer_type, chain);
    module.value(Opcode::Load, ty, vec![Operand::IdRef(pointer)])
}
