#pragma once

#include <string>
#include <vector>

#include "plaudit/policy.h"

namespace plaudit {

struct BanList {
  std::vector<Rule> rules;
  bool is_graded = false;  ///< It has a column of categories or of actions, even an empty one.
};

/// As read_rules(). A lexicon's categories are those of its weights, so they are left out too.
BanList read_ban_list(const std::string& path, const std::string& encoding = {});

/// The terms of a list or, if it has innocent phrases, those alone: its others are not allowed.
std::vector<std::string> read_allowed_terms(const std::string& path);

}  // namespace plaudit
