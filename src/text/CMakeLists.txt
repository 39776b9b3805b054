target_sources(plaudit PRIVATE
  character_fold.cpp characters.cpp contractions.cpp letter_forms.cpp markup.cpp word_buffer.cpp word_folding.cpp word_kernels.cpp
  words.cpp)
