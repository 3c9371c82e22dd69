// cuFFT's entry points and handles.
#include <cufftXt.h>

#include <array>
#include <mutex>
#include <unordered_map>

#include "runtime/libraries/fft/callbacks.h"
#include "runtime/libraries/fft/failure.h"
#include "runtime/libraries/fft/plan.h"

using namespace cocl::fft;

namespace {

struct Handle {
  std::mutex mutex;
  cudaStream_t stream = nullptr;
  bool allocatesWorkArea = true;
  void* earlyWorkArea = nullptr;
  std::optional<Plan> made;
  Callbacks callbacks;
  // Both properties are hints to NVIDIA's planner, so they are only kept.
  std::array<long long, 2> properties{};

  long long& property(cufftProperty which) {
    const size_t index = size_t(which) - NVFFT_PLAN_PROPERTY_INT64_PATIENT_JIT;
    require(index < properties.size(), CUFFT_NOT_SUPPORTED);
    return properties[index];
  }

  void setWorkArea(void* area) {
    if (made) return made->setWorkArea(area);
    earlyWorkArea = area;
  }

  Plan& plan() {
    require(made.has_value(), CUFFT_INVALID_PLAN);
    return *made;
  }
};

class Handles {
 public:
  cufftHandle add() {
    const std::lock_guard lock(mutex_);
    handles_.emplace(++last_, std::make_shared<Handle>());
    return last_;
  }

  std::shared_ptr<Handle> get(cufftHandle number) {
    const std::lock_guard lock(mutex_);
    const auto found = handles_.find(number);
    require(found != handles_.end(), CUFFT_INVALID_PLAN);
    return found->second;
  }

  void remove(cufftHandle number) {
    const auto handle = get(number);  // Freeing a work area waits for the device, so it must outlive the lock.
    const std::lock_guard lock(mutex_);
    handles_.erase(number);
  }

 private:
  std::mutex mutex_;
  std::unordered_map<cufftHandle, std::shared_ptr<Handle>> handles_;
  cufftHandle last_ = 0;
};

// Never destroyed, since programs destroy plans from static destructors.
Handles& handles() {
  static Handles& all = *new Handles;
  return all;
}

cufftResult withHandle(cufftHandle number, const auto& body) {
  return guarded([&] {
    const auto handle = handles().get(number);
    const std::lock_guard lock(handle->mutex);
    body(*handle);
  });
}

// The arguments of a planning call. They are checked when it is called, which is inside `guarded`. Making one must not
// throw, so it is no std::function.
template <class T>
concept Request = std::is_invocable_r_v<Problem, T>;

template <class... Lengths>
auto basic(cufftType type, int batch, Lengths... lengths) {
  return [=] { return describe(typeOf(type), sizeof...(lengths), std::array{lengths...}.data(), batch); };
}

// `types` are a cufftType, or three cudaDataTypes.
template <class Integer, class... Types>
auto many(int rank, const Integer* lengths, Embedding<Integer> input, Embedding<Integer> output, Integer batch,
          Types... types) {
  return [=] { return describe(typeOf(types...), rank, lengths, batch, input, output); };
}

cufftResult make(cufftHandle number, size_t* workSize, const Request auto& request) {
  return withHandle(number, [&](Handle& handle) {
    const Problem problem = request();
    require(handle.callbacks.suit(problem.type), CUFFT_INVALID_TYPE);
    handle.callbacks.forgetPlans();
    handle.made.emplace(problem, handle.allocatesWorkArea);
    if (!handle.allocatesWorkArea) handle.setWorkArea(handle.earlyWorkArea);
    if (workSize != nullptr) *workSize = workBytesOf(problem);
  });
}

cufftResult createAndMake(cufftHandle* number, const Request auto& request) {
  if (const cufftResult status = cufftCreate(number)) return status;
  const cufftResult status = make(*number, nullptr, request);
  if (status != CUFFT_SUCCESS) cufftDestroy(*number);
  return status;
}

cufftResult estimate(size_t* workSize, const Request auto& request) {
  return guarded([&] { at(workSize) = workBytesOf(request()); });
}

cufftResult getSize(cufftHandle number, size_t* workSize, const Request auto& request) {
  return withHandle(number, [&](Handle&) { at(workSize) = workBytesOf(request()); });
}

// Without `called`, the plan may have any type.
cufftResult execute(cufftHandle number, std::optional<cufftType> called, void* input, void* output, int direction = 0) {
  return withHandle(number, [&](Handle& handle) {
    const Type type = handle.plan().problem().type;
    require(!called || typeOf(*called) == type, CUFFT_EXEC_FAILED);
    if (type.kind != Kind::ComplexToComplex)
      direction = type.kind == Kind::RealToComplex ? CUFFT_FORWARD : CUFFT_INVERSE;
    require(direction == CUFFT_FORWARD || direction == CUFFT_INVERSE, CUFFT_INVALID_VALUE);
    const bool inverse = direction == CUFFT_INVERSE;
    if (handle.callbacks.isEmpty()) return handle.plan().execute(input, output, inverse, handle.stream);
    handle.callbacks.execute(handle.plan().problem(), input, output, inverse, handle.stream);
  });
}

void setCallback(Handle& handle, CallbackType type, const void* caller, void** infos) {
  Callback& callback = handle.callbacks.edit(type);
  const Callback wanted{type, caller, infos != nullptr ? *infos : nullptr, callback.sharedBytes};
  require(!handle.made || wanted.suits(handle.plan().problem().type), CUFFT_INVALID_TYPE);
  callback = wanted;
}

}  // namespace

