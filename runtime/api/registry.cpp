// Registration runs in static constructors, so it only records addresses and names. An image is read later: in the
// background while a GPU is opened, or else when something in it is first used.
#include "runtime/api/registry.h"

#include <cstdlib>
#include <cstring>
#include <ranges>
#include <set>

#include "image/fatbin.h"
#include "runtime/api/entry.h"
#include "runtime/api/exit.h"
#include "runtime/api/foreign_code.h"
#include "runtime/api/modules.h"
#include "runtime/api/thread_state.h"
#include "runtime/device/attributes.h"
#include "runtime/support/immortal.h"
#include "runtime/support/log.h"
#include "runtime/support/process_state.h"

namespace cocl::runtime {
namespace {

// What clang and nvcc pass to __cudaRegisterFatBinary.
struct FatBinaryWrapper {
  // nvcc's device link makes only machine code, so its wrapper also lists the fatbins that went into it.
  static constexpr int kLinkedVersion = 2;

  int magic;
  int version;
  const void* image;
  const void* const* linkInputs;  // up to a null
};

class RegisteredImage {
 public:
  explicit RegisteredImage(const FatBinaryWrapper& wrapper)
      : bytes_(wrapper.image),
        linkInputs_(wrapper.version == FatBinaryWrapper::kLinkedVersion ? wrapper.linkInputs : nullptr) {}

  Module& module() {
    if (loaded_ == nullptr) {
      const std::lock_guard lock(mutex_);
      if (!module_)
        module_ = std::make_shared<Module>(linkInputs_ != nullptr ? linkFatbins(linkInputs_) : readImage(bytes_));
      loaded_ = module_.get();
    }
    return *loaded_;
  }
  [[nodiscard]] bool isLoaded() const { return loaded_ != nullptr; }

  // nvcc's host code reaches each __managed__ variable through one of these, and asks once to have them set.
  std::vector<std::pair<void**, const char*>> managedPointers;
  std::atomic<const Context*> pointersContext{nullptr};

