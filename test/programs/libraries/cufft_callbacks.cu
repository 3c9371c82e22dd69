// A transform with callbacks gives what one without them gives, when the host does their work.
// flags: -lcufft -lnvrtc
#include <cufftXt.h>
#include <nvrtc.h>

#include <cstring>
#include <string>
#include <type_traits>

#include "check.h"

__constant__ int period = 5;

template <class Real>
__host__ __device__ Real scaled(Real value, double factor) {
  return value * Real(factor);
}
__host__ __device__ float2 scaled(float2 value, double factor) {
  return {scaled(value.x, factor), scaled(value.y, factor)};
}
__host__ __device__ double2 scaled(double2 value, double factor) { return {value.x * factor, value.y * factor}; }

template <class Element>
__device__ Element load(void* data, size_t offset, void* info, void* /*shared*/) {
  return scaled(static_cast<Element*>(data)[offset], static_cast<float*>(info)[offset % period]);
}

template <class Element>
__device__ void store(void* data, size_t offset, Element value, void* info, void* shared) {
  volatile float* mine = static_cast<float*>(shared) + threadIdx.x;
  *mine = static_cast<float*>(info)[offset % period];
  static_cast<Element*>(data)[offset] = scaled(value, *mine);
}

template <class Element>
__global__ void take_addresses(void** addresses) {
  addresses[0] = reinterpret_cast<void*>(load<Element>);
  addresses[1] = reinterpret_cast<void*>(store<Element>);
}

template <class Element>
std::vector<void*> addresses_for() {
  void** addresses = device_array<void*>(2);
  take_addresses<Element><<<1, 1>>>(addresses);
  return to_host(addresses, 2);
}

template <class Element>
constexpr cufftXtCallbackType kLoad = std::is_same_v<Element, float2>    ? CUFFT_CB_LD_COMPLEX
                                      : std::is_same_v<Element, double2> ? CUFFT_CB_LD_COMPLEX_DOUBLE
                                      : std::is_same_v<Element, float>   ? CUFFT_CB_LD_REAL
                                                                         : CUFFT_CB_LD_REAL_DOUBLE;
template <class Element>
constexpr auto kStore = static_cast<cufftXtCallbackType>(kLoad<Element> + CUFFT_CB_ST_COMPLEX);

constexpr size_t kNumbers = 1024;
const std::vector<float> kFactors{1, -2, 0.5, 3, -1};

// Each number of a complex element gets that element's factor.
template <class Element, class Real>
std::vector<Real> with_factors(std::vector<Real> numbers) {
  for (size_t i = 0; i < numbers.size(); ++i)
    numbers[i] *= kFactors[i * sizeof(Real) / sizeof(Element) % kFactors.size()];
  return numbers;
}

enum class Layout { kBasic, kInPlace, kStrided };

void make_plan(cufftHandle plan, cufftType type, Layout layout) {
  int lengths[] = {3, 8}, embedding[] = {3, 9};
  int* embed = layout == Layout::kStrided ? embedding : nullptr;
  size_t bytes = 0;
  OK(cufftMakePlanMany(plan, 2, lengths, embed, 2, 60, embed, 3, 90, type, 4, &bytes));
}

template <class Real>
std::vector<Real> transform(cufftHandle plan, const std::vector<Real>& numbers, Layout layout) {
  Real* input = to_device(numbers);
  Real* output = layout == Layout::kInPlace ? input : to_device(std::vector<Real>(kNumbers));
  OK(cufftXtExec(plan, input, output, CUFFT_FORWARD));
  return to_host(output, kNumbers);
}

// `install` makes the plan, and sets its callbacks before or after that.
template <class Real, class In, class Out, class Install>
void check(cufftType type, Layout layout, bool loads, bool stores, Install install) {
  std::vector<Real> numbers(kNumbers);
  for (size_t i = 0; i < kNumbers; ++i) numbers[i] = std::sin(1.0 * i * i);
  cufftHandle plain, plan;
  OK(cufftCreate(&plain));
  OK(cufftCreate(&plan));
  make_plan(plain, type, layout);
  install(plan);
  std::vector<Real> want = transform(plain, loads ? with_factors<In>(numbers) : numbers, layout);
  if (stores) want = with_factors<Out>(want);
  const std::vector<Real> got = transform(plan, numbers, layout);
  // In place, 12 rows of 5 complex numbers are all that is written.
  for (size_t i = 0; i < (layout == Layout::kInPlace ? 120 : kNumbers); ++i)
    CHECK_NEAR(got[i], want[i], sizeof(Real) == 4 ? 2e-5 : 1e-13);
  OK(cufftDestroy(plain));
  OK(cufftDestroy(plan));
}

template <class Real, class In, class Out>
void check_pointers(cufftType type, Layout layout, bool loads = true, bool stores = true) {
  check<Real, In, Out>(type, layout, loads, stores, [&](cufftHandle plan) {
    void* factors = to_device(kFactors);
    make_plan(plan, type, layout);
    OK(cufftXtSetCallback(plan, &addresses_for<In>()[0], kLoad<In>, &factors));
    OK(cufftXtSetCallback(plan, &addresses_for<Out>()[1], kStore<Out>, &factors));
    OK(cufftXtSetCallbackSharedSize(plan, kStore<Out>, 1024 * sizeof(float)));
    if (!loads) OK(cufftXtClearCallback(plan, kLoad<In>));
    if (!stores) OK(cufftXtClearCallback(plan, kStore<Out>));
  });
}

