// A message is its length in 8 bytes, and then that many bytes.
#include "image/protocol.h"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace cocl::image {
namespace {

constexpr uint64_t kLongestMessage = uint64_t{1} << 32;

template <class Byte, class Transfer>
bool transferAll(Byte* bytes, size_t count, Transfer transfer) {
  while (count > 0) {
    const ssize_t done = TEMP_FAILURE_RETRY(transfer(bytes, count));
    if (done <= 0) return false;
    bytes += done;
    count -= done;
  }
  return true;
}

// One byte, with room for one descriptor.
struct Packet {
  Packet() {
    header.msg_iov = &part;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }
  Packet(const Packet&) = delete;
  Packet& operator=(const Packet&) = delete;

  char byte = 0;
  iovec part{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{};
};

}  // namespace

bool sendMessage(int socket, std::string_view message) {
  const auto write = [&](const char* bytes, size_t count) { return send(socket, bytes, count, MSG_NOSIGNAL); };
  const uint64_t length = message.size();
  return transferAll(reinterpret_cast<const char*>(&length), sizeof length, write) &&
         transferAll(message.data(), message.size(), write);
}

std::optional<std::string> receiveMessage(int socket) {
  const auto read = [&](char* bytes, size_t count) { return recv(socket, bytes, count, 0); };
  uint64_t length = 0;
  if (!transferAll(reinterpret_cast<char*>(&length), sizeof length, read) || length > kLongestMessage)
    return std::nullopt;
  std::string message(length, '\0');
  return transferAll(message.data(), message.size(), read) ? std::optional(std::move(message)) : std::nullopt;
}

bool sendDescriptor(int socket, int descriptor) {
  Packet packet;
  cmsghdr* rights = CMSG_FIRSTHDR(&packet.header);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(sizeof descriptor);
  std::memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
  return TEMP_FAILURE_RETRY(sendmsg(socket, &packet.header, MSG_NOSIGNAL)) > 0;
}

std::optional<int> receiveDescriptor(int socket) {
  Packet packet;
  if (TEMP_FAILURE_RETRY(recvmsg(socket, &packet.header, 0)) <= 0) return std::nullopt;
  const cmsghdr* rights = CMSG_FIRSTHDR(&packet.header);
  if (rights == nullptr || rights->cmsg_type != SCM_RIGHTS) return std::nullopt;
  int descriptor = -1;
  std::memcpy(&descriptor, CMSG_DATA(rights), sizeof descriptor);
  return descriptor;
}

}  // namespace cocl::image
