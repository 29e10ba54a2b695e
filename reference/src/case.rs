//! A case: a kernel with its inputs, its launch shape and its compiler options.

use std::collections::BTreeMap;

use strum::{Display, EnumString};

use crate::{Block, Constant, Data, Expr, Name, Node, Pointer, Space, Spellings, Stmt, Type};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub blocks: u32,
    /// Threads in each block.
    pub threads: u32,
    /// How to compile it. The backends give the keys their meaning.
    pub options: BTreeMap<Name, String>,
    /// The kernel's value parameters, which follow its buffers. Helpers see neither.
    pub parameters: Vec<Parameter>,
    /// Buffers, and the regions of the module.
    pub regions: Vec<Region>,
    /// A helper may call only those before it.
    pub helpers: Vec<Function>,
    pub kernel: Function,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Parameter {
    pub name: Name,
    pub value: Constant,
}

impl Parameter {
    /// The bytes that a launch passes, padded to a power of two, which is also their alignment.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.value.to_bytes();
        bytes.resize(bytes.len().next_power_of_two(), 0);
        bytes
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Function {
    pub name: Name,
    pub parameters: Vec<(Name, Type)>,
    /// A function that has one ends with a `return` statement.
    pub result: Option<Type>,
    /// Its local arrays and static locals.
    pub regions: Vec<Region>,
    pub body: Block,
    pub spellings: Spellings,
}

impl Function {
    /// An empty function without parameters or result.
    pub fn new(name: Name) -> Self {
        Self {
            name,
            parameters: Vec::new(),
            result: None,
            regions: Vec::new(),
            body: Block::new(),
            spellings: Spellings::empty(),
        }
    }

    /// Every statement, nested ones too, in the order of the text.
    pub fn statements(&self) -> Vec<&Stmt> {
        let mut all = Vec::new();
        for stmt in &self.body {
            stmt.walk(&mut |inner| all.push(inner));
        }
        all
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Storage {
    /// Global memory that the kernel gets as a pointer parameter. Buffers are the only output.
    Buffer,
    /// A variable of the module in global memory.
    Global,
    Constant,
    /// One copy per block, uninitialised at first.
    Shared,
    /// One copy per thread, uninitialised at each call of its function.
    Local,
}

impl Storage {
    pub fn space(self) -> Space {
        match self {
            Self::Buffer | Self::Global => Space::Global,
            Self::Constant => Space::Constant,
            Self::Shared => Space::Shared,
            Self::Local => Space::Local,
        }
    }

    pub fn is_initialised(self) -> bool {
        !matches!(self, Self::Shared | Self::Local)
    }
}

/// An array in memory. Its name is unique in the whole case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    pub name: Name,
    pub storage: Storage,
    /// An integer scalar or vector, but not of three lanes, whose padding languages disagree on.
    pub element: Data,
    pub length: u32,
    /// At least the element's natural alignment.
    pub align: u8,
    /// Lanes, repeated to fill the region. None means zeros.
    pub initial: Vec<u64>,
}

impl Region {
    pub fn bytes(&self) -> usize {
        self.element.bytes() * self.length as usize
    }

    pub fn pointer(&self) -> Pointer {
        Pointer {
            space: self.storage.space(),
            element: self.element,
        }
    }

    pub fn address(&self) -> Expr {
        Expr::of(Node::Address(self.name, self.pointer()), [])
    }

    /// Every lane of every element.
    pub fn contents(&self) -> Constant {
        let count = self.length as usize * usize::from(self.element.lanes);
        let mut lanes: Vec<u64> = self.initial.iter().copied().cycle().take(count).collect();
        lanes.resize(count, 0);
        Constant {
            scalar: self.element.scalar,
            lanes,
        }
    }
}

impl Default for Case {
    /// An empty kernel on one warp.
    fn default() -> Self {
        Self {
            blocks: 1,
            threads: 32,
            options: BTreeMap::new(),
            parameters: Vec::new(),
            regions: Vec::new(),
            helpers: Vec::new(),
            kernel: Function::new(Name::new("kernel").expect("a valid name")),
        }
    }
}

impl Case {
    /// The helpers, then the kernel.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.helpers.iter().chain([&self.kernel])
    }

    pub fn functions_mut(&mut self) -> impl Iterator<Item = &mut Function> {
        self.helpers.iter_mut().chain([&mut self.kernel])
    }

    pub fn helper(&self, name: Name) -> Option<&Function> {
        self.helpers.iter().find(|helper| helper.name == name)
    }

    pub fn buffers(&self) -> impl Iterator<Item = &Region> {
        let regions = self.regions.iter();
        regions.filter(|region| region.storage == Storage::Buffer)
    }

    /// The regions of the module, then those of each function.
    pub fn all_regions(&self) -> impl Iterator<Item = &Region> {
        let inner = self.functions().flat_map(|function| &function.regions);
        self.regions.iter().chain(inner)
    }

    /// Every statement, nested ones too, in the order of the text. This order numbers them.
    pub fn statements(&self) -> Vec<&Stmt> {
        self.functions().flat_map(Function::statements).collect()
    }

    /// How many statements and expressions there are.
    pub fn nodes(&self) -> usize {
        let statements = self.statements().into_iter();
        statements.map(|stmt| 1 + stmt.subexpressions().len()).sum()
    }

    /// The block that holds a statement, and the statement's place in it.
    pub fn locate_mut(&mut self, mut number: usize) -> Option<(&mut Block, usize)> {
        self.functions_mut()
            .find_map(|function| locate(&mut function.body, &mut number))
    }

    pub fn statement_mut(&mut self, number: usize) -> Option<&mut Stmt> {
        self.locate_mut(number).map(|(block, at)| &mut block[at])
    }

    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Stmt)) {
        for stmt in self.functions_mut().flat_map(|f| &mut f.body) {
            stmt.walk_mut(visit);
        }
    }
}

fn locate<'a>(block: &'a mut Block, skip: &mut usize) -> Option<(&'a mut Block, usize)> {
    for at in 0..block.len() {
        if *skip == 0 {
            return Some((block, at));
        }
        let mut size = 0;
        block[at].walk(&mut |_| size += 1);
        if *skip < size {
            *skip -= 1;
            let mut blocks = block[at].blocks_mut().into_iter();
            return blocks.find_map(|inner| locate(inner, skip));
        }
        *skip -= size;
    }
    None
}
