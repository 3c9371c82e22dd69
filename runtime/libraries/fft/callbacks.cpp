#include "runtime/libraries/fft/callbacks.h"

#include "runtime/libraries/common/device.h"
#include "runtime/libraries/fft/failure.h"
#include "runtime/libraries/fft/staging.h"

namespace cocl::fft {
namespace {

using library::Scratch;

void call(Callback callback, void* data, const Axes& lengths, const Axes& strides, void* values, cudaStream_t stream) {
  constexpr unsigned kThreads = 256;
  uint64_t count = lengths.product();
  const Scratch list(stream, isDense(lengths, strides) ? 0 : count * sizeof(uint64_t));
  auto* offsets = list.as<uint64_t>();
  if (offsets != nullptr) check(listOffsets(lengths, strides, offsets, stream));
  void* arguments[] = {&data, &offsets, &values, &count, &callback.info};
  check(
      cudaLaunchKernel(callback.caller, (count - 1) / kThreads + 1, kThreads, arguments, callback.sharedBytes, stream));
}

}  // namespace

CallbackType typeOf(cufftXtCallbackType type) {
  require(static_cast<unsigned>(type) < CUFFT_CB_UNDEFINED, CUFFT_INVALID_TYPE);
  const int load = type % CUFFT_CB_ST_COMPLEX;
  return {.stores = type >= CUFFT_CB_ST_COMPLEX,
          .isComplex = load == CUFFT_CB_LD_COMPLEX || load == CUFFT_CB_LD_COMPLEX_DOUBLE,
          .isDouble = load == CUFFT_CB_LD_COMPLEX_DOUBLE || load == CUFFT_CB_LD_REAL_DOUBLE};
}

const void* callerOf(CallbackType type, const void* function) {
  const void* caller = nullptr;
  check(__coclFindKernel(image::callerName(type, reinterpret_cast<uintptr_t>(function)).c_str(), &caller));
  if (caller == nullptr)
    throw Failure(CUFFT_INVALID_VALUE,
                  "the callback is not the device's address of a function of that type. An object from an earlier cocl "
                  "must be compiled again");
  return caller;
}

bool Callback::suits(Type transform) const {
  const Kind whereReal = type.stores ? Kind::ComplexToReal : Kind::RealToComplex;
  return caller == nullptr || (type.isComplex == (transform.kind != whereReal) &&
                               transform.precision == (type.isDouble ? Precision::Double : Precision::Single));
}

Callback& Callbacks::edit(CallbackType type) {
  forgetPlans();
  return type.stores ? store_ : load_;
}

void Callbacks::execute(const Problem& problem, void* input, void* output, bool inverse, cudaStream_t stream) {
  require(input != nullptr && output != nullptr);
  const bool inPlace = input == output, loads = load_.caller != nullptr, stores = store_.caller != nullptr;
  std::optional<Plan>& plan = plans_[inPlace ? 1 : 0];
  if (!plan) plan.emplace(problem.withDenseSides(inPlace, loads, stores), false);

  const Problem::Layout layout = problem.layout(inPlace);
  const Scratch loaded(stream, loads ? problem.inputLengths().product() * problem.type.inputBytes() : 0);
  const Scratch results(stream, stores ? problem.outputLengths().product() * problem.type.outputBytes() : 0);
  const Scratch workArea(stream, workBytesOf(plan->problem()));
  plan->setWorkArea(workArea.data());
  if (loads) call(load_, input, problem.inputLengths(), layout.input, loaded.data(), stream);
  plan->execute(loads ? loaded.data() : input, stores ? results.data() : output, inverse, stream);
  if (stores) call(store_, output, problem.outputLengths(), layout.output, results.data(), stream);
}

}  // namespace cocl::fft
