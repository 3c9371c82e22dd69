// The runtime API: libraries, which are modules that belong to no one context.
#include "runtime/api/entry.h"
#include "runtime/api/modules.h"
#include "runtime/api/thread_state.h"

using namespace cocl::runtime;

namespace {

// The library's own options only let NVIDIA's driver avoid a copy, or serve unified functions.
void load(cudaLibrary_t* library, const std::function<cocl::image::Image()>& read, const cudaJitOption* options,
          void** values, unsigned count) {
  require(library != nullptr);
  JitReport(count, reinterpret_cast<const CUjit_option*>(options), values).about([&] {
    *library = libraryHandleOf(*std::make_shared<Module>(read()));
  });
}

void findVariable(void** pointer, size_t* bytes, cudaLibrary_t library, const char* name, bool mustBeManaged) {
  require(pointer != nullptr || bytes != nullptr);
  const auto module = libraryHandles().get(library);
  const cocl::image::Variable& variable = variableNamed(*module, name);
  require(variable.managed || !mustBeManaged, cudaErrorSymbolNotFound);
  setIfWanted(pointer, pointerTo(module->addressOf(currentContext(), variable)));
  setIfWanted(bytes, variable.size);
}

}  // namespace

cudaError_t cudaLibraryLoadData(cudaLibrary_t* library, const void* image, cudaJitOption* jitOptions, void** jitValues,
                                unsigned jitCount, cudaLibraryOption* /*options*/, void** /*values*/,
                                unsigned /*count*/) {
  return runtimeCall([&] { load(library, [&] { return readImage(image); }, jitOptions, jitValues, jitCount); });
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t* library, const char* path, cudaJitOption* jitOptions,
                                    void** jitValues, unsigned jitCount, cudaLibraryOption* /*options*/,
                                    void** /*values*/, unsigned /*count*/) {
  return runtimeCall([&] { load(library, [&] { return readImageFile(path); }, jitOptions, jitValues, jitCount); });
}

cudaError_t cudaLibraryUnload(cudaLibrary_t library) {
  return runtimeCall([&] { unload(*libraryHandles().get(library)); }, AtExit::Succeed);
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t library, const char* name) {
  return runtimeCall([&] { at(kernel) = kernelHandleOf(functionNamed(*libraryHandles().get(library), name)); });
}

cudaError_t cudaLibraryGetKernelCount(unsigned* count, cudaLibrary_t library) {
  return runtimeCall([&] { at(count) = libraryHandles().get(library)->image().kernels.size(); });
}

cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t* kernels, unsigned count, cudaLibrary_t library) {
  return runtimeCall([&] {
    const auto module = libraryHandles().get(library);
    const auto& all = module->image().kernels;
    for (size_t index = 0; index < std::min<size_t>(count, all.size()); ++index)
      spanOf(kernels, count)[index] = kernelHandleOf(module->function(all[index].name));
  });
}

cudaError_t cudaLibraryGetGlobal(void** pointer, size_t* bytes, cudaLibrary_t library, const char* name) {
  return runtimeCall([&] { findVariable(pointer, bytes, library, name, false); });
}

cudaError_t cudaLibraryGetManaged(void** pointer, size_t* bytes, cudaLibrary_t library, const char* name) {
  return runtimeCall([&] { findVariable(pointer, bytes, library, name, true); });
}
