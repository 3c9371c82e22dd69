// What a test knows about the GPU that test/layer plays. Each test must also pass on the real device.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

inline bool layerHas(const char* item) {
  const char* role = std::getenv("COCL_LAYER");
  return role != nullptr && std::strstr(role, item) != nullptr;
}

// What the runtime says during a call. It is passed on too, for whoever reads the test's log.
template <class Call>
std::string stderrOf(const Call& call) {
  FILE* log = std::tmpfile();
  const int original = dup(STDERR_FILENO);
  dup2(fileno(log), STDERR_FILENO);
  call();
  dup2(original, STDERR_FILENO);
  std::string said(4096, '\0');
  said.resize(pread(fileno(log), said.data(), said.size(), 0));
  std::fputs(said.c_str(), stderr);
  return said;
}
