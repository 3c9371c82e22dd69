// The three kinds of memory that both the host and kernels use.
#pragma once

#include <algorithm>

#include "check.h"

enum class Kind { Managed, Mapped, Registered };
constexpr Kind kKinds[] = {Kind::Managed, Kind::Mapped, Kind::Registered};

template <class T>
class HostVisible {
 public:
  HostVisible(Kind kind, size_t count) : kind_(kind) {
    const size_t bytes = count * sizeof(T);
    if (kind == Kind::Managed) OK(cudaMallocManaged(&data_, bytes));
    if (kind == Kind::Mapped) OK(cudaHostAlloc(&data_, bytes, cudaHostAllocMapped));
    if (kind == Kind::Registered) {
      data_ = static_cast<T*>(std::malloc(bytes));
      OK(cudaHostRegister(data_, bytes, cudaHostRegisterMapped));
    }
    std::fill_n(data_, count, T{});
  }
  HostVisible(const HostVisible&) = delete;
  HostVisible& operator=(const HostVisible&) = delete;
  ~HostVisible() {
    if (kind_ == Kind::Managed) OK(cudaFree(data_));
    if (kind_ == Kind::Mapped) OK(cudaFreeHost(data_));
    if (kind_ == Kind::Registered) {
      OK(cudaHostUnregister(data_));
      std::free(data_);
    }
  }

  operator T*() const { return data_; }
  T* operator->() const { return data_; }

 private:
  Kind kind_;
  T* data_ = nullptr;
};

static __global__ void add_to_each(int* data, int n, int addend) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] += addend;
}

inline void add(int* data, int n, int addend, cudaStream_t stream = nullptr) {
  add_to_each<<<(n + 255) / 256, 256, 0, stream>>>(data, n, addend);
}

inline bool all(const int* data, int n, int value) { return std::count(data, data + n, value) == n; }
