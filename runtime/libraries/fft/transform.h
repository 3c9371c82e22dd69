// The transforms that VkFFT is trusted with: dense arrays of float or double.
#pragma once

#include <memory>

#include "runtime/api/interop.h"
#include "runtime/libraries/fft/problem.h"

namespace cocl::fft {

struct DenseShape {
  Kind kind;
  bool isDouble;
  // Axes of length 1 come last.
  Axes lengths;
  // From one row of a real array to the next, in elements.
  int64_t realPitch = 0;
  // The x axis is a batch too: only the columns are transformed.
  bool columnsOnly = false;

  // True of every plain complex shape.
  [[nodiscard]] bool isSupported() const;
  // What the passes of a long transform exchange their data through.
  [[nodiscard]] size_t scratchBytes() const;
  bool operator==(const DenseShape&) const = default;
};

// Its kernels. It keeps no data between calls, so plans, streams and threads share it.
class Transform;
std::shared_ptr<Transform> transformFor(const DenseShape& shape, const interop::OpenClDevice& device);

// The output may be the input. A complex-to-real transform may overwrite its input.
cudaError_t submit(const std::shared_ptr<Transform>& transform, void* input, void* output, void* scratch, bool inverse,
                   cudaStream_t stream);

}  // namespace cocl::fft
