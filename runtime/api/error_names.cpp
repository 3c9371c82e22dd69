#include "runtime/api/error_names.h"

#include <algorithm>
#include <iterator>

namespace cocl::runtime {
namespace {

struct ErrorEntry {
  int code;
  const char* name;
  const char* text;
  bool ofDriver;
};

#define COCL_RUNTIME_ERROR(name, value, text) {value, #name, text, false},
#define COCL_DRIVER_ERROR(name, value, text) {value, #name, text, true},
constexpr ErrorEntry kErrors[] = {
#include <cocl/errors.def>
};

const char* errorName(int code, bool ofDriver) {
  const auto* found = std::ranges::find_if(
      kErrors, [&](const ErrorEntry& entry) { return entry.code == code && entry.ofDriver == ofDriver; });
  return found == std::end(kErrors) ? nullptr : found->name;
}

}  // namespace

const char* runtimeErrorName(int code) { return errorName(code, false); }
const char* driverErrorName(int code) { return errorName(code, true); }

const char* errorText(int code) {
  const auto* found = std::ranges::find(kErrors, code, &ErrorEntry::code);
  return found == std::end(kErrors) ? "unrecognized error code" : found->text;
}

}  // namespace cocl::runtime
