#pragma once

namespace snowdesk::ui {

class MainWindow;
class ProjectView;

// The menu bar. Each action in it can also be run from the locator.
void addMenus(MainWindow& window, ProjectView& view);

} // namespace snowdesk::ui
