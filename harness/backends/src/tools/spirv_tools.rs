//! SPIRV-Tools' validator, disassembler and assembler, all for Vulkan 1.2.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::{ptr, slice};

use libloading::Library;
use serde::{Deserialize, Serialize};

use super::Rejection;
use crate::toolchain::Installation;
use crate::worker::{Failure, Host, Job};

/// Does what `spirv-val --target-env vulkan1.2` does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Validate {
    pub words: Vec<u32>,
}

/// Turns a module into text with friendly names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disassemble {
    pub words: Vec<u32>,
}

/// Turns text into a module, without validating it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assemble {
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Version;

type Context = *mut c_void;
type Status = c_int;
/// `spvBinaryToText` and `spvTextToBinaryWithOptions`.
type Convert<From, To> = unsafe extern "C" fn(
    Context,
    *const From,
    usize,
    u32,
    *mut *mut Array<To>,
    *mut *mut Diagnostic,
) -> Status;

const SUCCESS: Status = 0;
pub(super) const ENV_VULKAN_1_2: c_int = 23;
const TEXT_INDENT: u32 = 1 << 3;
const TEXT_FRIENDLY_NAMES: u32 = 1 << 6;

/// `spv_text_t` and `spv_binary_t`.
#[repr(C)]
pub(super) struct Array<T> {
    pub start: *const T,
    pub length: usize,
}

/// `spv_diagnostic_t`.
#[repr(C)]
struct Diagnostic {
    line: usize,
    column: usize,
    index: usize,
    message: *const c_char,
    is_text_source: bool,
}

/// A conversion, and the function that frees its result.
struct Converter<From, To> {
    convert: Convert<From, To>,
    destroy: unsafe extern "C" fn(*mut Array<To>),
}

pub struct SpirvTools {
    /// Lives as long as the worker.
    context: Context,
    validate: unsafe extern "C" fn(Context, *const u32, usize, *mut *mut Diagnostic) -> Status,
    disassembler: Converter<u32, u8>,
    assembler: Converter<u8, u32>,
    destroy_diagnostic: unsafe extern "C" fn(*mut Diagnostic),
    version: unsafe extern "C" fn() -> *const c_char,
    _library: Library,
}

impl Host for SpirvTools {
    type Key = Installation;

    fn describe(installation: &Installation) -> String {
        installation.location()
    }

    fn load(installation: &Installation) -> Result<Self, Failure> {
        // SAFETY: running the library's code is what this process is for. The types are those of
        // libspirv.h, and the function pointers are stored beside the library that keeps them valid.
        unsafe {
            let library = Library::new(&installation.path)?;
            let create_context: unsafe extern "C" fn(c_int) -> Context =
                *library.get(b"spvContextCreate")?;
            let context = create_context(ENV_VULKAN_1_2);
            if context.is_null() {
                return Err(Failure::Ours("it predates Vulkan 1.2".into()));
            }
            Ok(Self {
                context,
                validate: *library.get(b"spvValidateBinary")?,
                disassembler: Converter {
                    convert: *library.get(b"spvBinaryToText")?,
                    destroy: *library.get(b"spvTextDestroy")?,
                },
                assembler: Converter {
                    convert: *library.get(b"spvTextToBinaryWithOptions")?,
                    destroy: *library.get(b"spvBinaryDestroy")?,
                },
                destroy_diagnostic: *library.get(b"spvDiagnosticDestroy")?,
                version: *library.get(b"spvSoftwareVersionString")?,
                _library: library,
            })
        }
    }
}

impl SpirvTools {
    /// Makes a call that may leave a diagnostic behind the pointer that it is given.
    fn diagnose(&self, call: impl FnOnce(*mut *mut Diagnostic) -> Status) -> Result<(), Rejection> {
        let mut diagnostic = ptr::null_mut();
        let status = call(&mut diagnostic);
        let mut log = String::new();
        // SAFETY: the pointer is null, or to a diagnostic with a NUL-terminated message. It is
        // freed after its last use, by a function that accepts null.
        unsafe {
            if let Some(diagnostic) = diagnostic.as_ref() {
                log = CStr::from_ptr(diagnostic.message).to_string_lossy().into();
                if diagnostic.is_text_source {
                    log = format!("{}:{}: {log}", diagnostic.line + 1, diagnostic.column + 1);
                }
            }
            (self.destroy_diagnostic)(diagnostic);
        }
        match status {
            SUCCESS => Ok(()),
            _ => Err(Rejection {
                status: format!("SPIRV-Tools error {status}"),
                log,
            }),
        }
    }

    fn convert<From, To: Copy>(
        &self,
        converter: &Converter<From, To>,
        input: &[From],
        options: u32,
    ) -> Result<Vec<To>, Rejection> {
        let (start, length) = (input.as_ptr(), input.len());
        let mut output = ptr::null_mut();
        // SAFETY: the context is live, the input comes with its length, and the results are
        // writable.
        self.diagnose(|diagnostic| unsafe {
            (converter.convert)(
                self.context,
                start,
                length,
                options,
                &mut output,
                diagnostic,
            )
        })?;
        // SAFETY: after a success `output` is an allocated array, which is copied and then freed.
        unsafe {
            let copy = slice::from_raw_parts((*output).start, (*output).length).to_vec();
            (converter.destroy)(output);
            Ok(copy)
        }
    }
}

impl Job for Validate {
    type Host = SpirvTools;
    type Reply = Result<(), Rejection>;

    fn run(self, tools: &mut SpirvTools) -> Result<Self::Reply, Failure> {
        let words = self.words;
        // SAFETY: the context is live, and the words come with their count.
        Ok(tools.diagnose(|diagnostic| unsafe {
            (tools.validate)(tools.context, words.as_ptr(), words.len(), diagnostic)
        }))
    }
}

impl Job for Disassemble {
    type Host = SpirvTools;
    type Reply = Result<String, Rejection>;

    fn run(self, tools: &mut SpirvTools) -> Result<Self::Reply, Failure> {
        let options = TEXT_INDENT | TEXT_FRIENDLY_NAMES;
        let text = tools.convert(&tools.disassembler, &self.words, options);
        Ok(text.map(|text| String::from_utf8_lossy(&text).into_owned()))
    }
}

impl Job for Assemble {
    type Host = SpirvTools;
    type Reply = Result<Vec<u32>, Rejection>;

    fn run(self, tools: &mut SpirvTools) -> Result<Self::Reply, Failure> {
        // The assembler may look at the byte after the text.
        let terminated = self.text + "\0";
        let text = &terminated.as_bytes()[..terminated.len() - 1];
        Ok(tools.convert(&tools.assembler, text, 0))
    }
}

impl Job for Version {
    type Host = SpirvTools;
    type Reply = String;

    fn run(self, tools: &mut SpirvTools) -> Result<String, Failure> {
        // SAFETY: the function returns a static string.
        let version = unsafe { CStr::from_ptr((tools.version)()) }.to_string_lossy();
        Ok(version.trim_start_matches('v').to_owned())
    }
}
