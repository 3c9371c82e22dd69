// cuRAND's host interface gives NVIDIA's numbers, on the host and the device alike. With the argument `all`, every
// distribution of every generator runs on the device.
// flags: -lcurand
#include <curand.h>

#include <algorithm>
#include <cstring>

#include "check.h"

constexpr unsigned long long kSeed = 0x0123456789ABCDEF;
constexpr size_t kLong = 300006, kShort = 9006;

enum Call {
  kBits,
  kUniform,
  kUniformDouble,
  kNormal,
  kLogNormal,
  kNormalDouble,
  kLogNormalDouble,
  kSmallPoisson,
  kPoisson,
  kLargePoisson,
  kCalls
};

bool is_quasirandom(curandRngType_t type) { return type >= CURAND_RNG_QUASI_DEFAULT; }
bool is_twister(curandRngType_t type) { return type == CURAND_RNG_PSEUDO_MTGP32 || type == CURAND_RNG_PSEUDO_MT19937; }

class Generator {
 public:
  Generator(curandRngType_t type, bool on_host) : wide_(type >= CURAND_RNG_QUASI_SOBOL64), on_host_(on_host) {
    OK(on_host ? curandCreateGeneratorHost(&handle_, type) : curandCreateGenerator(&handle_, type));
    OK(is_quasirandom(type) ? curandSetQuasiRandomGeneratorDimensions(handle_, 3)
                            : curandSetPseudoRandomGeneratorSeed(handle_, kSeed));
  }
  Generator(const Generator&) = delete;
  ~Generator() { OK(curandDestroyGenerator(handle_)); }
  operator curandGenerator_t() const { return handle_; }

  std::vector<double> draw(int call, size_t count) {
    switch (call) {
      case kBits: return wide_ ? run(curandGenerateLongLong, count) : run(curandGenerate, count);
      case kUniform: return run(curandGenerateUniform, count);
      case kUniformDouble: return run(curandGenerateUniformDouble, count);
      case kNormal: return run(curandGenerateNormal, count, 3.0f, 2.0f);
      case kLogNormal: return run(curandGenerateLogNormal, count, 1.0f, 0.5f);
      case kNormalDouble: return run(curandGenerateNormalDouble, count, 3.0, 2.0);
      case kLogNormalDouble: return run(curandGenerateLogNormalDouble, count, 1.0, 0.5);
      case kSmallPoisson: return run(curandGeneratePoisson, count, 4.5);
      case kPoisson: return run(curandGeneratePoisson, count, 900.0);
      default: return run(curandGeneratePoisson, count, 20000.0);
    }
  }

 private:
  template <class T, class... Parameters>
  std::vector<double> run(curandStatus_t (*generate)(curandGenerator_t, T*, size_t, Parameters...), size_t count,
                          Parameters... parameters) {
    constexpr T kGuard = 123;
    std::vector<T> numbers(count + 2, kGuard);
    T* const memory = on_host_ ? numbers.data() : to_device(numbers);
    OK(generate(handle_, memory + 1, count, parameters...));
    if (!on_host_) {
      numbers = to_host(memory, count + 2);
      OK(cudaFree(memory));
    }
    CHECK(numbers.front() == kGuard && numbers.back() == kGuard);
    return {numbers.begin() + 1, numbers.end() - 1};
  }

  curandGenerator_t handle_ = nullptr;
  bool wide_, on_host_;
};

// Rounding moves a large Poisson number by at most one.
double tolerance(int call) { return call <= kUniformDouble ? 0 : 1e-4; }

// `want` has the last number of each call, from cuRAND 10.4.
void check_against_nvidia(curandRngType_t type, const std::vector<double>& want) {
  Generator generator(type, true);
  if (!is_twister(type)) OK(curandSetGeneratorOffset(generator, 1000001));
  for (int call = 0; call < kCalls; ++call)
    CHECK_NEAR(generator.draw(call, call == kBits ? kLong : kShort).back(), want[call], tolerance(call));
}