cufftResult cufftGetVersion(int* version) {
  return guarded([&] { at(version) = CUFFT_VERSION; });
}

cufftResult cufftGetProperty(libraryPropertyType property, int* value) {
  return guarded([&] {
    constexpr std::array kParts{CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH};
    require(size_t(property) < kParts.size(), CUFFT_INVALID_TYPE);
    at(value) = kParts[property];
  });
}

cufftResult cufftCreate(cufftHandle* plan) {
  return guarded([&] {
    cufftHandle& number = at(plan);
    number = handles().add();
  });
}

cufftResult cufftDestroy(cufftHandle plan) {
  if (plan == CUFFT_PLAN_NULL) return CUFFT_SUCCESS;
  return guarded([&] { handles().remove(plan); });
}

cufftResult cufftPlan1d(cufftHandle* plan, int nx, cufftType type, int batch) {
  return createAndMake(plan, basic(type, batch, nx));
}

cufftResult cufftPlan2d(cufftHandle* plan, int nx, int ny, cufftType type) {
  return createAndMake(plan, basic(type, 1, nx, ny));
}

cufftResult cufftPlan3d(cufftHandle* plan, int nx, int ny, int nz, cufftType type) {
  return createAndMake(plan, basic(type, 1, nx, ny, nz));
}

cufftResult cufftPlanMany(cufftHandle* plan, int rank, int* n, int* inembed, int istride, int idist, int* onembed,
                          int ostride, int odist, cufftType type, int batch) {
  return createAndMake(plan, many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, type));
}

cufftResult cufftMakePlan1d(cufftHandle plan, int nx, cufftType type, int batch, size_t* workSize) {
  return make(plan, workSize, basic(type, batch, nx));
}

cufftResult cufftMakePlan2d(cufftHandle plan, int nx, int ny, cufftType type, size_t* workSize) {
  return make(plan, workSize, basic(type, 1, nx, ny));
}

cufftResult cufftMakePlan3d(cufftHandle plan, int nx, int ny, int nz, cufftType type, size_t* workSize) {
  return make(plan, workSize, basic(type, 1, nx, ny, nz));
}

cufftResult cufftMakePlanMany(cufftHandle plan, int rank, int* n, int* inembed, int istride, int idist, int* onembed,
                              int ostride, int odist, cufftType type, int batch, size_t* workSize) {
  return make(plan, workSize, many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, type));
}

cufftResult cufftMakePlanMany64(cufftHandle plan, int rank, long long* n, long long* inembed, long long istride,
                                long long idist, long long* onembed, long long ostride, long long odist, cufftType type,
                                long long batch, size_t* workSize) {
  return make(plan, workSize, many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, type));
}

cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long* n, long long* inembed, long long istride,
                                long long idist, cudaDataType inputType, long long* onembed, long long ostride,
                                long long odist, cudaDataType outputType, long long batch, size_t* workSize,
                                cudaDataType executionType) {
  return make(
      plan, workSize,
      many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, inputType, outputType, executionType));
}

cufftResult cufftEstimate1d(int nx, cufftType type, int batch, size_t* workSize) {
  return estimate(workSize, basic(type, batch, nx));
}

cufftResult cufftEstimate2d(int nx, int ny, cufftType type, size_t* workSize) {
  return estimate(workSize, basic(type, 1, nx, ny));
}

cufftResult cufftEstimate3d(int nx, int ny, int nz, cufftType type, size_t* workSize) {
  return estimate(workSize, basic(type, 1, nx, ny, nz));
}

cufftResult cufftEstimateMany(int rank, int* n, int* inembed, int istride, int idist, int* onembed, int ostride,
                              int odist, cufftType type, int batch, size_t* workSize) {
  return estimate(workSize, many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, type));
}

cufftResult cufftGetSize1d(cufftHandle plan, int nx, cufftType type, int batch, size_t* workSize) {
  return getSize(plan, workSize, basic(type, batch, nx));
}

cufftResult cufftGetSize2d(cufftHandle plan, int nx, int ny, cufftType type, size_t* workSize) {
  return getSize(plan, workSize, basic(type, 1, nx, ny));
}

