// The driver API: modules, and their part in libraries.
#include "runtime/api/driver/entry.h"
#include "runtime/api/modules.h"
#include "runtime/api/thread_state.h"

using namespace cocl::runtime;

namespace {

void load(CUmodule* handle, cocl::image::Image image) {
  require(handle != nullptr);
  *handle =
      moduleHandles().add(std::make_shared<LoadedModule>(currentContext(), std::make_shared<Module>(std::move(image))));
}

}  // namespace

CUresult cuModuleLoad(CUmodule* module, const char* path) {
  return driverCall([&] { load(module, readImageFile(path)); });
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  return driverCall([&] { load(module, readImage(image)); });
}

CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned count, CUjit_option* options, void** values) {
  return driverCall([&] { JitReport(count, options, values).about([&] { load(module, readImage(image)); }); });
}

CUresult cuModuleLoadFatBinary(CUmodule* module, const void* image) {
  return driverCall([&] { load(module, readImage(image)); });
}

CUresult cuModuleUnload(CUmodule module) {
  return driverCall(
      [&] {
        const auto loaded = moduleHandles().get(module);
        require(!libraryHandles().find(pointerTo(loaded->module->serial)), cudaErrorNotPermitted);
        unload(*loaded->module);
      },
      Needs::Initialization, AtExit::Succeed);
}

CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode* mode) {
  return driverCall([&] { at(mode) = CU_MODULE_LAZY_LOADING; }, Needs::Initialization);
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  return driverCall(
      [&] {
        const auto loaded = moduleHandles().get(module);
        at(function) = functionHandleOf(loaded->context, functionNamed(*loaded->module, name));
      },
      Needs::Initialization);
}

CUresult cuModuleGetFunctionCount(unsigned* count, CUmodule module) {
  return driverCall([&] { at(count) = moduleHandles().get(module)->module->image().kernels.size(); },
                    Needs::Initialization);
}

CUresult cuModuleEnumerateFunctions(CUfunction* functions, unsigned count, CUmodule module) {
  return driverCall(
      [&] {
        const auto loaded = moduleHandles().get(module);
        const auto& kernels = loaded->module->image().kernels;
        for (size_t index = 0; index < std::min<size_t>(count, kernels.size()); ++index)
          spanOf(functions, count)[index] =
              functionHandleOf(loaded->context, loaded->module->function(kernels[index].name));
      },
      Needs::Initialization);
}

CUresult cuModuleGetGlobal(CUdeviceptr* pointer, size_t* bytes, CUmodule module, const char* name) {
  return driverCall(
      [&] {
        const auto loaded = moduleHandles().get(module);
        const cocl::image::Variable& variable = variableNamed(*loaded->module, name);
        setIfWanted(pointer, loaded->module->addressOf(loaded->context, variable));
        setIfWanted(bytes, variable.size);
      },
      Needs::Initialization);
}

CUresult cuFuncGetModule(CUmodule* module, CUfunction function) {
  return driverCall(
      [&] {
        const auto loaded = functionHandles().get(function);
        at(module) = moduleHandleOf(loaded->context, loaded->function->module);
      },
      Needs::Initialization);
}

CUresult cuLibraryGetModule(CUmodule* module, CUlibrary library) {
  return driverCall([&] { at(module) = moduleHandleOf(currentContext(), *libraryHandles().get(library)); });
}

CUresult cuKernelGetFunction(CUfunction* function, CUkernel kernel) {
  return driverCall([&] { at(function) = functionHandleOf(currentContext(), kernelHandles().get(kernel)); });
}

CUresult cuKernelGetLibrary(CUlibrary* library, CUkernel kernel) {
  return driverCall([&] { at(library) = libraryHandleOf(kernelHandles().get(kernel)->module); }, Needs::Initialization);
}
