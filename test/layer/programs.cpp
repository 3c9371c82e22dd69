// The compiler: what it lacks, what it gets wrong, and Intel's option.
#include <array>
#include <csignal>
#include <cstring>

#include "test/layer/layer.h"

namespace cocl::layer {
namespace {

constexpr std::string_view kLargeBuffers = "-cl-intel-greater-than-4GB-buffer-required";
// Stands in for that option, which the real driver would reject.
constexpr std::string_view kLargeBuffersMark = "-DLAYER_LARGE_BUFFERS";

constexpr const char* kDotProducts = R"(
#define LAYER_DOT(a, b) ({ int4 p = convert_int4(a) * convert_int4(b); p.x + p.y + p.z + p.w; })
#define dot_4x8packed_ss_int(a, b) LAYER_DOT(as_char4(a), as_char4(b))
#define dot_4x8packed_uu_uint(a, b) (uint)LAYER_DOT(as_uchar4(a), as_uchar4(b))
)";

constexpr const char* kFloatAddition = R"(
#define __builtin_amdgcn_global_atomic_fadd_f32(address, value) ({ \
  volatile global uint* word = (volatile global uint*)(address); \
  uint seen; \
  do seen = *word; while (atomic_cmpxchg(word, seen, as_uint(as_float(seen) + (value))) != seen); \
  as_float(seen); })
)";

// As cl_intel_subgroup_matrix_multiply_accumulate lays them out: a work-item has one column of B and of the sums, and
// each row of A is spread over the sub-group.
constexpr const char* kMatrixUnit = R"(
float layer_widen(ushort bits, bool isHalf) {
  return isHalf ? vload_half(0, (const private half*)&bits) : as_float((uint)bits << 16);
}
float8 layer_mad(uint8 a, uint8 b, float8 sums, bool isHalf) {
  const uint inWord = 16 / LAYER_WIDTH;
  for (uint row = 0; row < 8; ++row) {
    for (uint k = 0; k < 16; ++k) {
      const ushort left = intel_sub_group_shuffle(a[row], k / inWord) >> k % inWord * 16;
      sums[row] += layer_widen(left, isHalf) * layer_widen(b[k / 2] >> k % 2 * 16, isHalf);
    }
  }
  return sums;
}
#define intel_sub_group_f16_f16_matrix_mad_k16(a, b, c) layer_mad(convert_uint8(a), as_uint8(b), c, true)
#define intel_sub_group_bf16_bf16_matrix_mad_k16(a, b, c) layer_mad(convert_uint8(a), as_uint8(b), c, false)
)";

std::string withoutBuiltIn(const std::string& name) {
  return "#undef " + name + "\n#define " + name + " this_device_lacks_" + name + "\n";
}

std::string prelude() {
  std::string lines = role().hasDotProducts ? kDotProducts : "";
  if (role().hasFloatAddition) lines += kFloatAddition;
  if (role().matrixUnit != 0) lines += "#define LAYER_WIDTH " + std::to_string(role().matrixUnit) + kMatrixUnit;
  if (role().lacksDouble) {
    lines += "#undef cl_khr_fp64\n";
    for (const char* lanes : {"", "2", "3", "4", "8", "16"}) lines += withoutBuiltIn(std::string("double") + lanes);
  }
  if (role().lacksAtomics64) {
    lines += "#undef cl_khr_int64_base_atomics\n#undef cl_khr_int64_extended_atomics\n";
    for (const char* name : {"atom_add", "atom_sub", "atom_xchg", "atom_cmpxchg", "atom_min", "atom_max", "atom_and",
                             "atom_or", "atom_xor", "atomic_long", "atomic_ulong"})
      lines += withoutBuiltIn(name);
  }
  for (const std::string& name : role().broken) lines += withoutBuiltIn(name);
  return lines;
}

// A driver may have made the built-in a macro, so the calls are renamed and it is left alone.
std::string corrupted(std::string source, const std::string& name) {
  const std::string call = name + "(";
  constexpr std::string_view kPrefix = "corrupted_";
  for (size_t at = 0; (at = source.find(call, at)) != std::string::npos; at += call.size()) {
    if (at > 0 && (std::isalnum(source[at - 1]) != 0 || source[at - 1] == '_')) continue;
    source.insert(at, kPrefix);
    at += kPrefix.size();
  }
  return "#define corrupted_" + name + "(...) (" + name + "(__VA_ARGS__) + 1)\n" + source;
}

cl_program createProgramWithSource(cl_context context, cl_uint count, const char** parts, const size_t* lengths,
                                   cl_int* status) {
  std::string source;
  for (cl_uint part = 0; part < count; ++part)
    source.append(parts[part], lengths != nullptr && lengths[part] != 0 ? lengths[part] : std::strlen(parts[part]));
  if (!role().fatal.empty() && source.find(role().fatal) != std::string::npos) std::raise(SIGKILL);
  for (const std::string& name : role().corrupted) source = corrupted(source, name);
  source.insert(0, prelude());
  const char* whole = source.c_str();
  return next.clCreateProgramWithSource(context, 1, &whole, nullptr, status);
}

cl_int buildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* given,
                    void (*notify)(cl_program, void*), void* data) {
  std::string options = given != nullptr ? given : "";
  if (const size_t at = options.find(kLargeBuffers); at != std::string::npos && role().hasUnrestrictedSize)
    options.replace(at, kLargeBuffers.size(), kLargeBuffersMark);
  return next.clBuildProgram(program, count, devices, options.c_str(), notify, data);
}

}  // namespace

bool reachesLargeBuffers(cl_kernel kernel) {
  auto* program = ask<cl_program>(next.clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
  auto* device = ask<cl_device_id>(next.clGetProgramInfo, program, CL_PROGRAM_DEVICES);
  const auto options =
      ask<std::array<char, 4096>>(next.clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS);
  return std::string_view(options.data()).find(kLargeBuffersMark) != std::string_view::npos;
}

bool callsFloatAddition(cl_kernel kernel) {
  auto* program = ask<cl_program>(next.clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
  size_t bytes = 0;
  next.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, nullptr, &bytes);
  std::string source(bytes, '\0');
  next.clGetProgramInfo(program, CL_PROGRAM_SOURCE, bytes, source.data(), nullptr);
  return source.find("_global_atomic_fadd_f32((global") != std::string::npos;
}

void playPrograms(cl_icd_dispatch& table) {
  table.clCreateProgramWithSource = createProgramWithSource;
  table.clBuildProgram = buildProgram;
}

}  // namespace cocl::layer
