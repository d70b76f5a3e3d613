add_library(passlens_qt_options INTERFACE)
target_compile_definitions(passlens_qt_options INTERFACE PASSLENS_VERSION="${PROJECT_VERSION}" QT_NO_KEYWORDS)
passlens_add_pch(qt_gui HEADERS <QGuiApplication> <QPainter> <QSettings> LIBRARIES passlens_qt_options Qt6::Gui)
passlens_add_pch(
  qt_widgets
  HEADERS <QAbstractItemView> <QAction> <QApplication> <QLabel> <QLayout> <QMenu> <QPainter> <QSettings>
  LIBRARIES passlens_qt_options Qt6::Widgets)

add_subdirectory(analysis)
add_subdirectory(project)
add_subdirectory(platform)
add_subdirectory(text)
add_subdirectory(render)
add_subdirectory(export)
add_subdirectory(cli)
add_subdirectory(gui)

add_executable(passlens main.cpp $<$<BOOL:${PASSLENS_ALLOCATOR}>:allocator.cpp>)
passlens_use_pch(passlens qt_widgets)
target_link_libraries(passlens PRIVATE ${PASSLENS_ALLOCATOR} passlens_app_cli passlens_app_gui)
# CMake would pad the build tree's run path with an empty entry, which loads libraries from the working directory. The
# new tag applies the path to direct dependencies only, which saves a failed lookup for each other library.
set_property(TARGET passlens PROPERTY BUILD_WITH_INSTALL_RPATH ON)
target_link_options(passlens PRIVATE LINKER:--enable-new-dtags)
# Otherwise every start loads two dozen Abseil libraries that the program does not use.
target_link_options(passlens PRIVATE LINKER:--as-needed)
install(TARGETS passlens)
