#include "runtime/program/nvrtc_log.h"

#include <algorithm>
#include <sstream>

#include "runtime/support/error.h"

namespace cocl::runtime {
namespace {

// Removes ":NUMBER" from the end of a place, and returns the number if it was there.
std::string_view takeNumber(std::string_view& place) {
  const size_t colon = place.find_last_not_of("0123456789");
  if (colon == std::string_view::npos || colon + 1 == place.size() || place[colon] != ':') return {};
  const std::string_view number = place.substr(colon + 1);
  place = place.substr(0, colon);
  return number;
}

// Turns "FILE:LINE:COLUMN: error: TEXT" into "FILE(LINE): error: TEXT", and leaves any other line alone.
std::string reworded(const std::string& line) {
  size_t end = std::string::npos;
  for (const char* severity : {": error: ", ": fatal error: ", ": warning: ", ": note: "})
    end = std::min(end, line.find(severity));
  if (end == std::string::npos || line.starts_with(' ')) return line;
  std::string_view place = std::string_view(line).substr(0, end);
  const std::string_view last = takeNumber(place);
  if (last.empty()) return line;
  const std::string_view beforeLast = takeNumber(place);

  std::string message = line.substr(end);
  if (const size_t nameEnd = message.find("' file not found"); nameEnd != std::string::npos) {
    const size_t nameStart = message.find('\'') + 1;
    message =
        text(": catastrophic error: cannot open source file \"", message.substr(nameStart, nameEnd - nameStart), "\"");
  }
  return text(place, "(", beforeLast.empty() ? last : beforeLast, ")", message);
}

}  // namespace

std::string nvrtcLog(std::string_view compilerOutput, const std::map<std::string, std::string>& names) {
  std::string log;
  std::istringstream lines{std::string(compilerOutput)};
  for (std::string line; std::getline(lines, line);) {
    // Most of these would name files that only cocl knows.
    if (line.starts_with("In file included from ")) continue;
    line = reworded(line);
    for (const auto& [file, name] : names) {
      for (size_t at = 0; (at = line.find(file, at)) != std::string::npos; at += name.size())
        line.replace(at, file.size(), name);
    }
    log += line + "\n";
  }
  return log;
}

}  // namespace cocl::runtime
