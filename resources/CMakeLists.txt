# The program finds its examples in ../share/passlens, in the build tree as when installed.
set(examples examples/analyze-fail-2.10.tar.xz examples/depthwise-1.5.2.tar.xz examples/gpu-overflow-2.0.0.dev.tar.xz
             examples/lite-conv-split-2.0.0.tar.xz)
foreach(example IN LISTS examples)
  cmake_path(GET example FILENAME name)
  configure_file(${example} ${PROJECT_BINARY_DIR}/share/passlens/examples/${name} COPYONLY)
endforeach()
install(FILES ${examples} DESTINATION ${CMAKE_INSTALL_DATADIR}/passlens/examples)
install(FILES ../LICENSE ../NOTICE ../README.md ../README.zh_CN.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC PATTERN *.sh EXCLUDE)
foreach(library IN ITEMS libcli11-dev libflatbuffers-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${library}/copyright TYPE DOC RENAME copyright.${library} OPTIONAL)
endforeach()

if(UNIX AND NOT APPLE)
  add_custom_command(
    OUTPUT passlens.1.gz
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/desktop/manual.sh $<TARGET_FILE:passlens> passlens.1.gz
    DEPENDS passlens desktop/manual.sh)
  add_custom_target(manual ALL DEPENDS passlens.1.gz)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/passlens.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES desktop/passlens.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES desktop/passlens.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
  install(FILES icons/passlens.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  install(FILES desktop/completion.sh DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME passlens)
endif()
