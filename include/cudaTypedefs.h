/* The types of pointers to the functions of cuda.h, for use with cuGetProcAddress. */
#ifndef CUDATYPEDEFS_H
#define CUDATYPEDEFS_H

#include "cuda.h"

#include "cocl_api/cuda_pointers.inc"

/* For these, the plain name is that of a later version than the one that cuda.h declares under it. */
#define PFN_cuGraphInstantiate PFN_cuGraphInstantiateWithFlags_v11040
#undef PFN_cuDeviceGetUuid
#define PFN_cuDeviceGetUuid PFN_cuDeviceGetUuid_v11040
#undef PFN_cuCtxCreate
#define PFN_cuCtxCreate PFN_cuCtxCreate_v11040
#undef PFN_cuGraphGetEdges
#define PFN_cuGraphGetEdges PFN_cuGraphGetEdges_v12030
#undef PFN_cuGraphNodeGetDependencies
#define PFN_cuGraphNodeGetDependencies PFN_cuGraphNodeGetDependencies_v12030
#undef PFN_cuGraphNodeGetDependentNodes
#define PFN_cuGraphNodeGetDependentNodes PFN_cuGraphNodeGetDependentNodes_v12030
#undef PFN_cuGraphAddDependencies
#define PFN_cuGraphAddDependencies PFN_cuGraphAddDependencies_v12030
#undef PFN_cuGraphRemoveDependencies
#define PFN_cuGraphRemoveDependencies PFN_cuGraphRemoveDependencies_v12030
#undef PFN_cuGraphAddNode
#define PFN_cuGraphAddNode PFN_cuGraphAddNode_v12030

#endif
