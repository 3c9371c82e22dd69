// Both APIs: finding the driver's functions by name, and refusing those that cocl lacks.
#include "runtime/api/driver/entry.h"
#include "runtime/api/symbols.h"
#include "runtime/api/thread_state.h"
#include "runtime/support/log.h"

using namespace cocl::runtime;

namespace {

constexpr const char* kHoldsNvidiasRuntime =
    "this program holds NVIDIA's own CUDA runtime or one of its libraries, which need NVIDIA's driver; build it from "
    "source under `cocl --run-with-toolkit`";

// Gives the newest version of the function that the release had, or null.
CUdriverProcAddressQueryResult findFunction(const char* name, void** function, int release, uint64_t flags) {
  require(name != nullptr && flags <= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM && release <= CUDA_VERSION);
  at(function) = nullptr;
  // NVIDIA's runtime starts by asking for the empty name. One of a later release then gives up on the driver's version,
  // before it asks for an export table.
  if (*name == '\0') sayOnce(kHoldsNvidiasRuntime);
  const DriverSymbol* newest = nullptr;
  bool isKnown = false;
  for (const DriverSymbol& symbol : driverSymbols()) {
    if (symbol.name != name) continue;
    isKnown = true;
    if (symbol.firstRelease <= release && (newest == nullptr || symbol.firstRelease > newest->firstRelease))
      newest = &symbol;
  }
  if (newest == nullptr)
    return isKnown ? CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  const bool isPerThread = flags == CU_GET_PROC_ADDRESS_DEFAULT
                               ? thisThread().nullStreamIsPerThread
                               : flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
  *function = reinterpret_cast<void*>(isPerThread ? newest->perThreadFunction : newest->function);
  return CU_GET_PROC_ADDRESS_SUCCESS;
}

[[noreturn]] void refuseExportTable(const void** table) {
  setIfWanted(table, nullptr);
  fail(cudaErrorNotSupported, kHoldsNvidiasRuntime);
}

}  // namespace

int cocl::runtime::refuseDriverCall(const char* name) {
  return driverCall([&] { unsupported(name); }, Needs::Nothing, AtExit::Fail, name);
}

int cocl::runtime::refuseRuntimeCall(const char* name) {
  return runtimeCall([&] { unsupported(name); }, AtExit::Fail, name);
}

CUresult cuGetProcAddress(const char* symbol, void** function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult* result) {
  return driverCall([&] { setIfWanted(result, findFunction(symbol, function, version, flags)); }, Needs::Nothing);
}

CUresult cuGetProcAddress_v1(const char* symbol, void** function, int version, cuuint64_t flags) {
  return driverCall(
      [&] {
        require(findFunction(symbol, function, version, flags) == CU_GET_PROC_ADDRESS_SUCCESS, cudaErrorSymbolNotFound);
      },
      Needs::Nothing);
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* symbol, void** function, unsigned version,
                                             unsigned long long flags, cudaDriverEntryPointQueryResult* result) {
  return runtimeCall([&] {
    const auto found = findFunction(symbol, function, static_cast<int>(version), flags);
    setIfWanted(result, static_cast<cudaDriverEntryPointQueryResult>(found));
  });
}

cudaError_t cudaGetDriverEntryPoint(const char* symbol, void** function, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult* result) {
  return cudaGetDriverEntryPointByVersion(symbol, function, CUDART_VERSION, flags, result);
}

CUresult cuGetExportTable(const void** table, const CUuuid* /*id*/) {
  return driverCall([&] { refuseExportTable(table); }, Needs::Nothing);
}

cudaError_t cudaGetExportTable(const void** table, const cudaUUID_t* /*id*/) {
  return runtimeCall([&] { refuseExportTable(table); });
}
