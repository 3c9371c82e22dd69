// Callbacks. A load callback fills a dense array before the transform, and a store callback empties one after it. Each
// runs in a kernel of the program's own module; see image/callers.h.
#pragma once

#include <cufftXt.h>

#include <array>
#include <string_view>

#include "image/callers.h"
#include "runtime/libraries/fft/plan.h"

namespace cocl::fft {

using image::CallbackType;

CallbackType typeOf(cufftXtCallbackType type);

// Each gives the kernel that calls a function: one of the program's, or one that an image of relocatable code holds.
const void* callerOf(CallbackType type, const void* function);
const void* linkCaller(CallbackType type, const char* name, std::string_view image);

struct Callback {
  CallbackType type;
  const void* caller = nullptr;
  void* info = nullptr;
  size_t sharedBytes = 0;

  [[nodiscard]] bool suits(Type transform) const;
};

class Callbacks {
 public:
  [[nodiscard]] bool isEmpty() const { return load_.caller == nullptr && store_.caller == nullptr; }
  [[nodiscard]] bool suit(Type transform) const { return load_.suits(transform) && store_.suits(transform); }
  // The load or the store, to be changed.
  Callback& edit(CallbackType type);
  void forgetPlans() { plans_ = {}; }

  void execute(const Problem& problem, void* input, void* output, bool inverse, cudaStream_t stream);

 private:
  Callback load_, store_;
  std::array<std::optional<Plan>, 2> plans_;  // for calls out of place and in place
};

}  // namespace cocl::fft
