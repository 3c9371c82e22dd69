#include "runtime/api/texture_references.h"

#include <algorithm>
#include <cstring>

#include "runtime/api/entry.h"
#include "runtime/api/registry.h"
#include "runtime/api/thread_state.h"
#include "runtime/support/immortal.h"
#include "runtime/texture/texture.h"

using namespace cocl::runtime;

namespace {

struct Binding {
  uint64_t generation = 0;
  const textureReference* texture = nullptr;  // null for a surface, and for the driver API
  textureReference seen{};
  std::unique_ptr<TextureObject> object;
};

struct PendingBinding {
  Context* context;
  std::weak_ptr<Module> module;
  cudaResourceDesc resource;
  cudaTextureDesc sampling;
};

struct ReferenceBindings {
  std::mutex mutex;
  std::map<std::pair<Context*, const void*>, Binding> all;
  std::map<Address, PendingBinding> pending;
  std::atomic<bool> any{false};
};

cudaTextureDesc samplingOf(const textureReference& texture, bool unitReads) {
  cudaTextureDesc sampling{};
  std::ranges::copy(texture.addressMode, sampling.addressMode);
  sampling.filterMode = texture.filterMode;
  sampling.readMode = unitReads ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  sampling.sRGB = texture.sRGB;
  sampling.normalizedCoords = texture.normalized;
  sampling.mipmapFilterMode = texture.mipmapFilterMode;
  sampling.mipmapLevelBias = texture.mipmapLevelBias;
  sampling.minMipmapLevelClamp = texture.minMipmapLevelClamp;
  sampling.maxMipmapLevelClamp = texture.maxMipmapLevelClamp;
  return sampling;
}

// The caller of these two holds the lock.
void install(Context& context, const void* reference, Address variable, Binding binding) {
  // Kernels that were launched already must still see the former binding.
  context.synchronize();
  const Address handle = binding.object->handle();
  context.legacyStream().submitAndWait(makeCopy(variable, addressOf(&handle), sizeof handle, cudaMemcpyHostToDevice));
  immortal<ReferenceBindings>().all[{&context, reference}] = std::move(binding);
}

void install(Context& context, const void* reference, const textureReference* texture,
             const cudaResourceDesc& resource) {
  const Address variable = registeredSymbol(context, reference).address;
  const cudaTextureDesc sampling =
      texture != nullptr ? samplingOf(*texture, texture->__unitReads != 0) : cudaTextureDesc{};
  install(context, reference, variable,
          {context.generation, texture, texture != nullptr ? *texture : textureReference{},
           std::make_unique<TextureObject>(context, resource, sampling)});
}

void bind(const void* reference, const textureReference* texture, const cudaResourceDesc& resource, size_t* offset) {
  require(reference != nullptr, cudaErrorInvalidTexture);
  ReferenceBindings& bindings = immortal<ReferenceBindings>();
  const std::lock_guard lock(bindings.mutex);
  install(currentContext(), reference, texture, resource);
  bindings.any = true;
  setIfWanted(offset, 0);
}

cudaResourceDesc resourceOf(cudaArray_const_t array) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = const_cast<cudaArray_t>(array);
  return resource;
}

}  // namespace

void cocl::runtime::refreshTextureReferences() {
  ReferenceBindings& bindings = immortal<ReferenceBindings>();
  if (!bindings.any) return;
  Context& context = currentContext();
  const std::lock_guard lock(bindings.mutex);
  while (!bindings.pending.empty()) {
    const auto entry = bindings.pending.extract(bindings.pending.begin());
    const auto& [owner, module, resource, sampling] = entry.mapped();
    if (module.expired()) continue;
    install(*owner, pointerTo(entry.key()), entry.key(),
            {owner->generation, nullptr, {}, std::make_unique<TextureObject>(*owner, resource, sampling)});
  }
  for (const auto& [key, binding] : bindings.all) {
    if (key.first != &context || binding.generation != context.generation || binding.texture == nullptr) continue;
    const textureReference& now = *binding.texture;
    const bool same = now.normalized == binding.seen.normalized && now.filterMode == binding.seen.filterMode &&
                      std::ranges::equal(now.addressMode, binding.seen.addressMode);
    if (!same) install(context, key.second, binding.texture, cudaResourceDesc(binding.object->resource));
  }
}

void cocl::runtime::bindAtNextLaunch(Context& context, std::weak_ptr<Module> module, Address variable,
                                     const cudaResourceDesc& resource, const cudaTextureDesc& sampling) {
  ReferenceBindings& bindings = immortal<ReferenceBindings>();
  const std::lock_guard lock(bindings.mutex);
  bindings.pending[variable] = {&context, std::move(module), resource, sampling};
  bindings.any = true;
}

cudaError_t cudaBindTexture(size_t* offset, const textureReference* texture, const void* pointer,
                            const cudaChannelFormatDesc* format, size_t bytes) {
  return runtimeCall([&] {
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {const_cast<void*>(pointer), at(format), bytes};
    bind(texture, texture, resource, offset);
  });
}

cudaError_t cudaBindTexture2D(size_t* offset, const textureReference* texture, const void* pointer,
                              const cudaChannelFormatDesc* format, size_t width, size_t height, size_t pitch) {
  return runtimeCall([&] {
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {const_cast<void*>(pointer), at(format), width, height, pitch};
    bind(texture, texture, resource, offset);
  });
}

cudaError_t cudaBindTextureToArray(const textureReference* texture, cudaArray_const_t array,
                                   const cudaChannelFormatDesc* /*format*/) {
  return runtimeCall([&] { bind(texture, texture, resourceOf(array), nullptr); });
}

cudaError_t cudaBindSurfaceToArray(const surfaceReference* surface, cudaArray_const_t array,
                                   const cudaChannelFormatDesc* /*format*/) {
  return runtimeCall([&] { bind(surface, nullptr, resourceOf(array), nullptr); });
}

cudaError_t cudaUnbindTexture(const textureReference* texture) {
  return runtimeCall(
      [&] {
        Context& context = currentContext();
        registeredSymbol(context, texture);
        ReferenceBindings& bindings = immortal<ReferenceBindings>();
        const std::lock_guard lock(bindings.mutex);
        bindings.all.erase({&context, texture});
      },
      AtExit::Succeed);
}
