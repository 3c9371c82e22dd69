// On PoCL, small launches of a long kernel start with an unoptimised build. Each case is a run of this program with the
// log on, in a cache of the test's own.
#include <filesystem>
#include <string>

#include "check.h"

constexpr int kThreads = 64, kSteps = 60;

__host__ __device__ unsigned mix(unsigned value, const unsigned* table, int rounds) {
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int step = 0; step < kSteps; ++step) value = value * 33 + table[(value >> step % 7) % kThreads];
  }
  return value;
}

__global__ void longKernel(unsigned* out, int rounds) {
  __shared__ unsigned table[kThreads];
  table[threadIdx.x] = threadIdx.x * 7 + blockIdx.x;
  __syncthreads();
  out[blockIdx.x * blockDim.x + threadIdx.x] = mix(threadIdx.x + gridDim.x, table, rounds);
}

void launch(int blocks, int rounds) {
  unsigned* out = device_array<unsigned>(blocks * kThreads);
  longKernel<<<blocks, kThreads>>>(out, rounds);
  unsigned table[kThreads];
  for (int i = 0; i < kThreads; ++i) table[i] = i * 7 + blocks - 1;
  CHECK(to_host(out, blocks * kThreads).back() == mix(kThreads - 1 + blocks, table, rounds));
}

// The launches are s for small, w for wide and l for long. Gives u or o for each build, unoptimised or optimised.
std::string buildsFor(const std::string& program, const std::string& variables, const char* launches) {
  // NOLINTNEXTLINE(bugprone-command-processor): the shell sets the variables
  FILE* log = popen(("COCL_LOG=1 " + variables + " '" + program + "' " + launches + " 2>&1").c_str(), "r");
  std::string builds;
  for (char text[4096]; std::fgets(text, sizeof text, log) != nullptr;) {
    const std::string line = text;
    if (line.find("built kernel longKernel") == line.npos && line.find("loaded kernel longKernel") == line.npos)
      continue;
    builds += line.find("without optimisation") != line.npos ? 'u' : 'o';
  }
  CHECK(pclose(log) == 0);
  return builds;
}

int main(int argc, char** argv) {
  if (argc > 1) {
    for (const char kind : std::string(argv[1])) launch(kind == 'w' ? 1024 : 2, kind == 'l' ? 20000 : 1);
    return finish();
  }
  cudaDeviceProp device{};
  OK(cudaGetDeviceProperties(&device, 0));
  const std::string name = device.name, cache = std::string(argv[0]) + ".cache";
  const auto inNewCache = [&](const std::string& variables, const char* launches) {
    std::filesystem::remove_all(cache);
    return buildsFor(argv[0], "COCL_CACHE_DIR='" + cache + "' " + variables, launches);
  };
  const auto inNextRun = [&] { return buildsFor(argv[0], "COCL_CACHE_DIR='" + cache + "'", "s"); };

  CHECK(inNewCache("COCL_POSTPONE_OPTIMIZING=0", "s") == "o");
  if (name.find("pthread-") == 0 || name.find("cpu-") == 0) {
    CHECK(inNewCache("", "s") == "u");
    CHECK(inNewCache("", "ws") == "o");
    CHECK(inNewCache("", "sw") == "uo");
    CHECK(inNextRun() == "o");
    CHECK(inNewCache("", "ls") == "uo");
    CHECK(inNewCache("", "l") == "u");
    CHECK(inNextRun() == "o");
  }
  std::filesystem::remove_all(cache);
  return finish();
}
