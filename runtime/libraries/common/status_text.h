// What a library tells a program about each of its statuses.
#pragma once

#include <cstddef>

namespace cocl::library {

template <class Status>
struct StatusText {
  Status status;
  const char* name;
  const char* meaning;
};

template <class Status, size_t kCount>
StatusText<Status> findText(const StatusText<Status> (&texts)[kCount], Status status) {
  for (const StatusText<Status>& text : texts) {
    if (text.status == status) return text;
  }
  return {status, "<unknown>", "unknown status"};
}

}  // namespace cocl::library
