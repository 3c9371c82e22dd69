// What code sees under NVRTC, the options, and the log.
// flags: -lnvrtc -lcuda
#define NVRTC_GET_TYPE_NAME 1
#include "check.h"

#include <cuda.h>
#include <nvrtc.h>

#include <map>
#include <string>

using Options = std::vector<const char*>;

struct Program {
  explicit Program(const std::string& source, const std::map<std::string, std::string>& headers = {}) {
    Options names, texts;
    for (const auto& [name, text] : headers) {
      names.push_back(name.c_str());
      texts.push_back(text.c_str());
    }
    OK(nvrtcCreateProgram(&handle, source.c_str(), "my dir/k.cu", names.size(), texts.data(), names.data()));
  }
  Program(const Program&) = delete;
  ~Program() { nvrtcDestroyProgram(&handle); }

  nvrtcResult compile(const Options& options = {}) const {
    return nvrtcCompileProgram(handle, options.size(), options.data());
  }
  std::string get(decltype(nvrtcGetPTXSize) getSize, decltype(nvrtcGetPTX) getBytes) const {
    size_t size = 0;
    OK(getSize(handle, &size));
    std::string bytes(size, 'x');
    OK(getBytes(handle, bytes.data()));
    return bytes;
  }
  std::string log() const { return get(nvrtcGetProgramLogSize, nvrtcGetProgramLog); }
  bool logs(const char* text) const { return log().find(text) != std::string::npos; }

  nvrtcProgram handle = nullptr;
};

// Runs the kernel `k` of the source on one warp, and returns what it wrote.
std::vector<int> run(const char* source, const Options& options, size_t count) {
  const Program program(source);
  const nvrtcResult result = program.compile(options);
  CHECK(program.log().size() == 1);
  std::fputs(program.log().c_str(), stderr);
  OK(result);
  int* out = device_array<int>(count);
  CUmodule module;
  CUfunction kernel;
  OK(cuModuleLoadData(&module, program.get(nvrtcGetPTXSize, nvrtcGetPTX).data()));
  OK(cuModuleGetFunction(&kernel, module, "k"));
  void* arguments[] = {&out};
  OK(cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, nullptr, arguments, nullptr));
  return to_host(out, count);
}

const char* kBare = R"(
#if defined(__clang__) || defined(__GNUC__) || defined(__CUDA__) || defined(__NVCC__) || defined(__linux__) || \
    defined(__x86_64__) || defined(__llvm__) || defined(INT_MAX) || __has_include(<stdint.h>)
#error this is not NVRTC
#endif
static_assert(__CUDACC_RTC__ && __CUDA_ARCH__ == 520 && __cplusplus == 201703L && CUDART_VERSION == 12080, "");
static_assert(!__USE_FAST_MATH__ && __CUDA_PREC_DIV && __cpp_if_constexpr && PAIR(1, 2) == 3, "");
typedef unsigned long size_t;
typedef char int8_t;
typedef unsigned long long uint64_t;
namespace std {
template <class A, class B> struct is_same { enum { value = 0 }; };
template <class A> struct is_same<A, A> { enum { value = 1 }; };
}
__device__ void dispatch(int* out) {
  NV_IF_ELSE_TARGET(NV_IS_DEVICE, (int a = 1, b = 2; out[0] = a + b;), (no such code))
  NV_IF_TARGET(NV_PROVIDES_SM_70, no such code)
  NV_DISPATCH_TARGET(NV_IS_HOST, (no), NV_PROVIDES_SM_80, (no), NV_IS_EXACTLY_SM_52,
                     (NV_DISPATCH_TARGET(NV_NO_TARGET, (no), NV_IS_DEVICE, out[1] = 52;)), NV_ANY_TARGET, (no))
}
#include <cuda_fp16.h>
extern "C" __device__ int printf(const char*, ...);
__device__ int time, linux;
struct Pair { char first; int second; };
static_assert((size_t)&((Pair*)0)->second == 4, "");
constexpr __device__ int three() { return 3; }
constexpr int kThree = three();
static_assert(std::is_same<decltype(pow(2.f, 2) + sin(1.f) + fmax(1.f, 0)), float>::value, "");
extern "C" __global__ void k(int* out) {
  assert(out == NULL);
  if (threadIdx.x != 0) return;
  dispatch(out);
  int* sum = new int(kThree);
  for (int term : {10, 20}) *sum += std::move(term);
  out[2] = *sum + isnan(sqrt(-1.f)) + __half2int_rn(__float2half(100.f));
  delete sum;
})";

