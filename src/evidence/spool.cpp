#include "evidence/spool.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

#include "engine/scan.h"
#include "plaudit/error.h"

namespace plaudit {
namespace {

std::string temporary_folder() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

[[noreturn]] void fail() {
  const std::string cause = std::generic_category().message(errno);
  throw Error(fmt::format("cannot keep a copy of the input in {}: {}. Set TMPDIR to another folder",
                          temporary_folder(), cause));
}

std::FILE* open_nameless_file() {
  std::string path = temporary_folder() + "/plaudit-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) fail();
  unlink(path.c_str());
  std::FILE* file = fdopen(descriptor, "w");
  if (file == nullptr) fail();
  return file;
}

struct Destination {
  std::FILE* file;
  std::uint64_t next_row = 1;
};

/// Writes CSV, so that reading it back needs no code of its own.
class SpoolWorker : public BatchWorker {
 public:
  explicit SpoolWorker(Destination& destination) : destination_(destination) {}

  void process(const Batch& batch) override { batch_ = &batch; }

  void commit() override {
    for (std::size_t review = 0; review < batch_->size(); ++review) {
      while (destination_.next_row++ < batch_->rows[review]) write(",left out\n");
      write("\"");
      write_quoted(batch_->ids[review]);
      write("\",\"");
      for (const std::string_view text : batch_->texts_of(review)) {
        write_quoted(text);
        write("\n");
      }
      write("\"\n");
    }
  }

 private:
  void write(std::string_view bytes) const {
    if (bytes.empty()) return;
    if (std::fwrite(bytes.data(), 1, bytes.size(), destination_.file) != bytes.size()) fail();
  }

  void write_quoted(std::string_view text) const {
    for (std::size_t quote = 0; (quote = text.find('"')) != std::string_view::npos;) {
      write(text.substr(0, quote));
      write("\"\"");
      text.remove_prefix(quote + 1);
    }
    write(text);
  }

  Destination& destination_;
  const Batch* batch_ = nullptr;
};

}  // namespace

Spool::Spool(const Reviews& reviews, const RunOptions& run)
    : file_(open_nameless_file(), &std::fclose) {
  Destination destination{file_.get()};
  if (std::fputs("id,text\n", file_.get()) == EOF) fail();
  scan_with<SpoolWorker>(reviews, {.ordered = true}, run, destination);
  if (std::fflush(file_.get()) != 0) fail();
}

Reviews Spool::reviews() const {
  std::rewind(file_.get());  // On some systems, opening /dev/fd shares the position.
  return Reviews::from_files({fmt::format("/dev/fd/{}", fileno(file_.get()))},
                             {.id_column = "id",
                              .text_columns = {"text"},
                              .format = InputFormat::kCsv,
                              .separator = ',',
                              .quoting = Quoting::kDouble,
                              .skip_lines = 0,
                              .max_record_bytes = std::size_t{1} << 30});
}

}  // namespace plaudit
