// Compilation at run time. cocl runs as a child process, so that its LLVM never meets an OpenCL driver's.
#pragma once

#include <nvrtc.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace cocl::runtime {

struct CompileRequest {
  std::string name;
  std::string source;
  std::map<std::string, std::string> headers;
  std::vector<std::string> nameExpressions;
  std::function<bool()> isCancelled;  // may be empty
};

struct Compilation {
  nvrtcResult result = NVRTC_SUCCESS;
  std::string log;
  // Each is the module image, or empty if the options did not ask for that form.
  std::string ptx;
  std::string cubin;
  std::string ltoIr;
  nvrtcResult precompiledHeaderStatus = NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED;
  std::map<std::string, std::string> loweredNames;
};

Compilation compile(const CompileRequest& request, const std::vector<std::string>& words);

// Links objects, archives and module images that hold relocatable code into one image. Throws with the linker's words.
std::string linkDeviceCode(const std::vector<std::string>& contents);

}  // namespace cocl::runtime
