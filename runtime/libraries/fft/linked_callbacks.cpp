// What NVIDIA calls LTO callbacks. The function is in an image, which is linked with a file that takes its address.
// That makes the link add the function's caller.
#include <cuda.h>
#include <nvrtc.h>

#include <map>
#include <mutex>
#include <regex>

#include "runtime/libraries/fft/callbacks.h"
#include "runtime/libraries/fft/failure.h"

namespace cocl::fft {
namespace {

constexpr const char* kAddressVariable = "__cocl_callback";

std::string sourceFor(CallbackType type, const char* givenName) {
  const std::string element = std::string(type.isDouble ? "double" : "float") + (type.isComplex ? "2" : "");
  const std::string name = givenName != nullptr
                               ? givenName
                               : std::string("cufftJITCallback") + (type.stores ? "Store" : "Load") +
                                     (type.isDouble ? "Double" : "") + (type.isComplex ? "Complex" : "Real");
  // The name becomes part of a source file, so it must be nothing more than a name.
  if (!std::regex_match(name, std::regex(R"([A-Za-z_]\w*)")))
    throw Failure(CUFFT_INVALID_VALUE, "the callback's name '" + name + "' is not an identifier");
  return "__device__ " + (type.stores ? "void" : element) + " " + name + "(void*, unsigned long long, " +
         (type.stores ? element + ", " : "") + "void*, void*);\n__device__ auto " + kAddressVariable + " = " + name +
         ";\n";
}

std::string compile(const std::string& source) {
  // A link takes the most exact arithmetic of its files, so these options leave the choice to the callback's.
  const char* const options[] = {"-rdc=true", "-prec-div=false", "-prec-sqrt=false"};
  nvrtcProgram program = nullptr;
  size_t bytes = 0;
  const bool compiled =
      nvrtcCreateProgram(&program, source.c_str(), "callback.cu", 0, nullptr, nullptr) == NVRTC_SUCCESS &&
      nvrtcCompileProgram(program, std::size(options), options) == NVRTC_SUCCESS &&
      nvrtcGetPTXSize(program, &bytes) == NVRTC_SUCCESS;
  std::string image(bytes, '\0');
  if (compiled) nvrtcGetPTX(program, image.data());
  nvrtcDestroyProgram(&program);
  if (!compiled) throw Failure(CUFFT_NVRTC_FAILURE, "NVRTC cannot compile the callback's declaration:\n" + source);
  return image;
}

CUlibrary linkAndLoad(std::array<std::string, 2> images) {
  CUlinkState link = nullptr;
  require(cuLinkCreate(0, nullptr, nullptr, &link) == CUDA_SUCCESS, CUFFT_SETUP_FAILED);
  const auto add = [&](std::string& image) {
    return cuLinkAddData(link, CU_JIT_INPUT_FATBINARY, image.data(), image.size(), nullptr, 0, nullptr, nullptr) ==
           CUDA_SUCCESS;
  };
  void* linked = nullptr;
  CUlibrary library = nullptr;
  const bool isLoaded = add(images[0]) && add(images[1]) && cuLinkComplete(link, &linked, nullptr) == CUDA_SUCCESS &&
                        cuLibraryLoadData(&library, linked, nullptr, nullptr, 0, nullptr, nullptr, 0) == CUDA_SUCCESS;
  cuLinkDestroy(link);
  if (!isLoaded) throw Failure(CUFFT_NVJITLINK_FAILURE, "the callback cannot be linked");
  return library;
}

const void* callerIn(CUlibrary library, CallbackType type) {
  CUdeviceptr variable = 0;
  uint64_t address = 0;
  CUkernel caller = nullptr;
  require(cuLibraryGetGlobal(&variable, nullptr, library, kAddressVariable) == CUDA_SUCCESS &&
              cuMemcpyDtoH(&address, variable, sizeof address) == CUDA_SUCCESS &&
              cuLibraryGetKernel(&caller, library, image::callerName(type, address).c_str()) == CUDA_SUCCESS,
          CUFFT_INVALID_TYPE);
  return caller;
}

}  // namespace

// A link is slow, and a graph may outlive its plan, so the linked code is never unloaded.
const void* linkCaller(CallbackType type, const char* name, std::string_view image) {
  static std::mutex mutex;
  static auto& callers = *new std::map<std::pair<std::string, std::string>, const void*>;
  const std::string source = sourceFor(type, name);
  check(cudaFree(nullptr));  // The driver API needs a current context.
  const std::lock_guard lock(mutex);
  const void*& caller = callers[{source, std::string(image)}];
  if (caller == nullptr) caller = callerIn(linkAndLoad({compile(source), std::string(image)}), type);
  return caller;
}

}  // namespace cocl::fft
