// What a benchmark needs: registration, device arrays, timing and checks. The same source builds with cocl and nvcc.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace bench {

// Only kernels count towards the geometric mean.
enum class Kind : uint8_t { Kernel, Runtime, Library, Pause };

// The first fills a large GPU. The last only tests the result, on any device.
enum class Scale : uint8_t { Gpu, Cpu, Small };

class Run {
 public:
  explicit Run(Scale scale) : scale_(scale) {}

  [[nodiscard]] int size(int full, int small) const { return size(full, full, small); }
  [[nodiscard]] int size(int gpu, int cpu, int small) const {
    return scale_ == Scale::Small ? small : scale_ == Scale::Cpu ? cpu : gpu;
  }

  // Times `work` by the host's clock, so that neither runtime's events are trusted.
  void time(const std::function<void()>& work);

  // Gives the longest of the calls in two seconds, each with a wait for the device. The first is left out.
  void timeLongest(const std::function<void()>& work);

  // Holds when |got - want| <= tolerance * max(1, |want|). A NaN never holds.
  void expect(double got, double want, double tolerance = 0);

  [[nodiscard]] bool passed() const { return checks_ > 0 && failures_ == 0; }
  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] double firstSeconds() const { return firstSeconds_; }

 private:
  Scale scale_;
  double seconds_ = 0;
  double firstSeconds_ = 0;
  int checks_ = 0;
  int failures_ = 0;
};

struct Registration {
  Registration(const char* name, Kind kind, void (*body)(Run&)) noexcept;
};

#define BENCHMARK(name, kind)                                                                     \
  static void name##Benchmark(bench::Run& run);                                                   \
  static const bench::Registration name##Registration(#name, bench::Kind::kind, name##Benchmark); \
  static void name##Benchmark(bench::Run& run)

// Ends the program, since most errors are sticky.
void require(cudaError_t status);

template <class T>
class DeviceArray {
 public:
  // Filled with 0xA5 bytes, so that an output nobody wrote is noticed.
  explicit DeviceArray(size_t count) : count_(count) {
    require(cudaMalloc(&data_, bytes()));
    require(cudaMemset(data_, 0xA5, bytes()));
  }
  explicit DeviceArray(const std::vector<T>& host) : count_(host.size()) {
    require(cudaMalloc(&data_, bytes()));
    require(cudaMemcpy(data_, host.data(), bytes(), cudaMemcpyHostToDevice));
  }
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;
  ~DeviceArray() { cudaFree(data_); }

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] size_t bytes() const { return count_ * sizeof(T); }

  [[nodiscard]] std::vector<T> read() const {
    std::vector<T> host(count_);
    require(cudaMemcpy(host.data(), data_, bytes(), cudaMemcpyDeviceToHost));
    return host;
  }

 private:
  T* data_ = nullptr;
  size_t count_;
};

inline uint32_t hash(size_t index, uint32_t seed) {
  uint32_t bits = (static_cast<uint32_t>(index) + seed * 0x632BE5ABU) * 0x9E3779B1U;
  bits = (bits ^ (bits >> 15)) * 0x85EBCA6BU;
  return bits ^ (bits >> 13);
}

// In [0, 1).
inline float uniform(size_t index, uint32_t seed) { return static_cast<float>(hash(index, seed) >> 8) / (1 << 24); }

template <class T, class Function>
std::vector<T> generate(size_t count, Function valueAt) {
  std::vector<T> values(count);
  for (size_t i = 0; i < count; ++i) values[i] = valueAt(i);
  return values;
}

template <class T = float>
std::vector<T> randomValues(size_t count, uint32_t seed) {
  return generate<T>(count, [seed](size_t i) { return uniform(i, seed); });
}

// The indices to check: all of a small result, and else both ends and a random spread.
std::vector<int> samples(int count, int most = 4096);

inline int blocksFor(int items, int perBlock) { return (items + perBlock - 1) / perBlock; }

}  // namespace bench
