// The exceptions that end a run of the driver early. main() turns each into an exit status.
#pragma once

#include <exception>
#include <stdexcept>

namespace cocl::driver {

// Something the user can put right. The message is printed as it is.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A step failed, and has already said why.
class StepFailed : public std::exception {};

// A signal asked the driver to stop. Unwinding ends the children and removes the temporary files.
class Interrupted : public std::exception {};

}  // namespace cocl::driver
