#include "translator/driver/frontend/dependencies.h"

#include <set>

namespace cocl::driver {
namespace {

// The prerequisites stay escaped, as the compiler wrote them.
Strings prerequisites(std::string_view rule) {
  Strings words(1);
  for (size_t i = rule.find(':') + 1; i < rule.size(); ++i) {
    if (rule[i] == '\\' && i + 1 < rule.size()) {
      if (rule[++i] != '\n') words.back().append(rule.substr(i - 1, 2));
    } else if (rule[i] == ' ' || rule[i] == '\n') {
      words.emplace_back();
    } else {
      words.back() += rule[i];
    }
  }
  std::erase(words, "");
  return words;
}

std::string escapeForMake(const std::string& name) {
  std::string escaped;
  for (const char c : name) {
    if (c == ' ' || c == '#') escaped += '\\';
    if (c == '$') escaped += '$';
    escaped += c;
  }
  return escaped;
}

}  // namespace

Strings dependencyArguments(const DependencyOptions& options, const Path& file) {
  return {options.systemHeaders ? "-MD" : "-MMD", "-MF", file, "-MT", "target"};
}

std::string mergeRules(const Strings& rules, const Path& target, const DependencyOptions& options) {
  std::string merged = (options.target.empty() ? escapeForMake(target) : options.target) + " :";
  std::string phonyRules;
  std::set<std::string> seen;
  for (const std::string& rule : rules) {
    for (const std::string& file : prerequisites(rule)) {
      if (!seen.insert(file).second) continue;
      const bool isSource = seen.size() == 1;
      merged += (isSource ? " " : " \\\n    ") + file;
      if (options.phonyTargets && !isSource) phonyRules += "\n" + file + ":\n";
    }
  }
  return merged + "\n" + phonyRules;
}

}  // namespace cocl::driver
