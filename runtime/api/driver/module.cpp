// The driver API: modules, linking and launches.
#include <cuda_runtime.h>

#include <chrono>
#include <cstring>

#include "runtime/api/common_calls.h"
#include "runtime/api/driver/entry.h"
#include "runtime/api/handles.h"
#include "runtime/api/registry.h"
#include "runtime/api/texture_references.h"
#include "runtime/api/thread_state.h"
#include "runtime/launch/launch.h"
#include "runtime/support/files.h"
#include "runtime/support/immortal.h"

using namespace cocl::runtime;

namespace {

// Fills in the logs and the wall time that the options of a load or link ask for. The other options tune NVIDIA's PTX
// compiler, and are ignored.
class JitReport {
 public:
  JitReport(unsigned count, CUjit_option* options, void** values) {
    for (unsigned index = 0; index < count; ++index)
      slots_[spanOf(options, count)[index]] = &spanOf(values, count)[index];
    capacity_ = sizeIn(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
    write(CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, sizeIn(CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES), "");
    write(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, capacity_, "");
  }

  void about(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    try {
      work();
    } catch (const Error& error) {
      write(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, capacity_, error.what());
      throw;
    }
    milliseconds_ += std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
    if (slots_.contains(CU_JIT_WALL_TIME))
      std::memcpy(static_cast<void*>(slots_[CU_JIT_WALL_TIME]), &milliseconds_, sizeof milliseconds_);
  }

 private:
  int sizeIn(CUjit_option option) { return slots_.contains(option) ? static_cast<int>(addressOf(*slots_[option])) : 0; }

  void write(CUjit_option buffer, CUjit_option size, int capacity, const std::string& words) {
    if (!slots_.contains(buffer) || capacity <= 0) return;
    copyText(words, static_cast<char*>(*slots_[buffer]), capacity);
    *slots_[size] = pointerTo(std::min<size_t>(words.size(), capacity - 1));
  }

  std::map<CUjit_option, void**> slots_;
  int capacity_ = 0;
  float milliseconds_ = 0;
};

struct Link {
  void add(CUjitInputType type, std::string_view bytes) {
    // Programs add the device runtime library by habit. cocl's is empty, since images already hold what they need of
    // it.
    constexpr std::string_view kEmptyArchive = "!<arch>\n";
    if (type == CU_JIT_INPUT_LIBRARY && bytes == kEmptyArchive) return;
    report.about([&] {
      readImage(bytes);
      if (!linked.empty()) unsupported("linking several modules at run time");
      linked = bytes.substr(0, bytes.find('\0'));
    });
  }

  std::string& complete() {
    require(!linked.empty());
    return linked;
  }

