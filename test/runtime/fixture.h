// Hand-written modules, for testing the runtime without the compiler.
#pragma once

#include <cuda.h>
#include <cuda_runtime.h>
#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "image/image.h"
#include "image/target.h"

#define OK(call) ASSERT_EQ(static_cast<int>(call), 0)

namespace cocl::test {

// One kernel, `append(int* number, int digit)`, whose body may use `n` and `digit`.
inline image::Image imageWith(const std::string& body) {
  image::KernelCode code;
  code.entry = "append";
  code.source =
      "kernel void append(global char* base, ulong offset, int digit) {\n  global int* n = (global int*)(base + "
      "offset);\n" +
      body + "\n}";
  code.arguments = {{image::ArgumentKind::Pointer, 0, 8}, {image::ArgumentKind::Value, 8, 4}};
  image::Image image;
  image::Kernel& kernel = image.kernels.emplace_back();
  kernel.name = "append";
  kernel.parameters = {{0, 8}, {8, 4}};
  // With no bitcode to translate, the runtime takes the stored code.
  for (const char* profile : {"portable", "nvidia"})
    kernel.stored.push_back({toText(image::offlineTarget(profile)), "guarded", code});
  return image;
}

inline const char* const kAppend = "*n = *n * 10 + digit;";

// Holds a stream up until it is opened.
struct Gate {
  void close(cudaStream_t stream) {
    OK(cudaLaunchHostFunc(
        stream,
        [](void* gate) {
          while (!static_cast<Gate*>(gate)->open) std::this_thread::yield();
        },
        this));
  }
  std::atomic<bool> open{false};
};

class Runtime : public testing::Test {
 protected:
  void SetUp() override {
    OK(cudaSetDevice(0));
    load(imageWith(kAppend));
    OK(cudaMalloc(&number_, sizeof(int)));
    OK(cudaMemset(number_, 0, sizeof(int)));
    OK(cudaStreamCreate(&stream_));
  }

  void TearDown() override {
    OK(cudaSetDevice(0));
    OK(cudaDeviceReset());
  }

  void load(const image::Image& image) {
    OK(cuModuleLoadData(&module_, image::write(image).c_str()));
    OK(cuModuleGetFunction(&append_, module_, "append"));
  }

  CUresult append(int* number, int digit, cudaStream_t stream = nullptr) const {
    std::array<void*, 2> arguments{&number, &digit};
    return cuLaunchKernel(append_, 1, 1, 1, 1, 1, 1, 0, stream, arguments.data(), nullptr);
  }

  static int valueAt(const int* number) {
    int value = -1;
    EXPECT_EQ(cudaMemcpy(&value, number, sizeof value, cudaMemcpyDefault), cudaSuccess);
    return value;
  }

  CUmodule module_ = nullptr;
  CUfunction append_ = nullptr;
  int* number_ = nullptr;
  cudaStream_t stream_ = nullptr;
};

}  // namespace cocl::test
