# Most of the time to compile or lint a file goes to its headers, so the files of one folder are
# compiled as one unit. Names in unnamed namespaces must therefore differ within a folder.
option(PLAUDIT_UNITY "Compile the sources of each folder as one unit" ON)

function(plaudit_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PLAUDIT_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    # Highway's kernels include their own file once for each processor, so they stand alone.
    file(STRINGS ${source} kernel REGEX "HWY_TARGET_INCLUDE")
    if(NOT kernel)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
