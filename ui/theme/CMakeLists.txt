snowdesk_library(ui_theme MOC PUBLIC core_base Qt6::Widgets PRIVATE ui_platform Qt6::Svg)
snowdesk_resources(ui_theme theme/*)

find_path(BOOTSTRAP_ICONS database.svg PATHS /usr/share/bootstrap-icons/svg REQUIRED)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS icons.txt)
file(STRINGS icons.txt icons)
list(TRANSFORM icons REPLACE ".+" "${BOOTSTRAP_ICONS}/\\0.svg")
qt_add_resources(ui_theme ui_theme_icons PREFIX /icons BASE ${BOOTSTRAP_ICONS} FILES ${icons})
