target_sources(plaudit PRIVATE characters.cpp markup.cpp word_buffer.cpp word_kernels.cpp words.cpp)
