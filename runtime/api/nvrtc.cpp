// NVRTC. It needs no device.
#include <cuda_runtime_api.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <utility>

#include "runtime/program/compilation.h"
#include "runtime/program/nvrtc_options.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/immortal.h"
#include "runtime/support/log.h"

using namespace cocl::runtime;

namespace {

// No precompiled header is made, so the size of their heap is only remembered.
constexpr size_t kHeapPageBytes = 4096;
std::atomic<size_t> precompiledHeaderHeapBytes = size_t{256} << 20;

struct Program {
  CompileRequest request;
  std::optional<Compilation> compilation;
};

HandleTable<Program>& programs() { return immortal<HandleTable<Program>>(); }

template <class Body>
nvrtcResult nvrtcCall(const Body& body) {
  try {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      return NVRTC_SUCCESS;
    } else {
      return body();
    }
  } catch (const Error& error) {
    if (*error.what() != '\0') sayOnce(error.what());
    return error.code() == cudaErrorInvalidResourceHandle ? NVRTC_ERROR_INVALID_PROGRAM : NVRTC_ERROR_INVALID_INPUT;
  } catch (const std::bad_alloc&) {
    return NVRTC_ERROR_OUT_OF_MEMORY;
  } catch (const std::exception& error) {
    sayOnce(error.what());
    return NVRTC_ERROR_INTERNAL_ERROR;
  }
}

std::vector<std::string> stringsOf(const char* const* first, int count) {
  require(count >= 0);
  std::vector<std::string> strings;
  for (const char* string : spanOf(first, count)) strings.emplace_back(&at(string));
  return strings;
}

// One result of a compilation. Text ends with a NUL byte even if it is empty. So does any module image.
struct Part {
  std::string Compilation::* member;
  bool isText;
};
constexpr Part kLog = {&Compilation::log, true};
constexpr Part kPtx = {&Compilation::ptx, true};
constexpr Part kCubin = {&Compilation::cubin, false};
constexpr Part kLtoIr = {&Compilation::ltoIr, false};

std::string bytesOf(nvrtcProgram program, Part part) {
  const auto found = programs().get(program);
  std::string bytes = found->compilation ? (*found->compilation).*part.member : std::string();
  if (part.isText || !bytes.empty()) bytes += '\0';
  return bytes;
}

nvrtcResult giveSize(nvrtcProgram program, Part part, size_t* bytes) {
  return nvrtcCall([&] { at(bytes) = bytesOf(program, part).size(); });
}

nvrtcResult give(nvrtcProgram program, Part part, char* buffer) {
  return nvrtcCall([&] { std::ranges::copy(bytesOf(program, part), &at(buffer)); });
}

}  // namespace

const char* nvrtcGetErrorString(nvrtcResult result) {
#define NAME(name) #name,
  constexpr std::array kNames{COCL_NVRTC_RESULTS(NAME)};
#undef NAME
  return static_cast<size_t>(result) < kNames.size() ? kNames[result] : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int* major, int* minor) {
  return nvrtcCall([&] {
    at(major) = CUDART_VERSION / 1000;
    at(minor) = CUDART_VERSION % 1000 / 10;
  });
}

nvrtcResult nvrtcGetNumSupportedArchs(int* count) {
  return nvrtcCall([&] { at(count) = std::size(kNvrtcArchitectures); });
}

nvrtcResult nvrtcGetSupportedArchs(int* architectures) {
  return nvrtcCall([&] { std::ranges::copy(kNvrtcArchitectures, &at(architectures)); });
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char* name, int headerCount,
                               const char* const* headers, const char* const* headerNames) {
  if (program == nullptr) return NVRTC_ERROR_INVALID_PROGRAM;
  return nvrtcCall([&] {
    auto made = std::make_shared<Program>();
    made->request.name = name != nullptr && *name != '\0' ? name : "default_program";
    made->request.source = &at(source);
    const auto contents = stringsOf(headers, headerCount);
    const auto names = stringsOf(headerNames, headerCount);
    for (size_t index = 0; index < names.size(); ++index) made->request.headers.emplace(names[index], contents[index]);
    *program = programs().add(made);
  });
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program) {
  if (program == nullptr) return NVRTC_ERROR_INVALID_PROGRAM;
  return nvrtcCall([&] { programs().remove(std::exchange(*program, nullptr)); });
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char* expression) {
  return nvrtcCall([&] {
    const auto found = programs().get(program);
    if (found->compilation) return NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    found->request.nameExpressions.emplace_back(&at(expression));
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char* const* options) {
  return nvrtcCall([&] {
    const auto found = programs().get(program);
    return found->compilation.emplace(compile(found->request, stringsOf(options, optionCount))).result;
  });
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char* expression, const char** name) {
  return nvrtcCall([&] {
    const auto found = programs().get(program);
    if (!found->compilation) return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    const auto lowered = found->compilation->loweredNames.find(&at(expression));
    if (lowered == found->compilation->loweredNames.end()) return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    at(name) = lowered->second.c_str();
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcSetFlowCallback(nvrtcProgram program, int (*callback)(void*, void*), void* payload) {
  return nvrtcCall([&] {
    const auto found = programs().get(program);
    require(callback != nullptr);
    found->request.isCancelled = [=] { return callback(payload, nullptr) == 1; };
  });
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t* bytes) { return giveSize(program, kLog, bytes); }
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char* log) { return give(program, kLog, log); }
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t* bytes) { return giveSize(program, kPtx, bytes); }
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char* image) { return give(program, kPtx, image); }
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* bytes) { return giveSize(program, kCubin, bytes); }
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* image) { return give(program, kCubin, image); }
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t* bytes) { return giveSize(program, kLtoIr, bytes); }
nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char* image) { return give(program, kLtoIr, image); }
nvrtcResult nvrtcGetNVVMSize(nvrtcProgram program, size_t* bytes) { return giveSize(program, kLtoIr, bytes); }
nvrtcResult nvrtcGetNVVM(nvrtcProgram program, char* image) { return give(program, kLtoIr, image); }

// --optix-ir is refused, so no program has any.
nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram program, size_t* bytes) {
  return nvrtcCall([&] {
    programs().get(program);
    at(bytes) = 0;
  });
}

nvrtcResult nvrtcGetOptiXIR(nvrtcProgram program, char* /*code*/) {
  return nvrtcCall([&] {
    programs().get(program);
    sayOnce("nvrtcGetOptiXIR is not supported: OptiX runs only NVIDIA's code");
    return NVRTC_ERROR_INVALID_INPUT;
  });
}

nvrtcResult nvrtcGetPCHHeapSize(size_t* bytes) {
  return nvrtcCall([&] { at(bytes) = precompiledHeaderHeapBytes; });
}

nvrtcResult nvrtcSetPCHHeapSize(size_t bytes) {
  precompiledHeaderHeapBytes = (bytes + kHeapPageBytes - 1) / kHeapPageBytes * kHeapPageBytes;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program) {
  return nvrtcCall([&] {
    const auto found = programs().get(program);
    return found->compilation ? found->compilation->precompiledHeaderStatus : NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED;
  });
}

nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t* bytes) {
  return nvrtcCall([&] {
    programs().get(program);
    at(bytes) = 0;
  });
}
