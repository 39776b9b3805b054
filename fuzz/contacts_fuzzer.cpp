// A line with an allowed contact, then the review.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "base/kernel.h"
#include "plaudit/run.h"
#include "screen/contact/contact_finder.h"

namespace plaudit {
namespace {

std::vector<Contact> contacts_in(std::string_view text, std::span<const std::string> allowed,
                                 bool disguised) {
  using enum ContactKind;
  constexpr std::array kAll = {kEmail, kPhone, kLink, kCard};
  ContactFinder::Scratch scratch;
  const std::span<const Contact> found =
      ContactFinder(kAll, allowed, disguised).find(text, scratch);
  std::vector<Contact> contacts(found.begin(), found.end());
  std::ranges::sort(contacts, {}, [](const Contact& contact) { return contact.span.begin; });
  std::size_t done = 0;
  for (const auto& [kind, span] : contacts) {
    if (span.begin < done || span.begin >= span.end || span.end > text.size()) std::abort();
    done = span.end;
  }
  return contacts;
}

}  // namespace
}  // namespace plaudit

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plaudit;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::vector<std::string> allowed{std::string(input.substr(0, input.find('\n')))};
  const std::string_view text = input.substr(std::min(size, allowed[0].size() + 1));
  contacts_in(text, allowed, true);
  for (const bool disguised : {false, true}) {
    const std::vector<Contact> expected = contacts_in(input, {}, disguised);
    for (const std::string& kernel : kernel_names()) {
      choose_kernel(kernel);
      if (contacts_in(input, {}, disguised) != expected) std::abort();
    }
  }
  return 0;
}
