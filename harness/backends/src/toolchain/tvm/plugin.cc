// Offers TVM's own SPIR-V code generator as the target `vulkan`, without TVM's Vulkan runtime.
// The module that comes out holds the assembly and cannot be run.

#include <tvm/ffi/extra/module.h>
#include <tvm/ffi/reflection/registry.h>

#include "spirv_utils.h"

TVM_FFI_STATIC_INIT_BLOCK() {
  using namespace tvm;
  ffi::reflection::GlobalDef().def("target.build.vulkan", [](IRModule module, Target target) {
    ffi::String assembly = codegen::LowerToSPIRV(module, target).second;
    auto hold = ffi::Function::GetGlobalRequired("runtime.SourceModuleCreate");
    return hold(assembly, "spv").cast<ffi::Module>();
  });
}
