include(GNUInstallDirs)

# The programs find each other, and the sandbox its driver, in their own folder. bin/ holds links.
set(home lib/snowdesk)
install(TARGETS snowdesk snowdesk-cli snowdesk-sandbox snowdesk-odbc DESTINATION ${home})
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/package)
foreach(program snowdesk snowdesk-cli snowdesk-sandbox)
  set(staged ${PROJECT_BINARY_DIR}/package/${program})
  file(CREATE_LINK ../${home}/${program} ${staged} SYMBOLIC)
  file(ARCHIVE_CREATE OUTPUT ${staged}.1.gz PATHS ${PROJECT_SOURCE_DIR}/packaging/linux/${program}.1
       FORMAT raw COMPRESSION GZip)
  install(FILES ${staged} TYPE BIN)
  install(FILES ${staged}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endforeach()

install(FILES packaging/linux/snowdesk.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/linux/app.snowdesk.Snowdesk.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES resources/theme/snowdesk.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/snowdesk)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/snowdesk)

# The licences of what is compiled in, rather than linked, ask to travel with the programs.
foreach(package bootstrap-icons libcli11-dev libcpp-jwt-dev libdtl-dev libexpected-dev libkainjow-mustache-dev
                nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/snowdesk/licences
          RENAME ${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME snowdesk)
set(CPACK_PACKAGE_CONTACT "Snowdesk maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Desktop console for ingestion into Snowflake")
set(CPACK_PACKAGE_DESCRIPTION "Edit a connector's overrides, route loads to warehouses, watch and migrate
Snowpipe Streaming channels, and push reviewed SQL to an account.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads these at run time, so no linker sees them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6sql6-odbc, libqt6sql6-sqlite, qt6-qpa-plugins, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, fonts-jetbrains-mono, libsecret-1-0")
include(CPack)
