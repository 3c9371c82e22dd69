#include "runtime/api/launches.h"

#include "runtime/api/handles.h"
#include "runtime/api/texture_references.h"
#include "runtime/launch/launch.h"

namespace cocl::runtime {

LaunchAttributes readLaunchAttributes(std::span<const cudaLaunchAttribute> attributes) {
  LaunchAttributes asked;
  for (const auto& [id, padding, value] : attributes) {
    switch (id) {
      case cudaLaunchAttributeCooperative: asked.isCooperative = value.cooperative != 0; break;
      case cudaLaunchAttributeProgrammaticEvent: asked.events.push_back(value.programmaticEvent.event); break;
      case cudaLaunchAttributeLaunchCompletionEvent: asked.events.push_back(value.launchCompletionEvent.event); break;
      case cudaLaunchAttributeClusterDimension:
        if (value.clusterDim.x > 1 || value.clusterDim.y > 1 || value.clusterDim.z > 1)
          unsupported("a cluster of blocks");
        break;
      case cudaLaunchAttributeDeviceUpdatableKernelNode:
        if (value.deviceUpdatableKernelNode.deviceUpdatable != 0) unsupported("updating a graph from a kernel");
        break;
      default: require(id <= cudaLaunchAttributePreferredSharedMemoryCarveout);
    }
  }
  return asked;
}

void submitLaunch(Stream& stream, Launch launch, const LaunchAttributes& attributes) {
  refreshTextureReferences();
  launch.isCooperative = attributes.isCooperative;
  if (launch.isCooperative) checkCooperative(stream.context, launch);
  stream.submit(std::move(launch));
  for (cudaEvent_t event : attributes.events) eventHandles().get(event)->record(stream, cudaEventRecordDefault);
}

}  // namespace cocl::runtime
