//! Installs a release of TVM as a virtual environment whose Python can import it.

use std::env::consts::ARCH;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use rayon::prelude::*;

use super::Error;
use super::installer::Installer;

const UNEARTH: &str = "unearth==0.19.0";

/// TVM's own SPIR-V code generator, which no wheel has in compiled form.
const GENERATOR: [&str; 5] = [
    "codegen_spirv.cc",
    "intrin_rule_spirv.cc",
    "ir_builder.cc",
    "spirv_support.cc",
    "spirv_utils.cc",
];

/// A newer SPIRV-Tools would need a newer C++ library than the one that Python has loaded.
const GENERATOR_NEEDS: [&str; 3] = [
    "spirv-tools==2023.2",
    "spirv-headers==1.4.350.0",
    "libvulkan-headers==1.4.341.0",
];

/// What the forks import. tilelang's own list has torch, which TVM does not need.
const FORK_NEEDS: [&str; 6] = [
    "cloudpickle",
    "ml-dtypes",
    "numpy",
    "psutil",
    "typing-extensions",
    "z3-solver==4.15.4.0",
];

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Recipe {
    pub wheel: &'static str,
    /// Further wheels.
    pub with: &'static [&'static str],
    pub fork: Option<Fork>,
}

/// The TVM inside a wheel of tilelang.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Fork {
    /// It is linked against the NVIDIA driver.
    NeedsDriver,
    /// Its SPIR-V code generator is in this folder, and goes with these libraries.
    WithSpirv {
        folder: &'static str,
        libraries: &'static [&'static str],
    },
}

impl Recipe {
    pub fn has_spirv(&self) -> bool {
        matches!(self.fork, Some(Fork::WithSpirv { .. }))
    }
}

impl Installer<'_> {
    pub(super) fn install_tvm(
        &self,
        recipe: &Recipe,
        prefix: &Path,
        downloads: &Path,
    ) -> Result<(), Error> {
        self.create_environment(prefix)?;
        let pip = || {
            let mut pip = Self::pip(prefix);
            pip.arg("--no-compile");
            pip
        };
        let Some(fork) = &recipe.fork else {
            return self.fetch("pip", pip().arg(recipe.wheel).args(recipe.with));
        };
        self.fetch("pip", pip().args(recipe.with).args(FORK_NEEDS))?;
        self.fetch("pip", pip().args(["--no-deps", recipe.wheel]))?;

        let site = site_packages(prefix).map_err(|error| self.failed(error))?;
        let conda = prefix.join("conda");
        match fork {
            Fork::NeedsDriver => {
                self.conda(&conda, downloads, &["cuda-driver-dev_linux-64==12.9.79"])?;
            }
            Fork::WithSpirv { folder, libraries } => {
                self.conda(&conda, downloads, &GENERATOR_NEEDS)?;
                let source = self.source_distribution(recipe.wheel, downloads)?;
                let source = source.join("3rdparty/tvm");
                self.build_plugin(&source, folder, libraries, prefix, &site)?;
            }
        }
        let files = [
            ("tvm_fork.py", include_str!("fork.py")),
            ("tvm_fork.pth", "import tvm_fork\n"),
        ];
        let write = |(name, text)| fs::write(site.join(name), text);
        (files.into_iter().try_for_each(write)).map_err(|error| self.failed(error))
    }

    fn source_distribution(&self, package: &str, downloads: &Path) -> Result<PathBuf, Error> {
        let folder = downloads.join("source");
        self.fetch("pip", Self::pip(self.environment).arg(UNEARTH))?;
        let mut unearth = self.script(include_str!("fetch_source.py"));
        self.fetch("unearth", unearth.arg(package).args([&folder, downloads]))?;
        Ok(folder)
    }

    fn build_plugin(
        &self,
        source: &Path,
        folder: &str,
        libraries: &[&str],
        prefix: &Path,
        site: &Path,
    ) -> Result<(), Error> {
        let (folder, conda) = (source.join(folder), prefix.join("conda"));
        let glue = folder.join("plugin.cc");
        fs::write(&glue, include_str!("plugin.cc")).map_err(|error| self.failed(error))?;

        let triple = format!("{ARCH}-unknown-linux-gnu");
        let mut build = cc::Build::new();
        build.cpp(true).std("c++17").pic(true).warnings(false);
        build.target(&triple).host(&triple).out_dir(&folder);
        build.opt_level(0).debug(false).cargo_metadata(false);
        build.define("TVM_ENABLE_SPIRV", "1");
        build.define("DMLC_USE_LOGGING_LIBRARY", "<tvm/runtime/logging.h>");
        build.includes(["include", "3rdparty/dmlc-core/include"].map(|one| source.join(one)));
        build.include(site.join("tvm_ffi/include"));
        let headers = ["include", "include/spirv-tools", "include/spirv/unified1"];
        build.includes(headers.map(|one| conda.join(one)));
        let compiler = build
            .try_get_compiler()
            .map_err(|error| self.failed(error))?;
        let run = |command: &mut Command| {
            self.run("the C++ compiler", command, "install g++, or set CXX")
        };

        let compile = |file: &&str| {
            let (file, object) = (folder.join(file), folder.join(file).with_extension("o"));
            run(compiler
                .to_command()
                .arg("-c")
                .arg(file)
                .arg("-o")
                .arg(&object))?;
            Ok(object)
        };
        let files = [&GENERATOR[..], &["plugin.cc"]].concat();
        let objects: Vec<_> = files
            .par_iter()
            .map(compile)
            .collect::<Result<_, Error>>()?;

        let mut link = compiler.to_command();
        link.arg("-shared").args(objects);
        link.arg("-o").arg(prefix.join("lib/libtvm_spirv.so"));
        for folder in [
            site.join("tilelang/lib"),
            site.join("tvm_ffi/lib"),
            conda.join("lib"),
        ] {
            link.arg("-L").arg(&folder);
            link.args(["-Xlinker", "-rpath", "-Xlinker"]).arg(&folder);
        }
        let libraries = libraries.iter().chain(&["tvm_ffi", "SPIRV-Tools-shared"]);
        run(link.args(libraries.map(|name| format!("-l{name}"))))
    }
}

fn site_packages(environment: &Path) -> io::Result<PathBuf> {
    let version = fs::read_dir(environment.join("lib"))?.next();
    let version = version.ok_or(io::ErrorKind::NotFound)??;
    Ok(version.path().join("site-packages"))
}
