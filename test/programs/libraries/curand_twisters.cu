// The Mersenne Twisters: MT19937 against the C++ library's, and MTGP32 against its authors' program.
// flags: -lcurand
#include <curand_kernel.h>
#include <curand_mtgp32_host.h>

#include <algorithm>
#include <random>

#include "check.h"

using Words = std::vector<unsigned>;

// In calls that begin and end anywhere in a round.
Words generate(curandGenerator_t generator, std::initializer_list<size_t> counts) {
  Words all;
  for (const size_t count : counts) {
    unsigned* words = device_array<unsigned>(count + 1);
    OK(curandGenerate(generator, words, count));
    const Words part = to_host(words, count + 1);
    CHECK(part.back() == 0xA5A5A5A5);
    all.insert(all.end(), part.begin(), part.end() - 1);
    OK(cudaFree(words));
  }
  return all;
}

// 8,192 subsequences take turns to give eight words, and each gives the 624 words of a state in an order of its own.
void check_mt19937() {
  constexpr size_t kTurn = 8 * 8192, kRound = 624 * 8192;
  curandGenerator_t generator;
  OK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MT19937));
  OK(curandSetPseudoRandomGeneratorSeed(generator, std::mt19937::default_seed));
  const Words words = generate(generator, {5, 70000, kRound - 70005, 3, 2 * kRound - 3});
  std::mt19937 reference;  // NOLINT(bugprone-random-generator-seed)
  for (size_t round = 0; round < 3; ++round) {
    Words got, want(624);
    for (size_t i = 0; i < want.size(); ++i) got.push_back(words[round * kRound + i / 8 * kTurn + i % 8]);
    std::generate(want.begin(), want.end(), std::ref(reference));
    CHECK(got[0] == want[0] && std::is_permutation(got.begin(), got.end(), want.begin()));
  }
  // From cuRAND 10.4, for the second and the last subsequence.
  CHECK(words[8] == 2652733596 && words.back() == 3286354798);
  OK(curandDestroyGenerator(generator));
}

constexpr int kSets = 192, kDraws = 1280, kRun = 256;

__global__ void draw(curandStateMtgp32* states, unsigned* words) {
  const unsigned threads = blockDim.x * blockDim.y;
  for (unsigned i = threadIdx.y * blockDim.x + threadIdx.x; i < kDraws; i += threads)
    words[(i / kRun * kSets + blockIdx.x) * kRun + i % kRun] = curand(&states[blockIdx.x]);
}

void check_mtgp32() {
  constexpr unsigned long long kSeed = 0x500000004;
  constexpr size_t kCount = kSets * kDraws;
  auto* states = device_array<curandStateMtgp32>(kSets);
  auto* constants = device_array<mtgp32_kernel_params>(1);
  unsigned* drawn = device_array<unsigned>(kCount);
  OK(curandMakeMTGP32Constants(mtgp32dc_params_fast_11213, constants));

  curandGenerator_t generator;
  OK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MTGP32));
  OK(curandSetPseudoRandomGeneratorSeed(generator, kSeed));
  const Words words = generate(generator, {1, 300, kSets * kRun - 301, kCount - kSets * kRun});
  // From mtgp32_genrand_uint32 of Saito and Matsumoto's MTGP, for set 0 with the seed 2, and set 191 with 193.
  CHECK(words[0] == 1254645143 && words[4 * kSets * kRun] == 937904345 && words.back() == 3831561677);
  for (const dim3 block : {dim3(256), dim3(8, 5)}) {
    OK(curandMakeMTGP32KernelState(states, mtgp32dc_params_fast_11213, constants, kSets, kSeed));
    draw<<<kSets, block>>>(states, drawn);
    CHECK(to_host(drawn, kCount) == words);
  }

  OK(curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_LEGACY));
  const Words legacy = generate(generator, {65 * kRun});
  CHECK(std::equal(&legacy[0], &legacy[64 * kRun], &words[0]) && legacy[64 * kRun] == words[kSets * kRun]);

#ifdef __COCL__
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamCreate(&stream));
  OK(curandSetStream(generator, stream));
  OK(curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_DEFAULT));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(curandGenerate(generator, drawn, 100));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  for (int launch = 0; launch < 3; ++launch) {
    OK(cudaGraphLaunch(executable, stream));
    CHECK(to_host(drawn, 100) == Words(&words[100 * launch], &words[100 * launch + 100]));
  }
#endif
  OK(curandDestroyGenerator(generator));
}

int main() {
  check_mt19937();
  check_mtgp32();
  return finish();
}
