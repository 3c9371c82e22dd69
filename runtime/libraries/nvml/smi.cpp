// nvidia-smi, as far as builds and programs run it to learn about the devices.
#include <algorithm>
#include <cctype>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <thread>

#include "image/items.h"
#include "runtime/libraries/nvml/smi_fields.h"

namespace cocl::smi {
namespace {

using Words = std::vector<std::string_view>;
using Devices = std::vector<nvmlDevice_t>;

// NVIDIA's exit codes.
constexpr int kInvalidArgument = 2;
constexpr int kNoDriver = 9;

enum class Output : uint8_t { Summary, List, Report, Table, Version, Help };

struct Request {
  Output output = Output::Summary;
  Words ids;
  Words columns;
  Words format;
  Words displays;
  std::chrono::milliseconds period{0};
};

bool has(const Words& words, std::string_view word) { return std::ranges::find(words, word) != words.end(); }

Words listIn(std::string_view text) {
  Words words;
  for (const std::string_view part : image::splitAt(',', text))
    std::ranges::copy(image::splitAt(' ', part), std::back_inserter(words));
  return words;
}

Request parse(const Words& arguments) {
  Request request;
  for (auto next = arguments.begin(); next != arguments.end();) {
    const image::Item option(*next++);
    const auto is = [&](std::string_view brief, std::string_view full) {
      return option.name == brief || option.name == full;
    };
    const auto hasValue = [&] { return !option.value.empty() || (next != arguments.end() && !next->starts_with('-')); };
    const auto value = [&] {
      if (!hasValue()) option.reject("needs a value");
      return option.value.empty() ? *next++ : option.value;
    };
    if (is("-L", "--list-gpus")) {
      request.output = Output::List;
    } else if (is("-q", "--query")) {
      request.output = Output::Report;
    } else if (is("-h", "--help") || option.name == "--help-query-gpu") {
      request.output = Output::Help;
    } else if (option.name == "--version") {
      request.output = Output::Version;
    } else if (option.name == "--query-gpu") {
      request.output = Output::Table;
      request.columns = listIn(value());
    } else if (option.name == "--format") {
      request.format = listIn(value());
      if (!std::ranges::all_of(request.format, [](auto word) { return has({"csv", "noheader", "nounits"}, word); }))
        option.reject("takes csv, noheader and nounits");
    } else if (is("-i", "--id")) {
      request.ids = listIn(value());
    } else if (is("-d", "--display")) {
      request.displays = listIn(value());
    } else if (is("-l", "--loop")) {
      request.period = std::chrono::seconds(hasValue() ? option.number<unsigned>(value()) : 5);
    } else if (is("-lms", "--loop-ms")) {
      request.period = std::chrono::milliseconds(option.number<unsigned>(value()));
    } else {
      option.reject("is not supported by cocl's nvidia-smi; --help lists what is");
    }
  }
  return request;
}

std::string valueOf(std::string_view name, nvmlDevice_t device) {
  return fieldNamed(name).read(device).value_or("N/A");
}

Devices chosenBy(const Words& ids) {
  unsigned count = 0;
  nvmlDeviceGetCount(&count);
  Devices all(count);
  for (unsigned index = 0; index < count; ++index) nvmlDeviceGetHandleByIndex(index, &all[index]);
  Devices chosen;
  for (const std::string_view id : ids) {
    nvmlDevice_t onBus = nullptr;
    nvmlDeviceGetHandleByPciBusId(std::string(id).c_str(), &onBus);
    const auto found = std::ranges::find_if(all, [&](nvmlDevice_t device) {
      return device == onBus || valueOf("index", device) == id || valueOf("uuid", device) == id;
    });
    if (found == all.end()) image::Item(id).reject("is not the index, UUID or PCI address of a device");
    chosen.push_back(*found);
  }
  return ids.empty() ? all : chosen;
}

void printTable(const Words& columns, const Words& format, const Devices& devices) {
  const auto printRow = [&](const auto& cell) {
    std::string row;
    for (const std::string_view column : columns) row += (row.empty() ? "" : ", ") + cell(fieldNamed(column));
    std::cout << row << '\n';
  };
  if (!has(format, "noheader")) {
    printRow([](const Field& field) {
      return std::string(field.name) + (field.unit.empty() ? "" : " [" + std::string(field.unit) + "]");
    });
  }
  for (nvmlDevice_t device : devices) {
    printRow([&](const Field& field) -> std::string {
      const std::optional<std::string> value = field.read(device);
      if (!value) return "[N/A]";
      return field.unit.empty() || has(format, "nounits") ? *value : *value + " " + std::string(field.unit);
    });
  }
}

void printLine(size_t depth, std::string_view label, const std::string& value) {
  std::cout << std::left << std::setw(42) << std::string(4 * depth, ' ').append(label) << ": " << value << '\n';
}

std::string cudaVersion() {
  int version = 0;
  nvmlSystemGetCudaDriverVersion(&version);
  return std::to_string(NVML_CUDA_DRIVER_VERSION_MAJOR(version)) + "." +
         std::to_string(NVML_CUDA_DRIVER_VERSION_MINOR(version));
}

void printReport(const Words& displays, const Devices& devices) {
  const auto isCalled = [](const Field& field, std::string_view display) {
    return std::ranges::equal(field.display, display, [](char a, unsigned char b) { return a == std::toupper(b); });
  };
  for (const std::string_view display : displays) {
    if (std::ranges::none_of(fields(), [&](const Field& field) { return isCalled(field, display); }))
      image::Item(display).reject("is not supported for -d; --help lists what is");
  }
  printLine(0, "Driver Version", valueOf("driver_version", nullptr));
  printLine(0, "CUDA Version", cudaVersion());
  printLine(0, "Attached GPUs", valueOf("count", nullptr));
  for (nvmlDevice_t device : devices) {
    std::cout << "GPU " << valueOf("pci.bus_id", device) << '\n';
    std::string_view heading;
    for (const Field& field : fields()) {
      const bool isWanted =
          displays.empty() || std::ranges::any_of(displays, [&](auto display) { return isCalled(field, display); });
      if (field.label.empty() || !isWanted) continue;
      if (field.heading != heading) std::cout << "    " << (heading = field.heading) << '\n';
      // Only this form gives the temperature a unit.
      const std::string unit(field.name == "temperature.gpu" ? "C" : field.unit);
      const std::optional<std::string> value = field.read(device);
      printLine(heading.empty() ? 1 : 2, field.label, !value ? "N/A" : unit.empty() ? *value : *value + " " + unit);
    }
  }
}

void printHelp() {
  std::cout << R"(cocl's stand-in for nvidia-smi. It describes the OpenCL devices as CUDA programs see them.
  -L, --list-gpus           A line for each device
  -q, --query               A report, which -d limits to MEMORY, UTILIZATION, TEMPERATURE, POWER or CLOCK
  --query-gpu=FIELD,...     A table, with --format=csv[,noheader][,nounits]
  -i, --id=ID,...           Only the devices with these indices, UUIDs or PCI addresses
  -l [SECONDS], -lms MILLISECONDS   Repeat until interrupted
  --version
The fields:
)";
  for (const Field& field : fields()) std::cout << "  " << field.name << '\n';
}

void print(const Request& request, const Devices& devices) {
  if (request.output == Output::Table) return printTable(request.columns, request.format, devices);
  if (request.output == Output::Report) return printReport(request.displays, devices);
  if (request.output == Output::List) {
    for (nvmlDevice_t device : devices) {
      std::cout << "GPU " << valueOf("index", device) << ": " << valueOf("name", device)
                << " (UUID: " << valueOf("uuid", device) << ")\n";
    }
    return;
  }
  const std::string driver = valueOf("driver_version", nullptr);
  std::cout << "NVIDIA-SMI " << driver << " (cocl)   Driver Version: " << driver << "   CUDA Version: " << cudaVersion()
            << '\n';
  if (request.output == Output::Summary)
    printTable({"index", "name", "pci.bus_id", "compute_cap", "memory.total"}, {}, devices);
}

int run(const Words& arguments) {
  const Request request = parse(arguments);
  if (request.output == Output::Help) {
    printHelp();
    return 0;
  }
  if (nvmlInit() != NVML_SUCCESS) {
    std::cerr << "nvidia-smi: cocl has no OpenCL device; cocl --devices says why\n";
    return kNoDriver;
  }
  const Devices devices = chosenBy(request.ids);
  for (;;) {
    print(request, devices);
    if (!std::cout.flush()) return 1;
    if (request.period.count() == 0) return 0;
    std::this_thread::sleep_for(request.period);
  }
}

}  // namespace
}  // namespace cocl::smi

int main(int count, char** arguments) try {
  return cocl::smi::run({arguments + 1, arguments + count});
} catch (const std::exception& error) {
  std::cerr << "nvidia-smi: " << error.what() << '\n';
  return cocl::smi::kInvalidArgument;
}
