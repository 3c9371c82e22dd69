// Starts one of cocl's own programs, to talk to it over a socket. Both functions throw std::system_error.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "runtime/support/descriptor.h"

namespace cocl::runtime {

std::array<Descriptor, 2> connectedSockets(int type);

// The helper gets the socket as its standard input. It must hand over to a successor and end, so that the program is
// left with no child. Returns its status as waitpid gives it, or 0 if the program has reaped it first.
int startHelper(std::vector<std::string> command, const Descriptor& socket);

}  // namespace cocl::runtime
