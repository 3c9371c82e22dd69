// NVRTC. It needs no device.
#include <cuda_runtime_api.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <utility>

#include "runtime/program/compilation.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/immortal.h"
#include "runtime/support/log.h"

using namespace cocl::runtime;

namespace {

constexpr std::array kArchitectures{50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90, 100, 101, 120};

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

std::string partOf(nvrtcProgram program, std::string Compilation::* part) {
  const auto found = programs().get(program);
  return found->compilation ? (*found->compilation).*part : std::string();
}

nvrtcResult giveSize(nvrtcProgram program, std::string Compilation::* part, size_t* bytes) {
  return nvrtcCall([&] { at(bytes) = partOf(program, part).size() + 1; });
}

nvrtcResult give(nvrtcProgram program, std::string Compilation::* part, char* buffer) {
  return nvrtcCall([&] {
    const std::string contents = partOf(program, part);
    std::memcpy(&at(buffer), contents.c_str(), contents.size() + 1);
  });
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
  return nvrtcCall([&] { at(count) = kArchitectures.size(); });
}

nvrtcResult nvrtcGetSupportedArchs(int* architectures) {
  return nvrtcCall([&] { std::ranges::copy(kArchitectures, &at(architectures)); });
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

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t* bytes) {
  return giveSize(program, &Compilation::log, bytes);
}
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char* log) { return give(program, &Compilation::log, log); }
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t* bytes) {
  return giveSize(program, &Compilation::image, bytes);
}
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char* image) { return give(program, &Compilation::image, image); }
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* bytes) { return nvrtcGetPTXSize(program, bytes); }
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* image) { return nvrtcGetPTX(program, image); }
