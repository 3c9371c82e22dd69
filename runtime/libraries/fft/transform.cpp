#include "runtime/libraries/fft/transform.h"

#include <bit>
#include <list>
#include <mutex>
#include <utility>

#include "runtime/libraries/fft/failure.h"
#include "runtime/libraries/fft/vkfft.h"

namespace cocl::fft {
namespace {

// The longest rows and columns that take one pass on every device.
constexpr int64_t kOnePassRow = 1024, kOnePassColumn = 512;
// A long complex-to-real transform writes its scratch memory at the spectrum's offset, not at the scratch's own. So the
// two are made equal, which moves the scratch either way by less than the device's alignment for buffers.
constexpr size_t kScratchMargin = 4096;
constexpr size_t kCachedTransforms = 16;

// The most that VkFFT pads a length to. One with a prime factor above 13 becomes a convolution (Bluestein's method).
int64_t paddedLength(int64_t length) {
  int64_t rest = length;
  for (const int radix : {2, 3, 5, 7, 11, 13}) {
    while (rest % radix == 0) rest /= radix;
  }
  return rest == 1 ? length : std::bit_ceil(uint64_t(2 * length - 1));
}

size_t elementBytes(const DenseShape& shape) {
  return complexBytes(shape.isDouble ? Precision::Double : Precision::Single);
}

Axes complexLengths(const DenseShape& shape) {
  return shape.kind == Kind::ComplexToComplex ? shape.lengths : halved(shape.lengths);
}

size_t complexArrayBytes(const DenseShape& shape) { return complexLengths(shape).product() * elementBytes(shape); }

size_t realArrayBytes(const DenseShape& shape) {
  const int64_t rows = shape.lengths.product() / shape.lengths.x;
  return ((rows - 1) * shape.realPitch + shape.lengths.x) * elementBytes(shape) / 2;
}

// VkFFT miscalculates the distance between batches where the z axis is a convolution of several passes.
bool runsBatchesApart(const DenseShape& shape) {
  return paddedLength(shape.lengths.z) > std::max(shape.lengths.z, kOnePassColumn);
}

size_t scratchMargin(const DenseShape& shape) {
  return shape.kind == Kind::ComplexToReal && paddedLength(shape.lengths.x) > kOnePassRow ? kScratchMargin : 0;
}

}  // namespace

size_t DenseShape::scratchBytes() const {
  const Axes stored = complexLengths(*this);
  int64_t elements = 0;
  const auto reserve = [&](int64_t storedLength, int64_t padded) {
    elements = std::max(elements, stored.product() / storedLength * padded);
  };
  if (!columnsOnly && paddedLength(lengths.x) > kOnePassRow)
    reserve(stored.x, kind == Kind::ComplexToComplex ? paddedLength(lengths.x) : paddedLength(lengths.x / 2) + 1);
  for (const int64_t length : {lengths.y, lengths.z}) {
    if (paddedLength(length) > kOnePassColumn) reserve(length, paddedLength(length));
  }
  return elements * elementBytes(*this) + 2 * scratchMargin(*this);
}

bool DenseShape::isSupported() const {
  // VkFFT prepares even an axis that it leaves out, and a convolution is slow to prepare.
  if (columnsOnly) return paddedLength(lengths.x) == lengths.x;
  if (kind == Kind::ComplexToComplex) return true;
  if (runsBatchesApart(*this) && lengths.batch > 1) return false;
  return lengths.x % 2 == 0 || paddedLength(lengths.x) <= kOnePassRow;
}

// VkFFT's "buffer" is a complex array that it works in. Its "input buffer" is the other array, even where that is the
// real output.
class Transform {
 public:
  Transform(const DenseShape& shape, const interop::OpenClDevice& device) : shape(shape), device_(device) {
    const PlainLocale locale;
    const VkFFTResult result = initialize();
    if (result == VKFFT_ERROR_FAILED_TO_ALLOCATE || result == VKFFT_ERROR_MALLOC_FAILED)
      throw Failure(CUFFT_ALLOC_FAILED);
    if (result != VKFFT_SUCCESS)
      throw Failure(CUFFT_INTERNAL_ERROR, "VkFFT cannot plan the transform: " + text(result));
    // The default overflows where VkFFT rounds it to a power of two.
    std::ranges::fill(application_.configuration.maxComputeWorkGroupCount, uint64_t{1} << 62);
  }
  Transform(const Transform&) = delete;
  Transform& operator=(const Transform&) = delete;
  ~Transform() { deleteVkFFT(&application_); }

  [[nodiscard]] cl_context context() const { return device_.context; }

  void enqueue(cl_command_queue queue, interop::Binding input, interop::Binding output, interop::Binding scratch,
               bool inverse) {
    if (shape.kind == Kind::ComplexToReal) std::swap(input, output);
    if (scratchMargin(shape) > 0) {
      if (std::max(scratch.offset, output.offset) > kScratchMargin)
        throw Failure(CUFFT_EXEC_FAILED, "the device's buffers are too coarsely aligned for this transform");
      scratch.offset = output.offset;
    }
    const std::lock_guard lock(mutex_);
    inputBuffer_ = input.buffer;
    buffer_ = output.buffer;
    scratchBuffer_ = scratch.buffer;
    VkFFTLaunchParams launch{};
    launch.commandQueue = &queue;
    launch.inputBufferOffset = input.offset;
    launch.bufferOffset = output.offset;
    launch.tempBufferOffset = scratch.offset;
    for (int64_t runs = runsBatchesApart(shape) ? shape.lengths.batch : 1; runs > 0; --runs) {
      const VkFFTResult result = VkFFTAppend(&application_, inverse ? 1 : -1, &launch);
      if (result != VKFFT_SUCCESS) throw Failure(CUFFT_EXEC_FAILED, "VkFFT cannot run the transform: " + text(result));
      launch.bufferOffset += bufferBytes_ / shape.lengths.batch;
      launch.inputBufferOffset = launch.bufferOffset - output.offset + input.offset;
    }
  }

