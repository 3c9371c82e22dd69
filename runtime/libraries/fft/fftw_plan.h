// A plan of FFTW's. Its arrays may be in the host's or the device's memory, and each call waits for its result.
#pragma once

#include <array>
#include <mutex>

#include "runtime/libraries/fft/plan.h"

namespace cocl::fft {

class FftwPlan {
 public:
  FftwPlan(const Problem& problem, bool inverse, void* input, void* output);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  void execute() { execute(input_, output_); }
  void execute(void* input, void* output);

 private:
  Plan& planFor(bool inputIsOnHost, bool outputIsOnHost);

  Problem problem_;
  bool inverse_;
  void *input_, *output_;
  std::mutex mutex_;  // FFTW lets threads share a plan.
  std::array<std::array<std::optional<Plan>, 2>, 2> plans_;
};

}  // namespace cocl::fft
