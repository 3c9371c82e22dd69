// Usage: PROGRAM --list | --list-kernels | --start | [--small | --cpu] [NAME...]. Prints the device, then one
// tab-separated line for each benchmark.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

#include "harness.h"

namespace bench {
namespace {

constexpr double kBatchSeconds = 0.015;
constexpr int kMostRepeats = 2000;
constexpr std::array kKindNames{"kernel", "runtime", "library", "pause"};

struct Benchmark {
  Kind kind;
  void (*body)(Run&);
};

std::map<std::string, Benchmark>& registry() {
  static std::map<std::string, Benchmark> benchmarks;
  return benchmarks;
}

double secondsEach(const std::function<void()>& work, int repeats) {
  require(cudaDeviceSynchronize());
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < repeats; ++i) work();
  require(cudaGetLastError());
  require(cudaDeviceSynchronize());
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / repeats;
}

__global__ void answer(int* result) { *result = 42; }

// All that a program does before it has its first result. The caller times the whole process.
bool givesFirstResult() {
  const DeviceArray<int> result(1);
  answer<<<1, 1>>>(result.data());
  return result.read()[0] == 42;
}

bool runAndPrint(const std::string& name, const Benchmark& benchmark, Scale scale) {
  Run run(scale);
  benchmark.body(run);
  std::printf("result\t%s\t%s\t%s\t%.9g\t%.9g\n", name.c_str(), kKindNames[static_cast<size_t>(benchmark.kind)],
              run.passed() ? "ok" : "wrong", run.seconds(), run.firstSeconds());
  std::fflush(stdout);
  return run.passed();
}

}  // namespace

Registration::Registration(const char* name, Kind kind, void (*body)(Run&)) noexcept {
  registry()[name] = {kind, body};
}

void Run::time(const std::function<void()>& work) {
  firstSeconds_ = secondsEach(work, 1);
  seconds_ = secondsEach(work, 1);
  if (scale_ == Scale::Small) return;
  const int repeats = static_cast<int>(std::clamp(kBatchSeconds / seconds_, 1.0, double{kMostRepeats}));
  secondsEach(work, 2 * repeats);  // lets the clocks rise
  std::array<double, 5> batches{};
  for (double& batch : batches) batch = secondsEach(work, repeats);
  std::sort(batches.begin(), batches.end());
  seconds_ = batches[batches.size() / 2];
}

void Run::timeLongest(const std::function<void()>& work) {
  firstSeconds_ = secondsEach(work, 1);
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(scale_ == Scale::Small ? 0 : 2);
  do {
    seconds_ = std::max(seconds_, secondsEach(work, 1));
  } while (std::chrono::steady_clock::now() < end);
}

void Run::expect(double got, double want, double tolerance) {
  ++checks_;
  if (std::fabs(got - want) <= tolerance * std::max(1.0, std::fabs(want))) return;
  if (++failures_ <= 3) std::fprintf(stderr, "check %d: got %.9g, want %.9g\n", checks_, got, want);
}

void require(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(2);
}

std::vector<int> samples(int count, int most) {
  if (count <= most) return generate<int>(count, [](size_t i) { return static_cast<int>(i); });
  auto indices = generate<int>(most, [count](size_t i) { return static_cast<int>(hash(i, 99) % count); });
  indices.front() = 0;
  indices.back() = count - 1;
  return indices;
}

}  // namespace bench

int main(int argc, char** argv) {
  const auto& benchmarks = bench::registry();
  auto scale = bench::Scale::Gpu;
  std::vector<std::string> names;
  for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
    if (word == "--list" || word == "--list-kernels") {
      for (const auto& [name, benchmark] : benchmarks) {
        if (word == "--list" || benchmark.kind == bench::Kind::Kernel) std::puts(name.c_str());
      }
      return 0;
    }
    if (word == "--start") return bench::givesFirstResult() ? 0 : 1;
    if (word == "--small" || word == "--cpu") {
      scale = word == "--cpu" ? bench::Scale::Cpu : bench::Scale::Small;
    } else if (benchmarks.count(word) != 0) {
      names.push_back(word);
    } else {
      std::fprintf(stderr, "no benchmark is named '%s'; try --list\n", word.c_str());
      return 2;
    }
  }
  if (names.empty()) {
    for (const auto& entry : benchmarks) names.push_back(entry.first);
  }

  cudaDeviceProp properties{};
  bench::require(cudaGetDeviceProperties(&properties, 0));
  std::printf("device\t%s\n", properties.name);
  std::fflush(stdout);
  bool passed = true;
  for (const std::string& name : names) passed &= bench::runAndPrint(name, benchmarks.at(name), scale);
  return passed ? 0 : 1;
}
