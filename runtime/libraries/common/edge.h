// The edge of a library. Inside, a failure is an exception. Every entry point that can meet one runs its body through
// `guarded`, since its caller may be C, Fortran or Python, which an exception would end.
#pragma once

#include <new>
#include <stdexcept>
#include <string>
#include <string_view>

#include "runtime/api/interop.h"
#include "runtime/libraries/common/status.h"

namespace cocl::library {

// Each library specialises this for its type of status, with kName, kSuccess, kOutOfMemory, kInternalError, and its
// status for each CommonStatus: kInvalidValue, kNotSupported and kExecutionFailed.
template <class Status>
struct Edge;

// Returns whether there was memory for the message.
inline bool report(std::string_view library, std::string_view kind, std::string_view text) noexcept try {
  __coclReport(std::string(library).append(kind).append(text).c_str());
  return true;
} catch (...) {
  return false;
}

template <class Status, class Body>
Status guarded(const Body& body) noexcept {
  using Library = Edge<Status>;
  try {
    body();
    return Library::kSuccess;
  } catch (const Failure<Status>& failure) {
    if (*failure.what() != '\0') report(Library::kName, ": ", failure.what());
    return failure.status;
  } catch (const Failure<CommonStatus>& failure) {
    if (*failure.what() != '\0') report(Library::kName, ": ", failure.what());
    if (failure.status == CommonStatus::InvalidValue) return Library::kInvalidValue;
    return failure.status == CommonStatus::NotSupported ? Library::kNotSupported : Library::kExecutionFailed;
  } catch (const std::bad_alloc&) {
    return Library::kOutOfMemory;
  } catch (const std::exception& error) {
    report(Library::kName, ": internal error: ", error.what());
  } catch (...) {
    report(Library::kName, ": internal error: ", "an exception of an unknown type");
  }
  return Library::kInternalError;
}

}  // namespace cocl::library

// Defines a row of a table in include/cocl/unsupported.
#define COCL_DEFINE_UNSUPPORTED(Status, name, ...)                                    \
  Status name(__VA_ARGS__) {                                                          \
    return cocl::library::guarded<Status>([] { cocl::library::unsupported(#name); }); \
  }
