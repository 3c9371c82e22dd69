/* NVML's handles and structures. nvml.h includes this. */
#ifndef COCL_NVML_STRUCTS_H
#define COCL_NVML_STRUCTS_H

typedef struct nvmlComputeInstance_st* nvmlComputeInstance_t;
typedef struct nvmlDevice_st* nvmlDevice_t;
typedef struct nvmlEventSet_st* nvmlEventSet_t;
typedef struct nvmlGpmSample_st* nvmlGpmSample_t;
typedef struct nvmlGpuInstance_st* nvmlGpuInstance_t;
typedef struct nvmlUnit_st* nvmlUnit_t;
typedef unsigned nvmlDeviceArchitecture_t, nvmlBusType_t, nvmlFanControlPolicy_t, nvmlPowerSource_t, nvmlVgpuTypeId_t,
    nvmlVgpuInstance_t, nvmlAffinityScope_t;
typedef unsigned char nvmlPowerScopeType_t, nvmlGpuFabricState_t;

typedef struct {
  unsigned version, domain, bus, device, pciDeviceId, pciSubSystemId, baseClass, subClass;
  char busId[32];
} nvmlPciInfoExt_v1_t, nvmlPciInfoExt_t;
typedef struct nvmlPciInfo_st {
  char busIdLegacy[16];
  unsigned domain, bus, device, pciDeviceId, pciSubSystemId;
  char busId[32];
} nvmlPciInfo_t;
typedef struct nvmlEccErrorCounts_st {
  unsigned long long l1Cache, l2Cache, deviceMemory, registerFile;
} nvmlEccErrorCounts_t;
typedef struct nvmlUtilization_st {
  unsigned gpu, memory;
} nvmlUtilization_t;
typedef struct nvmlMemory_st {
  unsigned long long total, free, used;
} nvmlMemory_t;
typedef struct nvmlMemory_v2_st {
  unsigned version;
  unsigned long long total, reserved, free, used;
} nvmlMemory_v2_t;
typedef struct nvmlBAR1Memory_st {
  unsigned long long bar1Total, bar1Free, bar1Used;
} nvmlBAR1Memory_t;
typedef struct nvmlProcessInfo_v1_st {
  unsigned pid;
  unsigned long long usedGpuMemory;
} nvmlProcessInfo_v1_t;
typedef struct nvmlProcessInfo_v2_st {
  unsigned pid;
  unsigned long long usedGpuMemory;
  unsigned gpuInstanceId, computeInstanceId;
} nvmlProcessInfo_v2_t, nvmlProcessInfo_t;
typedef struct {
  unsigned pid;
  unsigned long long usedGpuMemory;
  unsigned gpuInstanceId, computeInstanceId;
  unsigned long long usedGpuCcProtectedMemory;
} nvmlProcessDetail_v1_t;
typedef struct {
  unsigned version, mode, numProcArrayEntries;
  nvmlProcessDetail_v1_t* procArray;
} nvmlProcessDetailList_v1_t, nvmlProcessDetailList_t;
typedef struct nvmlDeviceAttributes_st {
  unsigned multiprocessorCount, sharedCopyEngineCount, sharedDecoderCount, sharedEncoderCount, sharedJpegCount,
      sharedOfaCount, gpuInstanceSliceCount, computeInstanceSliceCount;
  unsigned long long memorySizeMB;
} nvmlDeviceAttributes_t;
typedef struct {
  unsigned isC2cEnabled;
} nvmlC2cModeInfo_v1_t;
typedef struct nvmlRowRemapperHistogramValues_st {
  unsigned max, high, partial, low, none;
} nvmlRowRemapperHistogramValues_t;
typedef struct nvmlNvLinkUtilizationControl_st {
  nvmlNvLinkUtilizationCountUnits_t units;
  nvmlNvLinkUtilizationCountPktTypes_t pktfilter;
} nvmlNvLinkUtilizationControl_t;
typedef struct nvmlBridgeChipInfo_st {
  nvmlBridgeChipType_t type;
  unsigned fwVersion;
} nvmlBridgeChipInfo_t;
typedef struct nvmlBridgeChipHierarchy_st {
  unsigned char bridgeCount;
  nvmlBridgeChipInfo_t bridgeChipInfo[128];
} nvmlBridgeChipHierarchy_t;
typedef union nvmlValue_st {
  double dVal;
  int siVal;
  unsigned uiVal;
  unsigned long ulVal;
  unsigned long long ullVal;
  long long sllVal;
  unsigned short usVal;
} nvmlValue_t;
typedef struct nvmlSample_st {
  unsigned long long timeStamp;
  nvmlValue_t sampleValue;
} nvmlSample_t;
typedef struct nvmlViolationTime_st {
  unsigned long long referenceTime, violationTime;
} nvmlViolationTime_t;
typedef struct {
  unsigned count;
  struct {
    nvmlThermalController_t controller;
    int defaultMinTemp, defaultMaxTemp, currentTemp;
    nvmlThermalTarget_t target;
  } sensor[3];
} nvmlGpuThermalSettings_t;
typedef struct {
  unsigned version, index;
  nvmlCoolerControl_t signalType;
  nvmlCoolerTarget_t target;
} nvmlCoolerInfo_v1_t, nvmlCoolerInfo_t;
typedef struct {
  unsigned version;
  nvmlEnableState_t encryptionState;
} nvmlDramEncryptionInfo_v1_t, nvmlDramEncryptionInfo_t;
typedef struct {
  unsigned version;
  int marginTemperature;
} nvmlMarginTemperature_v1_t, nvmlMarginTemperature_t;
typedef struct nvmlClkMonFaultInfo_struct {
  unsigned clkApiDomain, clkDomainFaultMask;
} nvmlClkMonFaultInfo_t;
typedef struct nvmlClkMonStatus_status {
  unsigned bGlobalStatus, clkMonListSize;
  nvmlClkMonFaultInfo_t clkMonList[32];
} nvmlClkMonStatus_t;
typedef struct {
  unsigned version;
  nvmlClockType_t type;
  nvmlPstates_t pstate;
  int clockOffsetMHz, minClockOffsetMHz, maxClockOffsetMHz;
} nvmlClockOffset_v1_t, nvmlClockOffset_t;
typedef struct {
  unsigned version, fan, speed;
} nvmlFanSpeedInfo_v1_t, nvmlFanSpeedInfo_t;
typedef struct {
  unsigned version;
  char str[2048];
} nvmlDevicePerfModes_v1_t, nvmlDevicePerfModes_t;
typedef struct {
  unsigned version;
  char str[2048];
} nvmlDeviceCurrentClockFreqs_v1_t, nvmlDeviceCurrentClockFreqs_t;
typedef struct nvmlProcessUtilizationSample_st {
  unsigned pid;
  unsigned long long timeStamp;
  unsigned smUtil, memUtil, encUtil, decUtil;
} nvmlProcessUtilizationSample_t;
typedef struct {
  unsigned long long timeStamp;
  unsigned pid, smUtil, memUtil, encUtil, decUtil, jpgUtil, ofaUtil;
} nvmlProcessUtilizationInfo_v1_t;
typedef struct {
  unsigned version, processSamplesCount;
  unsigned long long lastSeenTimeStamp;
  nvmlProcessUtilizationInfo_v1_t* procUtilArray;
} nvmlProcessesUtilizationInfo_v1_t, nvmlProcessesUtilizationInfo_t;
typedef struct {
  unsigned version;
  unsigned long long aggregateUncParity, aggregateUncSecDed, aggregateCor, volatileUncParity, volatileUncSecDed,
      volatileCor, aggregateUncBucketL2, aggregateUncBucketSm, aggregateUncBucketPcie, aggregateUncBucketMcu,
      aggregateUncBucketOther;
  unsigned bThresholdExceeded;
} nvmlEccSramErrorStatus_v1_t, nvmlEccSramErrorStatus_t;
typedef struct {
  unsigned version;
  unsigned char ibGuid[16], rackGuid[16], chassisPhysicalSlotNumber, computeSlotIndex, nodeIndex, peerType, moduleId;
} nvmlPlatformInfo_v1_t;
typedef struct {
  unsigned version;
  unsigned char ibGuid[16], chassisSerialNumber[16], slotNumber, trayIndex, hostId, peerType, moduleId;
} nvmlPlatformInfo_v2_t, nvmlPlatformInfo_t;
typedef struct nvmlGpuDynamicPstatesInfo_st {
  unsigned flags;
  struct {
    unsigned bIsPresent, percentage, incThreshold, decThreshold;
  } utilization[8];
} nvmlGpuDynamicPstatesInfo_t;
typedef struct {
  unsigned version;
  nvmlPowerScopeType_t powerScope;
  unsigned powerValueMw;
} nvmlPowerValue_v2_t;
typedef struct {
  unsigned version, mode;
} nvmlVgpuHeterogeneousMode_v1_t, nvmlVgpuHeterogeneousMode_t;
typedef struct {
  unsigned version, placementId;
} nvmlVgpuPlacementId_v1_t, nvmlVgpuPlacementId_t;
typedef struct {
  unsigned version, placementSize, count;
  unsigned* placementIds;
} nvmlVgpuPlacementList_v1_t;
typedef struct {
  unsigned version, placementSize, count;
  unsigned* placementIds;
  unsigned mode;
} nvmlVgpuPlacementList_v2_t, nvmlVgpuPlacementList_t;
typedef struct {
  unsigned version;
  unsigned long long bar1Size;
} nvmlVgpuTypeBar1Info_v1_t, nvmlVgpuTypeBar1Info_t;
typedef struct nvmlVgpuInstanceUtilizationSample_st {
  nvmlVgpuInstance_t vgpuInstance;
  unsigned long long timeStamp;
  nvmlValue_t smUtil, memUtil, encUtil, decUtil;
} nvmlVgpuInstanceUtilizationSample_t;
typedef struct {
  unsigned long long timeStamp;
  nvmlVgpuInstance_t vgpuInstance;
  nvmlValue_t smUtil, memUtil, encUtil, decUtil, jpgUtil, ofaUtil;
} nvmlVgpuInstanceUtilizationInfo_v1_t;
typedef struct {
  unsigned version;
  nvmlValueType_t sampleValType;
  unsigned vgpuInstanceCount;
  unsigned long long lastSeenTimeStamp;
  nvmlVgpuInstanceUtilizationInfo_v1_t* vgpuUtilArray;
} nvmlVgpuInstancesUtilizationInfo_v1_t, nvmlVgpuInstancesUtilizationInfo_t;
typedef struct nvmlVgpuProcessUtilizationSample_st {
  nvmlVgpuInstance_t vgpuInstance;
  unsigned pid;
  char processName[64];
  unsigned long long timeStamp;
  unsigned smUtil, memUtil, encUtil, decUtil;
} nvmlVgpuProcessUtilizationSample_t;
typedef struct {
  char processName[64];
  unsigned long long timeStamp;
  nvmlVgpuInstance_t vgpuInstance;
  unsigned pid, smUtil, memUtil, encUtil, decUtil, jpgUtil, ofaUtil;
} nvmlVgpuProcessUtilizationInfo_v1_t;
typedef struct {
  unsigned version, vgpuProcessCount;
  unsigned long long lastSeenTimeStamp;
  nvmlVgpuProcessUtilizationInfo_v1_t* vgpuProcUtilArray;
} nvmlVgpuProcessesUtilizationInfo_v1_t, nvmlVgpuProcessesUtilizationInfo_t;
typedef struct {
  unsigned version;
  unsigned long long size;
} nvmlVgpuRuntimeState_v1_t, nvmlVgpuRuntimeState_t;
typedef union {
  struct {
    unsigned avgFactor, timeslice;
  } vgpuSchedDataWithARR;
  struct {
    unsigned timeslice;
  } vgpuSchedData;
} nvmlVgpuSchedulerParams_t;
typedef struct nvmlVgpuSchedulerLogEntries_st {
  unsigned long long timestamp, timeRunTotal, timeRun;
  unsigned swRunlistId;
  unsigned long long targetTimeSlice, cumulativePreemptionTime;
} nvmlVgpuSchedulerLogEntry_t;
typedef struct nvmlVgpuSchedulerLog_st {
  unsigned engineId, schedulerPolicy, arrMode;
  nvmlVgpuSchedulerParams_t schedulerParams;
  unsigned entriesCount;
  nvmlVgpuSchedulerLogEntry_t logEntries[200];
} nvmlVgpuSchedulerLog_t;
typedef struct nvmlVgpuSchedulerGetState_st {
  unsigned schedulerPolicy, arrMode;
  nvmlVgpuSchedulerParams_t schedulerParams;
} nvmlVgpuSchedulerGetState_t;
typedef union {
  struct {
    unsigned avgFactor, frequency;
  } vgpuSchedDataWithARR;
  struct {
    unsigned timeslice;
  } vgpuSchedData;
} nvmlVgpuSchedulerSetParams_t;
typedef struct nvmlVgpuSchedulerSetState_st {
  unsigned schedulerPolicy, enableARRMode;
  nvmlVgpuSchedulerSetParams_t schedulerParams;
} nvmlVgpuSchedulerSetState_t;
typedef struct nvmlVgpuSchedulerCapabilities_st {
  unsigned supportedSchedulers[3], maxTimeslice, minTimeslice, isArrModeSupported, maxFrequencyForARR,
      minFrequencyForARR, maxAvgFactorForARR, minAvgFactorForARR;
} nvmlVgpuSchedulerCapabilities_t;
typedef struct nvmlVgpuLicenseExpiry_st {
  unsigned year;
  unsigned short month, day, hour, min, sec;
  unsigned char status;
} nvmlVgpuLicenseExpiry_t;
typedef struct nvmlVgpuLicenseInfo_st {
  unsigned char isLicensed;
  nvmlVgpuLicenseExpiry_t licenseExpiry;
  unsigned currentState;
} nvmlVgpuLicenseInfo_t;
typedef struct nvmlGridLicenseExpiry_st {
  unsigned year;
  unsigned short month, day, hour, min, sec;
  unsigned char status;
} nvmlGridLicenseExpiry_t;
typedef struct nvmlGridLicensableFeature_st {
  nvmlGridLicenseFeatureCode_t featureCode;
  unsigned featureState;
  char licenseInfo[128], productName[128];
  unsigned featureEnabled;
  nvmlGridLicenseExpiry_t licenseExpiry;
} nvmlGridLicensableFeature_t;
typedef struct nvmlGridLicensableFeatures_st {
  int isGridLicenseSupported;
  unsigned licensableFeaturesCount;
  nvmlGridLicensableFeature_t gridLicensableFeatures[3];
} nvmlGridLicensableFeatures_t;
typedef struct nvmlNvLinkPowerThres_st {
  unsigned lowPwrThreshold;
} nvmlNvLinkPowerThres_t;
typedef struct nvmlFieldValue_st {
  unsigned fieldId, scopeId;
  long long timestamp, latencyUsec;
  nvmlValueType_t valueType;
  nvmlReturn_t nvmlReturn;
  nvmlValue_t value;
} nvmlFieldValue_t;
typedef struct nvmlHwbcEntry_st {
  unsigned hwbcId;
  char firmwareVersion[32];
} nvmlHwbcEntry_t;
typedef struct nvmlLedState_st {
  char cause[256];
  nvmlLedColor_t color;
} nvmlLedState_t;
typedef struct nvmlUnitInfo_st {
  char name[96], id[96], serial[96], firmwareVersion[96];
} nvmlUnitInfo_t;
typedef struct nvmlPSUInfo_st {
  char state[256];
  unsigned current, voltage, power;
} nvmlPSUInfo_t;
typedef struct nvmlUnitFanInfo_st {
  unsigned speed;
  nvmlFanState_t state;
} nvmlUnitFanInfo_t;
typedef struct nvmlUnitFanSpeeds_st {
  nvmlUnitFanInfo_t fans[24];
  unsigned count;
} nvmlUnitFanSpeeds_t;
typedef struct nvmlEventData_st {
  nvmlDevice_t device;
  unsigned long long eventType, eventData;
  unsigned gpuInstanceId, computeInstanceId;
} nvmlEventData_t;
typedef struct nvmlAccountingStats_st {
  unsigned gpuUtilization, memoryUtilization;
  unsigned long long maxMemoryUsage, time, startTime;
  unsigned isRunning, reserved[5];
} nvmlAccountingStats_t;
typedef struct nvmlEncoderSessionInfo_st {
  unsigned sessionId, pid;
  nvmlVgpuInstance_t vgpuInstance;
  nvmlEncoderType_t codecType;
  unsigned hResolution, vResolution, averageFps, averageLatency;
} nvmlEncoderSessionInfo_t;
typedef struct nvmlFBCStats_st {
  unsigned sessionsCount, averageFPS, averageLatency;
} nvmlFBCStats_t;
typedef struct nvmlFBCSessionInfo_st {
  unsigned sessionId, pid;
  nvmlVgpuInstance_t vgpuInstance;
  unsigned displayOrdinal;
  nvmlFBCSessionType_t sessionType;
  unsigned sessionFlags, hMaxResolution, vMaxResolution, hResolution, vResolution, averageFPS, averageLatency;
} nvmlFBCSessionInfo_t;
typedef struct nvmlConfComputeSystemCaps_st {
  unsigned cpuCaps, gpusCaps;
} nvmlConfComputeSystemCaps_t;
typedef struct nvmlConfComputeSystemState_st {
  unsigned environment, ccFeature, devToolsMode;
} nvmlConfComputeSystemState_t;
typedef struct {
  unsigned version, environment, ccFeature, devToolsMode, multiGpuMode;
} nvmlSystemConfComputeSettings_v1_t, nvmlSystemConfComputeSettings_t;
typedef struct nvmlConfComputeMemSizeInfo_st {
  unsigned long long protectedMemSizeKib, unprotectedMemSizeKib;
} nvmlConfComputeMemSizeInfo_t;
typedef struct nvmlConfComputeGpuCertificate_st {
  unsigned certChainSize, attestationCertChainSize;
  unsigned char certChain[4096], attestationCertChain[5120];
} nvmlConfComputeGpuCertificate_t;
typedef struct nvmlConfComputeGpuAttestationReport_st {
  unsigned isCecAttestationReportPresent, attestationReportSize, cecAttestationReportSize;
  unsigned char nonce[32], attestationReport[8192], cecAttestationReport[4096];
} nvmlConfComputeGpuAttestationReport_t;
typedef struct nvmlConfComputeSetKeyRotationThresholdInfo_st {
  unsigned version;
  unsigned long long maxAttackerAdvantage;
} nvmlConfComputeSetKeyRotationThresholdInfo_v1_t, nvmlConfComputeSetKeyRotationThresholdInfo_t;
typedef struct nvmlConfComputeGetKeyRotationThresholdInfo_st {
  unsigned version;
  unsigned long long attackerAdvantage;
} nvmlConfComputeGetKeyRotationThresholdInfo_v1_t, nvmlConfComputeGetKeyRotationThresholdInfo_t;
typedef struct {
  unsigned char clusterUuid[16];
  nvmlReturn_t status;
  unsigned cliqueId;
  nvmlGpuFabricState_t state;
} nvmlGpuFabricInfo_t;
typedef struct {
  unsigned version;
  unsigned char clusterUuid[16];
  nvmlReturn_t status;
  unsigned cliqueId;
  nvmlGpuFabricState_t state;
  unsigned healthMask;
} nvmlGpuFabricInfo_v2_t, nvmlGpuFabricInfoV_t;
typedef struct {
  unsigned version;
  char branch[80];
} nvmlSystemDriverBranchInfo_v1_t, nvmlSystemDriverBranchInfo_t;
typedef struct {
  unsigned version;
  nvmlTemperatureSensors_t sensorType;
  int temperature;
} nvmlTemperature_v1_t, nvmlTemperature_t;
typedef struct {
  unsigned version;
  unsigned char bwModes[23], totalBwModes;
} nvmlNvlinkSupportedBwModes_v1_t, nvmlNvlinkSupportedBwModes_t;
typedef struct {
  unsigned version, bIsBest;
  unsigned char bwMode;
} nvmlNvlinkGetBwMode_v1_t, nvmlNvlinkGetBwMode_t;
typedef struct {
  unsigned version, bSetBest;
  unsigned char bwMode;
} nvmlNvlinkSetBwMode_v1_t, nvmlNvlinkSetBwMode_t;
typedef struct nvmlVgpuVersion_st {
  unsigned minVersion, maxVersion;
} nvmlVgpuVersion_t;
typedef struct nvmlVgpuMetadata_st {
  unsigned version, revision;
  nvmlVgpuGuestInfoState_t guestInfoState;
  char guestDriverVersion[80], hostDriverVersion[80];
  unsigned reserved[6], vgpuVirtualizationCaps, guestVgpuVersion, opaqueDataSize;
  char opaqueData[4];
} nvmlVgpuMetadata_t;
typedef struct nvmlVgpuPgpuMetadata_st {
  unsigned version, revision;
  char hostDriverVersion[80];
  unsigned pgpuVirtualizationCaps, reserved[5];
  nvmlVgpuVersion_t hostSupportedVgpuRange;
  unsigned opaqueDataSize;
  char opaqueData[4];
} nvmlVgpuPgpuMetadata_t;
typedef struct nvmlVgpuPgpuCompatibility_st {
  nvmlVgpuVmCompatibility_t vgpuVmCompatibility;
  nvmlVgpuPgpuCompatibilityLimitCode_t compatibilityLimitCode;
} nvmlVgpuPgpuCompatibility_t;
typedef struct nvmlExcludedDeviceInfo_st {
  nvmlPciInfo_t pciInfo;
  char uuid[80];
} nvmlExcludedDeviceInfo_t;
typedef struct nvmlGpuInstancePlacement_st {
  unsigned start, size;
} nvmlGpuInstancePlacement_t;
typedef struct nvmlGpuInstanceProfileInfo_st {
  unsigned id, isP2pSupported, sliceCount, instanceCount, multiprocessorCount, copyEngineCount, decoderCount,
      encoderCount, jpegCount, ofaCount;
  unsigned long long memorySizeMB;
} nvmlGpuInstanceProfileInfo_t;
typedef struct nvmlGpuInstanceProfileInfo_v2_st {
  unsigned version, id, isP2pSupported, sliceCount, instanceCount, multiprocessorCount, copyEngineCount, decoderCount,
      encoderCount, jpegCount, ofaCount;
  unsigned long long memorySizeMB;
  char name[96];
} nvmlGpuInstanceProfileInfo_v2_t;
typedef struct nvmlGpuInstanceProfileInfo_v3_st {
  unsigned version, id, sliceCount, instanceCount, multiprocessorCount, copyEngineCount, decoderCount, encoderCount,
      jpegCount, ofaCount;
  unsigned long long memorySizeMB;
  char name[96];
  unsigned capabilities;
} nvmlGpuInstanceProfileInfo_v3_t;
typedef struct nvmlGpuInstanceInfo_st {
  nvmlDevice_t device;
  unsigned id, profileId;
  nvmlGpuInstancePlacement_t placement;
} nvmlGpuInstanceInfo_t;
typedef struct nvmlComputeInstancePlacement_st {
  unsigned start, size;
} nvmlComputeInstancePlacement_t;
typedef struct nvmlComputeInstanceProfileInfo_st {
  unsigned id, sliceCount, instanceCount, multiprocessorCount, sharedCopyEngineCount, sharedDecoderCount,
      sharedEncoderCount, sharedJpegCount, sharedOfaCount;
} nvmlComputeInstanceProfileInfo_t;
typedef struct nvmlComputeInstanceProfileInfo_v2_st {
  unsigned version, id, sliceCount, instanceCount, multiprocessorCount, sharedCopyEngineCount, sharedDecoderCount,
      sharedEncoderCount, sharedJpegCount, sharedOfaCount;
  char name[96];
} nvmlComputeInstanceProfileInfo_v2_t;
typedef struct nvmlComputeInstanceProfileInfo_v3_st {
  unsigned version, id, sliceCount, instanceCount, multiprocessorCount, sharedCopyEngineCount, sharedDecoderCount,
      sharedEncoderCount, sharedJpegCount, sharedOfaCount;
  char name[96];
  unsigned capabilities;
} nvmlComputeInstanceProfileInfo_v3_t;
typedef struct nvmlComputeInstanceInfo_st {
  nvmlDevice_t device;
  nvmlGpuInstance_t gpuInstance;
  unsigned id, profileId;
  nvmlComputeInstancePlacement_t placement;
} nvmlComputeInstanceInfo_t;
typedef struct {
  unsigned metricId;
  nvmlReturn_t nvmlReturn;
  double value;
  struct {
    char* shortName;
    char* longName;
    char* unit;
  } metricInfo;
} nvmlGpmMetric_t;
typedef struct {
  unsigned version, numMetrics;
  nvmlGpmSample_t sample1, sample2;
  nvmlGpmMetric_t metrics[98];
} nvmlGpmMetricsGet_t;
typedef struct {
  unsigned version, isSupportedDevice;
} nvmlGpmSupport_t;
typedef struct {
  unsigned version, capMask;
} nvmlDeviceCapabilities_v1_t, nvmlDeviceCapabilities_t;
typedef struct {
  unsigned mask[8];
} nvmlMask255_t;
typedef struct {
  unsigned version, profileId, priority;
  nvmlMask255_t conflictingMask;
} nvmlWorkloadPowerProfileInfo_v1_t, nvmlWorkloadPowerProfileInfo_t;
typedef struct {
  unsigned version;
  nvmlMask255_t perfProfilesMask;
  nvmlWorkloadPowerProfileInfo_t perfProfile[255];
} nvmlWorkloadPowerProfileProfilesInfo_v1_t, nvmlWorkloadPowerProfileProfilesInfo_t;
typedef struct {
  unsigned version;
  nvmlMask255_t perfProfilesMask, requestedProfilesMask, enforcedProfilesMask;
} nvmlWorkloadPowerProfileCurrentProfiles_v1_t, nvmlWorkloadPowerProfileCurrentProfiles_t;
typedef struct {
  unsigned version;
  nvmlMask255_t requestedProfilesMask;
} nvmlWorkloadPowerProfileRequestedProfiles_v1_t, nvmlWorkloadPowerProfileRequestedProfiles_t;
typedef struct {
  unsigned version, profileId, paramId;
  double value;
} nvmlPowerSmoothingProfile_v1_t, nvmlPowerSmoothingProfile_t;
typedef struct {
  unsigned version;
  nvmlEnableState_t state;
} nvmlPowerSmoothingState_v1_t, nvmlPowerSmoothingState_t;

#endif