  JitReport report;
  std::string linked;
};

HandleTable<Link>& links() { return immortal<HandleTable<Link>>(); }

std::string contentsOf(const char* path) {
  auto contents = readFile(&at(path));
  require(contents.has_value(), cudaErrorFileNotFound);
  return std::move(*contents);
}

void load(CUmodule* handle, cocl::image::Image image) {
  require(handle != nullptr);
  *handle = moduleHandles().add(
      std::make_shared<LoadedModule>(LoadedModule{currentContext(), std::make_shared<Module>(std::move(image))}));
}

void unload(const LoadedModule& loaded) {
  for (const auto& stream : loaded.context.streams()) stream->waitForOwnWork();
  functionHandles().removeIf(
      [&](const LoadedFunction& function) { return &function.function->module == loaded.module.get(); });
}

std::shared_ptr<Function> functionOf(CUfunction handle) { return functionHandles().get(handle)->function; }

int pick(const cudaFuncAttributes& all, CUfunction_attribute attribute) {
  const std::array values{all.maxThreadsPerBlock,
                          static_cast<int>(all.sharedSizeBytes),
                          static_cast<int>(all.constSizeBytes),
                          static_cast<int>(all.localSizeBytes),
                          all.numRegs,
                          all.ptxVersion,
                          all.binaryVersion,
                          all.cacheModeCA,
                          all.maxDynamicSharedSizeBytes,
                          all.preferredShmemCarveout};
  require(static_cast<size_t>(attribute) < values.size());
  return values[attribute];
}

void launch(CUfunction function, dim3 grid, dim3 block, size_t sharedBytes, CUstream handle, void** parameters,
            void** extra, bool isCooperative) {
  const auto stream = streamOf(handle);
  const auto submit = [&] {
    refreshTextureReferences();
    Launch made = makeLaunch(stream->device, functionOf(function), grid, block, sharedBytes, parameters, extra);
    if (isCooperative) checkCooperative(stream->context, made);
    stream->submit(std::move(made));
  };
  attemptLaunch(stream->context, submit, true);
}

}  // namespace

CUresult cuModuleLoad(CUmodule* module, const char* path) {
  return driverCall([&] { load(module, readImage(contentsOf(path))); });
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
  return driverCall([&] { unload(*moduleHandles().remove(module)); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  return driverCall(
      [&] {
        const auto loaded = moduleHandles().get(module);
        const auto found = loaded->module->function(&at(name));
        require(found != nullptr, cudaErrorSymbolNotFound);
        at(function) = handleOf(loaded->context, found);
      },
      Needs::Initialization);
}

CUresult cuModuleGetGlobal(CUdeviceptr* pointer, size_t* bytes, CUmodule module, const char* name) {
  return driverCall(
      [&] {
        const auto loaded = moduleHandles().get(module);
        const auto* variable = loaded->module->variable(&at(name));
        require(variable != nullptr, cudaErrorSymbolNotFound);
        setIfWanted(pointer, loaded->module->addressOf(loaded->context, *variable));
        setIfWanted(bytes, variable->size);
      },
      Needs::Initialization);
}

CUresult cuLinkCreate(unsigned count, CUjit_option* options, void** values, CUlinkState* link) {
  return driverCall([&] {
    require(link != nullptr);
    *link = links().add(std::make_shared<Link>(Link{{count, options, values}, {}}));
  });
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void* data, size_t bytes, const char* /*name*/,
                       unsigned /*count*/, CUjit_option* /*options*/, void** /*values*/) {
  return driverCall([&] { links().get(link)->add(type, {&at(static_cast<const char*>(data)), bytes}); },
                    Needs::Initialization);
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType type, const char* path, unsigned /*count*/,
                       CUjit_option* /*options*/, void** /*values*/) {
  return driverCall([&] { links().get(link)->add(type, contentsOf(path)); }, Needs::Initialization);
}

CUresult cuLinkComplete(CUlinkState link, void** image, size_t* bytes) {
  return driverCall(
      [&] {
        std::string& linked = links().get(link)->complete();
        at(image) = linked.data();
        setIfWanted(bytes, linked.size() + 1);
      },
      Needs::Initialization);
}

CUresult cuLinkDestroy(CUlinkState link) {
  return driverCall([&] { links().remove(link); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  return driverCall([&] { at(value) = pick(functionOf(function)->attributes(currentContext()), attribute); });
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  return driverCall([&] {
    functionOf(function)->setAttribute(currentContext().device, static_cast<cudaFuncAttribute>(attribute), value);
  });
}

CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache config) {
  return driverCall([&] {
    functionOf(function);
    checkedCacheConfig(config);
  });
}

CUresult cuFuncGetName(const char** name, CUfunction function) {
  return driverCall([&] { at(name) = functionOf(function)->kernel.name.c_str(); });
}

CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                        unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream, void** parameters,
                        void** extra) {
  return driverCall([&] {
    launch(function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes, stream, parameters, extra, false);
  });
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                                   unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream,
                                   void** parameters) {
  return driverCall([&] {
    launch(function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes, stream, parameters, nullptr, true);
  });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction function, int blockSize,
                                                     size_t sharedBytes) {
  return driverCall(
      [&] { at(blocks) = functionOf(function)->residentBlocks(currentContext(), blockSize, sharedBytes); });
}

CUresult cuOccupancyMaxPotentialBlockSize(int* minGridSize, int* blockSize, CUfunction function,
                                          CUoccupancyB2DSize sharedBytesOf, size_t sharedBytes, int blockSizeLimit) {
  return driverCall([&] {
    functionOf(function);
    const auto shared = [&](int size) { return sharedBytesOf != nullptr ? sharedBytesOf(size) : sharedBytes; };
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(minGridSize, blockSize, function, shared, blockSizeLimit);
  });
}
