#include "writer.hpp"

#include <capnp/serialize-packed.h>
#include <kj/io.h>

#include "acu/plugin.hpp"
#include "report/message.hpp"

namespace acu::acurep {

void Writer::add(acu_message record) {
  if (record.byte_count > kMaxRecordBytes / 2) throw Error("a record is over the limit of 128 MiB");
  report::Kept kept(record);
  const auto root = kept.root<schema::Record>();
  index_ += bytes_of(
      IndexEntry{offset_, static_cast<uint32_t>(root.which()), root.isWorkload() ? root.getWorkload().getKernel() : 0});

  capnp::MallocMessageBuilder copy(record.byte_count / sizeof(capnp::word));
  copy.setRoot(root);
  kj::VectorOutputStream packed;
  capnp::writePackedMessage(packed, copy);
  add_frame(FrameType::kRecord, {packed.getArray().asChars().begin(), packed.getArray().size()});
}

void Writer::add_index() {
  index_ += bytes_of(offset_);
  add_frame(FrameType::kIndex, index_);
}

void Writer::add_frame(FrameType type, std::string_view payload) {
  FrameHeader frame{0, type, static_cast<uint32_t>(payload.size())};
  frame.checksum = checksum(frame, payload);
  std::string bytes(offset_ == sizeof(Header) ? bytes_of(Header{}) : "");
  bytes.append(bytes_of(frame)).append(payload);
  call(destination_.write, destination_.context, bytes.data(), bytes.size());
  offset_ += sizeof frame + payload.size();
}

}  // namespace acu::acurep
