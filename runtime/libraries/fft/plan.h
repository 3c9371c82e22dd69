// A plan runs VkFFT on the user's arrays where it can. Any other problem is staged: gathered into a dense complex
// array in the work area, transformed there, and scattered.
#pragma once

#include "runtime/libraries/fft/transform.h"

namespace cocl::fft {

size_t workBytesOf(const Problem& problem);

class Plan {
 public:
  explicit Plan(const Problem& problem, bool allocateWorkArea);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  void setWorkArea(void* area);
  void execute(void* input, void* output, bool inverse, cudaStream_t stream);

 private:
  struct FreeDeviceMemory {
    void operator()(void* memory) const { cudaFree(memory); }
  };

  const std::shared_ptr<Transform>& transform(bool inPlace);
  void executeStaged(void* input, void* output, bool inverse, cudaStream_t stream);

  Problem problem_;
  interop::OpenClDevice device_;
  std::shared_ptr<Transform> outOfPlace_, inPlace_;
  std::unique_ptr<void, FreeDeviceMemory> ownWorkArea_;
  char* workArea_ = nullptr;
};

}  // namespace cocl::fft
