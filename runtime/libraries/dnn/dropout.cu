// Dropout. The generator hashes a counter that is kept in the user's state buffer, so a graph draws anew at each
// launch.
#include "runtime/libraries/dnn/dropout.h"
#include "runtime/libraries/dnn/kernels.cuh"

using namespace cocl::dnn;

namespace {

// SplitMix64's step and mixer.
constexpr uint64_t kStep = 0x9E3779B97F4A7C15;

__host__ __device__ uint64_t mixed(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

void moveCounter(const Handle& handle, uint64_t* counter, bool restarts, uint64_t distance) {
  forEachIndex(handle, 1, [=] __device__(unsigned) { *counter = (restarts ? 0 : *counter) + distance; });
}

bool* maskFor(const Tensor& from, const Tensor& to, void* reserve, size_t reserveBytes) {
  requireAlike(from, {to});
  require(reserve != nullptr && reserveBytes >= static_cast<size_t>(from.count()));
  return static_cast<bool*>(reserve);
}

}  // namespace

void cocl::dnn::drawMask(const Handle& handle, const cudnnDropoutStruct& dropout, unsigned count, bool* keeps) {
  if (dropout.probability == 0) return check(cudaMemsetAsync(keeps, 1, count, handle.stream));
  const uint64_t* counter = &at(dropout.counter);
  const auto threshold = static_cast<uint64_t>(dropout.probability * 0x1p32);
  forEachIndex(handle, count,
               [=] __device__(unsigned i) { keeps[i] = mixed(*counter + kStep * i) >> 32 >= threshold; });
  moveCounter(handle, dropout.counter, false, kStep * count);
}

void cocl::dnn::applyMask(const Handle& handle, float probability, const Tensor& from, const Tensor& to,
                          const bool* keeps) {
  inPrecisionOf(to, [&]<class Real>() {
    const Elements<Real> source(from), result(to);
    const Real scale = probability < 1 ? 1 / (1 - static_cast<Real>(probability)) : 0;
    forEachElement(handle, {to, from, packed(to)},
                   [=] __device__(const int* at) { result.store(at[0], keeps[at[2]] ? source[at[1]] * scale : 0); });
  });
}

cudnnStatus_t cudnnCreateDropoutDescriptor(cudnnDropoutDescriptor_t* desc) { return create(desc); }
cudnnStatus_t cudnnDestroyDropoutDescriptor(cudnnDropoutDescriptor_t desc) { return destroy(desc); }

cudnnStatus_t cudnnDropoutGetStatesSize(cudnnHandle_t handle, size_t* bytes) {
  return guarded([&] {
    require(handle != nullptr);
    at(bytes) = sizeof(uint64_t);
  });
}

cudnnStatus_t cudnnDropoutGetReserveSpaceSize(cudnnTensorDescriptor_t xDesc, size_t* bytes) {
  // Programs count it in elements of the tensor.
  return guarded([&] { at(bytes) = (layoutOf(xDesc).count() + size_t{7}) / 8 * 8; });
}

// Without states, only the probability changes.
cudnnStatus_t cudnnRestoreDropoutDescriptor(cudnnDropoutDescriptor_t desc, cudnnHandle_t handle, float probability,
                                            void* states, size_t stateBytes, unsigned long long seed) {
  return guarded([&] {
    require(desc != nullptr && handle != nullptr && probability >= 0 && probability <= 1);
    if (states != nullptr && stateBytes < sizeof(uint64_t)) fail(CUDNN_STATUS_INVALID_VALUE);
    desc->probability = probability;
    if (states != nullptr) *desc = {probability, static_cast<uint64_t*>(states), seed};
  });
}

cudnnStatus_t cudnnSetDropoutDescriptor(cudnnDropoutDescriptor_t desc, cudnnHandle_t handle, float probability,
                                        void* states, size_t stateBytes, unsigned long long seed) {
  const cudnnStatus_t status = cudnnRestoreDropoutDescriptor(desc, handle, probability, states, stateBytes, seed);
  if (status != CUDNN_STATUS_SUCCESS || states == nullptr) return status;
  return guarded([&] { moveCounter(*handle, desc->counter, true, mixed(seed + kStep)); });
}

cudnnStatus_t cudnnGetDropoutDescriptor(cudnnDropoutDescriptor_t desc, cudnnHandle_t /*handle*/, float* probability,
                                        void** states, unsigned long long* seed) {
  return guarded([&] {
    tell(probability, at(desc).probability);
    tell(states, desc->counter);
    tell(seed, desc->seed);
  });
}

cudnnStatus_t cudnnDropoutForward(cudnnHandle_t handle, cudnnDropoutDescriptor_t desc, cudnnTensorDescriptor_t xDesc,
                                  const void* x, cudnnTensorDescriptor_t yDesc, void* y, void* reserve,
                                  size_t reserveBytes) {
  return guarded([&] {
    const Tensor in = tensorOf(xDesc, x), out = tensorOf(yDesc, y);
    bool* keeps = maskFor(in, out, reserve, reserveBytes);
    drawMask(at(handle), at(desc), in.count(), keeps);
    applyMask(*handle, desc->probability, in, out, keeps);
  });
}

cudnnStatus_t cudnnDropoutBackward(cudnnHandle_t handle, cudnnDropoutDescriptor_t desc, cudnnTensorDescriptor_t dyDesc,
                                   const void* dy, cudnnTensorDescriptor_t dxDesc, void* dx, void* reserve,
                                   size_t reserveBytes) {
  return guarded([&] {
    const Tensor dOut = tensorOf(dyDesc, dy), dIn = tensorOf(dxDesc, dx);
    applyMask(at(handle), at(desc).probability, dOut, dIn, maskFor(dOut, dIn, reserve, reserveBytes));
  });
}
