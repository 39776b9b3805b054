#include "server/page_files.h"

#include <array>

namespace plaudit::server {
namespace {

struct PageFile {
  std::string_view name;
  std::string_view text;
};

constexpr auto kPageFiles = std::to_array<PageFile>({
#include "page_files.inc"
});

std::string_view media_type(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/plain; charset=utf-8";
}

}  // namespace

std::optional<Response> page_file(std::string_view path) {
  constexpr std::string_view kFolder = "/page/";
  if (path != "/" && !path.starts_with(kFolder)) return std::nullopt;
  const std::string_view name = path == "/" ? "index.html" : path.substr(kFolder.size());
  for (const PageFile& file : kPageFiles) {
    if (file.name != name) continue;
    return Response{.type = media_type(name),
                    .body = std::string(file.text),
                    .headers = {{"Content-Security-Policy",
                                 "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
                                 "form-action 'self'; frame-ancestors 'none'"}}};
  }
  return std::nullopt;
}

}  // namespace plaudit::server
