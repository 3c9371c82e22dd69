// Loading and linking PTX, good and bad.
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <gmock/gmock.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <regex>

#include "image/ptx/declarations.h"

namespace {

using testing::HasSubstr;

constexpr std::string_view kHeader = ".version 8.0\n.target sm_80\n.address_size 64\n";
constexpr std::string_view kStore = R"(.visible .entry store(.param .u64 out) {
  .reg .b64 to;
  ld.param.u64 to, [out];
  st.global.u32 [to], 42;
}
)";
constexpr std::string_view kCaller = R"(
.extern .func (.reg .b32 result) fetch();
.extern .global .u32 shared_value;
.func (.reg .b32 result) own() { mov.u32 result, 1000; }
.weak .global .u32 common_value = 1;
.visible .entry store(.param .u64 out) {
  .reg .b64 to; .reg .b32 a, b;
  ld.param.u64 to, [out];
  call (a), fetch; call (b), own; add.u32 a, a, b;
  ld.global.u32 b, [shared_value]; add.u32 a, a, b;
  ld.global.u32 b, [common_value]; add.u32 a, a, b;
  st.global.u32 [to], a;
})";
constexpr std::string_view kCallee = R"(
.visible .global .u32 shared_value = 30;
.visible .global .u32 common_value = 4;
.func (.reg .b32 result) own() { mov.u32 result, 200; }
.visible .func (.reg .b32 result) fetch() { call (result), own; })";

std::string withHeader(std::string_view body) { return std::string(kHeader).append(body); }

class PtxLoading : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(cudaMalloc(&out_, sizeof(int)), cudaSuccess); }
  void TearDown() override { cudaFree(out_); }

  CUresult load(const std::string& text) {
    values_[1] = reinterpret_cast<void*>(log_.size());  // NOLINT(performance-no-int-to-ptr)
    return cuModuleLoadDataEx(&module_, text.c_str(), options_.size(), options_.data(), values_.data());
  }

  CUresult link(std::initializer_list<std::string_view> bodies) {
    values_[1] = reinterpret_cast<void*>(log_.size());  // NOLINT(performance-no-int-to-ptr)
    CUlinkState state = nullptr;
    CUresult status = cuLinkCreate(options_.size(), options_.data(), values_.data(), &state);
    for (const std::string_view body : bodies) {
      std::string text = withHeader(body);
      if (status == CUDA_SUCCESS)
        status = cuLinkAddData(state, CU_JIT_INPUT_PTX, text.data(), text.size(), "part.ptx", 0, nullptr, nullptr);
    }
    void* image = nullptr;
    if (status == CUDA_SUCCESS) status = cuLinkComplete(state, &image, nullptr);
    if (status == CUDA_SUCCESS) status = cuModuleLoadData(&module_, image);
    cuLinkDestroy(state);
    return status;
  }

  CUresult launch(const char* name, unsigned threads = 1) {
    CUfunction kernel = nullptr;
    if (const CUresult status = cuModuleGetFunction(&kernel, module_, name)) return status;
    std::array<void*, 1> arguments = {static_cast<void*>(&out_)};
    return cuLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, nullptr, arguments.data(), nullptr);
  }

  int stored() {
    int value = 0;
    EXPECT_EQ(cudaMemset(out_, 0, sizeof value), cudaSuccess);
    EXPECT_EQ(launch("store"), CUDA_SUCCESS);
    EXPECT_EQ(cudaMemcpy(&value, out_, sizeof value, cudaMemcpyDeviceToHost), cudaSuccess);
    return value;
  }

  CUmodule module_ = nullptr;
  void* out_ = nullptr;
  std::array<char, 512> log_{};
  std::array<CUjit_option, 2> options_ = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  std::array<void*, 2> values_ = {log_.data(), nullptr};
};

TEST_F(PtxLoading, TakesAFileAsWindowsSavesIt) {
  const std::string path = testing::TempDir() + "saved on windows.ptx";
  std::ofstream(path) << "\xEF\xBB\xBF// caf\xE9\r\n"
                      << std::regex_replace(withHeader(kStore), std::regex("\n"), "\r\n");
  ASSERT_EQ(cuModuleLoad(&module_, path.c_str()), CUDA_SUCCESS);
  EXPECT_EQ(stored(), 42);
  std::filesystem::remove(path);
}

TEST_F(PtxLoading, TakesTheUncalledFunctionsOfAModuleWithoutKernelsForThose) {
  ASSERT_EQ(load(std::regex_replace(withHeader(kStore), std::regex("entry"), "func")), CUDA_SUCCESS);
  EXPECT_EQ(stored(), 42);
}