 private:
  const void* bytes_;
  const void* const* linkInputs_;
  std::mutex mutex_;
  std::shared_ptr<Module> module_;
  std::atomic<Module*> loaded_{nullptr};
};

struct Entry {
  Entry(RegisteredImage* owner, std::string_view symbol) : image(owner), name(symbol) {}
  RegisteredImage* image;
  std::string_view name;
  std::atomic<Function*> function{nullptr};  // cached by the first look-up
};

constinit std::atomic<bool> hasRegisteredFatbin{false};

struct Registry {
  std::shared_mutex mutex;
  std::set<void**> images;
  // An inline kernel or variable has one address, and is registered by each object that holds it.
  std::multimap<const void*, Entry> functions;
  std::multimap<const void*, Entry> variables;
};

void add(std::multimap<const void*, Entry> Registry::* table, void** handle, const void* host, const char* name) {
  Registry& registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  (registry.*table)
      .emplace(std::piecewise_construct, std::tuple(host),
               std::tuple(reinterpret_cast<RegisteredImage*>(handle), name));
}

Symbol symbolOf(Context& context, Module& module, const image::Variable& variable) {
  return {module.addressOf(context, variable), variable.size};
}

void setManagedPointers(Context& context, RegisteredImage& image) {
  Module& module = image.module();
  for (const auto& [pointer, name] : image.managedPointers)
    *pointer = pointerTo(module.addressOf(context, variableNamed(module, name)));
  image.pointersContext = &context;
}

}  // namespace

std::shared_ptr<Function> registeredFunction(const void* stub) {
  Registry& registry = immortal<Registry>();
  const std::shared_lock lock(registry.mutex);
  const auto [first, last] = registry.functions.equal_range(stub);
  if (first == last) {
    auto loaded = findFunction(stub);
    require(loaded != nullptr, cudaErrorInvalidDeviceFunction);
    return loaded;
  }
  for (auto& [host, entry] : std::ranges::subrange(first, last)) {
    Module& module = entry.image->module();
    if (entry.function == nullptr) entry.function = module.function(entry.name).get();
    if (Function* function = entry.function) return {module.shared_from_this(), function};
  }
  fail(cudaErrorInvalidDeviceFunction,
       text("kernel ", first->second.name,
            " is in the host code but not in the device code; does it depend on __CUDA_ARCH__?"));
}

std::shared_ptr<Function> registeredFunctionNamed(std::string_view name) {
  Registry& registry = immortal<Registry>();
  const std::shared_lock lock(registry.mutex);
  for (void** handle : registry.images) {
    if (auto function = reinterpret_cast<RegisteredImage*>(handle)->module().function(name)) return function;
  }
  return nullptr;
}

void readImagesAhead(const std::stop_token& stop) {
  Registry& registry = immortal<Registry>();
  const std::shared_lock lock(registry.mutex);
  for (void** handle : registry.images) {
    if (stop.stop_requested()) return;
    reinterpret_cast<RegisteredImage*>(handle)->module();
  }
}

void renewManagedPointers(Context& context) {
  Registry& registry = immortal<Registry>();
  const std::shared_lock lock(registry.mutex);
  for (void** handle : registry.images) {
    auto& image = *reinterpret_cast<RegisteredImage*>(handle);
    if (image.pointersContext == &context) setManagedPointers(context, image);
  }
}

const void* stubOf(const std::shared_ptr<Function>& function) {
  Registry& registry = immortal<Registry>();
  const std::shared_lock lock(registry.mutex);
  for (const auto& [stub, entry] : registry.functions) {
    if (entry.name == function->kernel.name && entry.image->isLoaded() && &entry.image->module() == &function->module)
      return stub;
  }
  return kernelHandleOf(function);
}

Symbol registeredSymbol(Context& context, const void* shadow) {
  Registry& registry = immortal<Registry>();
  const std::shared_lock lock(registry.mutex);
  const auto [first, last] = registry.variables.equal_range(shadow);
  for (auto entry = first; entry != last; ++entry) {
    Module& module = entry->second.image->module();
    if (const image::Variable* variable = module.variable(entry->second.name))
      return symbolOf(context, module, *variable);
  }
  // Host code knows a __managed__ variable by its real address.
  const AllocationRef segment = addressSpace().find(addressOf(shadow));
  require(segment && segment->origin == Origin::Runtime, cudaErrorInvalidSymbol);
  for (const auto& [host, entry] : registry.variables) {
    const image::Variable* variable = entry.image->isLoaded() ? entry.image->module().variable(entry.name) : nullptr;
    if (variable == nullptr || !variable->managed) continue;
    if (const Symbol symbol = symbolOf(context, entry.image->module(), *variable); symbol.address == addressOf(shadow))
      return symbol;
  }
  fail(cudaErrorInvalidSymbol);
}

#pragma GCC visibility push(default)
extern "C" {

bool __coclHasForeignCode() { return hasRegisteredFatbin || hasLoadedPtx(); }

void** __cudaRegisterFatBinary(const FatBinaryWrapper* wrapper) {
  const auto* start = static_cast<const char*>(wrapper->image);
  if (image::isFatbin({start, strnlen(start, sizeof(uint32_t))})) hasRegisteredFatbin = true;
  raiseComputeCapability(image::peekArchitecture(start));
  Registry& registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  return *registry.images.insert(reinterpret_cast<void**>(new RegisteredImage(*wrapper))).first;
}

// Compiled objects call this, so that a program that is linked with NVIDIA's runtime instead of libcocl, or ahead of
// it, fails with a clear cause.
void __cocl_needs_libcocl_not_nvidia_cudart(void** handle) {
  Registry& registry = immortal<Registry>();
  if (const std::shared_lock lock(registry.mutex); registry.images.contains(handle)) return;
  say("this program was compiled by cocl but linked with NVIDIA's CUDA runtime; build it under `cocl "
      "--run-with-toolkit`");
  std::_Exit(1);
}

void __cudaRegisterFatBinaryEnd(void** /*handle*/) {}

void __cudaUnregisterFatBinary(void** handle) {
  if (exitHasWaited() || isForkedChild()) return;
  const std::unique_ptr<RegisteredImage> image(reinterpret_cast<RegisteredImage*>(handle));
  if (image->isLoaded()) {
    for (Context* context : allContexts()) guardedCall([&] { context->synchronize(); }, AtExit::Succeed, __func__);
  }
  Registry& registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  registry.images.erase(handle);
  for (auto* table : {&registry.functions, &registry.variables}) {
    std::erase_if(*table, [&](const auto& entry) { return entry.second.image == image.get(); });
  }
}

int __cudaRegisterFunction(void** handle, const void* stub, const char* /*hostName*/, const char* name,
                           int /*threadLimit*/, void* /*thread*/, void* /*block*/, void* /*blockSize*/,
                           void* /*gridSize*/, int* /*warpSize*/) {
  add(&Registry::functions, handle, stub, name);
  return 0;
}

void __cudaRegisterVar(void** handle, const void* shadow, const char* /*hostName*/, const char* name, int /*isExtern*/,
                       size_t /*bytes*/, int /*isConstant*/, int /*isGlobal*/) {
  add(&Registry::variables, handle, shadow, name);
}

void __cudaRegisterTexture(void** handle, const void* shadow, const char* /*hostName*/, const char* name,
                           int /*dimensions*/, int /*unitReads*/, int /*isExtern*/) {
  add(&Registry::variables, handle, shadow, name);
}

void __cudaRegisterSurface(void** handle, const void* shadow, const char* /*hostName*/, const char* name,
                           int /*dimensions*/, int /*isExtern*/) {
  add(&Registry::variables, handle, shadow, name);
}

// The rest is called only by nvcc's objects.
void __cudaRegisterManagedVar(void** handle, void** pointer, const char* /*hostName*/, const char* name,
                              int /*isExtern*/, size_t /*bytes*/, int /*isConstant*/, int /*isGlobal*/) {
  reinterpret_cast<RegisteredImage*>(handle)->managedPointers.emplace_back(pointer, name);
  add(&Registry::variables, handle, static_cast<const void*>(pointer), name);
}

// With these a library that holds NVIDIA's machine code loads, and fails only where it uses that.
void __cudaRegisterHostVar() {}
void __cudaRegisterUnifiedTable() {}

char __cudaInitModule(void** handle) {
  const auto set = [&] { setManagedPointers(activeContext(), *reinterpret_cast<RegisteredImage*>(handle)); };
  return static_cast<char>(runtimeCall(set) == cudaSuccess);
}

// Host code reaches a __managed__ variable through this. Without a device it gets the host's own copy.
void* __coclManagedAddress(void* shadow) noexcept {
  try {
    return pointerTo(registeredSymbol(exiting() ? boundContext() : activeContext(), shadow).address);
  } catch (const std::exception& error) {
    if (*error.what() != '\0') sayOnce(error.what());
    return shadow;
  }
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace cocl::runtime
