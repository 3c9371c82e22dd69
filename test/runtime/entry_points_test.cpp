// Finding the driver's functions by name, and those that cocl lacks.
#include <cudaTypedefs.h>
#include <dlfcn.h>

#include "test/runtime/fixture.h"

namespace cocl::test {
namespace {

void* found(const char* name, int release, cuuint64_t flags = CU_GET_PROC_ADDRESS_DEFAULT) {
  void* function = &function;
  EXPECT_EQ(cuGetProcAddress(name, &function, release, flags, nullptr), CUDA_SUCCESS);
  return function;
}

TEST(EntryPoints, AReleaseGetsTheVersionThatItHad) {
  const std::vector<std::tuple<const char*, int, const char*>> cases = {
      {"cuCtxCreate", 11030, "cuCtxCreate_v2"},
      {"cuCtxCreate", 11040, "cuCtxCreate_v3"},
      {"cuCtxCreate", 12080, "cuCtxCreate_v4"},
      {"cuGraphInstantiate", 12000, "cuGraphInstantiate_v2"},
      {"cuGraphExecUpdate", 11080, "cuGraphExecUpdate_v1"},
      {"cuGraphExecUpdate", 12000, "cuGraphExecUpdate_v2"},
      {"cuStreamWaitValue32", 8000, "cuStreamWaitValue32_v2"},
      {"cuTensorMapEncodeTiled", 12000, "cuTensorMapEncodeTiled"}};
  for (const auto& [name, release, symbol] : cases) {
    ASSERT_NE(dlsym(RTLD_DEFAULT, symbol), nullptr) << symbol;
    EXPECT_EQ(found(name, release), dlsym(RTLD_DEFAULT, symbol)) << symbol;
  }
  EXPECT_EQ(found("cuMemcpyHtoD", 12000, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM),
            dlsym(RTLD_DEFAULT, "cuMemcpyHtoD_v2_ptds"));
}

TEST(EntryPoints, TheResultSaysWhyThereIsNone) {
  void* function = nullptr;
  CUdriverProcAddressQueryResult result{};
  OK(cuGetProcAddress("cuNothing", &function, 12000, 0, &result));
  EXPECT_EQ(result, CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
  OK(cuGetProcAddress("cuLaunchKernelEx", &function, 11000, 0, &result));
  EXPECT_EQ(result, CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT);
  EXPECT_EQ(function, nullptr);
  const auto older = reinterpret_cast<PFN_cuGetProcAddress_v11030>(dlsym(RTLD_DEFAULT, "cuGetProcAddress"));
  EXPECT_EQ(older("cuNothing", &function, 11030, 0), CUDA_ERROR_NOT_FOUND);
}

TEST_F(Runtime, APerThreadSymbolUsesTheThreadsOwnStream) {
  unsigned long long own = 0;
  unsigned long long seen = 0;
  OK(cuStreamGetId(CU_STREAM_PER_THREAD, &own));
  OK(reinterpret_cast<PFN_cuStreamGetId>(dlsym(RTLD_DEFAULT, "cuStreamGetId_ptsz"))(nullptr, &seen));
  EXPECT_EQ(seen, own);
  OK(cuStreamGetId(nullptr, &seen));
  EXPECT_NE(seen, own);
}

TEST_F(Runtime, WhatIsAbsentSaysItsNameAndItsAttributeIsZero) {
  cudaIpcMemHandle_t handle;
  testing::internal::CaptureStderr();
  EXPECT_EQ(cudaIpcGetMemHandle(&handle, number_), cudaErrorNotSupported);
  EXPECT_EQ(cudaGetLastError(), cudaErrorNotSupported);
  EXPECT_EQ(cuGreenCtxDestroy(nullptr), CUDA_ERROR_NOT_SUPPORTED);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::ContainsRegex("cudaIpcGetMemHandle is not supported.*cuGreenCtxDestroy is not supported"));
  for (const auto attribute : {CU_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED, CU_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED,
                               CU_DEVICE_ATTRIBUTE_IPC_EVENT_SUPPORTED, CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH}) {
    int value = -1;
    OK(cuDeviceGetAttribute(&value, attribute, 0));
    EXPECT_EQ(value, 0);
  }
}

}  // namespace
}  // namespace cocl::test
