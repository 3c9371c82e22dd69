/* NVML, which describes devices. docs/libraries.md says which functions have an answer. */
#ifndef COCL_NVML_H
#define COCL_NVML_H
#pragma GCC system_header

#define NVML_API_VERSION 12
#define NVML_API_VERSION_STR "12"
#define DECLDIR

typedef enum nvmlReturn_enum {
#define COCL_NVML_STATUS(name, value, text) name = value,
#include "cocl/nvml_statuses.def"
} nvmlReturn_t;

#include "cocl/nvml_constants.h"
#include "cocl/nvml_enums.h"
#include "cocl/nvml_fields.h"
#include "cocl/nvml_structs.h"

#define NVML_STRUCT_VERSION(name, number) ((unsigned)sizeof(nvml##name##_v##number##_t) | (unsigned)(number) << 24)
#define NVML_CUDA_DRIVER_VERSION_MAJOR(version) ((version) / 1000)
#define NVML_CUDA_DRIVER_VERSION_MINOR(version) ((version) / 10 % 100)
#define NVML_DEVICE_PCI_BUS_ID_FMT_ARGS(info) (info)->domain, (info)->bus, (info)->device
#define NVML_POWER_SMOOTHING_IDX_FROM_FIELD_VAL(field) ((field) - NVML_FI_PWR_SMOOTHING_ENABLED)

#define COCL_NVML_BITS(word, first, mask) ((word) >> (first) & (mask))
#define NVML_NVLINK_ERROR_COUNTER_BER_GET(word, part) \
  COCL_NVML_BITS(word, NVML_NVLINK_##part##_SHIFT, NVML_NVLINK_##part##_WIDTH)
#define NVML_GPU_FABRIC_HEALTH_GET(word, part) \
  COCL_NVML_BITS(word, NVML_GPU_FABRIC_HEALTH_MASK_SHIFT##part, NVML_GPU_FABRIC_HEALTH_MASK_WIDTH##part)
#define NVML_GPU_FABRIC_HEALTH_TEST(word, part, state) \
  (NVML_GPU_FABRIC_HEALTH_MASK##part##state == NVML_GPU_FABRIC_HEALTH_GET(word, part))

#define NVML_255_MASK_BIT_GET_PTR(bit, set) ((set)->mask[(bit) / 32] & 1U << (bit) % 32)
#define NVML_255_MASK_BIT_SET_PTR(bit, set) ((set)->mask[(bit) / 32] |= 1U << (bit) % 32)
#define NVML_255_MASK_BIT_GET(bit, set) NVML_255_MASK_BIT_GET_PTR(bit, &(set))
#define NVML_255_MASK_BIT_SET(bit, set) NVML_255_MASK_BIT_SET_PTR(bit, &(set))

#ifdef __cplusplus
extern "C" {
#endif

const char* nvmlErrorString(nvmlReturn_t result);
#define COCL_NVML(name, ...) nvmlReturn_t name(__VA_ARGS__);
#define COCL_NVML_UNSUPPORTED COCL_NVML
#include "cocl/nvml_functions.def"

#ifdef __cplusplus
}
#endif

/* A plain name means the function's latest version. */
#ifndef NVML_NO_UNVERSIONED_FUNC_DEFS
#define nvmlBlacklistDeviceInfo_t nvmlExcludedDeviceInfo_t
#define nvmlClocksThrottleReasonAll nvmlClocksEventReasonAll
#define nvmlClocksThrottleReasonApplicationsClocksSetting nvmlClocksEventReasonApplicationsClocksSetting
#define nvmlClocksThrottleReasonDisplayClockSetting nvmlClocksEventReasonDisplayClockSetting
#define nvmlClocksThrottleReasonGpuIdle nvmlClocksEventReasonGpuIdle
#define nvmlClocksThrottleReasonNone nvmlClocksEventReasonNone
#define nvmlClocksThrottleReasonSwPowerCap nvmlClocksEventReasonSwPowerCap
#define nvmlClocksThrottleReasonSwThermalSlowdown nvmlClocksEventReasonSwThermalSlowdown
#define nvmlClocksThrottleReasonSyncBoost nvmlClocksEventReasonSyncBoost
#define nvmlClocksThrottleReasonUserDefinedClocks nvmlClocksEventReasonApplicationsClocksSetting
#define nvmlComputeInstanceGetInfo nvmlComputeInstanceGetInfo_v2
#define nvmlDeviceGetAttributes nvmlDeviceGetAttributes_v2
#define nvmlDeviceGetComputeRunningProcesses nvmlDeviceGetComputeRunningProcesses_v3
#define nvmlDeviceGetCount nvmlDeviceGetCount_v2
#define nvmlDeviceGetDriverModel nvmlDeviceGetDriverModel_v2
#define nvmlDeviceGetGpuInstancePossiblePlacements nvmlDeviceGetGpuInstancePossiblePlacements_v2
#define nvmlDeviceGetGraphicsRunningProcesses nvmlDeviceGetGraphicsRunningProcesses_v3
#define nvmlDeviceGetGridLicensableFeatures nvmlDeviceGetGridLicensableFeatures_v4
#define nvmlDeviceGetHandleByIndex nvmlDeviceGetHandleByIndex_v2
#define nvmlDeviceGetHandleByPciBusId nvmlDeviceGetHandleByPciBusId_v2
#define nvmlDeviceGetMPSComputeRunningProcesses nvmlDeviceGetMPSComputeRunningProcesses_v3
#define nvmlDeviceGetNvLinkRemotePciInfo nvmlDeviceGetNvLinkRemotePciInfo_v2
#define nvmlDeviceGetPciInfo nvmlDeviceGetPciInfo_v3
#define nvmlDeviceRemoveGpu nvmlDeviceRemoveGpu_v2
#define nvmlEventSetWait nvmlEventSetWait_v2
#define nvmlGetBlacklistDeviceCount nvmlGetExcludedDeviceCount
#define nvmlGetBlacklistDeviceInfoByIndex nvmlGetExcludedDeviceInfoByIndex
#define nvmlInit nvmlInit_v2
#define nvmlVgpuInstanceGetLicenseInfo nvmlVgpuInstanceGetLicenseInfo_v2
#endif

#endif
