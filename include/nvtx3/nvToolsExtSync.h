/* NVTX annotations for locks and their kin. See nvToolsExt.h. */
#ifndef NVTOOLSEXT_SYNC_V3
#define NVTOOLSEXT_SYNC_V3
#pragma GCC system_header

#include "nvToolsExt.h"

#define NVTX_SYNCUSER_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxSyncUserAttributes_t))
#define NVTX_RESOURCE_CLASS_SYNC_OS 2
#define NVTX_RESOURCE_CLASS_SYNC_PTHREAD 3

typedef enum nvtxResourceSyncPosixThreadType_t {
  NVTX_RESOURCE_TYPE_SYNC_PTHREAD_MUTEX = NVTX_RESOURCE_MAKE_TYPE(SYNC_PTHREAD, 1),
  NVTX_RESOURCE_TYPE_SYNC_PTHREAD_CONDITION,
  NVTX_RESOURCE_TYPE_SYNC_PTHREAD_RWLOCK,
  NVTX_RESOURCE_TYPE_SYNC_PTHREAD_BARRIER,
  NVTX_RESOURCE_TYPE_SYNC_PTHREAD_SPINLOCK,
  NVTX_RESOURCE_TYPE_SYNC_PTHREAD_ONCE
} nvtxResourceSyncPosixThreadType_t;
typedef enum nvtxResourceSyncWindowsType_t {
  NVTX_RESOURCE_TYPE_SYNC_WINDOWS_MUTEX = NVTX_RESOURCE_MAKE_TYPE(SYNC_OS, 1),
  NVTX_RESOURCE_TYPE_SYNC_WINDOWS_SEMAPHORE,
  NVTX_RESOURCE_TYPE_SYNC_WINDOWS_EVENT,
  NVTX_RESOURCE_TYPE_SYNC_WINDOWS_CRITICAL_SECTION,
  NVTX_RESOURCE_TYPE_SYNC_WINDOWS_SRWLOCK
} nvtxResourceSyncWindowsType_t;
typedef enum nvtxResourceSyncLinuxType_t {
  NVTX_RESOURCE_TYPE_SYNC_LINUX_MUTEX = NVTX_RESOURCE_MAKE_TYPE(SYNC_OS, 1),
  NVTX_RESOURCE_TYPE_SYNC_LINUX_FUTEX,
  NVTX_RESOURCE_TYPE_SYNC_LINUX_SEMAPHORE,
  NVTX_RESOURCE_TYPE_SYNC_LINUX_COMPLETION,
  NVTX_RESOURCE_TYPE_SYNC_LINUX_SPINLOCK,
  NVTX_RESOURCE_TYPE_SYNC_LINUX_SEQLOCK,
  NVTX_RESOURCE_TYPE_SYNC_LINUX_RCU
} nvtxResourceSyncLinuxType_t;
typedef nvtxResourceSyncLinuxType_t nvtxResourceSyncAndroidType_t;

typedef struct nvtxSyncUser* nvtxSyncUser_t;
typedef struct nvtxSyncUserAttributes_v0 {
  uint16_t version;
  uint16_t size;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxSyncUserAttributes_v0, nvtxSyncUserAttributes_t;

/* clang-format off */
COCL_NVTX_QUERY(nvtxSyncUser_t, nvtxDomainSyncUserCreate,
                (nvtxDomainHandle_t domain, const nvtxSyncUserAttributes_t* attributes), NULL)
COCL_NVTX_NOTE(nvtxDomainSyncUserDestroy, (nvtxSyncUser_t lock))
COCL_NVTX_NOTE(nvtxDomainSyncUserAcquireStart, (nvtxSyncUser_t lock))
COCL_NVTX_NOTE(nvtxDomainSyncUserAcquireFailed, (nvtxSyncUser_t lock))
COCL_NVTX_NOTE(nvtxDomainSyncUserAcquireSuccess, (nvtxSyncUser_t lock))
COCL_NVTX_NOTE(nvtxDomainSyncUserReleasing, (nvtxSyncUser_t lock))
/* clang-format on */

#endif
