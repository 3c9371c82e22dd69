// Reading and writing through LLVM, with its failures turned into the driver's errors.
#pragma once

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/raw_ostream.h>

#include <string>
#include <utility>

#include "translator/driver/support/error.h"

namespace cocl::driver {

inline void orFail(llvm::Error error, const std::string& file) {
  if (error) throw Error("cannot read '" + file + "': " + llvm::toString(std::move(error)));
}

template <class T>
T orFail(llvm::Expected<T> value, const std::string& file) {
  orFail(value.takeError(), file);
  return std::move(*value);
}

inline std::string bitcodeOf(const llvm::Module& module) {
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  return bitcode;
}

}  // namespace cocl::driver