void check_device_against_host(curandRngType_t type, const std::vector<int>& calls) {
  Generator host(type, true), device(type, false);
  if (!is_twister(type))
    for (const Generator* generator : {&host, &device}) OK(curandSetGeneratorOffset(*generator, 1000001));
  for (const int call : calls) {
    for (const size_t count : {size_t{6}, call <= kUniform ? kLong : kShort}) {
      const auto want = host.draw(call, count), got = device.draw(call, count);
      for (size_t i = 0; i < count; ++i) CHECK_NEAR(got[i], want[i], tolerance(call));
    }
  }
}

void check_calls_continue(curandRngType_t type) {
  Generator generator(type, true);
  const auto whole = generator.draw(kBits, kLong);
  OK(curandSetGeneratorOffset(generator, 3));
  size_t done = 3;
  for (const size_t count : {0, 2, 1, 4097, 270000}) {
    const auto part = generator.draw(kBits, count);
    CHECK(std::equal(part.begin(), part.end(), &whole[done]));
    done += count;
  }
}

// Each coordinate of the first 2^k points falls once into each of 2^k intervals.
void check_scrambled_sobol_is_even() {
  constexpr size_t kPoints = 512;
  Generator generator(CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, true);
  auto bits = generator.draw(kBits, 3 * kPoints);
  CHECK(bits != Generator(CURAND_RNG_QUASI_SOBOL32, true).draw(kBits, 3 * kPoints));
  for (size_t first = 0; first < bits.size(); first += kPoints) {
    std::sort(bits.data() + first, bits.data() + first + kPoints);
    for (size_t i = 0; i < kPoints; ++i) CHECK(size_t(bits[first + i]) * kPoints >> 32 == i);
  }
}

void check_capture() {
  constexpr size_t kCount = 8192;
  Generator host(CURAND_RNG_PSEUDO_XORWOW, true), device(CURAND_RNG_PSEUDO_XORWOW, false);
  float* out = nullptr;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaMallocManaged(&out, kCount * sizeof(float)));
  OK(cudaStreamCreate(&stream));
  OK(curandSetStream(device, stream));
  OK(curandGenerateSeeds(device));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(curandGenerateUniform(device, out, kCount));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  for (int launch = 0; launch < 2; ++launch) {
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaStreamSynchronize(stream));
    CHECK(std::vector<double>(out, out + kCount) == host.draw(kUniform, kCount));
  }
}

