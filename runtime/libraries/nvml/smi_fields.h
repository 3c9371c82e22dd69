// What nvidia-smi can tell about a device.
#pragma once

#include <nvml.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cocl::smi {

struct Field {
  std::string_view name;   // for --query-gpu
  std::string_view alias;  // another name for it, or empty
  std::string_view unit;
  // Where -q shows it: its choice for -d, its heading and its label. A field without a label is not shown.
  std::string_view display;
  std::string_view heading;
  std::string_view label;
  std::optional<std::string> (*read)(nvmlDevice_t);  // nothing if NVML has no answer
};

std::span<const Field> fields();
// Throws std::invalid_argument for a name that no field has.
const Field& fieldNamed(std::string_view name);

}  // namespace cocl::smi
