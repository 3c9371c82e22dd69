// What the driver and the diagnostics plug-in agree on.
//
// The plug-in replaces clang's printer. For each diagnostic and each note it writes one record to the standard error:
// kRecordStart, a JSON object and a line feed. Whatever else clang writes there stays between the records, in order.
//
//   severity    "note", "remark", "warning" or "error"
//   id          its name in diagnostic_ids.def; empty if it is not listed there
//   option      for a warning, the NAME of its -WNAME
//   arguments   a number or a name for each of its arguments
//   location    {file, line, column} as clang prints it, and {realFile, realLine}, which ignore #line
//   expansions  if it arose in macros, a location in the definition of each, from the outermost inwards
//   macros      the same with none left out: clang prints no expansion for what lies within a macro's argument
//   text        the message alone
//   printed     all that clang's printer would have written for it
//
// JSON strings hold only UTF-8, while a file's name may be any bytes. Such a string is written as an array of bytes.
#pragma once

#include <cstdint>

namespace cocl::driver {

inline constexpr char kRecordStart = '\x1E';  // ASCII's record separator

// The plug-in's actions. Clang's -fplugin-arg cannot address a name that has a dash.
inline constexpr const char* kCompileAction = "cocl_compile";
inline constexpr const char* kPreprocessAction = "cocl_preprocess";
inline constexpr const char* kCheckCommandAction = "cocl_check_command";

// An argument of the first two actions, which cancels -w from the moment that diagnostics are recorded.
inline constexpr const char* kRecordWarnings = "record-warnings";

// In the order in which the arguments of clang's diagnostics number them.
enum class ExecutionSpace : uint8_t { Device, Global, Host, HostDevice, Invalid };

}  // namespace cocl::driver
