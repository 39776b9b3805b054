#include "match/matcher.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "match/matcher_walk.h"

namespace plaudit {

Matcher::Matcher(std::vector<Term> terms, Negation negation)
    : patterns_(std::move(terms)),
      term_count_(patterns_.size()),
      has_denials_(std::ranges::any_of(patterns_, &TermRules::deniable, &Term::rules)),
      negators_(std::move(negation.negators)) {
  traits_.reserve(patterns_.size());
  for (const Term& term : patterns_) traits_.push_back({term.rules});
  if (has_denials_) {
    for (CuePhrase& phrase : negation.cues) {
      patterns_.push_back({std::move(phrase.words)});
      traits_.push_back({.cue = phrase.cue});
    }
  }

  // In a sparse table most look-ups end at their first slot. A sparser one would miss the cache.
  const auto make_room = [&](std::size_t words) {
    words_.reserve(std::clamp<std::size_t>(2 * words, 1 << 8, 1 << 15));
  };
  make_room(std::ranges::count_if(
      patterns_, [](const Term& term) { return term.words.size() == 1 && !term.any_ending; }));
  words_.insert("");  // No word is empty, so this sets kOtherContraction aside.
  contractions_negate_ = std::ranges::count(negators_, Negation::kAnyContraction) > 0;
  std::vector<std::uint32_t> ends;
  if (!negators_.empty()) {
    for (const std::string& word : negation.ends) {
      ends.push_back(words_.insert(word) + 1);
    }
    for (const std::vector<std::string>& idiom : negation.idioms) {
      idioms_.emplace_back();
      for (const std::string& word : idiom) idioms_.back().push_back(words_.insert(word) + 1);
    }
  }
  for (const std::string& negator : negators_) words_.insert(negator);
  if (!has_denials_) negation.scope_words.clear();
  for (const auto& [word, kind] : negation.scope_words) words_.insert(word);
  std::size_t word_edge_count = 0;
  std::size_t stem_edge_count = 0;
  std::vector<std::uint32_t> classes;  // Of each pattern's words, but for a stem.
  std::vector<std::uint32_t> first_classes = {0};
  for (const Term& term : patterns_) {
    const std::size_t exact_words = term.words.size() - (term.any_ending ? 1 : 0);
    for (std::size_t at = 0; at < exact_words; ++at) {
      classes.push_back(words_.insert(term.words[at]) + 1);
    }
    first_classes.push_back(classes.size());
    word_edge_count += std::max<std::size_t>(exact_words, 1) - 1;
    if (term.any_ending) {
      stems_.insert(term.words.back());
      ++stem_edge_count;
    }
  }
  make_room(words_.size());

  has_only_words_ = negators_.empty() && !has_denials_ && word_edge_count + stem_edge_count == 0;

  stem_lengths_ = StemLengths(stems_);
  for (std::uint32_t word = 0; !stem_lengths_.empty() && word < words_.size(); ++word) {
    stem_of_word_.push_back(longest_stem(words_[word]));
  }
  stem_prefixes_.resize(stems_.size() + 1);
  for (std::uint32_t stem = 1; stem <= stems_.size(); ++stem) {
    for (std::uint32_t prefix = stem; prefix != 0;) {
      stem_prefixes_[stem].push_back(prefix);
      const std::string_view text = stems_[prefix - 1];
      prefix = longest_stem(text.substr(0, text.size() - 1));
    }
    std::reverse(stem_prefixes_[stem].begin(), stem_prefixes_[stem].end());
  }

  const auto words_of = [&](std::uint32_t term) {
    return ExactWords(classes.data() + first_classes[term],
                      classes.data() + first_classes[term + 1]);
  };
  nodes_.resize(words_.size() + 1);
  word_edges_ = EdgeTable(word_edge_count);
  stem_edges_ = EdgeTable(stem_edge_count);
  for (std::uint32_t term = 0; term < patterns_.size(); ++term) add_term(term, words_of(term));
  for (const auto& [word, kind] : negation.scope_words) {
    nodes_[words_.find(word) + 1].in_scope = kind;
  }
  for (std::uint32_t term = 0; term < term_count_ && has_denials_; ++term) {
    inherit_cue(term, words_of(term));
  }
  on_path_.resize(nodes_.size());
  for (std::uint32_t term = 0; term < patterns_.size(); ++term) fill_paths(words_of(term));

  for (const std::string& negator : negators_) nodes_[words_.find(negator) + 1].is_negator = true;
  for (const std::uint32_t word : ends) nodes_[word].ends_negation = true;
  for (const std::vector<std::uint32_t>& idiom : idioms_) {
    nodes_[idiom[1]].is_second_in_idiom = true;
  }
  if (contractions_negate_) {
    nodes_[kOtherContraction].is_negator = true;
    for (std::uint32_t word = 0; word < words_.size(); ++word) {
      if (is_other_contraction(words_[word])) nodes_[word + 1].is_negator = true;
    }
  }
}

[[gnu::flatten]] void Matcher::classify_group(const WordBuffer& words,
                                              std::span<const std::uint32_t> positions,
                                              WordClass* classes) const {
  const char* const bytes = words.bytes();
  const std::uint32_t* const edges = words.edges();
  const auto word_at = [&](std::size_t at) {
    return std::string_view(bytes + edges[2 * at], edges[2 * at + 1] - edges[2 * at]);
  };
  const StringTable::Finder finder(words_);
  for (std::size_t n = 0; n < positions.size(); ++n) {
    classes[n] = {finder.find_padded(word_at(positions[n])) + 1, 0};
  }
  if (!contractions_negate_ && stem_lengths_.empty()) return;
  for (std::size_t n = 0; n < positions.size(); ++n) {
    classes[n] = with_word(classes[n].word, word_at(positions[n]));
  }
}

[[gnu::noinline, gnu::flatten]] Match* Matcher::find_words(
    const WordBuffer& words, std::span<const std::uint32_t> candidates, Match* matches) const {
  const char* const bytes = words.bytes();
  const std::uint32_t* const edges = words.edges();
  const StringTable::Finder finder(words_);
  for (const std::size_t at : candidates) {
    const std::uint32_t number =
        finder.find_padded({bytes + edges[2 * at], edges[2 * at + 1] - edges[2 * at]});
    // The table numbers the empty word first, and then the terms in their order.
    *matches = {number - 1, static_cast<std::uint32_t>(at), 1, false};
    matches += number != StringTable::kAbsent ? 1 : 0;
  }
  return matches;
}

bool Matcher::is_candidate(WordClass word) const {
  const Node& node = nodes_[word.word];
  return (word.word != 0 && (node.term != kNoTerm || node.goes_on || node.is_negator)) ||
         std::ranges::any_of(stem_prefixes_[word.stem],
                             [&](std::uint32_t stem) { return stem_edges_.find(0, stem) != 0; });
}

std::uint32_t Matcher::longest_stem(std::string_view folded) const {
  std::uint32_t stem = 0;
  stem_lengths_.try_each(folded, [&](std::size_t length) {
    stem = stems_.find(folded.substr(0, length)) + 1;
    return stem != 0;
  });
  return stem;
}

void Matcher::add_term(std::uint32_t term, ExactWords words) {
  std::uint32_t node = 0;
  for (const std::uint32_t word : words) {
    node = node == 0 ? word : add_edge(word_edges_, node, word);
  }
  if (const Term& own = patterns_[term]; own.any_ending) {
    node = add_edge(stem_edges_, node, stems_.find(own.words.back()) + 1);
  }
  if (term >= term_count_) nodes_[words[0]].starts_cue = true;
  if (nodes_[node].term != kNoTerm) {
    traits_[nodes_[node].term].cue = traits_[term].cue;  // A cue can be a term too.
  } else {
    nodes_[node].term = term;
  }
}

/// A term that ends in a cue, but for fillers, is that cue too: "there is no", "not at all".
void Matcher::inherit_cue(std::uint32_t term, ExactWords words) {
  const Term& own = patterns_[term];
  if (own.rules.negatable || own.rules.only_denied || own.any_ending || own.words.size() == 1) {
    return;
  }
  for (std::size_t end = own.words.size(); end > 0 && traits_[term].cue == Cue::kNone; --end) {
    for (std::size_t first = 0; first < end; ++first) {
      std::uint32_t node = words[first];
      for (std::size_t at = first + 1; at < end && node != 0; ++at) {
        node = word_edges_.find(node, words[at]);
      }
      const std::uint32_t inner = nodes_[node].term;
      if (inner == kNoTerm || traits_[inner].cue == Cue::kNone) continue;
      traits_[term].cue = traits_[inner].cue;
      nodes_[words[0]].starts_cue = true;
      return;
    }
    if (nodes_[words[end - 1]].in_scope != ScopeWord::kFiller) return;
  }
}

void Matcher::fill_paths(ExactWords words) {
  Found found;
  std::uint32_t node = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    node = at == 0 ? words[0] : word_edges_.find(node, words[at]);
    if (nodes_[node].term != kNoTerm) improve(found, nodes_[node].term, at + 1);
    on_path_[node] = found;
  }
}

std::uint32_t Matcher::add_edge(EdgeTable& edges, std::uint32_t node, std::uint32_t label) {
  nodes_[node].goes_on = true;
  if (const std::uint32_t child = edges.find(node, label); child != 0) return child;
  edges.insert(node, label, nodes_.size());
  nodes_.emplace_back();
  return nodes_.size() - 1;
}

}  // namespace plaudit
