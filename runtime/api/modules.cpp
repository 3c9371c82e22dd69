#include "runtime/api/modules.h"

#include <chrono>
#include <cstring>

#include "runtime/api/common_calls.h"

namespace cocl::runtime {
namespace {

// Serial numbers are far enough apart for a function's handles to follow from its own: its kernel's is the next number.
uintptr_t kernelSerialOf(const Function& function) { return function.serial + 1; }

}  // namespace

CUmodule moduleHandleOf(Context& context, Module& module) {
  CUmodule known = moduleHandles().handleWhere(
      [&](const LoadedModule& loaded) { return &loaded.context == &context && loaded.module.get() == &module; });
  return known != nullptr ? known
                          : moduleHandles().add(std::make_shared<LoadedModule>(context, module.shared_from_this()));
}

CUfunction functionHandleOf(Context& context, const std::shared_ptr<Function>& function) {
  const auto loaded = [&] { return std::make_shared<LoadedFunction>(context, function); };
  // The first context to ask gets the function's own number, which needs no search.
  CUfunction first = functionHandles().add(loaded(), function->serial);
  if (&functionHandles().get(first)->context == &context) return first;
  CUfunction known = functionHandles().handleWhere(
      [&](const LoadedFunction& other) { return &other.context == &context && other.function == function; });
  return known != nullptr ? known : functionHandles().add(loaded());
}

CUlibrary libraryHandleOf(Module& module) { return libraryHandles().add(module.shared_from_this(), module.serial); }

CUkernel kernelHandleOf(const std::shared_ptr<Function>& function) {
  return kernelHandles().add(function, kernelSerialOf(*function));
}

std::shared_ptr<Function> findFunction(const void* handle) {
  const auto loaded = functionHandles().find(handle);
  return loaded ? loaded->function : kernelHandles().find(handle);
}

std::shared_ptr<Function> functionOf(CUfunction handle) {
  auto function = findFunction(handle);
  require(function != nullptr, cudaErrorInvalidResourceHandle);
  return function;
}

std::shared_ptr<Function> functionNamed(Module& module, const char* name) {
  auto function = module.function(&at(name));
  require(function != nullptr, cudaErrorSymbolNotFound);
  return function;
}

const image::Variable& variableNamed(const Module& module, const char* name) {
  const image::Variable* variable = module.variable(&at(name));
  require(variable != nullptr, cudaErrorSymbolNotFound);
  return *variable;
}

void unload(const Module& module) {
  const auto held = module.shared_from_this();
  const bool isLibrary = libraryHandles().discard(pointerTo(module.serial)) != nullptr;
  for (Context* context : allContexts()) {
    const auto isLoadedThere = [&](const LoadedModule& loaded) {
      return &loaded.context == context && loaded.module == held;
    };
    if (!isLibrary && moduleHandles().handleWhere(isLoadedThere).serial == 0) continue;
    for (const auto& stream : context->streams()) stream->waitForOwnWork();
    moduleHandles().removeIf(isLoadedThere);
  }
  functionHandles().removeIf([&](const LoadedFunction& loaded) { return &loaded.function->module == &module; });
  kernelHandles().removeIf([&](const Function& function) { return &function.module == &module; });
}

JitReport::JitReport(unsigned count, const CUjit_option* options, void** values) {
  for (unsigned index = 0; index < count; ++index)
    slots_[spanOf(options, count)[index]] = &spanOf(values, count)[index];
  capacity_ = sizeIn(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
  write(CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, sizeIn(CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES), "");
  write(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, capacity_, "");
}

void JitReport::about(const std::function<void()>& work) {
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

int JitReport::sizeIn(CUjit_option option) {
  return slots_.contains(option) ? static_cast<int>(addressOf(*slots_[option])) : 0;
}

void JitReport::write(CUjit_option buffer, CUjit_option size, int capacity, const std::string& words) {
  if (!slots_.contains(buffer) || capacity <= 0) return;
  copyText(words, static_cast<char*>(*slots_[buffer]), capacity);
  *slots_[size] = pointerTo(std::min<size_t>(words.size(), capacity - 1));
}

}  // namespace cocl::runtime
