// Error reporting. A mistake in the user's program is printed and remembered; a fault of cocl's own is thrown.
#pragma once

#include <iosfwd>
#include <set>

#include "translator/ir/llvm.h"

namespace cocl {

class Diagnostics {
 public:
  explicit Diagnostics(std::ostream& out) : out_(out) {}

  // Each reports a message once for a source line, however many kernels and copies lead there.
  void error(const Instruction& where, const Twine& message);
  void error(const Function& where, const Twine& message);
  void error(const Twine& message);
  void warning(const Instruction& where, const Twine& message);

  // Routes LLVM's own errors here. By default LLVM would print its remarks too, and exit on an error.
  void takeErrorsOf(LLVMContext& context);

  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] std::ostream& stream() const { return out_; }

 private:
  void report(const Instruction& where, const Twine& message);
  bool report(const std::string& location, const Twine& message);

  std::ostream& out_;
  std::set<std::string> reported_;
  bool failed_ = false;
};

// For a state that no input should reach. Throws std::logic_error.
[[noreturn]] void internalError(const Twine& message, const Value* about = nullptr);

template <class Printable>
std::string toText(const Printable& printable) {
  std::string text;
  raw_string_ostream(text) << printable;
  return text;
}

}  // namespace cocl
