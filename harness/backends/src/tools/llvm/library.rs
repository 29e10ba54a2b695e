//! LLVM as libLLVM, loaded in the worker.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int};
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::{env, ptr, slice};

use super::api::{Api, Ref};
use super::{Codegen, Optimise, REMARKS, Refusal, TRIPLE};
use crate::worker::{Failure, capture};

const SEVERITY_ERROR: c_int = 0;
const SEVERITY_REMARK: c_int = 2;
const RETURN_STATUS: c_int = 2;
const ASSEMBLY_FILE: c_int = 0;
/// The relocation model and the code model.
const DEFAULT_MODEL: c_int = 0;
/// The level that `opt` gives its target machine.
const OPT_LEVEL: u8 = 0;

pub(super) struct Library {
    api: Api,
    altered: bool,
    remarks: Option<File>,
}

impl Library {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let (api, altered) = (Api::open(path)?, false);
        let append = |path| File::options().append(true).open(path);
        let remarks = env::var_os(REMARKS).map(append).transpose()?;
        if remarks.is_some() {
            let arguments = [c"llvm", c"-pass-remarks=.", c"-pass-remarks-missed=."];
            // SAFETY: there are three arguments, and all the strings end in NUL.
            unsafe { (api.parse_options)(3, arguments.map(CStr::as_ptr).as_ptr(), c"".as_ptr()) };
        }
        Ok(Self {
            api,
            altered,
            remarks,
        })
    }

    /// Whether a job changed global state of LLVM's, which the C API cannot restore.
    pub fn is_altered(&self) -> bool {
        self.altered
    }

    pub fn version(&self) -> String {
        let (mut major, mut minor, mut patch) = (0, 0, 0);
        // SAFETY: the three are writable.
        unsafe { (self.api.version)(&mut major, &mut minor, &mut patch) };
        format!("{major}.{minor}.{patch}")
    }

    /// LLVM prints this only once in a process.
    pub fn target_help(&mut self) -> Result<String, Failure> {
        self.altered = true;
        let (session, help) = capture::stderr(|| Session::new(self, "help", "", OPT_LEVEL))?;
        session.map(|_| help)
    }

    pub fn optimise(&self, job: &Optimise) -> Result<Result<String, Refusal>, Failure> {
        let pipeline = CString::new(job.pipeline.as_str())?;
        let session = self.session(job.sm, job.ptx_version, OPT_LEVEL)?;
        let run = || {
            let module = session.parse(&job.ir).map_err(Refusal::Input)?;
            if !pipeline.is_empty() {
                module.run_passes(&pipeline).map_err(Refusal::Pipeline)?;
            }
            session.errors().map_err(Refusal::Input)?;
            module.verify().map_err(Refusal::Output)?;
            Ok(module.print())
        };
        Ok(run())
    }

    /// Optimises under one of LLVM's command-line flags. Returns the IR, and what was printed.
    pub fn optimise_with(
        &mut self,
        job: &Optimise,
        flag: &str,
    ) -> Result<Result<(String, String), Refusal>, Failure> {
        self.altered = true;
        let flag = CString::new(flag)?;
        let arguments = [c"llvm".as_ptr(), flag.as_ptr()];
        // SAFETY: there are two arguments, and all the strings end in NUL.
        unsafe { (self.api.parse_options)(2, arguments.as_ptr(), c"".as_ptr()) };
        let (reply, log) = capture::stderr(|| self.optimise(job))?;
        Ok(reply?.map(|ir| (ir, log)))
    }

    pub fn codegen(&self, job: &Codegen) -> Result<Result<String, String>, Failure> {
        let session = self.session(job.sm, job.ptx_version, job.level)?;
        let ptx = session.parse(&job.ir).and_then(|module| module.emit());
        Ok(session.errors().and(ptx))
    }

    fn session(&self, sm: u32, ptx_version: u32, level: u8) -> Result<Box<Session<'_>>, Failure> {
        let (cpu, features) = (format!("sm_{sm}"), format!("+ptx{ptx_version}"));
        Session::new(self, &cpu, &features, level)
    }
}

/// A context and a target machine for one job, so that no job sees what another left.
struct Session<'a> {
    api: &'a Api,
    context: Ref,
    machine: Ref,
    triple: CString,
    errors: RefCell<String>,
    remarks: Option<&'a File>,
}

/// A module, which its session's context owns.
struct Module<'a>(&'a Session<'a>, Ref);