  const DenseShape shape;

 private:
  static std::string text(VkFFTResult result) { return "its error " + std::to_string(result); }

  VkFFTResult initialize() {
    lacksFma = device_.lacksFma;
    groupLimit = {.asked = device_.tellsKernelLimits ? device_.device : nullptr};
    for (;;) {
      const VkFFTResult result = initializeVkFFT(&application_, configuration());
      const size_t lower = std::bit_floor(std::exchange(groupLimit.ofRefusedKernel, 0));
      if (lower == 0 || lower >= groupLimit.items) return result;
      groupLimit.items = lower;
      application_ = {};
    }
  }

  VkFFTConfiguration configuration() {
    const Axes& lengths = shape.lengths;
    VkFFTConfiguration wanted{};
    wanted.device = &device_.device;
    wanted.context = &device_.context;
    wanted.FFTdim = 1 + int(lengths.y > 1) + int(lengths.z > 1);
    wanted.size[0] = lengths.x;
    wanted.size[1] = lengths.y;
    wanted.size[2] = lengths.z;
    wanted.numberBatches = runsBatchesApart(shape) ? 1 : lengths.batch;
    wanted.omitDimension[0] = shape.columnsOnly;
    wanted.doublePrecision = shape.isDouble;
    wanted.useUint64 = std::max(bufferBytes_, scratchBytes_) / elementBytes(shape) >= uint64_t{1} << 30;

    wanted.isInputFormatted = 1;
    wanted.inputBuffer = &inputBuffer_;
    wanted.inputBufferSize = wanted.bufferSize = &bufferBytes_;
    wanted.buffer = &buffer_;
    wanted.userTempBuffer = 1;
    wanted.tempBuffer = &scratchBuffer_;
    wanted.tempBufferSize = &scratchBytes_;
    wanted.specifyOffsetsAtLaunch = 1;

    wanted.useLUT = 1;  // or else it calls native_sin, whose accuracy OpenCL leaves open
    wanted.registerBoost = 1;
    if (shape.kind == Kind::ComplexToComplex) return wanted;

    wanted.performR2C = 1;
    wanted.inputBufferStride[0] = shape.realPitch;
    wanted.makeForwardPlanOnly = shape.kind == Kind::RealToComplex;
    wanted.makeInversePlanOnly = wanted.inverseReturnToInputBuffer = shape.kind == Kind::ComplexToReal;
    // Two rows as one complex row would share their rounding errors and NaNs.
    wanted.disableMergeSequencesR2C = 1;
    return wanted;
  }

  // VkFFT keeps pointers to all of these.
  interop::OpenClDevice device_;
  cl_mem inputBuffer_ = nullptr, buffer_ = nullptr, scratchBuffer_ = nullptr;
  uint64_t bufferBytes_ = complexArrayBytes(shape);
  uint64_t scratchBytes_ = std::max(shape.scratchBytes(), bufferBytes_);

  std::mutex mutex_;
  VkFFTApplication application_{};
};

// Many programs make a plan for each call, so the latest transforms are kept.
std::shared_ptr<Transform> transformFor(const DenseShape& shape, const interop::OpenClDevice& device) {
  static std::mutex mutex;
  static auto& latest = *new std::list<std::shared_ptr<Transform>>;
  const std::lock_guard lock(mutex);
  const auto found = std::ranges::find_if(
      latest, [&](const auto& known) { return known->shape == shape && known->context() == device.context; });
  if (found != latest.end()) {
    latest.splice(latest.begin(), latest, found);
  } else {
    latest.push_front(std::make_shared<Transform>(shape, device));
    if (latest.size() > kCachedTransforms) latest.pop_back();
  }
  return latest.front();
}

cudaError_t submit(const std::shared_ptr<Transform>& transform, void* input, void* output, void* scratch, bool inverse,
                   cudaStream_t stream) {
  const DenseShape& shape = transform->shape;
  const auto bytes = [&](bool real) { return real ? realArrayBytes(shape) : complexArrayBytes(shape); };
  const size_t margin = scratchMargin(shape);
  std::vector<interop::Operand> operands{{static_cast<char*>(scratch) + margin, shape.scratchBytes() - margin}};
  if (input == output) {
    operands.push_back({input, complexArrayBytes(shape)});
  } else {
    operands.push_back({input, bytes(shape.kind == Kind::RealToComplex)});
    operands.push_back({output, bytes(shape.kind == Kind::ComplexToReal)});
  }
  return __coclSubmit(stream, std::move(operands),
                      [=](cl_command_queue queue, std::span<const interop::Binding> bound) {
                        transform->enqueue(queue, bound[1], bound.back(), bound[0], inverse);
                      });
}

}  // namespace cocl::fft
