// Bad input gets CUDA's code and, where that is not enough, a message. The program can then go on.
#include <nvrtc.h>
#include <unistd.h>

#include "test/runtime/fixture.h"

namespace cocl::test {
namespace {

using testing::HasSubstr;
using testing::internal::CaptureStderr;
using testing::internal::GetCapturedStderr;

TEST_F(Runtime, RecognisesStaleHandles) {
  cudaEvent_t event = nullptr;
  OK(cudaEventCreate(&event));
  OK(cudaEventDestroy(event));
  OK(cudaStreamDestroy(stream_));
  OK(cuModuleUnload(module_));
  EXPECT_EQ(cudaEventRecord(event), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(cudaStreamDestroy(stream_), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(cudaStreamQuery(reinterpret_cast<cudaStream_t>(number_)), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(append(number_, 1), CUDA_ERROR_INVALID_HANDLE);
  EXPECT_EQ(cuCtxPushCurrent(reinterpret_cast<CUcontext>(&event)), CUDA_ERROR_INVALID_CONTEXT);
  EXPECT_EQ(valueAt(number_), 0);
}

TEST_F(Runtime, GivesHandlesThatArePositiveAsIntegers) {
  EXPECT_GT(reinterpret_cast<intptr_t>(stream_), 0);
  EXPECT_GT(reinterpret_cast<intptr_t>(module_), 0);
}

TEST_F(Runtime, RefusesForeignPointers) {
  std::array<int, 2> host{};
  EXPECT_EQ(cudaFree(host.data()), cudaErrorInvalidValue);
  EXPECT_EQ(cudaHostRegister(reinterpret_cast<void*>(4096), 4096, 0), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFreeHost(number_), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemset(host.data(), 0, 4), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(number_, host.data(), 8, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(nullptr, number_, 4, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy2D(host.data(), SIZE_MAX, number_, SIZE_MAX, 1, 3, cudaMemcpyDefault), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMalloc(&number_, SIZE_MAX), cudaErrorMemoryAllocation);
  EXPECT_EQ(number_, nullptr);
}

TEST_F(Runtime, KeepsDriverErrorsOutOfTheLastError) {
  EXPECT_EQ(cuGraphDestroy(nullptr), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST_F(Runtime, NamesWhatIsWrongWithAModule) {
  std::string damaged = image::write(imageWith(kAppend));
  damaged[damaged.size() / 2] ^= 1;
  CaptureStderr();
  EXPECT_EQ(cuModuleLoadData(&module_, damaged.c_str()), CUDA_ERROR_INVALID_IMAGE);
  EXPECT_EQ(cuModuleLoadData(&module_, ".version 8.0\n.target sm_80\n.entry"), CUDA_ERROR_INVALID_PTX);
  EXPECT_EQ(cuModuleLoadData(&module_, "\177ELF\2\1"), CUDA_ERROR_NO_BINARY_FOR_GPU);
  EXPECT_EQ(cuModuleLoad(&module_, "/no/such/file"), CUDA_ERROR_FILE_NOT_FOUND);
  EXPECT_THAT(GetCapturedStderr(), AllOf(HasSubstr("checksum"), HasSubstr("line 3"), HasSubstr("NVIDIA cubin")));
}

TEST_F(Runtime, ShowsTheLogOfARejectedKernel) {
  load(imageWith("undeclared_name = 1;"));
  CaptureStderr();
  EXPECT_EQ(append(number_, 1), CUDA_ERROR_INVALID_PTX);
  EXPECT_EQ(append(number_, 1), CUDA_ERROR_INVALID_PTX);
  EXPECT_THAT(GetCapturedStderr(), AllOf(HasSubstr("kernel append"), HasSubstr("undeclared_name")));
  EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorInvalidPtx);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
}

extern "C" void** __cudaRegisterFatBinary(const void* wrapper);
extern "C" void __cudaUnregisterFatBinary(void** handle);
extern "C" int __cudaRegisterFunction(void** handle, const void* stub, const char* hostName, const char* name, int,
                                      void*, void*, void*, void*, int*);

TEST_F(Runtime, FailsTheNextWaitForAKernelInAnNvidiaFatbin) {
  const struct {
    int magic = 0x466243B1;
    int version = 1;
    const char* image = "\x50\xED\x55\xBA\1\0\x10\0\0\0\0\0\0\0\0\0";  // without any entry
  } wrapper;
  void** handle = __cudaRegisterFatBinary(&wrapper);
  __cudaRegisterFunction(handle, &wrapper, "k", "k", -1, nullptr, nullptr, nullptr, nullptr, nullptr);
  CaptureStderr();
  int value = 0;
  cudaLaunchKernel(static_cast<const void*>(&wrapper), 1, 1, nullptr, 0, stream_);
  EXPECT_EQ(cudaMemcpy(&value, number_, sizeof value, cudaMemcpyDefault), cudaErrorNoKernelImageForDevice);
  cudaLaunchKernel(static_cast<const void*>(&wrapper), 1, 1, nullptr, 0, stream_);
  EXPECT_EQ(cudaGetLastError(), cudaErrorNoKernelImageForDevice);
  EXPECT_EQ(cudaStreamSynchronize(stream_), cudaErrorNoKernelImageForDevice);
  EXPECT_EQ(valueAt(number_), 0);
  GetCapturedStderr();
  cudaGetLastError();
  __cudaUnregisterFatBinary(handle);
}

TEST_F(Runtime, RefusesByNameAKernelThatDoesNotFit) {
  image::Image image = imageWith(kAppend);
  image.kernels[0].stored[0].code.threadBytes = 1U << 30;
  load(image);
  CaptureStderr();
  EXPECT_EQ(append(number_, 1), CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES);
  EXPECT_THAT(GetCapturedStderr(), HasSubstr("kernel append needs 34359738368 bytes for its threads"));
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);  // the caller has seen the error, and may try another size

  int digit = 1;
  std::array<void*, 2> arguments{&number_, &digit};
  const auto launch = [&] { cudaLaunchKernel(static_cast<const void*>(append_), 1, 1, arguments.data(), 0, nullptr); };
  launch();
  EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorLaunchOutOfResources);
  launch();
  EXPECT_EQ(cudaGetLastError(), cudaErrorLaunchOutOfResources);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
}

TEST_F(Runtime, KeepsAFaultUntilTheReset) {
  image::Image image = imageWith(kAppend);
  image::KernelCode& code = image.kernels[0].stored[0].code;
  code.source = "kernel void append(global char* base, ulong offset) { *(global uint*)(base + offset) = 1; }";
  code.arguments = {{image::ArgumentKind::Reports, 0, 0}};
  load(image);
  OK(append(number_, 0, stream_));
  EXPECT_EQ(cudaStreamSynchronize(stream_), cudaErrorAssert);
  EXPECT_EQ(cudaGetLastError(), cudaErrorAssert);
  EXPECT_EQ(cudaMalloc(&number_, 4), cudaErrorAssert);
  OK(cudaDeviceReset());
  EXPECT_EQ(cudaMalloc(&number_, 4), cudaSuccess);
}

// NOLINTNEXTLINE(readability-function-size): the nesting is EXPECT_EXIT's
TEST_F(Runtime, ExitsCleanlyWhileTheDriverIsBusy) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto launchAndExit = [&] {
    load(imageWith("*n = " + std::to_string(getpid()) + ";"));  // new to every cache
    std::exit(append(number_, 1));
  };
  EXPECT_EXIT(launchAndExit(), testing::ExitedWithCode(0), "");
}

TEST(Nvrtc, RefusesAnUnknownOptionAndADestroyedProgram) {
  nvrtcProgram program = nullptr;
  const char* option = "--no-such-option";
  OK(nvrtcCreateProgram(&program, "", nullptr, 0, nullptr, nullptr));
  EXPECT_EQ(nvrtcCompileProgram(program, 1, &option), NVRTC_ERROR_INVALID_OPTION);
  OK(nvrtcDestroyProgram(&program));
  EXPECT_EQ(nvrtcCompileProgram(program, 0, nullptr), NVRTC_ERROR_INVALID_PROGRAM);
}

// These start a process of their own, since the environment is read once.
// NOLINTNEXTLINE(readability-function-size): the nesting is EXPECT_EXIT's
void expectAtStart(const char* variable, const char* value, cudaError_t status, const char* message) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto start = [&] {
    unsetenv("OCL_ICD_FILENAMES");
    setenv(variable, value, 1);
    std::_Exit(cudaFree(nullptr));
  };
  EXPECT_EXIT(start(), testing::ExitedWithCode(status), message);
}

TEST(Start, SaysHowToGetADevice) {
  expectAtStart("OCL_ICD_VENDORS", "/no/such/folder", cudaErrorNoDevice, "install your GPU's OpenCL driver");
}

TEST(Start, NamesABadSetting) {
  expectAtStart("COCL_PROFILE", "fast", cudaErrorInitializationError, "in COCL_PROFILE, 'fast' is no profile");
}

}  // namespace
}  // namespace cocl::test
