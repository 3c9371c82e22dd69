#include "runtime/ahead/prepare.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "runtime/launch/fast_paths.h"
#include "runtime/program/build_options.h"
#include "runtime/stream/context.h"

namespace cocl::runtime {
namespace {

Launch ordinaryLaunch(Device& device, const std::shared_ptr<Function>& function, const LaunchOutline& outline) {
  Launch launch{.function = function,
                .grid = {},
                .block = {outline.block[0], outline.block[1], outline.block[2]},
                .sharedBytes = outline.sharedBytes,
                .parameters = std::vector<char>(function->parameterBytes)};
  // PTX gets other code if what it takes for a pointer leads into no allocation.
  if (function->module.image().program) {
    const Address address = function->module.segment(primaryContext(device), image::Segment::Constant);
    for (size_t end = sizeof address; end <= launch.parameters.size(); end += sizeof address)
      std::memcpy(&launch.parameters[end - sizeof address], &address, sizeof address);
  }
  return launch;
}

// PoCL makes the machine code at the first launch of each shape. It also does so when it is asked for a binary, for the
// shape in this variable. It keeps the first value that it reads, so each shape takes a copy of the process, in which
// it needs none of its threads.
void linkForPocl(const BuiltKernel& built, const std::string& shape) {
  const pid_t copy = fork();
  if (copy == 0) {
    setenv("POCL_BINARY_SPECIALIZE_WG", shape.c_str(), 1);
    cl_program program = nullptr;
    clGetKernelInfo(built.kernel.get(), CL_KERNEL_PROGRAM, sizeof(cl_program), &program, nullptr);
    std::_Exit(cl::info<size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES) != 0 ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  int status = 0;
  if (copy < 0 || TEMP_FAILURE_RETRY(waitpid(copy, &status, 0)) != copy || status != 0)
    fail(cudaErrorInvalidPtx, "the driver failed to make its machine code");
}

void linkForPocl(const BuiltKernel& built, const image::KernelCode& code, dim3 block) {
  const dim3 group = groupOf(code, block);
  const std::string shape = text(group.x, "-", group.y, "-", group.z, "-goffs0");
  linkForPocl(built, shape + "-smallgrid");
  // A grid is small with under 65,535 work-items along each axis, as it nearly always is if each is a whole block.
  if (code.workGroup != image::WorkGroup::OneItem) linkForPocl(built, shape);
}

}  // namespace

void useSettingsForPreparing() {
  setenv("COCL_SPECIALIZE", "0", 1);
  setenv("COCL_POSTPONE_OPTIMIZING", "0", 1);
  for (const char* variable : {"COCL_TIMINGS", "COCL_DUMP_CL", "COCL_LOAD_CL"}) unsetenv(variable);
}

void buildKernelAhead(Device& device, const std::shared_ptr<Function>& function, const LaunchOutline& outline,
                      FastPaths fastPaths) {
  Planner& planner = function->plannerOn(device);
  const Launch launch = ordinaryLaunch(device, function, outline);
  const Conditions conditions{.stackLimit = image::kDefaultStackBytes, .guarded = outline.guarded};
  Plan plan = planner.plan(launch, conditions);
  while (fastPaths == FastPaths::Checked) {
    const image::Target trusted = trustedTarget(device, *plan.target, *function, plan.code());
    if (trusted == *plan.target) break;
    planner.retarget(trusted);
    plan = planner.plan(launch, conditions);
  }
  const BuiltKernel& built = planner.builds.builtKernelOf(*plan.build);
  if (device.capabilities().quirks.linksAtLaunch) linkForPocl(built, plan.code(), launch.block);
  // A launch that learnt of the optimised build any sooner would wait for its machine code.
  UnoptimizedBuild::noteOptimized(
      device, driverSourceOf(device, planner.builds.source(), plan.code(), plan.build->target, plan.build->facts));
}

// These are the facts that Planner starts with on such a target.
void translateKernelAhead(const CodeSource& source, const image::Target& target, const LaunchOutline& outline) {
  image::LaunchFacts facts;
  facts.fixesBlock = source.kernel().maxThreads != 0;
  if (facts.fixesBlock) facts.block = outline.block;
  std::ignore = source.codeFor(target, facts);
}

}  // namespace cocl::runtime