std::string compile_for_link(const char* source) {
  const char* const options[] = {"-arch=compute_80", "-rdc=true", "-dlto"};
  nvrtcProgram program;
  size_t bytes = 0;
  OK(nvrtcCreateProgram(&program, source, "window.cu", 0, nullptr, nullptr));
  OK(nvrtcCompileProgram(program, 3, options));
  OK(nvrtcGetLTOIRSize(program, &bytes));
  std::string image(bytes, 0);
  OK(nvrtcGetLTOIR(program, image.data()));
  OK(nvrtcDestroyProgram(&program));
  return image;
}

void check_linked() {
  const std::string image = compile_for_link(R"(
    __device__ float window(void* data, unsigned long long offset, void* info, void*) {
      return static_cast<float*>(data)[offset] * static_cast<float*>(info)[offset % 5];
    })");
  void* factors = to_device(kFactors);
  check<float, float, float2>(CUFFT_R2C, Layout::kStrided, true, false, [&](cufftHandle plan) {
    OK(cufftXtSetJITCallback(plan, "window", image.data(), image.size(), CUFFT_CB_LD_REAL, &factors));
    make_plan(plan, CUFFT_R2C, Layout::kStrided);
  });
#ifdef __COCL__
  cufftHandle plan;
  OK(cufftCreate(&plan));
  CHECK(cufftXtSetJITCallback(plan, "absent", image.data(), image.size(), CUFFT_CB_LD_REAL, nullptr) ==
        CUFFT_NVJITLINK_FAILURE);
  CHECK(cufftXtSetJITCallback(plan, "window", "no image", 8, CUFFT_CB_LD_REAL, nullptr) == CUFFT_NVJITLINK_FAILURE);
  CHECK(cufftXtSetJITCallback(plan, "x; float window", image.data(), image.size(), CUFFT_CB_LD_REAL, nullptr) ==
        CUFFT_INVALID_VALUE);
  OK(cufftDestroy(plan));
#endif
}

void check_mistakes_and_capture() {
  cufftHandle plan;
  OK(cufftPlan1d(&plan, 2, CUFFT_C2C, 1));
  void *factors = to_device(kFactors), *no_function = factors;
  CHECK(cufftXtSetCallback(plan, &no_function, CUFFT_CB_LD_COMPLEX, &factors) == CUFFT_INVALID_VALUE);
  CHECK(cufftXtSetCallback(plan, &addresses_for<float2>()[1], CUFFT_CB_LD_COMPLEX, &factors) == CUFFT_INVALID_VALUE);
  CHECK(cufftXtSetCallback(plan, &addresses_for<float>()[0], CUFFT_CB_LD_REAL, &factors) == CUFFT_INVALID_TYPE);
  CHECK(cufftXtClearCallback(plan, CUFFT_CB_UNDEFINED) == CUFFT_INVALID_TYPE);

  OK(cufftXtSetCallback(plan, &addresses_for<float2>()[0], CUFFT_CB_LD_COMPLEX, &factors));
  float* data = to_device(std::vector<float>{1, 2, 3, 4});
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamCreate(&stream));
  OK(cufftSetStream(plan, stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cufftXtExec(plan, data, data, CUFFT_FORWARD));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, stream));
  CHECK((to_host(data, 4) == std::vector<float>{-5, -6, 7, 10}));
  OK(cufftDestroy(plan));
}

void check_properties() {
  cufftHandle plan;
  long long value = -1;
  OK(cufftCreate(&plan));
  OK(cufftSetPlanPropertyInt64(plan, NVFFT_PLAN_PROPERTY_INT64_PATIENT_JIT, 1));
  OK(cufftGetPlanPropertyInt64(plan, NVFFT_PLAN_PROPERTY_INT64_PATIENT_JIT, &value));
  CHECK(value == 1);
  OK(cufftResetPlanProperty(plan, NVFFT_PLAN_PROPERTY_INT64_PATIENT_JIT));
  OK(cufftGetPlanPropertyInt64(plan, NVFFT_PLAN_PROPERTY_INT64_PATIENT_JIT, &value));
  CHECK(value == 0);
  CHECK(cufftResetPlanProperty(plan, static_cast<cufftProperty>(0)) != CUFFT_SUCCESS);
  OK(cufftDestroy(plan));
}

int main(int argc, char** argv) {
  // NVIDIA takes pointers to functions only in its static library.
#ifdef __COCL__
  check_pointers<float, float2, float2>(CUFFT_C2C, Layout::kBasic);
  check_pointers<float, float2, float2>(CUFFT_C2C, Layout::kStrided, false, true);
  check_pointers<float, float, float2>(CUFFT_R2C, Layout::kInPlace, true, false);
  check_pointers<float, float2, float>(CUFFT_C2R, Layout::kStrided);
  if (argc > 1 && std::strcmp(argv[1], "all") == 0) {
    for (const Layout layout : {Layout::kBasic, Layout::kStrided}) {
      check_pointers<double, double2, double2>(CUFFT_Z2Z, layout);
      check_pointers<double, double, double2>(CUFFT_D2Z, layout);
      check_pointers<double, double2, double>(CUFFT_Z2D, layout);
    }
  }
  check_mistakes_and_capture();
#endif
  check_properties();
  check_linked();
  return finish();
}
