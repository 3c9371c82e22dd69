#include "runtime/libraries/fft/plan.h"

#include <algorithm>
#include <utility>

#include "runtime/libraries/fft/failure.h"
#include "runtime/libraries/fft/plain_transform.h"
#include "runtime/libraries/fft/staging.h"

namespace cocl::fft {
namespace {

// An axis of length 1 changes nothing, and VkFFT cannot transform one.
Axes withoutUnitAxes(Axes lengths) {
  if (lengths.y == 1) std::swap(lengths.y, lengths.z);
  if (lengths.x == 1) lengths = {lengths.y, lengths.z, 1, lengths.batch};
  return lengths;
}

bool isDouble(const Problem& problem) { return problem.type.precision == Precision::Double; }

DenseShape complexShape(const Problem& problem) {
  return {Kind::ComplexToComplex, isDouble(problem), withoutUnitAxes(problem.lengths)};
}

std::optional<DenseShape> directComplexShape(const Problem& problem, const Problem::Layout& layout) {
  const Axes& lengths = problem.lengths;
  const auto bothHave = [&](const Axes& strides) {
    return sameLayout(lengths, layout.input, strides) && sameLayout(lengths, layout.output, strides);
  };
  if (bothHave(denseStrides(lengths, lengths.x))) return complexShape(problem);
  if (lengths.y * lengths.z == 1 && bothHave({.x = lengths.batch, .batch = 1}))
    return DenseShape{Kind::ComplexToComplex, isDouble(problem), {lengths.batch, lengths.x}, 0, true};
  return std::nullopt;
}

std::optional<DenseShape> directRealShape(const Problem& problem, Problem::Layout layout, bool inPlace) {
  const Axes& lengths = problem.lengths;
  const Axes spectrum = halved(lengths);
  if (problem.type.kind == Kind::ComplexToReal) std::swap(layout.input, layout.output);
  if (lengths.x == 1 || !sameLayout(spectrum, layout.output, denseStrides(spectrum, spectrum.x))) return std::nullopt;
  const int64_t padded = 2 * spectrum.x;
  for (const int64_t pitch : {padded, inPlace ? padded : lengths.x}) {
    if (sameLayout(lengths, layout.input, denseStrides(lengths, pitch)))
      return DenseShape{problem.type.kind, isDouble(problem), withoutUnitAxes(lengths), pitch};
  }
  return std::nullopt;
}

bool isIdentity(const Problem& problem) { return withoutUnitAxes(problem.lengths).x == 1; }

std::optional<DenseShape> directShape(const Problem& problem, bool inPlace) {
  const auto [kind, precision] = problem.type;
  if (precision == Precision::Half || precision == Precision::BFloat || isIdentity(problem)) return std::nullopt;
  const Problem::Layout layout = problem.layout(inPlace);
  const auto shape =
      kind == Kind::ComplexToComplex ? directComplexShape(problem, layout) : directRealShape(problem, layout, inPlace);
  return shape && shape->isSupported() ? shape : std::nullopt;
}

// With a gap, so that the buffer of the scratch memory, which begins at an aligned address, does not overlap it.
size_t stagedBytes(const Problem& problem) {
  constexpr size_t kGap = 4096;
  return problem.lengths.product() * complexBytes(isDouble(problem) ? Precision::Double : Precision::Single) + kGap;
}

interop::OpenClDevice currentDevice() {
  interop::OpenClDevice device;
  require(__coclCurrentDevice(&device) == cudaSuccess, CUFFT_SETUP_FAILED);
  return device;
}

bool isBeyondVkFft(const Problem& problem) { return isDouble(problem) && !currentDevice().hasDouble; }

bool isAligned(const void* address, size_t bytes) { return reinterpret_cast<uintptr_t>(address) % bytes == 0; }

}  // namespace

size_t workBytesOf(const Problem& problem) {
  if (isBeyondVkFft(problem)) return stagedBytes(problem) + plainScratchBytes(problem.lengths);
  const auto bytes = [&](bool inPlace) {
    const auto direct = directShape(problem, inPlace);
    return direct ? direct->scratchBytes() : stagedBytes(problem) + complexShape(problem).scratchBytes();
  };
  return std::max(bytes(false), bytes(true));
}

Plan::Plan(const Problem& problem, bool allocateWorkArea) : problem_(problem), device_(currentDevice()) {
  if (const size_t bytes = workBytesOf(problem); allocateWorkArea && bytes > 0) {
    require(cudaMalloc(reinterpret_cast<void**>(&workArea_), bytes) == cudaSuccess, CUFFT_ALLOC_FAILED);
    ownWorkArea_.reset(workArea_);
  }
  if (!isIdentity(problem) && !isBeyondVkFft(problem)) transform(false);
}

void Plan::setWorkArea(void* area) {
  require(isAligned(area, complexBytes(isDouble(problem_) ? Precision::Double : Precision::Single)),
          CUFFT_INVALID_VALUE);
  ownWorkArea_.reset();
  workArea_ = static_cast<char*>(area);
}

const std::shared_ptr<Transform>& Plan::transform(bool inPlace) {
  std::shared_ptr<Transform>& known = inPlace ? inPlace_ : outOfPlace_;
  if (!known) known = transformFor(directShape(problem_, inPlace).value_or(complexShape(problem_)), device_);
  return known;
}

void Plan::execute(void* input, void* output, bool inverse, cudaStream_t stream) {
  for (const void* array : {input, output})
    require(array != nullptr && isAligned(array, complexBytes(problem_.type.precision)), CUFFT_INVALID_VALUE);
  require(currentDevice().context == device_.context, CUFFT_INVALID_DEVICE);
  require(workArea_ != nullptr || workBytesOf(problem_) == 0, CUFFT_NO_WORKSPACE);
  const bool inPlace = input == output;
  if (!directShape(problem_, inPlace) || isBeyondVkFft(problem_)) return executeStaged(input, output, inverse, stream);
  check(submit(transform(inPlace), input, output, workArea_, inverse, stream));
}

void Plan::executeStaged(void* input, void* output, bool inverse, cudaStream_t stream) {
  const auto [kind, precision] = problem_.type;
  const auto formOf = [kind = kind](Kind whereReal) {
    if (kind == Kind::ComplexToComplex) return Form::Complex;
    return kind == whereReal ? Form::Real : Form::HalfSpectrum;
  };
  const bool inPlace = input == output;
  const Problem::Layout layout = problem_.layout(inPlace);
  const UserArray from{input, formOf(Kind::RealToComplex), precision, layout.input};
  const UserArray to{output, formOf(Kind::ComplexToReal), precision, layout.output};
  check(gather(from, workArea_, problem_.lengths, stream));
  char* scratch = workArea_ + stagedBytes(problem_);
  if (isBeyondVkFft(problem_)) {
    check(transformPlainly(workArea_, scratch, problem_.lengths, inverse, stream));
  } else if (!isIdentity(problem_)) {
    check(submit(transform(inPlace), workArea_, workArea_, scratch, inverse, stream));
  }
  check(scatter(workArea_, to, problem_.lengths, stream));
}

}  // namespace cocl::fft
