#include "index/extents.h"

namespace plaudit::index {

ExtentReader::ExtentReader(const Folder& folder, const std::string& name, Checksums checksums)
    : path_(folder.path_of(name)), file_(folder.open(name)), checksums_(checksums) {
  if (!file_) throw_damaged(path_, "this file is missing");
  size_ = file_->size();
}

ByteReader ExtentReader::read(const Extent& extent, Bytes& buffer) const {
  const ByteReader reader = read_unverified(extent.offset, extent.size, buffer);
  verify(reader.rest(), extent.checksum);
  return reader;
}

ByteReader ExtentReader::read_unverified(std::uint64_t offset, std::uint64_t size,
                                         Bytes& buffer) const {
  if (offset > size_ || size > size_ - offset) throw_damaged(path_, "this file is cut off");
  const auto bytes = room_for(size + kPadding, buffer).first(size);
  if (file_->read(offset, bytes) != size) throw_damaged(path_, "this file is cut off");
  return {bytes, path_};
}

ByteReader ExtentReader::read_sealed(Bytes& buffer) const {
  const std::uint32_t expected = seal();
  return read({0, size_ - sizeof expected, expected}, buffer);
}

std::uint32_t ExtentReader::seal() const {
  Bytes buffer;
  constexpr std::size_t kSize = sizeof(std::uint32_t);
  return read_unverified(size_ - kSize, kSize, buffer).fixed<std::uint32_t>();
}

void ExtentReader::verify(ByteSpan bytes, std::uint32_t expected) const {
  if (checksums_ == Checksums::kVerify && checksum(bytes) != expected) {
    throw_damaged(path_, "a checksum does not match");
  }
}

Extent ExtentWriter::write(ByteSpan bytes) {
  constexpr std::size_t kWriteBytes = std::size_t{1} << 20;
  const Extent extent{size_, bytes.size(), checksum(bytes)};
  size_ += bytes.size();
  put_bytes(bytes, pending_);
  if (pending_.size() >= kWriteBytes) {
    file_->append(pending_);
    pending_.clear();
  }
  return extent;
}

void ExtentWriter::finish() {
  file_->append(pending_);
  pending_.clear();
  file_->sync();
}

}  // namespace plaudit::index
