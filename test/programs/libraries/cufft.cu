// cuFFT against a host DFT, on one case for each of the library's routes.
// `cufft all` adds long transforms, which are slow to build.
// `cufft FIRST END ELEMENTS` runs those random cases instead, of up to so many elements.
// flags: -lcufft
#include <cuda_fp16.h>

#include "cufft_cases.h"

namespace {

void test_routes() {
  check_case({CUFFT_C2C, {1, 12}, 3});
  check_case({CUFFT_C2C, {17}, 2});
  check_case({CUFFT_C2C, {4}, 5, kBoth, {{4}, 5, 1}, {{4}, 5, 1}});
  check_case({CUFFT_R2C, {4, 5}, 2});
  check_case({CUFFT_Z2D, {6}, 3});

  // Staged, through the transforms above.
  check_case({CUFFT_C2C, {12}, 3, kOutOfPlace, {{0}, 1, 13}, {{0}, 2, 30}});
  check_case({CUFFT_C2R, {12, 1}, 3});
  check_case({CUFFT_R2C, {17}, 2, kOutOfPlace, {{17}, 2, 1}, {{9}, 1, 11}});
  check_case({CUFFT_C2R, {17}, 2, kOutOfPlace, {{9}, 3, 40}, {{17}, 1, 17}});
  check_case({CUFFT_R2C, {1}, 4});
  check_case({CUFFT_C2R, {3, 3, 4}, 2, kOutOfPlace, {{3, 4, 5}, 1, 61}, {{3, 3, 6}, 2, 110}});
}

// The long transforms that VkFFT gets wrong, or refuses, when it is left to itself.
void test_long_routes() {
  check_case({CUFFT_D2Z, {3, 4500, 1}, 2});
  for (const cufftType type : {CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D}) {
    check_case({type, {8192}, 2});
    check_case({type, {6561}, 2});
    check_case({type, {1031, 3, 2}, 2});
  }
}

// The transforms of 3 rows of 12, where row r is 1 at column r.
template <class Pair>
void check_impulses(const std::vector<Pair>& got, double tolerance) {
  for (int i = 0; i < 36; ++i) {
    const int row = i / 12, column = i % 12;
    CHECK(std::abs(Complex(float(got[i].x), float(got[i].y)) - std::polar(1.0, -M_PI / 6 * row * column)) < tolerance);
  }
}

void test_graph_on_managed_memory() {
  cufftComplex* data = nullptr;
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t runnable = nullptr;
  cufftHandle plan = 0;
  OK(cudaMallocManaged(&data, 36 * sizeof *data));
  OK(cudaStreamCreate(&stream));
  OK(cufftPlan1d(&plan, 12, CUFFT_C2C, 3));
  OK(cufftSetStream(plan, stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
  for (int launch = 0; launch < 2; ++launch) {
    for (int i = 0; i < 36; ++i) data[i] = {float(i % 13 == 0), 0};
    OK(cudaGraphLaunch(runnable, stream));
    OK(cudaStreamSynchronize(stream));
    check_impulses(std::vector(data, data + 36), 1e-6);
  }
  OK(cufftDestroy(plan));
}

void test_output_just_below_input() {
  std::vector<cufftComplex> arrays(36 * 3);
  for (int i = 0; i < 36; ++i) arrays[72 + i] = {float(i % 13 == 0), 0};
  cufftComplex* data = to_device(arrays);
  cufftHandle plan = 0;
  OK(cufftPlan1d(&plan, 12, CUFFT_C2C, 3));
  OK(cufftExecC2C(plan, data + 72, data + 36, CUFFT_FORWARD));
  check_impulses(to_host(data + 36, 36), 1e-6);
  OK(cufftDestroy(plan));
}

// NVIDIA's library takes only powers of two in half precision.
[[maybe_unused]] void test_half() {
  std::vector<__half2> impulses(36);
  for (int i = 0; i < 36; ++i) impulses[i] = __floats2half2_rn(i % 13 == 0, 0);
  __half2* data = to_device(impulses);
  cufftHandle plan = 0;
  long long length = 12;
  size_t bytes = 0;
  OK(cufftCreate(&plan));
  OK(cufftXtMakePlanMany(plan, 1, &length, nullptr, 1, 0, CUDA_C_16F, nullptr, 1, 0, CUDA_C_16F, 3, &bytes,
                         CUDA_C_16F));
  OK(cufftXtExec(plan, data, data, CUFFT_FORWARD));
  check_impulses(to_host(data, 36), 1e-3);
  OK(cufftDestroy(plan));
}

void test_mistakes() {
  cufftHandle plan = 0;
  auto* data = device_array<cufftComplex>(36);
  CHECK(cufftPlan1d(&plan, 0, CUFFT_C2C, 1) == CUFFT_INVALID_SIZE);
  CHECK(cufftPlan2d(&plan, 4, -1, CUFFT_R2C) == CUFFT_INVALID_SIZE);
  CHECK(cufftPlan1d(&plan, 8, cufftType(1), 1) == CUFFT_INVALID_TYPE);
  int length = 4;
  CHECK(cufftPlanMany(&plan, 1, &length, &length, 2, 10, nullptr, 2, 9, CUFFT_C2C, 2) == CUFFT_INVALID_VALUE);
  CHECK(cufftPlanMany(&plan, 1, &length, &length, 1, 0, &length, 1, 0, CUFFT_C2C, 2) == CUFFT_INVALID_VALUE);
  OK(cufftCreate(&plan));
  CHECK(cufftExecC2C(plan, data, data, CUFFT_FORWARD) == CUFFT_INVALID_PLAN);

  size_t estimated = 0, made = 0, told = 0;
  OK(cufftEstimate1d(12, CUFFT_C2C, 3, &estimated));
  OK(cufftMakePlan1d(plan, 12, CUFFT_C2C, 3, &made));
  OK(cufftGetSize(plan, &told));
  CHECK(told == made && made <= estimated);
  CHECK(cufftExecC2C(plan, nullptr, data, CUFFT_FORWARD) == CUFFT_INVALID_VALUE);
  CHECK(cufftExecC2C(plan, data, data, 0) == CUFFT_INVALID_VALUE);
  CHECK(cufftExecR2C(plan, &data->x, data) == CUFFT_EXEC_FAILED);
  OK(cufftDestroy(plan));
  CHECK(cufftExecC2C(plan, data, data, CUFFT_FORWARD) == CUFFT_INVALID_PLAN);
  CHECK(cufftDestroy(plan) == CUFFT_INVALID_PLAN);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 4) {
    const auto number = [&](int index) { return std::stoll(argv[index]); };
    for (long long seed = number(1); seed < number(2); ++seed) {
      const Case test = random_case(seed, number(3));
      std::printf("%lld: %s: ", seed, test.name().c_str());
      std::fflush(stdout);
      std::printf("%.2g\n", check_case(test));
    }
    return finish();
  }
  test_routes();
  if (argc == 2) test_long_routes();
  test_graph_on_managed_memory();
  test_output_just_below_input();
  test_mistakes();
#ifdef __COCL__
  test_half();
#endif
  return finish();
}
