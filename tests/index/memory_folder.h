#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "index/bytes.h"
#include "index/folder.h"
#include "plaudit/error.h"

namespace plaudit::testing {

/// A folder in memory, for one thread, that knows what a power cut would leave of it.
class MemoryFolder : public index::Folder {
 public:
  using Files = std::map<std::string, index::Bytes>;

  explicit MemoryFolder(const Files& files = {}) {
    for (const auto& [name, bytes] : files) {
      names_[name] = std::make_shared<Content>(Content{bytes, bytes.size()});
    }
    synced_names_ = names_;
  }

  /// Called before each operation. Throw an Error from it to fail that operation.
  std::function<void()> before_operation = [] {};

  Files files() const {
    Files files;
    for (const auto& [name, content] : names_) files[name] = content->bytes;
    return files;
  }

  /// Everything that a power cut could leave: the content that was synced, under the names that
  /// were synced and any subset of the later changes to them.
  std::vector<Files> after_power_cut() const {
    std::vector<Files> outcomes;
    for (std::size_t subset = 0; subset < std::size_t{1} << changes_.size(); ++subset) {
      Names names = synced_names_;
      for (std::size_t change = 0; change < changes_.size(); ++change) {
        if ((subset >> change & 1) != 0) changes_[change](names);
      }
      Files& files = outcomes.emplace_back();
      for (const auto& [name, content] : names) {
        files[name].assign(content->bytes.begin(), content->bytes.begin() + content->synced);
      }
    }
    return outcomes;
  }

  const std::string& path() const override { return path_; }

  std::unique_ptr<index::ReadableFile> open(const std::string& name) const override {
    before_operation();
    const auto found = names_.find(name);
    return found == names_.end() ? nullptr : std::make_unique<File>(*this, found->second);
  }

  std::vector<std::string> list() const override {
    before_operation();
    std::vector<std::string> names;
    names.reserve(names_.size());
    for (const auto& [name, content] : names_) names.push_back(name);
    return names;
  }

  std::unique_ptr<Lock> try_lock() override {
    before_operation();
    return std::make_unique<Lock>();
  }

  std::unique_ptr<index::WritableFile> create(const std::string& name) override {
    const auto content = std::make_shared<Content>();
    change([=](Names& names) { names[name] = content; });
    return std::make_unique<File>(*this, content);
  }

  void rename(const std::string& from, const std::string& to) override {
    change([from, to, content = names_.at(from)](Names& names) {
      names.erase(from);
      names[to] = content;
    });
  }

  void remove(const std::string& name) override {
    change([=](Names& names) { names.erase(name); });
  }

  void sync() override {
    before_operation();
    synced_names_ = names_;
    changes_.clear();
  }

 private:
  struct Content {
    index::Bytes bytes;
    std::size_t synced = 0;
  };
  using Names = std::map<std::string, std::shared_ptr<Content>>;

  class File : public index::ReadableFile, public index::WritableFile {
   public:
    File(const MemoryFolder& folder, std::shared_ptr<Content> content)
        : folder_(folder), content_(std::move(content)) {}

    std::uint64_t size() const override { return content_->bytes.size(); }

    std::size_t read(std::uint64_t offset, std::span<std::uint8_t> out) const override {
      folder_.before_operation();
      const auto rest = index::ByteSpan(content_->bytes).subspan(std::min(offset, size()));
      const std::size_t count = std::min(rest.size(), out.size());
      std::copy_n(rest.begin(), count, out.begin());
      return count;
    }

    /// A write that fails has written half, as on a disk that fills.
    void append(index::ByteSpan bytes) override {
      index::put_bytes(bytes.first(bytes.size() / 2), content_->bytes);
      folder_.before_operation();
      index::put_bytes(bytes.subspan(bytes.size() / 2), content_->bytes);
    }

    void sync() override {
      folder_.before_operation();
      content_->synced = content_->bytes.size();
    }

   private:
    const MemoryFolder& folder_;
    std::shared_ptr<Content> content_;
  };

  void change(const std::function<void(Names&)>& apply) {
    before_operation();
    apply(names_);
    changes_.push_back(apply);
  }

  std::string path_ = "memory";
  Names names_;
  Names synced_names_;
  std::vector<std::function<void(Names&)>> changes_;
};

}  // namespace plaudit::testing