void check_refusals() {
  curandGenerator_t unknown;
  unsigned bits[4];
  unsigned long long wide_bits[4];
  float normals[4];
  Generator xorwow(CURAND_RNG_PSEUDO_DEFAULT, true), sobol(CURAND_RNG_QUASI_DEFAULT, true);
  CHECK(curandCreateGeneratorHost(&unknown, curandRngType_t(5)) == CURAND_STATUS_TYPE_ERROR);
  CHECK(curandGenerateLongLong(xorwow, wide_bits, 4) == CURAND_STATUS_TYPE_ERROR);
  CHECK(curandSetQuasiRandomGeneratorDimensions(xorwow, 2) == CURAND_STATUS_TYPE_ERROR);
  CHECK(curandSetPseudoRandomGeneratorSeed(sobol, 1) == CURAND_STATUS_TYPE_ERROR);
  CHECK(curandSetGeneratorOffset(Generator(CURAND_RNG_PSEUDO_MTGP32, true), 1) == CURAND_STATUS_TYPE_ERROR);
  CHECK(curandGenerateNormal(xorwow, normals, 3, 0, 1) == CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  CHECK(curandGenerate(sobol, bits, 4) == CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  CHECK(curandSetGeneratorOrdering(xorwow, CURAND_ORDERING_QUASI_DEFAULT) == CURAND_STATUS_OUT_OF_RANGE);
  CHECK(curandSetQuasiRandomGeneratorDimensions(sobol, 20001) == CURAND_STATUS_OUT_OF_RANGE);
  for (const double mean : {0.0, 400001.0})
    CHECK(curandGeneratePoisson(xorwow, bits, 4, mean) == CURAND_STATUS_OUT_OF_RANGE);
}

// The numbers are those of NVIDIA's host generator.
void check_new_seed_within_first_group() {
  curandGenerator_t generator;
  unsigned numbers[3];
  OK(curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  OK(curandGenerate(generator, numbers, 3));
  OK(curandSetPseudoRandomGeneratorSeed(generator, 2));
  OK(curandGenerate(generator, numbers, 2));
  CHECK(numbers[0] == 0x664593ce && numbers[1] == 0xd49e8466);
  OK(curandSetGeneratorOffset(generator, 0));
  OK(curandGenerate(generator, numbers, 1));
  CHECK(numbers[0] == 0x6cea1ec5);
  OK(curandDestroyGenerator(generator));
}

int main(int argc, char** argv) {
  check_against_nvidia(CURAND_RNG_PSEUDO_XORWOW, {952494507, 0.973963857f, 0.26363904381888253, 5.66251, 3.776893,
                                                  0.953912006, 1.96801255, 4, 912, 20063});
  check_against_nvidia(CURAND_RNG_PSEUDO_PHILOX4_32_10, {3760984605, 0.0350268036f, 0.18136066545377766, 7.744802,
                                                         2.486442, 5.7154523, 4.39842337, 5, 848, 20110});
  check_against_nvidia(CURAND_RNG_PSEUDO_MRG32K3A, {1997160534, 0.715702832f, 0.069358404841252289, 3.439511, 1.215699,
                                                    3.36855134, 1.88358691, 7, 921, 19972});
  check_against_nvidia(CURAND_RNG_PSEUDO_MTGP32, {3844600277, 0.68797797f, 0.063545937184244394, 0.9401081, 2.620688,
                                                  3.370597, 1.703824, 4, 905, 19700});
  check_against_nvidia(CURAND_RNG_PSEUDO_MT19937, {4135164271, 0.291845381f, 0.60237811377737671, 1.148901, 1.670928,
                                                   0.2427326, 4.747343, 8, 937, 19997});
  check_against_nvidia(CURAND_RNG_QUASI_SOBOL32, {734099456, 0.224265575f, 0.96785688423551619, -0.306191, 2.44312,
                                                  2.52417699, 3.08759319, 2, 928, 20003});
  check_against_nvidia(CURAND_RNG_QUASI_SOBOL64, {3152933155531390976.0, 0.224265575f, 0.96785688400268555, -0.306191,
                                                  2.44312, 2.52417698, 3.08759319, 8, 928, 20003});

  check_device_against_host(CURAND_RNG_PSEUDO_XORWOW, {kUniform, kNormal, kLogNormal});
  check_device_against_host(CURAND_RNG_PSEUDO_PHILOX4_32_10, {kUniform, kUniformDouble, kSmallPoisson, kPoisson});
  check_device_against_host(CURAND_RNG_PSEUDO_MRG32K3A, {kUniform});
  check_device_against_host(CURAND_RNG_PSEUDO_MTGP32, {kUniform});
  check_device_against_host(CURAND_RNG_QUASI_SCRAMBLED_SOBOL64, {kBits});
  if (argc > 1 && std::strcmp(argv[1], "all") == 0)
    for (const int type : {101, 121, 141, 142, 161, 201, 202, 203, 204})
      for (int call = 0; call < kCalls; ++call) check_device_against_host(curandRngType_t(type), {call, kBits});

  check_calls_continue(CURAND_RNG_PSEUDO_XORWOW);
  check_calls_continue(CURAND_RNG_PSEUDO_PHILOX4_32_10);
  check_new_seed_within_first_group();
  check_scrambled_sobol_is_even();
  check_capture();
  check_refusals();
  return finish();
}
