//! glslang, which compiles GLSL to SPIR-V: its shared libraries, or the program of a static build.

#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, slice};

use libloading::Library;
use serde::{Deserialize, Serialize};

use super::{Rejection, compile_to_spirv};
use crate::toolchain::Installation;
use crate::worker::{Failure, Host, Job, subprocess};

const INPUT: &str = "kernel.comp";

/// Compiles a compute shader for Vulkan 1.2, without optimising it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Compile {
    pub source: String,
    /// 5 for SPIR-V 1.5.
    pub spirv_minor: u8,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Version;

/// The program's flags for what [`Compile`] does.
pub fn flags(spirv_minor: u8) -> Vec<String> {
    let mut targets = vec!["vulkan1.2".to_owned()];
    targets.extend((spirv_minor != 5).then(|| format!("spirv1.{spirv_minor}")));
    let flag = |target| ["--target-env".to_owned(), target];
    targets.into_iter().flat_map(flag).collect()
}

pub enum Glslang {
    Libraries(Api),
    Program(PathBuf),
}

type Handle = *mut c_void;
type Text = unsafe extern "C" fn(Handle) -> *const c_char;
type Step = unsafe extern "C" fn(Handle, *const Input) -> c_int;

const COMPUTE_STAGE: c_int = 5;
const SPIRV_AND_VULKAN_RULES: c_int = 1 << 3 | 1 << 4;

/// `glslang_input_t`.
#[repr(C)]
#[derive(Default)]
struct Input {
    language: c_int,
    stage: c_int,
    client: c_int,
    client_version: c_int,
    target_language: c_int,
    target_language_version: c_int,
    code: *const c_char,
    default_version: c_int,
    default_profile: c_int,
    force_default_version_and_profile: c_int,
    forward_compatible: c_int,
    messages: c_int,
    resource: *const c_void,
    include_callbacks: [usize; 4],
}

/// `glslang_version_t`.
#[repr(C)]
struct Release {
    numbers: [c_int; 3],
    flavour: *const c_char,
}

/// Each release has other functions in other libraries, so they are looked up as they are called.
pub struct Api(Vec<Library>);

impl Host for Glslang {
    type Key = Installation;

    fn describe(installation: &Installation) -> String {
        installation.location()
    }

    fn load(installation: &Installation) -> Result<Self, Failure> {
        let path = &installation.path;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.contains(".so") {
            return Ok(Self::Libraries(Api::load(path)?));
        }
        rustix::fs::access(path, rustix::fs::Access::EXEC_OK)?;
        Ok(Self::Program(path.clone()))
    }
}

impl Api {
    fn load(path: &Path) -> Result<Self, Failure> {
        let others = [
            "libglslang-default-resource-limits.so",
            // Before release 15 the generator of SPIR-V is apart: installed, or as built.
            "libSPIRV.so",
            "../SPIRV/libSPIRV.so",
        ];
        let others = others.map(|name| path.with_file_name(name));
        let others = others
            .iter()
            .map(PathBuf::as_path)
            .filter(|one| one.is_file());
        // SAFETY: running the libraries' code is what this process is for, and the type is that of
        // glslang_c_interface.h.
        unsafe {
            let libraries = [path]
                .into_iter()
                .chain(others)
                .map(|one| Library::new(one));
            let api = Self(libraries.collect::<Result<_, _>>()?);
            api.get::<unsafe extern "C" fn() -> c_int>("glslang_initialize_process")?();
            Ok(api)
        }
    }

    /// # Safety
    /// `F` must be the type of the function, which must not be called once `self` is gone.
    unsafe fn get<F: Copy>(&self, name: &str) -> Result<F, Failure> {
        let find = |library: &Library| {
            // SAFETY: that is the caller's promise.
            unsafe { library.get::<F>(name.as_bytes()) }
                .ok()
                .map(|f| *f)
        };
        let lacking = || Failure::Ours(format!("its libraries lack {name}"));
        self.0.iter().find_map(find).ok_or_else(lacking)
    }

    fn compile(&self, job: Compile) -> Result<Result<Vec<u32>, Rejection>, Failure> {
        type Delete = unsafe extern "C" fn(Handle);
        let source = CString::new(job.source)?;
        // SAFETY: the types are those of glslang_c_interface.h. The source and the input outlive
        // the shader, which outlives the program.
        unsafe {
            let input = Input {
                // These are GLSL, Vulkan, SPIR-V and no profile.
                language: 1,
                client: 1,
                target_language: 1,
                default_profile: 1,
                stage: COMPUTE_STAGE,
                client_version: 1 << 22 | 2 << 12,
                target_language_version: 1 << 16 | c_int::from(job.spirv_minor) << 8,
                code: source.as_ptr(),
                default_version: 100,
                messages: SPIRV_AND_VULKAN_RULES,
                resource: self
                    .get::<unsafe extern "C" fn() -> Handle>("glslang_default_resource")?(
                ),
                ..Input::default()
            };
            let create: unsafe extern "C" fn(*const Input) -> Handle =
                self.get("glslang_shader_create")?;
            let shader = create(&input);
            let program = self.get::<unsafe extern "C" fn() -> Handle>("glslang_program_create")?();
            let words = self.translate(shader, program, &input);
            self.get::<Delete>("glslang_program_delete")?(program);
            self.get::<Delete>("glslang_shader_delete")?(shader);
            words
        }
    }

