// Compilation at run time. cocl runs as a child process, so that its LLVM never meets an OpenCL driver's.
#pragma once

#include <nvrtc.h>

#include <map>
#include <string>
#include <vector>

namespace cocl::runtime {

struct CompileRequest {
  std::string name;
  std::string source;
  std::map<std::string, std::string> headers;
  std::vector<std::string> nameExpressions;
};

struct Compilation {
  nvrtcResult result = NVRTC_SUCCESS;
  std::string log;
  std::string image;
  std::map<std::string, std::string> loweredNames;
};

Compilation compile(const CompileRequest& request, const std::vector<std::string>& options);

}  // namespace cocl::runtime
