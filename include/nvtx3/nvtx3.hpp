// NVTX's C++ interface. No profiler attaches to cocl, so the attributes keep their values and the ranges do nothing.
#ifndef NVTX3_CPP_DEFINITIONS_V1_0
#define NVTX3_CPP_DEFINITIONS_V1_0
#pragma GCC system_header

#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "nvToolsExt.h"

#define NVTX3_CPP_VERSION_MAJOR 1
#define NVTX3_CPP_VERSION_MINOR 0
#define NVTX3_CPP_INLINED_VERSION_MAJOR 1
#define NVTX3_CPP_INLINED_VERSION_MINOR 0

#if __cplusplus >= 201402L
#define __COCL_NVTX_CONSTEXPR constexpr
#else
#define __COCL_NVTX_CONSTEXPR
#endif

namespace nvtx3 {
inline namespace v1 {

class domain {
 public:
  struct global {};

  domain(const domain&) = delete;
  domain& operator=(const domain&) = delete;

  template <class Domain = global>
  static const domain& get() noexcept {
    static const domain instance{};
    return instance;
  }
  operator nvtxDomainHandle_t() const noexcept { return nullptr; }

 private:
  constexpr domain() noexcept {}
};

struct rgb {
  using component_type = uint8_t;
  constexpr rgb(component_type r, component_type g, component_type b) noexcept : red(r), green(g), blue(b) {}
  component_type red, green, blue;
};

struct argb final : rgb {
  constexpr argb(component_type a, component_type r, component_type g, component_type b) noexcept
      : rgb(r, g, b), alpha(a) {}
  component_type alpha;
};

class color {
 public:
  using value_type = uint32_t;
  constexpr explicit color(value_type value) noexcept : value_(value) {}
  constexpr color(argb parts) noexcept
      : value_(value_type{parts.alpha} << 24 | parts.red << 16 | parts.green << 8 | parts.blue) {}
  constexpr color(rgb parts) noexcept : color(argb(0xFF, parts.red, parts.green, parts.blue)) {}
  constexpr value_type get_value() const noexcept { return value_; }
  constexpr nvtxColorType_t get_type() const noexcept { return NVTX_COLOR_ARGB; }

 private:
  value_type value_;
};

class category {
 public:
  using id_type = uint32_t;
  constexpr explicit category(id_type id) noexcept : id_(id) {}
  constexpr id_type get_id() const noexcept { return id_; }

 private:
  id_type id_;
};

template <class Domain = domain::global>
class named_category_in final : public category {
 public:
  named_category_in(id_type id, const char* /*name*/) noexcept : category(id) {}
  named_category_in(id_type id, const wchar_t* /*name*/) noexcept : category(id) {}

  template <class Description>
  static const named_category_in& get() noexcept {
    static const named_category_in instance(Description::id, Description::name);
    return instance;
  }
};
using named_category = named_category_in<>;

template <class Domain = domain::global>
class registered_string_in {
 public:
  explicit registered_string_in(const char* /*text*/) noexcept {}
  explicit registered_string_in(const wchar_t* /*text*/) noexcept {}
  explicit registered_string_in(const std::string& /*text*/) noexcept {}
  explicit registered_string_in(const std::wstring& /*text*/) noexcept {}

  template <class Description>
  static const registered_string_in& get() noexcept {
    static const registered_string_in instance(Description::message);
    return instance;
  }
  nvtxStringHandle_t get_handle() const noexcept { return nullptr; }
};
using registered_string = registered_string_in<>;

class message {
 public:
  using value_type = nvtxMessageValue_t;
  constexpr message(const nvtxMessageType_t& type, const value_type& value) noexcept : type_(type), value_(value) {}
  constexpr message(const char* text) noexcept : message(NVTX_MESSAGE_TYPE_ASCII, {.ascii = text}) {}
  constexpr message(const wchar_t* text) noexcept : message(NVTX_MESSAGE_TYPE_UNICODE, {.unicode = text}) {}
  constexpr message(nvtxStringHandle_t text) noexcept : message(NVTX_MESSAGE_TYPE_REGISTERED, {.registered = text}) {}
  message(const std::string& text) noexcept : message(text.c_str()) {}
  message(const std::wstring& text) noexcept : message(text.c_str()) {}
  template <class Domain>
  message(const registered_string_in<Domain>& text) noexcept : message(text.get_handle()) {}
  constexpr value_type get_value() const noexcept { return value_; }
  constexpr nvtxMessageType_t get_type() const noexcept { return type_; }

 private:
  nvtxMessageType_t type_;
  value_type value_;
};

class payload {
 public:
  using value_type = nvtxEventAttributes_t::payload_t;
  constexpr payload(const nvtxPayloadType_t& type, const value_type& value) noexcept : type_(type), value_(value) {}
  constexpr explicit payload(int32_t value) noexcept : payload(NVTX_PAYLOAD_TYPE_INT32, {.iValue = value}) {}
  constexpr explicit payload(int64_t value) noexcept : payload(NVTX_PAYLOAD_TYPE_INT64, {.llValue = value}) {}
  constexpr explicit payload(uint32_t value) noexcept : payload(NVTX_PAYLOAD_TYPE_UNSIGNED_INT32, {.uiValue = value}) {}
  constexpr explicit payload(uint64_t value) noexcept
      : payload(NVTX_PAYLOAD_TYPE_UNSIGNED_INT64, {.ullValue = value}) {}
  constexpr explicit payload(float value) noexcept : payload(NVTX_PAYLOAD_TYPE_FLOAT, {.fValue = value}) {}
  constexpr explicit payload(double value) noexcept : payload(NVTX_PAYLOAD_TYPE_DOUBLE, {.dValue = value}) {}
  constexpr value_type get_value() const noexcept { return value_; }
  constexpr nvtxPayloadType_t get_type() const noexcept { return type_; }

 private:
  nvtxPayloadType_t type_;
  value_type value_;
};

// Made from a category, a color, a payload and a message, in any order. Of two of a kind, the first counts.
class event_attributes {
 public:
  using value_type = nvtxEventAttributes_t;
  constexpr event_attributes() noexcept : value_{NVTX_VERSION, sizeof(value_type)} {}
  template <class... Rest>
  __COCL_NVTX_CONSTEXPR explicit event_attributes(const category& first, const Rest&... rest) noexcept
      : event_attributes(rest...) {
    value_.category = first.get_id();
  }
  template <class... Rest>
  __COCL_NVTX_CONSTEXPR explicit event_attributes(const color& first, const Rest&... rest) noexcept
      : event_attributes(rest...) {
    value_.colorType = first.get_type();
    value_.color = first.get_value();
  }
  template <class... Rest>
  __COCL_NVTX_CONSTEXPR explicit event_attributes(const payload& first, const Rest&... rest) noexcept
      : event_attributes(rest...) {
    value_.payloadType = first.get_type();
    value_.payload = first.get_value();
  }
  template <class... Rest>
  __COCL_NVTX_CONSTEXPR explicit event_attributes(const message& first, const Rest&... rest) noexcept
      : event_attributes(rest...) {
    value_.messageType = first.get_type();
    value_.message = first.get_value();
  }
  constexpr const value_type* get() const noexcept { return &value_; }

 private:
  value_type value_;
};

struct range_handle {
  using value_type = nvtxRangeId_t;
  constexpr range_handle(std::nullptr_t = nullptr) noexcept : id_(0) {}
  constexpr explicit range_handle(value_type id) noexcept : id_(id) {}
  constexpr explicit operator bool() const noexcept { return id_ != 0; }
  constexpr value_type get_value() const noexcept { return id_; }
  friend constexpr bool operator==(range_handle a, range_handle b) noexcept { return a.id_ == b.id_; }
  friend constexpr bool operator!=(range_handle a, range_handle b) noexcept { return a.id_ != b.id_; }

 private:
  value_type id_;
};

// Each of the rest takes event_attributes, or what those are made from.
template <class Domain = domain::global>
class __attribute__((unused)) scoped_range_in {
 public:
  template <class... Attributes>
  explicit scoped_range_in(const Attributes&... /*attributes*/) noexcept {}
  scoped_range_in() noexcept {}
  scoped_range_in(const scoped_range_in&) = delete;
  scoped_range_in& operator=(const scoped_range_in&) = delete;
};
using scoped_range = scoped_range_in<>;

template <class Domain = domain::global>
class __attribute__((unused)) unique_range_in {
 public:
  template <class... Attributes>
  explicit unique_range_in(const Attributes&... /*attributes*/) noexcept {}
  unique_range_in() noexcept {}
  unique_range_in(unique_range_in&&) = default;
  unique_range_in& operator=(unique_range_in&&) = default;
};
using unique_range = unique_range_in<>;

template <class Domain = domain::global, class... Attributes>
range_handle start_range_in(const Attributes&... /*attributes*/) noexcept {
  return nullptr;
}
template <class... Attributes>
range_handle start_range(const Attributes&... /*attributes*/) noexcept {
  return nullptr;
}
template <class Domain = domain::global>
void end_range_in(range_handle /*range*/) noexcept {}
inline void end_range(range_handle /*range*/) noexcept {}

template <class Domain = domain::global, class... Attributes>
void mark_in(const Attributes&... /*attributes*/) noexcept {}
template <class... Attributes>
void mark(const Attributes&... /*attributes*/) noexcept {}

}  // namespace v1
}  // namespace nvtx3

#undef __COCL_NVTX_CONSTEXPR

#define NVTX3_V1_FUNC_RANGE_IN(Domain) static_cast<void>(0);
#define NVTX3_V1_FUNC_RANGE_IF_IN(Domain, condition) static_cast<void>(condition);
#define NVTX3_V1_FUNC_RANGE() NVTX3_V1_FUNC_RANGE_IN(::nvtx3::domain::global)
#define NVTX3_V1_FUNC_RANGE_IF(condition) NVTX3_V1_FUNC_RANGE_IF_IN(::nvtx3::domain::global, condition)
#define NVTX3_FUNC_RANGE NVTX3_V1_FUNC_RANGE
#define NVTX3_FUNC_RANGE_IF NVTX3_V1_FUNC_RANGE_IF
#define NVTX3_FUNC_RANGE_IN NVTX3_V1_FUNC_RANGE_IN
#define NVTX3_FUNC_RANGE_IF_IN NVTX3_V1_FUNC_RANGE_IF_IN

#endif
