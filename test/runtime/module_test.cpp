// Libraries, the handles of functions and kernels, contexts, and the other ways to launch.
#include "test/runtime/fixture.h"

namespace cocl::test {
namespace {

image::Image withVariable() {
  image::Image image = imageWith(kAppend);
  image.writableBytes = 4;
  image.variables.push_back({"seven", image::Segment::Writable, 0, 4, false, {7}, {}});
  return image;
}

TEST_F(Runtime, ALibrarysKernelRunsInEveryContext) {
  CUlibrary library = nullptr;
  CUkernel kernel = nullptr;
  CUkernel listed = nullptr;
  CUlibrary owner = nullptr;
  OK(cuLibraryLoadData(&library, image::write(withVariable()).c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  EXPECT_EQ(cuLibraryGetKernel(&kernel, library, "other"), CUDA_ERROR_NOT_FOUND);
  OK(cuLibraryGetKernel(&kernel, library, "append"));
  OK(cuLibraryEnumerateKernels(&listed, 1, library));
  OK(cuKernelGetLibrary(&owner, kernel));
  EXPECT_EQ(listed, kernel);
  EXPECT_EQ(owner, library);
  size_t offset = 0;
  OK(cuKernelGetParamInfo(kernel, 1, &offset, nullptr));
  EXPECT_EQ(offset, 8);
  EXPECT_EQ(cuKernelGetParamInfo(kernel, 2, &offset, nullptr), CUDA_ERROR_INVALID_VALUE);

  const auto appendToVariable = [&](int digit) {
    int* variable = nullptr;
    EXPECT_EQ(cudaLibraryGetGlobal(&variable, nullptr, library, "seven"), cudaSuccess);
    const cudaLaunchConfig_t config{1, 1, 0, nullptr, nullptr, 0};
    EXPECT_EQ(cudaLaunchKernelEx(&config, kernel, variable, digit), cudaSuccess);
    return valueAt(variable);
  };
  EXPECT_EQ(appendToVariable(1), 71);
  CUcontext other = nullptr;
  OK(cuCtxCreate(&other, 0, 0));
  CUfunction theirs = nullptr;
  OK(cuKernelGetFunction(&theirs, kernel));
  EXPECT_EQ(appendToVariable(2), 72);
  OK(cuCtxPopCurrent(nullptr));
  OK(cuKernelGetFunction(&append_, kernel));
  OK(cuCtxDestroy(other));

  CUmodule module = nullptr;
  OK(cuLibraryGetModule(&module, library));
  OK(cuFuncGetModule(&module_, append_));
  EXPECT_EQ(module, module_);
  EXPECT_EQ(cuModuleUnload(module), CUDA_ERROR_NOT_PERMITTED);
  OK(append(number_, 5));
  OK(cuLibraryUnload(library));
  EXPECT_EQ(valueAt(number_), 5);
  EXPECT_EQ(append(number_, 5), CUDA_ERROR_INVALID_HANDLE);
  EXPECT_EQ(cuKernelGetLibrary(&owner, kernel), CUDA_ERROR_INVALID_HANDLE);
}

TEST_F(Runtime, TheOldLaunchCallsKeepTheirSettings) {
  OK(cuParamSetv(append_, 0, static_cast<void*>(&number_), sizeof(int*)));
  OK(cuParamSeti(append_, 8, 4));
  OK(cuParamSetSize(append_, 12));
  EXPECT_EQ(cuLaunch(append_), CUDA_ERROR_INVALID_VALUE);
  OK(cuFuncSetBlockShape(append_, 1, 1, 1));
  OK(cuLaunch(append_));
  OK(cuParamSeti(append_, 8, 2));
  OK(cuLaunchGridAsync(append_, 1, 1, stream_));
  EXPECT_EQ(valueAt(number_), 42);
}

TEST_F(Runtime, ALaunchRecordsTheEventOfItsAttributes) {
  Gate gate;
  gate.close(stream_);
  CUlaunchAttribute attribute{CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_EVENT, {}, {}};
  OK(cuEventCreate(&attribute.value.programmaticEvent.event, CU_EVENT_DISABLE_TIMING));
  const CUlaunchConfig config{1, 1, 1, 1, 1, 1, 0, stream_, &attribute, 1};
  int digit = 3;
  std::array<void*, 2> arguments{&number_, &digit};
  OK(cuLaunchKernelEx(&config, append_, arguments.data(), nullptr));
  EXPECT_EQ(cuEventQuery(attribute.value.programmaticEvent.event), CUDA_ERROR_NOT_READY);
  gate.open = true;
  EXPECT_EQ(valueAt(number_), 3);
  attribute = {CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, {}, {.clusterDim = {2, 1, 1}}};
  EXPECT_EQ(cuLaunchKernelEx(&config, append_, arguments.data(), nullptr), CUDA_ERROR_NOT_SUPPORTED);
}

TEST_F(Runtime, TheSharedMemoryThatIsAvailableIsTheMostThatFits) {
  size_t bytes = 0;
  int blocks = 0;
  OK(cuOccupancyAvailableDynamicSMemPerBlock(&bytes, append_, 1, 64));
  OK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, append_, 64, bytes));
  EXPECT_GE(blocks, 1);
  OK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, append_, 64, bytes + 1));
  EXPECT_EQ(blocks, 0);
}

TEST_F(Runtime, AContextsEventFollowsAllItsStreams) {
  CUcontext context = nullptr;
  CUevent event = nullptr;
  OK(cuCtxGetCurrent(&context));
  OK(cuEventCreate(&event, 0));
  OK(cuStreamCreate(&stream_, CU_STREAM_NON_BLOCKING));
  Gate gate;
  gate.close(stream_);
  OK(cuCtxRecordEvent(context, event));
  EXPECT_EQ(cuEventQuery(event), CUDA_ERROR_NOT_READY);
  gate.open = true;
  OK(cuCtxWaitEvent(context, event));
  OK(cuEventQuery(event));
}

TEST_F(Runtime, TheLastDetachDestroysAContext) {
  CUcontext context = nullptr;
  CUcontext current = nullptr;
  OK(cuCtxCreate(&context, 0, 0));
  OK(cuCtxAttach(&context, 0));
  OK(cuCtxDetach(context));
  OK(cuCtxGetCurrent(&current));
  EXPECT_EQ(current, context);
  OK(cuCtxDetach(context));
  OK(cuCtxGetCurrent(&current));
  EXPECT_NE(current, context);
}

}  // namespace
}  // namespace cocl::test
