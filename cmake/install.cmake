# Two components: "command", with its man page and completions, and "library", for find_package.
include(CMakePackageConfigHelpers)

# Each component has the built-in lists compiled in, so each carries the credit for their data.
function(plaudit_install_licenses component package)
  set(folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/${package})
  install(FILES LICENSE DESTINATION ${folder} RENAME copyright COMPONENT ${component})
  install(FILES NOTICE licenses/Apache-2.0.txt DESTINATION ${folder} COMPONENT ${component})
endfunction()

install(TARGETS plaudit_cli COMPONENT command)
plaudit_install_licenses(command plaudit)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/plaudit COMPONENT command)

# Installs what `plaudit generate KIND` prints.
function(plaudit_install_generated kind folder name)
  set(file ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(OUTPUT ${file} COMMAND plaudit_cli generate ${kind} > ${file}
    DEPENDS plaudit_cli)
  add_custom_target(plaudit_generate_${kind} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${folder} COMPONENT command)
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  set(share ${CMAKE_INSTALL_DATAROOTDIR})
  set(PLAUDIT_ZSH_DIR ${share}/zsh/site-functions CACHE STRING "Where Zsh completions go")
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
  plaudit_install_generated(man ${CMAKE_INSTALL_MANDIR}/man1 plaudit.1)
  plaudit_install_generated(bash ${share}/bash-completion/completions plaudit)
  plaudit_install_generated(zsh ${PLAUDIT_ZSH_DIR} _plaudit)
  plaudit_install_generated(fish ${share}/fish/vendor_completions.d plaudit.fish)
endif()

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/plaudit)
write_basic_package_version_file(plaudit-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS plaudit EXPORT plaudit-targets COMPONENT library)
install(DIRECTORY include/plaudit TYPE INCLUDE COMPONENT library)
install(EXPORT plaudit-targets NAMESPACE plaudit:: DESTINATION ${config_dir} COMPONENT library)
install(FILES cmake/plaudit-config.cmake cmake/dependencies.cmake
  ${PROJECT_BINARY_DIR}/plaudit-config-version.cmake DESTINATION ${config_dir} COMPONENT library)
plaudit_install_licenses(library libplaudit-dev)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_COMPONENTS_ALL command library)
  set(CPACK_PACKAGE_CONTACT "The Plaudit authors")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${PROJECT_DESCRIPTION})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEB_COMPONENT_INSTALL ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

  set(CPACK_DEBIAN_COMMAND_PACKAGE_NAME plaudit)
  set(CPACK_DEBIAN_COMMAND_PACKAGE_SECTION text)
  set(CPACK_DEBIAN_COMMAND_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_COMMAND_DESCRIPTION "The plaudit command, its manual and shell completions.")

  set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libplaudit-dev)
  set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
  # What dependencies.cmake looks for.
  string(JOIN ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS libabsl-dev libarchive-dev libfmt-dev libhwy-dev
    libicu-dev libisal-dev libsimdjson-dev libxxhash-dev libzstd-dev tzdata "pkgconf | pkg-config")
  set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The static C++ library, its headers and its CMake package.")
  include(CPack)
endif()
