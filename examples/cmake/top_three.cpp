// Prints the three best entities in a file of reviews.
#include <plaudit/error.h>
#include <plaudit/rank.h>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: top_three FILE\n";
    return 2;
  }
  try {
    plaudit::Lexicon lexicon;
    lexicon.add_words("breakfast view quiet", plaudit::Lexicon::kPositive);
    lexicon.add_words("nois* dirty", plaudit::Lexicon::kNegative);
    const plaudit::Scorer scorer(lexicon);

    const auto reviews = plaudit::Reviews::from_files({argv[1]});
    for (const auto& entity : plaudit::rank(reviews, scorer, {.top = 3}).entities) {
      std::cout << entity.id << ": " << entity.score.to_string() << '\n';
    }
  } catch (const plaudit::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