    /// # Safety
    /// The shader must be live and made from `input`, and the program live and empty.
    unsafe fn translate(
        &self,
        shader: Handle,
        program: Handle,
        input: &Input,
    ) -> Result<Result<Vec<u32>, Rejection>, Failure> {
        // SAFETY: the types are those of glslang_c_interface.h. Logs end in NUL, and they and the
        // words are copied while their owner lives.
        unsafe {
            let rejection = |status: &str, log: Text, owner| Rejection {
                status: status.to_owned(),
                log: CStr::from_ptr(log(owner)).to_string_lossy().into(),
            };
            for step in ["glslang_shader_preprocess", "glslang_shader_parse"] {
                if self.get::<Step>(step)?(shader, input) == 0 {
                    let log = self.get("glslang_shader_get_info_log")?;
                    return Ok(Err(rejection("compilation failed", log, shader)));
                }
            }
            let add: unsafe extern "C" fn(Handle, Handle) =
                self.get("glslang_program_add_shader")?;
            let link: unsafe extern "C" fn(Handle, c_int) -> c_int =
                self.get("glslang_program_link")?;
            add(program, shader);
            if link(program, SPIRV_AND_VULKAN_RULES) == 0 {
                let log = self.get("glslang_program_get_info_log")?;
                return Ok(Err(rejection("linking failed", log, program)));
            }

            // `glslang_spv_options_t` grows, but its third byte is always `disable_optimizer`.
            let mut options = [0_u64; 32];
            options[0] = 1 << 16;
            let generate: unsafe extern "C" fn(Handle, c_int, *mut u64) =
                self.get("glslang_program_SPIRV_generate_with_options")?;
            let start: unsafe extern "C" fn(Handle) -> *const u32 =
                self.get("glslang_program_SPIRV_get_ptr")?;
            let length: unsafe extern "C" fn(Handle) -> usize =
                self.get("glslang_program_SPIRV_get_size")?;
            generate(program, COMPUTE_STAGE, options.as_mut_ptr());
            Ok(Ok(match length(program) {
                0 => Vec::new(),
                length => slice::from_raw_parts(start(program), length).to_vec(),
            }))
        }
    }

    fn version(&self) -> Result<String, Failure> {
        // SAFETY: the first type is that of glslang_c_interface.h. Old releases have only
        // `glslang::GetVersion`, whose result has the same layout.
        let release = unsafe {
            match self.get::<unsafe extern "C" fn(*mut Release)>("glslang_get_version") {
                Ok(read) => {
                    let mut release = std::mem::zeroed();
                    read(&mut release);
                    release
                }
                Err(_) => {
                    self.get::<unsafe extern "C" fn() -> Release>("_ZN7glslang10GetVersionEv")?()
                }
            }
        };
        Ok(release.numbers.map(|number| number.to_string()).join("."))
    }
}

impl Job for Compile {
    type Host = Glslang;
    type Reply = Result<Vec<u32>, Rejection>;

    fn run(self, glslang: &mut Glslang) -> Result<Self::Reply, Failure> {
        match glslang {
            Glslang::Libraries(api) => api.compile(self),
            Glslang::Program(program) => {
                fs::write(INPUT, self.source)?;
                let mut command = Command::new(program);
                command.args(flags(self.spirv_minor)).arg(INPUT);
                compile_to_spirv(command)
            }
        }
    }
}

impl Job for Version {
    type Host = Glslang;
    type Reply = String;

    fn run(self, glslang: &mut Glslang) -> Result<String, Failure> {
        let mut command = match glslang {
            Glslang::Libraries(api) => return api.version(),
            Glslang::Program(program) => Command::new(program),
        };
        command.arg("--version");
        // As in `Glslang Version: 11:16.6.0`.
        let text = subprocess::run(command)?.output;
        let line = text
            .lines()
            .find(|line| line.starts_with("Glslang Version:"));
        let version = line.and_then(|line| line.rsplit(':').next());
        let lacking = || Failure::Ours(format!("it names no glslang release in: {}", text.trim()));
        Ok(version.ok_or_else(lacking)?.trim().to_owned())
    }
}