impl<'a> Session<'a> {
    /// Boxed, because the context keeps the session's address.
    fn new(
        library: &'a Library,
        cpu: &str,
        features: &str,
        level: u8,
    ) -> Result<Box<Self>, Failure> {
        let api = &library.api;
        let triple = CString::new(TRIPLE)?;
        let (cpu, features) = (CString::new(cpu)?, CString::new(features)?);
        let (mut target, mut message) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: the strings end in NUL, and the target is used only if it was found. The handler's
        // argument lives for as long as the context.
        unsafe {
            if (api.find_target)(triple.as_ptr(), &mut target, &mut message) != 0 {
                return Err(Failure::Ours(take(message, api.dispose_message)));
            }
            let machine = (api.create_machine)(
                target,
                triple.as_ptr(),
                cpu.as_ptr(),
                features.as_ptr(),
                level.into(),
                DEFAULT_MODEL,
                DEFAULT_MODEL,
            );
            let session = Box::new(Self {
                api,
                context: (api.create_context)(),
                machine,
                triple,
                errors: RefCell::default(),
                remarks: library.remarks.as_ref(),
            });
            let address = ptr::from_ref(&*session).cast_mut().cast();
            (api.set_handler)(session.context, record, address);
            Ok(session)
        }
    }

    /// The errors that LLVM has diagnosed, which would otherwise have ended the process.
    fn errors(&self) -> Result<(), String> {
        let errors = self.errors.take();
        if errors.is_empty() {
            Ok(())
        } else {
            Err(errors)
        }
    }

    /// Verifies the module too, since the rest of the API takes any IR without a word.
    fn parse(&self, ir: &str) -> Result<Module<'_>, String> {
        let api = self.api;
        let (mut module, mut message) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: the text comes with its length, and parsing consumes the buffer. The module is
        // used only if it parsed, and it copies the layout.
        unsafe {
            let buffer = (api.copy_to_buffer)(ir.as_ptr().cast(), ir.len(), c"kernel.ll".as_ptr());
            if (api.parse)(self.context, buffer, &mut module, &mut message) != 0 {
                return Err(take(message, api.dispose_message));
            }
            (api.set_triple)(module, self.triple.as_ptr());
            let layout = (api.create_layout)(self.machine);
            (api.set_layout)(module, layout);
            (api.dispose_layout)(layout);
        }
        let module = Module(self, module);
        module.verify().map(|()| module)
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        // SAFETY: both are live, and every module borrows the session, so none is in use.
        unsafe {
            (self.api.dispose_context)(self.context);
            (self.api.dispose_machine)(self.machine);
        }
    }
}

impl Module<'_> {
    fn verify(&self) -> Result<(), String> {
        let (api, mut message) = (self.0.api, ptr::null_mut());
        // SAFETY: the module is live, and the verifier always leaves a message.
        unsafe {
            let broken = (api.verify)(self.1, RETURN_STATUS, &mut message) != 0;
            let message = take(message, api.dispose_message);
            if broken { Err(message) } else { Ok(()) }
        }
    }

    fn run_passes(&self, pipeline: &CStr) -> Result<(), String> {
        let api = self.0.api;
        // SAFETY: the module and the machine are live, and reading an error consumes it.
        unsafe {
            let options = (api.create_options)();
            let error = (api.run_passes)(self.1, pipeline.as_ptr(), self.0.machine, options);
            (api.dispose_options)(options);
            match error.is_null() {
                true => Ok(()),
                false => Err(take((api.error_message)(error), api.dispose_error_message)),
            }
        }
    }

    fn print(&self) -> String {
        let api = self.0.api;
        // SAFETY: the module is live, and the text is a message.
        unsafe { take((api.print)(self.1), api.dispose_message) }
    }

    fn emit(&self) -> Result<String, String> {
        let (api, machine) = (self.0.api, self.0.machine);
        let (mut buffer, mut message) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: the module and the machine are live. The buffer is read only after a success,
        // within its size, and before it is disposed of.
        unsafe {
            if (api.emit)(machine, self.1, ASSEMBLY_FILE, &mut message, &mut buffer) != 0 {
                return Err(take(message, api.dispose_message));
            }
            let bytes =
                slice::from_raw_parts((api.buffer_start)(buffer), (api.buffer_size)(buffer));
            let ptx = String::from_utf8_lossy(bytes).into_owned();
            (api.dispose_buffer)(buffer);
            Ok(ptx)
        }
    }
}

/// # Safety
/// `diagnostic` must be live, and `session` must point to a [`Session`].
unsafe extern "C" fn record(diagnostic: Ref, session: Ref) {
    // SAFETY: as the caller promises. A description is a message.
    unsafe {
        let session = &*session.cast::<Session>();
        let api = session.api;
        let line = || {
            let description = take((api.description)(diagnostic), api.dispose_message);
            format!("{}\n", description.trim_end())
        };
        match ((api.severity)(diagnostic), session.remarks) {
            (SEVERITY_ERROR, _) => session.errors.borrow_mut().push_str(&line()),
            // A remark decides no verdict, so one that cannot be written is merely lost.
            (SEVERITY_REMARK, Some(mut file)) => drop(file.write_all(line().as_bytes())),
            _ => {}
        }
    }
}

/// # Safety
/// `text` must end in NUL, and be the caller's to give to `dispose`.
unsafe fn take(text: *mut c_char, dispose: unsafe extern "C" fn(*mut c_char)) -> String {
    // SAFETY: as the caller promises. The text is copied before it is disposed of.
    unsafe {
        let copy = CStr::from_ptr(text).to_string_lossy().into_owned();
        dispose(text);
        copy
    }
}
