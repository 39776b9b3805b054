#include "run.h"

int main(int argc, char** argv) { return plaudit::cli::run({argv + 1, argv + argc}); }
