include(built_in.cmake)
