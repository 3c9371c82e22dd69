#include "runtime/support/settings.h"

#include <charconv>
#include <cstdlib>

#include "image/launch_facts.h"
#include "image/target.h"
#include "runtime/support/error.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {
namespace {

std::optional<std::string> variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

std::optional<std::string> nonEmpty(const char* name) {
  auto value = variable(name);
  return value && value->empty() ? std::nullopt : value;
}

[[noreturn]] void reject(const char* name, const std::string& value, const char* expected) {
  fail(cudaErrorInitializationError, text(name, " is \"", value, "\", but must be ", expected));
}

uint32_t number(const char* name, uint32_t otherwise) {
  const auto value = nonEmpty(name);
  if (!value) return otherwise;
  uint32_t parsed = 0;
  const char* end = value->data() + value->size();
  const auto result = std::from_chars(value->data(), end, parsed);
  if (result.ec != std::errc() || result.ptr != end) reject(name, *value, "a whole number");
  return parsed;
}

std::optional<uint32_t> numberIfSet(const char* name) {
  return nonEmpty(name) ? std::optional(number(name, 0)) : std::nullopt;
}

std::optional<bool> flagIfSet(const char* name) {
  const auto value = nonEmpty(name);
  return value ? std::optional(*value != "0") : std::nullopt;
}

bool flag(const char* name, bool otherwise) { return flagIfSet(name).value_or(otherwise); }

bool isSet(const char* name) { return variable(name).has_value(); }

std::string textOr(const char* name, const std::string& otherwise) { return nonEmpty(name).value_or(otherwise); }

// For a flag whose value may also name a file.
std::string fileIn(const char* name) {
  const std::string value = textOr(name, "");
  return value == "0" || value == "1" ? "" : value;
}

std::optional<std::string> profileIn(const char* name) {
  auto value = nonEmpty(name);
  if (!value) return std::nullopt;
  try {
    image::parseTarget(*value);
  } catch (const std::invalid_argument& error) {
    fail(cudaErrorInitializationError, text("in ", name, ", ", error.what()));
  }
  if (image::parseLaunchFacts(image::presetOf(*value).launch).spills)
    reject(name, *value, "a profile that leaves spilling to each launch");
  return value;
}

Specialize specializeIn(const char* name) {
  const auto value = nonEmpty(name);
  if (!value) return Specialize::OnGpus;
  if (value == "0") return Specialize::Never;
  if (value == "1") return Specialize::WhenHot;
  if (value == "always") return Specialize::Always;
  reject(name, *value, "0, 1 or always");
}

Sharing sharingIn(const char* name) {
  if (variable(name) == "never") return Sharing::None;
  return flag(name, true) ? Sharing::All : Sharing::OnlyTheDrivers;
}

std::string defaultCacheDirectory() {
  if (const auto caches = nonEmpty("XDG_CACHE_HOME")) return *caches + "/cocl";
  if (const auto home = nonEmpty("HOME")) return *home + "/.cache/cocl";
  return {};
}

}  // namespace

Settings::Settings() {
#define SETTING(Type, field, name, reader, ...) field = reader(name __VA_OPT__(, ) __VA_ARGS__);
#include "runtime/support/settings.def"
#undef SETTING
}

const Settings& settings() { return immortal<Settings>(); }

bool logging() {
  static const bool on = flag("COCL_LOG", false);
  return on;
}

}  // namespace cocl::runtime