const char* kUnannotated = R"(
int counter = 3;
const int kTable[] = {5, 7};
extern __shared__ int unused[];
struct Box { static int shared; __host__ __device__ int get(); };
int Box::shared = 10;
int Box::get() { return shared; }
template <class T> T twice(T x) { return x + x; }
extern "C" __global__ void k(int* out);
extern "C" __global__ void k(int* out) {
  if (threadIdx.x == 1) *out = twice(++counter) + Box().get() + kTable[threadIdx.x] + 100 * __USE_FAST_MATH__;
})";

const char* kWithLibraries = R"(
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuComplex.h>
#include <cuda_fp8.h>
#include <cuda_pipeline.h>
#include <curand_kernel.h>
#include <mma.h>
#include <cuda/barrier>
#include <cub/warp/warp_reduce.cuh>
extern "C" __global__ void k(int* out) {
  namespace cg = cooperative_groups;
  __shared__ cub::WarpReduce<int>::TempStorage storage;
  const int sum = cub::WarpReduce<int>(storage).Sum(threadIdx.x);
  const int top = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), int(threadIdx.x), cg::greater<int>());
  NV_IF_TARGET(NV_PROVIDES_SM_80, (if (threadIdx.x == 0) *out = sum + top;))
})";

void check_headers_and_log() {
  const Program program(
      "\xEF\xBB\xBF#include \"a/b.h\"\r\n#include </c.h>\r\n#include \"../d.h\"\r\n"
      "static_assert(C == 1 && ABSOLUTE && sizeof __FILE__ == sizeof \"my dir/k.cu\", \"\");\n"
      "__global__ void k() { dim3 d = {1, 2, 3}; wrong(d); }",
      {{"a/b.h", "#include \"c.h\""},
       {"a/c.h", "#define C 2"},
       {"c.h", "#define C 1"},
       {"/c.h", "#define ABSOLUTE 1"},
       {"../d.h", "\n#warning mind"}});
  CHECK(program.compile() == NVRTC_ERROR_COMPILATION);
  CHECK(program.logs("../d.h(2): warning") && program.logs("\nmy dir/k.cu(5): error"));
  CHECK(!program.logs("k.cu(4)") && !program.logs("cocl-nvrtc"));

  const Program missing("\n#include <stdio.h>");
  CHECK(missing.compile() == NVRTC_ERROR_COMPILATION);
  CHECK(missing.logs("my dir/k.cu(2): catastrophic error: cannot open source file \"stdio.h\""));
}

void check_options_and_forms() {
  const Program program("__global__ void k() {}");
  for (const char* bad : {"-arch=sm_35", "-arch=native", "-std=c++23", "-ftz=yes", "-w=1", "-O3", "-fmad"})
    CHECK(program.compile({bad}) == NVRTC_ERROR_INVALID_OPTION);
  CHECK(program.compile({"-optix-ir"}) == NVRTC_ERROR_INVALID_OPTION && program.logs("--optix-ir"));

  OK(program.compile({"-minimal", "--gpu-architecture", "sm_80", "--time=-", "-pch"}));
  const std::string cubin = program.get(nvrtcGetCUBINSize, nvrtcGetCUBIN);
  CHECK(!cubin.empty() && program.logs("phase name") &&
        nvrtcGetPCHCreateStatus(program.handle) == NVRTC_ERROR_PCH_CREATE);
  // The kernel cache goes by the image.
  OK(program.compile({"-minimal", "-arch=compute_80"}));
  CHECK(program.get(nvrtcGetPTXSize, nvrtcGetPTX) == cubin && program.get(nvrtcGetCUBINSize, nvrtcGetCUBIN).empty());
  OK(program.compile({"-minimal", "-dlto"}));
  CHECK(!program.get(nvrtcGetLTOIRSize, nvrtcGetLTOIR).empty() &&
        program.get(nvrtcGetPTXSize, nvrtcGetPTX).size() == 1);

  OK(nvrtcSetFlowCallback(program.handle, [](void*, void*) { return 1; }, nullptr));
  CHECK(program.compile() == NVRTC_ERROR_CANCELLED);
}

int main() {
  CHECK(run(kBare, {"-DNDEBUG", "-D", "PAIR(a,b)=a+b"}, 3) == (std::vector{3, 52, 134}));
  CHECK(run(kUnannotated, {"-default-device", "--use_fast_math"}, 1)[0] == 125);
  CHECK(run(kWithLibraries, {"-arch=sm_80"}, 1)[0] == 496 + 31);
  check_headers_and_log();
  check_options_and_forms();
  std::string name;
  OK(nvrtcGetTypeName<const int2>(&name));
  CHECK(name == "int2 const");
  return finish();
}