TEST_F(PtxLoading, FailsOnlyTheKernelThatCannotRun) {
  ASSERT_EQ(load(withHeader(".entry odd() {\n\n  frobnicate.b32 [a, {b, c}], d;\n}\n"
                            ".extern .func absent();\n.entry lacking() { call absent; }\n") += kStore),
            CUDA_SUCCESS);
  testing::internal::CaptureStderr();
  EXPECT_EQ(launch("odd"), CUDA_ERROR_INVALID_PTX);
  EXPECT_EQ(launch("lacking"), CUDA_ERROR_INVALID_PTX);
  const std::string messages = testing::internal::GetCapturedStderr();
  EXPECT_THAT(messages, HasSubstr("kernel odd cannot be translated: line 6: unknown instruction 'frobnicate.b32'"));
  EXPECT_THAT(messages, HasSubstr("undefined device function 'absent'"));
  EXPECT_EQ(stored(), 42);
}

TEST_F(PtxLoading, RefusesATextThatIsCutInsideAFunction) {
  for (size_t length = 1; length < kStore.rfind('}'); length += 7)
    EXPECT_EQ(load(withHeader(kStore.substr(0, length))), CUDA_ERROR_INVALID_PTX) << length;
}

TEST_F(PtxLoading, SaysWhatIsWrongInTheLog) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"//\n// Generated", "expected '.version' before the end"},
      {".version 8.0\n.target sm_80\n.address_size 32\n", "line 3: 32-bit addresses are not supported"},
      {withHeader(".entry k() {\n mov.u32 a, #;\n}"), "line 5: unexpected character '#'"},
      {withHeader(".entry k() {}\n.entry k() {}"), "line 5: 'k' is defined twice"},
      {withHeader(".global .u32 a[2] = {1, 2, 3};"), "too many values for 'a'"},
      {withHeader(".global .u64 a = b;"), "unknown name 'b'"},
      {withHeader(".global .u64 a[1 << 62];"), "more than 1 TiB"},
      {withHeader(".entry k(.param .b8 p[40000]) {}"), "the parameters of 'k' take more than 32764 bytes"}};
  for (const auto& [text, message] : cases) {
    EXPECT_EQ(load(text), CUDA_ERROR_INVALID_PTX) << text;
    EXPECT_THAT(log_.data(), HasSubstr(message));
  }
  EXPECT_EQ(load(".version 99.0\n.target sm_80\n"), CUDA_ERROR_UNSUPPORTED_PTX_VERSION);
}

// The file is sparse, so reading it would succeed with the text before its first NUL.
TEST_F(PtxLoading, RefusesAFileAboveTheLimitUnread) {
  const std::string path = testing::TempDir() + "large.ptx";
  std::ofstream(path) << withHeader(kStore);
  std::filesystem::resize_file(path, cocl::ptx::kMostModuleBytes + 1);
  testing::internal::CaptureStderr();
  EXPECT_EQ(cuModuleLoad(&module_, path.c_str()), CUDA_ERROR_INVALID_PTX);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("larger than the limit of 256 MiB"));
  std::filesystem::remove(path);
}

TEST_F(PtxLoading, HoldsALaunchToTheRequiredBlock) {
  ASSERT_EQ(load(withHeader(".entry k() .reqntid 4 {}")), CUDA_SUCCESS);
  EXPECT_EQ(launch("k", 2), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(launch("k", 4), CUDA_SUCCESS);
}

TEST_F(PtxLoading, LinksModules) {
  ASSERT_EQ(link({kCaller, kCallee}), CUDA_SUCCESS) << log_.data();
  EXPECT_EQ(stored(), 1234);
}

TEST_F(PtxLoading, SaysWhyALinkFails) {
  EXPECT_EQ(link({kCallee, "oops"}), CUDA_ERROR_INVALID_PTX);
  EXPECT_THAT(log_.data(), HasSubstr("part.ptx:4: expected a function or a variable before 'oops'"));
  EXPECT_EQ(link({kCaller, kCallee, kCallee}), CUDA_ERROR_INVALID_PTX);
  EXPECT_THAT(log_.data(), HasSubstr("'shared_value' is defined in another module too"));
  EXPECT_NE(link({kCaller}), CUDA_SUCCESS);
  EXPECT_THAT(log_.data(), HasSubstr("undefined device function 'fetch'"));
}

}  // namespace
