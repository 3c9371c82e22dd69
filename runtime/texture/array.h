// CUDA arrays, which here are ordinary memory, row after row with no gaps.
#pragma once

#include "runtime/stream/allocate.h"
#include "runtime/stream/transfer.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {

// A channel format that has been checked.
struct TexelFormat {
  explicit TexelFormat(const cudaChannelFormatDesc& given);
  cudaChannelFormatDesc description;
  unsigned channels = 0;
  unsigned channelBytes = 0;

  [[nodiscard]] size_t bytes() const { return size_t{channels} * channelBytes; }
};

class Array {
 public:
  Array(Context& owner, const cudaChannelFormatDesc& channels, cudaExtent size, unsigned arrayFlags);

  Context& context;
  const TexelFormat format;
  const cudaExtent extent;  // in texels, with 0 for a dimension that it lacks
  const unsigned flags;

  // In bytes, rows and slices.
  [[nodiscard]] Extent whole() const;
  // Throws unless all of `part` is in the array. `x` is in bytes.
  [[nodiscard]] Box boxAt(size_t x, size_t y, size_t z, const Extent& part) const;
  // The same for a linear range, which may continue from the end of one row into the next.
  [[nodiscard]] Address runAt(size_t x, size_t y, size_t bytes) const;

 private:
  const size_t rowPitch_;
  OwnedMemory memory_;
};

struct MipmappedArray {
  Context& context;
  std::vector<cudaArray_t> levels;
};

inline HandleTable<Array>& arrayHandles() { return immortal<HandleTable<Array>>(); }
inline HandleTable<MipmappedArray>& mipmapHandles() { return immortal<HandleTable<MipmappedArray>>(); }

cudaMipmappedArray_t createMipmappedArray(Context& context, const cudaChannelFormatDesc& format, cudaExtent extent,
                                          unsigned levels, unsigned flags);

// One end of a 3D copy: an array, or else pitched memory. `position.x` is in bytes.
Box boxOf(cudaArray_const_t array, const cudaPitchedPtr& memory, const cudaPos& position, const Extent& extent);
Copy makeCopy(const cudaMemcpy3DParms& parameters);

}  // namespace cocl::runtime
