// cuRAND's device interface gives NVIDIA's numbers, and its jumps agree with one another and with single steps.
// flags: -lcurand
#include <curand_kernel.h>
#include <curand_mtgp32_host.h>

#include <algorithm>

#include "check.h"

using Philox = curandStatePhilox4_32_10_t;
using Mrg = curandStateMRG32k3a_t;
constexpr unsigned long long kSeed = 0x0123456789ABCDEF;

static_assert(sizeof(curandState) == 48 && sizeof(Mrg) == 48 && sizeof(Philox) == 64 && alignof(Philox) == 16);
static_assert(sizeof(curandStateSobol32) == 140 && sizeof(curandStateScrambledSobol64) == 536);
static_assert(sizeof(curandStateMtgp32) == 4112);

constexpr int kSamples = 12, kExactSamples = 4;

template <class State>
__global__ void sample(unsigned long long subsequence, unsigned long long offset, double* out) {
  State state;
  curand_init(kSeed, subsequence, offset, &state);
  *out++ = curand(&state);
  skipahead_sequence(1000003, &state);
  skipahead(77, &state);
  *out++ = curand(&state);
  *out++ = curand_uniform(&state);
  *out++ = curand_uniform_double(&state);
  for (int i = 0; i < 2; ++i) *out++ = curand_normal(&state);
  *out++ = curand_log_normal(&state, 1, 0.5f);
  *out++ = curand_normal_double(&state);
  *out++ = curand_log_normal_double(&state, 1, 0.5);
  const double means[] = {5, 100, 10000};
#pragma unroll 1
  for (const double mean : means) *out++ = curand_poisson(&state, mean);
}

template <class State>
void check_against_nvidia(const std::vector<double>& want) {
  double* out = device_array<double>(kSamples);
  sample<State><<<1, 1>>>(0x123456789ABC, 0xFEDCBA9876543210, out);
  const auto got = to_host(out, kSamples);
  for (int i = 0; i < kSamples; ++i) CHECK_NEAR(got[i], want[i], i < kExactSamples ? 0 : 1e-5);
}

// Each jump that is tabulated must equal a step less, which takes the smaller ones, and then one step.
template <class State>
__global__ void check_jumps(int* misses) {
  const unsigned long long unit = 1ull << (threadIdx.x / 15 * 4), digit = threadIdx.x % 15 + 1;
  for (int of_sequences = 0; of_sequences < 2; ++of_sequences) {
    unsigned ends[2];
#pragma unroll 1
    for (int split = 0; split < 2; ++split) {
      State state;
      curand_init(kSeed, 0, 0, &state);
      const unsigned long long parts[] = {digit * unit - split, 1ull * split};
#pragma unroll 1
      for (const unsigned long long part : parts) {
        if (of_sequences)
          skipahead_sequence(part, &state);
        else if (split && part == 1)
          curand(&state);
        else
          skipahead(part, &state);
      }
      ends[split] = curand(&state);
    }
    if (ends[0] != ends[1]) atomicAdd(misses, 1);
  }
}

// The wide forms give what single calls would, also from the middle of a block of Philox.
__global__ void check_wide_forms(curandDiscreteDistribution_t table, int* misses) {
  Philox start;
  curand_init(kSeed, 5, threadIdx.x, &start);
  const auto compare = [&](auto draw_four, auto draw_one) {
    Philox wide = start, single = start;
    const auto four = draw_four(&wide);
    const double got[] = {1.0 * four.x, 1.0 * four.y, 1.0 * four.z, 1.0 * four.w};
#pragma unroll 1
    for (const double number : got)
      if (!(fabs(number - draw_one(&single)) < 1e-5)) atomicAdd(misses, 1);
    if (wide.ctr.x != single.ctr.x || wide.STATE != single.STATE) atomicAdd(misses, 1);
  };
  compare([](Philox* state) { return curand4(state); }, [](Philox* state) { return curand(state); });
  compare([](Philox* state) { return curand_log_normal4(state, 0, 0.25f); },
          [](Philox* state) { return curand_log_normal(state, 0, 0.25f); });
  compare([](Philox* state) { return curand_poisson4(state, 9); },
          [](Philox* state) { return curand_poisson(state, 9); });
  compare([&](Philox* state) { return curand_discrete4(state, table); },
          [&](Philox* state) { return curand_discrete(state, table); });
}

constexpr int kPoints = 256;

