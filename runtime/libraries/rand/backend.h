// Where a generator works: on the host, or in a stream of the device.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "runtime/libraries/rand/failure.h"

namespace cocl::rand {

// Host or device memory, which frees itself.
using Memory = std::unique_ptr<void, void (*)(void*)>;

inline Memory noMemory() { return {nullptr, nullptr}; }

// The copy is complete on return, whatever the streams are doing.
Memory copyToDevice(std::span<const std::byte> bytes);

class Backend {
 public:
  explicit Backend(bool onHost) : onHost_(onHost) {}

  bool onHost() const { return onHost_; }
  void setStream(cudaStream_t stream) { stream_ = stream; }

  bool capturing() const;

  Memory allocate(size_t bytes) const;
  Memory copy(std::span<const std::byte> bytes) const;

  // Frees `old`, unless a graph may use it. Then it lives as long as the generator.
  void replace(Memory& old, Memory fresh);

  template <class... Parameters>
  void launch(void (*kernel)(Parameters...), dim3 grid, unsigned threads,
              std::type_identity_t<Parameters>... arguments) {
    void* addresses[] = {static_cast<void*>(&arguments)...};
    launch(reinterpret_cast<const void*>(kernel), grid, threads, addresses);
  }

 private:
  void launch(const void* kernel, dim3 grid, unsigned threads, void** arguments);

  bool onHost_;
  cudaStream_t stream_ = nullptr;
  bool wasCaptured_ = false;
  std::vector<Memory> retired_;
};

}  // namespace cocl::rand
