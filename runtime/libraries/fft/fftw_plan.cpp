#include "runtime/libraries/fft/fftw_plan.h"

#include <cstring>
#include <vector>

#include "runtime/libraries/common/device.h"
#include "runtime/libraries/fft/failure.h"

namespace cocl::fft {
namespace {

// A program may plan with null, and give the arrays later.
bool isOnHost(const void* address) {
  if (address == nullptr) return true;
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, address));
  return attributes.type != cudaMemoryTypeDevice && attributes.type != cudaMemoryTypeManaged;
}

// One of the user's arrays. If it is on the host, the transform gets a dense copy on the device.
class Side {
 public:
  Side(void* data, const Axes& lengths, const Axes& strides, size_t elementBytes)
      : data_(static_cast<char*>(data)),
        lengths_(lengths),
        strides_(strides),
        elementBytes_(elementBytes),
        copy_(nullptr, isOnHost(data) ? bytes() : 0) {}

  [[nodiscard]] bool isCopied() const { return copy_.data() != nullptr; }
  [[nodiscard]] void* onDevice() const { return isCopied() ? copy_.data() : data_; }

  void upload() const {
    if (!isCopied()) return;
    std::vector<char> dense(isDense(lengths_, strides_) ? 0 : bytes());
    forEachElement(dense, [&](char* own, char* users) { std::memcpy(own, users, elementBytes_); });
    check(cudaMemcpy(copy_.data(), dense.empty() ? data_ : dense.data(), bytes(), cudaMemcpyHostToDevice));
  }

  // What lies between the elements is not written, since another thread may be using it.
  void download() const {
    if (!isCopied()) return check(cudaStreamSynchronize(nullptr));
    std::vector<char> dense(isDense(lengths_, strides_) ? 0 : bytes());
    check(cudaMemcpy(dense.empty() ? data_ : dense.data(), copy_.data(), bytes(), cudaMemcpyDeviceToHost));
    forEachElement(dense, [&](char* own, char* users) { std::memcpy(users, own, elementBytes_); });
  }

 private:
  [[nodiscard]] size_t bytes() const { return lengths_.product() * elementBytes_; }

  void forEachElement(std::vector<char>& dense, const auto& visit) const {
    const auto size = static_cast<int64_t>(elementBytes_), rowBytes = size * lengths_.x;
    for (int64_t row = 0; row * rowBytes < std::ssize(dense); ++row) {
      const int64_t plane = row / lengths_.y;
      const int64_t first =
          row % lengths_.y * strides_.y + plane % lengths_.z * strides_.z + plane / lengths_.z * strides_.batch;
      for (int64_t x = 0; x < lengths_.x; ++x)
        visit(&dense[row * rowBytes + x * size], data_ + (first + x * strides_.x) * size);
    }
  }

  char* data_;
  Axes lengths_, strides_;
  size_t elementBytes_;
  library::Scratch copy_;
};

}  // namespace

FftwPlan::FftwPlan(const Problem& problem, bool inverse, void* input, void* output)
    : problem_(problem), inverse_(inverse), input_(input), output_(output) {
  planFor(isOnHost(input), isOnHost(output));
}

Plan& FftwPlan::planFor(bool inputIsOnHost, bool outputIsOnHost) {
  std::optional<Plan>& plan = plans_[inputIsOnHost ? 1 : 0][outputIsOnHost ? 1 : 0];
  return plan ? *plan : plan.emplace(problem_.withDenseSides(input_ == output_, inputIsOnHost, outputIsOnHost), true);
}

void FftwPlan::execute(void* input, void* output) {
  require(input != nullptr && output != nullptr);
  const std::lock_guard lock(mutex_);
  const Problem::Layout layout = problem_.layout(input_ == output_);
  const Side from(input, problem_.inputLengths(), layout.input, problem_.type.inputBytes());
  const Side to(output, problem_.outputLengths(), layout.output, problem_.type.outputBytes());
  from.upload();
  planFor(from.isCopied(), to.isCopied()).execute(from.onDevice(), to.onDevice(), inverse_, nullptr);
  to.download();
}

}  // namespace cocl::fft
