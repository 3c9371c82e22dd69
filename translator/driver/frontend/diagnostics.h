// Clang's diagnostics, read back from its standard error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cocl::driver {

// One line of the form FILE:LINE:COLUMN: KIND: TEXT. A message without a place has line 0.
struct Message {
  std::string file;
  size_t line = 0;
  size_t column = 0;
  std::string text;
  bool operator==(const Message&) const = default;
};

enum class Severity : uint8_t { Remark, Warning, Error };

struct Diagnostic {
  Severity severity = Severity::Remark;
  Message message;
  std::vector<Message> notes;
  std::string printed;  // all that clang printed for it, colours included
};

using Diagnostics = std::vector<Diagnostic>;

// Output that belongs to no diagnostic becomes a remark.
Diagnostics parseDiagnostics(std::string_view output);

// Adds those that are not there yet. Both sides of a compilation report most things.
void mergeDiagnostics(Diagnostics& all, const Diagnostics& more);

// Whether gcc or nvcc would give this warning too. -Werror stops at no other, since the build was never tested for it.
bool isSharedWithGcc(const Diagnostic& diagnostic);

// The text to show, which ends after the twentieth error.
std::string render(const Diagnostics& diagnostics);

}  // namespace cocl::driver
