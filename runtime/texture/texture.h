// Texture and surface objects. A handle is the device address of descriptors that include/cocl/texture_layout.h
// defines.
#pragma once

#include <texture_types.h>

#include "runtime/support/immortal.h"
#include "runtime/texture/array.h"

namespace cocl::runtime {

class TextureObject {
 public:
  TextureObject(Context& owner, const cudaResourceDesc& givenResource, const cudaTextureDesc& givenSampling);

  Context& context;
  const cudaResourceDesc resource;
  const cudaTextureDesc sampling;

  [[nodiscard]] Address handle() const { return descriptors_->address(); }

 private:
  std::unique_ptr<OwnedMemory> descriptors_;
};

using TextureHandles = HandleTable<TextureObject, cudaErrorInvalidValue>;
inline TextureHandles& textureHandles() { return immortal<TextureHandles>(); }

}  // namespace cocl::runtime
