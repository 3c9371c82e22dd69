/* NVTX annotations. No profiler attaches to cocl, so each does what NVIDIA's does without one: nothing. */
#ifndef NVTX_VERSION
#define NVTX_VERSION 3
#pragma GCC system_header

#include <stddef.h>
#include <stdint.h>

#define NVTX_API
#define NVTX_DECLSPEC
#define NVTX_INLINE_STATIC static __inline__
#define NVTX_SUCCESS 0
#define NVTX_FAIL 1
#define NVTX_ERR_INIT_LOAD_PROPERTY 2
#define NVTX_ERR_INIT_ACCESS_LIBRARY 3
#define NVTX_ERR_INIT_LOAD_LIBRARY 4
#define NVTX_ERR_INIT_MISSING_LIBRARY_ENTRY_POINT 5
#define NVTX_ERR_INIT_FAILED_LIBRARY_ENTRY_POINT 6
#define NVTX_ERR_NO_INJECTION_LIBRARY_AVAILABLE 7
#define NVTX_NO_PUSH_POP_TRACKING ((int)-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_RESOURCE_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxResourceAttributes_t))
#define NVTX_RESOURCE_MAKE_TYPE(kind, index) ((uint32_t)NVTX_RESOURCE_CLASS_##kind << 16 | (uint32_t)(index))
#define NVTX_RESOURCE_CLASS_GENERIC 1

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st nvtxDomainRegistration;
typedef struct nvtxStringRegistration_st nvtxStringRegistration;
typedef nvtxDomainRegistration* nvtxDomainHandle_t;
typedef nvtxStringRegistration* nvtxStringHandle_t;
typedef struct nvtxResourceHandle* nvtxResourceHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN = 0, NVTX_COLOR_ARGB = 1 } nvtxColorType_t;
typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN = 0,
  NVTX_MESSAGE_TYPE_ASCII = 1,
  NVTX_MESSAGE_TYPE_UNICODE = 2,
  NVTX_MESSAGE_TYPE_REGISTERED = 3
} nvtxMessageType_t;
typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN = 0,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64 = 1,
  NVTX_PAYLOAD_TYPE_INT64 = 2,
  NVTX_PAYLOAD_TYPE_DOUBLE = 3,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32 = 4,
  NVTX_PAYLOAD_TYPE_INT32 = 5,
  NVTX_PAYLOAD_TYPE_FLOAT = 6
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
  const char* ascii;
  const wchar_t* unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version;
  uint16_t size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType;
  int32_t reserved0;
  union payload_t {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_v2;
typedef nvtxEventAttributes_v2 nvtxEventAttributes_t;

typedef enum nvtxResourceGenericType_t {
  NVTX_RESOURCE_TYPE_UNKNOWN = 0,
  NVTX_RESOURCE_TYPE_GENERIC_POINTER = NVTX_RESOURCE_MAKE_TYPE(GENERIC, 1),
  NVTX_RESOURCE_TYPE_GENERIC_HANDLE = NVTX_RESOURCE_MAKE_TYPE(GENERIC, 2),
  NVTX_RESOURCE_TYPE_GENERIC_THREAD_NATIVE = NVTX_RESOURCE_MAKE_TYPE(GENERIC, 3),
  NVTX_RESOURCE_TYPE_GENERIC_THREAD_POSIX = NVTX_RESOURCE_MAKE_TYPE(GENERIC, 4)
} nvtxResourceGenericType_t;

typedef struct nvtxResourceAttributes_v0 {
  uint16_t version;
  uint16_t size;
  int32_t identifierType;
  union identifier_t {
    const void* pValue;
    uint64_t ullValue;
  } identifier;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxResourceAttributes_v0;
typedef nvtxResourceAttributes_v0 nvtxResourceAttributes_t;

/* libnvToolsExt is these same definitions with another linkage. */
#ifndef COCL_NVTX_LINKAGE
#define COCL_NVTX_LINKAGE static __inline__
#endif
/* A name is in parentheses since a program may have defined it away, and still get this header through Thrust. */
#define COCL_NVTX_NOTE(name, parameters) \
  COCL_NVTX_LINKAGE void(name) parameters {}
#define COCL_NVTX_QUERY(Result, name, parameters, result) \
  COCL_NVTX_LINKAGE Result(name) parameters { return result; }
#define COCL_NVTX_NAMING(stem, Object)                       \
  COCL_NVTX_NOTE(stem##A, (Object object, const char* name)) \
  COCL_NVTX_NOTE(stem##W, (Object object, const wchar_t* name))

/* clang-format off */
COCL_NVTX_NOTE(nvtxInitialize, (const void* reserved))
COCL_NVTX_NOTE(nvtxMarkA, (const char* message))
COCL_NVTX_NOTE(nvtxMarkW, (const wchar_t* message))
COCL_NVTX_NOTE(nvtxMarkEx, (const nvtxEventAttributes_t* event))
COCL_NVTX_QUERY(int, nvtxRangePushA, (const char* message), NVTX_NO_PUSH_POP_TRACKING)
COCL_NVTX_QUERY(int, nvtxRangePushW, (const wchar_t* message), NVTX_NO_PUSH_POP_TRACKING)
COCL_NVTX_QUERY(int, nvtxRangePushEx, (const nvtxEventAttributes_t* event), NVTX_NO_PUSH_POP_TRACKING)
COCL_NVTX_QUERY(int, nvtxRangePop, (void), NVTX_NO_PUSH_POP_TRACKING)
COCL_NVTX_QUERY(nvtxRangeId_t, nvtxRangeStartA, (const char* message), 0)
COCL_NVTX_QUERY(nvtxRangeId_t, nvtxRangeStartW, (const wchar_t* message), 0)
COCL_NVTX_QUERY(nvtxRangeId_t, nvtxRangeStartEx, (const nvtxEventAttributes_t* event), 0)
COCL_NVTX_NOTE(nvtxRangeEnd, (nvtxRangeId_t range))
COCL_NVTX_NAMING(nvtxNameCategory, uint32_t)
COCL_NVTX_NAMING(nvtxNameOsThread, uint32_t)
COCL_NVTX_QUERY(nvtxDomainHandle_t, nvtxDomainCreateA, (const char* name), NULL)
COCL_NVTX_QUERY(nvtxDomainHandle_t, nvtxDomainCreateW, (const wchar_t* name), NULL)
COCL_NVTX_NOTE(nvtxDomainDestroy, (nvtxDomainHandle_t domain))
COCL_NVTX_QUERY(nvtxStringHandle_t, nvtxDomainRegisterStringA, (nvtxDomainHandle_t domain, const char* string), NULL)
COCL_NVTX_QUERY(nvtxStringHandle_t, nvtxDomainRegisterStringW, (nvtxDomainHandle_t domain, const wchar_t* string), NULL)
COCL_NVTX_NOTE(nvtxDomainNameCategoryA, (nvtxDomainHandle_t domain, uint32_t category, const char* name))
COCL_NVTX_NOTE(nvtxDomainNameCategoryW, (nvtxDomainHandle_t domain, uint32_t category, const wchar_t* name))
COCL_NVTX_NOTE(nvtxDomainMarkEx, (nvtxDomainHandle_t domain, const nvtxEventAttributes_t* event))
COCL_NVTX_QUERY(int, nvtxDomainRangePushEx,
                (nvtxDomainHandle_t domain, const nvtxEventAttributes_t* event), NVTX_NO_PUSH_POP_TRACKING)
COCL_NVTX_QUERY(int, nvtxDomainRangePop, (nvtxDomainHandle_t domain), NVTX_NO_PUSH_POP_TRACKING)
COCL_NVTX_QUERY(nvtxRangeId_t, nvtxDomainRangeStartEx,
                (nvtxDomainHandle_t domain, const nvtxEventAttributes_t* event), 0)
COCL_NVTX_NOTE(nvtxDomainRangeEnd, (nvtxDomainHandle_t domain, nvtxRangeId_t range))
COCL_NVTX_QUERY(nvtxResourceHandle_t, nvtxDomainResourceCreate,
                (nvtxDomainHandle_t domain, nvtxResourceAttributes_t* attributes), NULL)
COCL_NVTX_NOTE(nvtxDomainResourceDestroy, (nvtxResourceHandle_t resource))
/* clang-format on */

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainNameCategory nvtxDomainNameCategoryA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA

#endif
