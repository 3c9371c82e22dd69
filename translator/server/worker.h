#pragma once

#include <string>

namespace cocl::server {

// The exit status of a worker that could not get memory.
inline constexpr int kOutOfMemory = 3;

// Reads one request from the socket, replies to it, and ends the process. The status is 0 if it has replied.
[[noreturn]] void work(int socket, const std::string& libraryFolder);

}  // namespace cocl::server
