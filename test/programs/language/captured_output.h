#pragma once

#include <unistd.h>

#include <string>

#include "check.h"

// What the kernels that `launch` starts print to stdout.
template <class Launch>
std::string outputOf(Launch launch) {
  std::FILE* capture = std::tmpfile();
  OK(capture == nullptr);
  std::fflush(stdout);
  const int saved = dup(STDOUT_FILENO);
  dup2(fileno(capture), STDOUT_FILENO);
  launch();
  const cudaError_t status = cudaDeviceSynchronize();
  std::fflush(stdout);
  dup2(saved, STDOUT_FILENO);
  close(saved);
  OK(status);

  std::string got(lseek(fileno(capture), 0, SEEK_END), '\0');
  CHECK(pread(fileno(capture), got.data(), got.size(), 0) == static_cast<ssize_t>(got.size()));
  std::fclose(capture);
  return got;
}
