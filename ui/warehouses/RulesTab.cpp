#include "ui/warehouses/RuleDialog.h"
#include "ui/warehouses/SettingsList.h"
#include "ui/warehouses/SettingsTabs.h"
#include "ui/widgets/Controls.h"

namespace snowdesk::ui {
namespace {

class RulesTab : public SettingsList {
public:
    explicit RulesTab(Routing& routing)
        : SettingsList(
              "rules",
              "An object's own value beats every rule. After that, the first rule that matches decides.",
              rulesTable({}, {}).titles, {5, 0, 0, 9, 9}),
          m_routing(routing)
    {
        addRowButton(iconButton("rulesUp", "Move the rule up", "arrow-up"),
                     [this](int row) { moveRule(row, row - 1); });
        addRowButton(iconButton("rulesDown", "Move the rule down", "arrow-down"),
                     [this](int row) { moveRule(row, row + 1); });
        connect(this, &SettingsList::editAsked, this,
                [this](int row) { new RuleDialog(m_routing, row, this); });
        connect(this, &SettingsList::removeAsked, this, [this](int row) {
            const auto remove =
                [row, rule = m_routing.listing()->settings().rules.value(row)](ProjectFile& settings) {
                    // By its place, because an equal rule may stand earlier.
                    if (row < settings.rules.size() && settings.rules[row] == rule) {
                        settings.rules.removeAt(row);
                    }
                    return Status();
                };
            m_routing.change("Remove a rule", remove);
        });
        connect(&routing, &Routing::changed, this, &RulesTab::recount);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { recount(); }

private:
    void recount()
    {
        if (isVisible()) {
            m_counting.start(
                [listing = m_routing.listing()](const std::stop_token&) {
                    return rulesTable(listing->settings(), listing->rows);
                },
                [this](const SettingsTable& table) { setRows(table.rows); });
        }
    }

    void moveRule(int from, int to)
    {
        m_routing.change("Move a rule", [from, to](ProjectFile& settings) {
            if (to >= 0 && std::max(from, to) < settings.rules.size()) {
                settings.rules.move(from, to);
            }
            return Status();
        });
        selectRow(to);
    }

    Routing& m_routing;
    LatestJob m_counting{this};
};

} // namespace

QWidget* createRulesTab(Routing& routing)
{
    return new RulesTab(routing);
}

} // namespace snowdesk::ui
