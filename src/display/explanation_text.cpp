#include "display/explanation_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "display/escape.h"

namespace plaudit::display {
namespace {

constexpr std::size_t kLeastQuotationWidth = 20;

/// The numbers of a column, with their decimal points in line. None is rounded.
class NumberColumn {
 public:
  explicit NumberColumn(std::size_t header_width) : header_width_(header_width) {}

  void measure(std::string_view number) {
    const std::size_t point = std::min(number.find('.'), number.size());
    whole_ = std::max(whole_, point);
    fraction_ = std::max(fraction_, number.size() - point);
  }

  std::size_t width() const { return std::max(header_width_, whole_ + fraction_); }

  std::string operator()(std::string number) const {
    if (fraction_ > 0) {
      if (number.find('.') == std::string::npos) number += '.';
      number.resize(number.find('.') + fraction_, '0');
    }
    return fmt::format("{:>{}}", number, width());
  }

 private:
  std::size_t header_width_;
  std::size_t whole_ = 0;
  std::size_t fraction_ = 0;
};

std::string with_sign(Points points) {
  return fmt::format("{}{}", points > Points{} ? "+" : "", points.to_string());
}

/// Wraps at the terminal's width. The highlight is set line by line, so that no indent has it.
void write_quotation(const Quotation& quotation, std::string label, std::string_view color,
                     TextOutput& output) {
  const std::string_view mark = output.has_color() || quotation.hit.empty() ? "" : kHitMark;
  std::string text = printable(quotation.before);
  const std::size_t hit_begin = text.size();
  text += fmt::format("{0}{1}{0}", mark, printable(quotation.hit));
  const std::size_t hit_end = text.size();
  text += printable(quotation.after);

  const std::size_t width =
      std::max(output.width(), label.size() + kLeastQuotationWidth) - label.size();
  for (const std::string_view line : wrap(text, width)) {
    const std::size_t at = line.data() - text.data();
    const std::size_t from = std::clamp(hit_begin, at, at + line.size()) - at;
    const std::size_t to = std::clamp(hit_end, at, at + line.size()) - at;
    output.write(fmt::format(
        "{}{}{}{}\n", output.styled(label, kFaint), line.substr(0, from),
        output.styled(output.styled(line.substr(from, to - from), color), kBold), line.substr(to)));
    label.assign(label.size(), ' ');
  }
}

class ExplanationText {
 public:
  ExplanationText(const Explanation& explanation, TextOutput& output) : output_(output) {
    points_.measure(with_sign(explanation.points));
    for (const TermEvidence& term : explanation.terms) {
      points_.measure(with_sign(term.points));
      count_ += term.count;
      for (const Quotation& quotation : term.quotations) {
        row_width_ = std::max(row_width_, fmt::formatted_size("{}", quotation.row));
      }
    }
    counts_.measure(std::to_string(count_));
  }

  void write_header() {
    const std::string header =
        fmt::format("{:>{}}  {:>{}}  term", "points", points_.width(), "count", counts_.width());
    output_.write(output_.styled(header, kBold) + '\n');
  }

  void write_term(const TermEvidence& term) {
    const std::string_view color = term.points < Points{} ? kRed : kGreen;
    output_.write(
        fmt::format("{}  {}  {}{}\n", output_.styled(points_(with_sign(term.points)), color),
                    counts_(std::to_string(term.count)),
                    output_.styled(printable(term.term), kBold), term.negated ? " (negated)" : ""));
    for (const Quotation& quotation : term.quotations) {
      write_quotation(quotation,
                      fmt::format("{:{}}row {:<{}}  ", "", points_.width() + counts_.width() + 4,
                                  quotation.row, row_width_),
                      color, output_);
    }
  }

  void write_sum(Points points, std::string_view label) {
    const std::string sum = fmt::format("{}  {}  {}", points_(with_sign(points)),
                                        counts_(std::to_string(count_)), label);
    output_.write(output_.styled(sum, kBold) + '\n');
  }

 private:
  TextOutput& output_;
  NumberColumn points_{std::string_view("points").size()};
  NumberColumn counts_{std::string_view("count").size()};
  std::int64_t count_ = 0;
  std::size_t row_width_ = 0;
};

}  // namespace

void write_explanation(const Explanation& explanation, std::string_view category,
                       TextOutput& output) {
  ExplanationText text(explanation, output);
  text.write_header();
  for (const TermEvidence& term : explanation.terms) text.write_term(term);
  const std::int64_t reviews = explanation.tally.reviews;
  text.write_sum(
      explanation.points,
      printable(fmt::format("{} for {}, from {} review{}", category.empty() ? "total" : category,
                            explanation.id, reviews, reviews == 1 ? "" : "s")));
}

void write_sentences(const Explanation& explanation, TextOutput& output) {
  const Tally& tally = explanation.tally;
  const std::string summary =
      tally.reviews == 0 ? "no review takes a view"
                         : fmt::format("a mean approval of {:.1f}, from {} review{} with a view",
                                       tally.total.to_double() / static_cast<double>(tally.reviews),
                                       tally.reviews, tally.reviews == 1 ? "" : "s");
  output.write(output.styled(printable(explanation.id) + ": " + summary, kBold) + '\n');
  std::size_t row_width = 0;
  for (const SentenceEvidence& sentence : explanation.sentences) {
    row_width = std::max(row_width, fmt::formatted_size("{}", sentence.quotation.row));
  }
  const SentenceEvidence* previous = nullptr;
  for (const SentenceEvidence& sentence : explanation.sentences) {
    const std::string_view color = sentence.raises ? kGreen : kRed;
    if (previous == nullptr || previous->raises != sentence.raises) {
      output.write(fmt::format(
          "\n{}\n",
          output.styled(sentence.raises ? "Raised the score" : "Lowered the score", color)));
    }
    previous = &sentence;
    Quotation shown = sentence.quotation;
    if (shown.before.empty() && shown.after.empty()) std::swap(shown.before, shown.hit);
    write_quotation(shown, fmt::format("  row {:<{}}  ", shown.row, row_width), color, output);
  }
}

}  // namespace plaudit::display
