// Inside the library a failure is an exception; the entry points turn it into a status.
#pragma once

#include <cufft.h>

#include <stdexcept>
#include <string>

namespace cocl::fft {

// The user sees the text, if there is any.
struct Failure : std::runtime_error {
  explicit Failure(cufftResult status, const std::string& text = "") : std::runtime_error(text), status(status) {}
  cufftResult status;
};

inline void require(bool condition, cufftResult otherwise) {
  if (!condition) throw Failure(otherwise);
}

}  // namespace cocl::fft
