# Most of the time to compile or lint a file goes to its headers, so the files of one folder are
# compiled as one unit. Names in unnamed namespaces must therefore differ within a folder.
option(PLAUDIT_UNITY "Compile the sources of each folder as one unit" ON)

# CMake's own units name their files by absolute paths, so ccache could not share them between
# checkouts.
function(plaudit_compile_by_folder target)
  if(NOT PLAUDIT_UNITY)
    return()
  endif()
  set(units "")
  set(folders "")
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    # Highway's kernels include their own file once for each processor, so they stand alone.
    file(STRINGS ${source} kernel REGEX "HWY_TARGET_INCLUDE")
    get_source_file_property(is_apart ${source} SKIP_UNITY_BUILD_INCLUSION)
    if(kernel OR is_apart)
      list(APPEND units ${source})
      continue()
    endif()
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    list(APPEND folders ${folder})
    string(APPEND includes_of_${folder} "#include \"${source}\"\n")
  endforeach()

  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/Unity/${folder}.cpp)
    file(CONFIGURE OUTPUT ${unit} CONTENT "${includes_of_${folder}}")
    list(APPEND units ${unit})
  endforeach()
  set_property(TARGET ${target} PROPERTY SOURCES ${units})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
endfunction()