cufftResult cufftGetSize3d(cufftHandle plan, int nx, int ny, int nz, cufftType type, size_t* workSize) {
  return getSize(plan, workSize, basic(type, 1, nx, ny, nz));
}

cufftResult cufftGetSizeMany(cufftHandle plan, int rank, int* n, int* inembed, int istride, int idist, int* onembed,
                             int ostride, int odist, cufftType type, int batch, size_t* workSize) {
  return getSize(plan, workSize, many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, type));
}

cufftResult cufftGetSizeMany64(cufftHandle plan, int rank, long long* n, long long* inembed, long long istride,
                               long long idist, long long* onembed, long long ostride, long long odist, cufftType type,
                               long long batch, size_t* workSize) {
  return getSize(plan, workSize, many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, type));
}

cufftResult cufftXtGetSizeMany(cufftHandle plan, int rank, long long* n, long long* inembed, long long istride,
                               long long idist, cudaDataType inputType, long long* onembed, long long ostride,
                               long long odist, cudaDataType outputType, long long batch, size_t* workSize,
                               cudaDataType executionType) {
  return getSize(
      plan, workSize,
      many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, inputType, outputType, executionType));
}

cufftResult cufftGetSize(cufftHandle plan, size_t* workSize) {
  return withHandle(plan, [&](Handle& handle) { at(workSize) = workBytesOf(handle.plan().problem()); });
}

cufftResult cufftSetAutoAllocation(cufftHandle plan, int allocate) {
  return withHandle(plan, [&](Handle& handle) { handle.allocatesWorkArea = allocate != 0; });
}

cufftResult cufftSetWorkArea(cufftHandle plan, void* workArea) {
  return withHandle(plan, [&](Handle& handle) { handle.setWorkArea(workArea); });
}

cufftResult cufftXtSetWorkArea(cufftHandle plan, void** workAreas) {
  return withHandle(plan, [&](Handle& handle) { handle.setWorkArea(at(workAreas)); });
}

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream) {
  return withHandle(plan, [&](Handle& handle) { handle.stream = stream; });
}

cufftResult cufftSetPlanPropertyInt64(cufftHandle plan, cufftProperty property, long long value) {
  return withHandle(plan, [&](Handle& handle) { handle.property(property) = value; });
}

cufftResult cufftGetPlanPropertyInt64(cufftHandle plan, cufftProperty property, long long* value) {
  return withHandle(plan, [&](Handle& handle) { at(value) = handle.property(property); });
}

cufftResult cufftResetPlanProperty(cufftHandle plan, cufftProperty property) {
  return cufftSetPlanPropertyInt64(plan, property, 0);
}

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex* input, cufftComplex* output, int direction) {
  return execute(plan, CUFFT_C2C, input, output, direction);
}

cufftResult cufftExecR2C(cufftHandle plan, cufftReal* input, cufftComplex* output) {
  return execute(plan, CUFFT_R2C, input, output);
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex* input, cufftReal* output) {
  return execute(plan, CUFFT_C2R, input, output);
}

cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex* input, cufftDoubleComplex* output, int direction) {
  return execute(plan, CUFFT_Z2Z, input, output, direction);
}

cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal* input, cufftDoubleComplex* output) {
  return execute(plan, CUFFT_D2Z, input, output);
}

cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex* input, cufftDoubleReal* output) {
  return execute(plan, CUFFT_Z2D, input, output);
}

cufftResult cufftXtExec(cufftHandle plan, void* input, void* output, int direction) {
  return execute(plan, std::nullopt, input, output, direction);
}

cufftResult cufftXtSetCallback(cufftHandle plan, void** routines, cufftXtCallbackType type, void** infos) {
  return withHandle(
      plan, [&](Handle& handle) { setCallback(handle, typeOf(type), callerOf(typeOf(type), at(routines)), infos); });
}

cufftResult __cufftXtSetJITCallback_12_7(cufftHandle plan, const char* name, const void* image, size_t imageBytes,
                                         cufftXtCallbackType type, void** infos) {
  return withHandle(plan, [&](Handle& handle) {
    const std::string_view bytes(&at(static_cast<const char*>(image)), imageBytes);
    setCallback(handle, typeOf(type), linkCaller(typeOf(type), name, bytes), infos);
  });
}

cufftResult cufftXtSetCallbackSharedSize(cufftHandle plan, cufftXtCallbackType type, size_t bytes) {
  return withHandle(plan, [&](Handle& handle) {
    constexpr size_t kMostSharedBytes = 16384;
    require(bytes <= kMostSharedBytes, CUFFT_ALLOC_FAILED);
    handle.callbacks.edit(typeOf(type)).sharedBytes = bytes;
  });
}

cufftResult cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type) {
  return withHandle(plan, [&](Handle& handle) { handle.callbacks.edit(typeOf(type)) = {}; });
}