__global__ void draw_sobol(curandDirectionVectors64_t* directions, double* out) {
  curandStateSobol64 state;
  curand_init(directions[threadIdx.x], 1000, &state);
  skipahead(1, &state);
  for (int i = 0; i < kPoints; ++i) out[threadIdx.x * kPoints + i] = curand_uniform_double(&state);
}

void check_sobol() {
  constexpr int kDimensions = 3, kCount = kDimensions * kPoints;
  curandDirectionVectors64_t* directions = nullptr;
  OK(curandGetDirectionVectors64(&directions, CURAND_DIRECTION_VECTORS_64_JOEKUO6));
  CHECK(directions[100][40] == 0xD588000006800000 && directions[3666][63] == 0x5D47248E491C923B);
  // Every coordinate is evenly spread when the vectors form a triangular matrix.
  for (int bit = 0; bit < 64; ++bit) CHECK(directions[19999][bit] << bit == 1ull << 63);

  auto* copy = device_array<curandDirectionVectors64_t>(kDimensions);
  OK(cudaMemcpy(copy, directions, kDimensions * sizeof *copy, cudaMemcpyHostToDevice));
  double* out = device_array<double>(kCount);
  draw_sobol<<<1, kDimensions>>>(copy, out);

  curandGenerator_t generator;
  std::vector<double> want(kCount);
  OK(curandCreateGeneratorHost(&generator, CURAND_RNG_QUASI_SOBOL64));
  OK(curandSetQuasiRandomGeneratorDimensions(generator, kDimensions));
  OK(curandSetGeneratorOffset(generator, 1001));
  OK(curandGenerateUniformDouble(generator, want.data(), kCount));
  OK(curandDestroyGenerator(generator));
  CHECK(to_host(out, kCount) == want);
}

constexpr int kBlocks = 4, kThreads = 64, kRounds = 4;

__global__ void draw_mtgp(curandStateMtgp32* states, curandDiscreteDistribution_t table, unsigned* bits,
                          unsigned* counts) {
  for (int round = 0; round < kRounds; ++round) {
    const unsigned index = (round * kBlocks + blockIdx.x) * kThreads + threadIdx.x;
    bits[index] = curand(&states[blockIdx.x]);
    counts[index] = curand_discrete(&states[blockIdx.x], table);
  }
}

void check_mtgp(curandDiscreteDistribution_t table, double mean) {
  constexpr int kCount = kBlocks * kThreads * kRounds;
  auto* states = device_array<curandStateMtgp32>(kBlocks);
  auto* constants = device_array<mtgp32_kernel_params>(1);
  OK(curandMakeMTGP32Constants(mtgp32dc_params_fast_11213, constants));
  OK(curandMakeMTGP32KernelState(states, mtgp32dc_params_fast_11213, constants, kBlocks, kSeed));
  unsigned *bits = device_array<unsigned>(kCount), *counts = device_array<unsigned>(kCount);
  draw_mtgp<<<kBlocks, kThreads>>>(states, table, bits, counts);

  auto sorted = to_host(bits, kCount);
  std::sort(sorted.begin(), sorted.end());
  CHECK(std::adjacent_find(sorted.begin(), sorted.end()) == sorted.end());
  double sum = 0;
  for (const unsigned count : to_host(counts, kCount)) sum += count;
  CHECK(std::fabs(sum / kCount - mean) < 5 * std::sqrt(mean / kCount));
}

int main() {
  // From cuRAND 10.4.
  check_against_nvidia<curandState>({2063813573, 3897288989, 0.733714998f, 0.054861497030116169, -2.021224, -1.040536,
                                     1.756748, 1.65412083, 4.08452134, 5, 80, 10155});
  check_against_nvidia<Philox>({234519968, 1083358221, 0.848408043f, 0.73322229785844684, 1.179392, 1.109659, 2.444688,
                                0.70523925, 1.60099992, 2, 122, 9925});
  check_against_nvidia<Mrg>({3821265177, 1464776824, 0.832755327f, 0.56542266629946825, 0.1248709, -0.09890998,
                             3.476638, -0.331269432, 2.29961388, 3, 92, 10110});

  constexpr double kMean = 37.5;
  curandDiscreteDistribution_t table;
  OK(curandCreatePoissonDistribution(kMean, &table));
  int* misses = to_device(std::vector<int>(2));
  check_jumps<curandState><<<1, 16 * 15>>>(&misses[0]);
  check_wide_forms<<<1, 4>>>(table, &misses[1]);
  for (const int count : to_host(misses, 2)) CHECK(count == 0);

  check_sobol();
  check_mtgp(table, kMean);
  OK(curandDestroyDistribution(table));
  return finish();
}
