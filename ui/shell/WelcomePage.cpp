#include "ui/shell/WelcomePage.h"

#include "core/account/ConnectionString.h"
#include "core/account/Profiles.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/IconLabel.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/StateView.h"
#include "ui/widgets/TableView.h"

#include <QDesktopServices>
#include <QSettings>
#include <QShowEvent>

namespace snowdesk::ui {
namespace {

constexpr const char* recentKey = "recentProjects";
constexpr qsizetype mostProjectsRemembered = 8;

Cell recentCell(const QString& root)
{
    return {.text = root.section('/', -1), .detail = root, .icon = "folder2"};
}

bool anyDriverIsInstalled()
{
    const QList<Profile> known = Profiles::read(snowflakeHome()).value_or(Profiles()).all << Profile();
    return std::ranges::any_of(known,
                               [](const Profile& profile) { return findOdbcDriver(profile).has_value(); });
}

// Tells where to get Snowflake's ODBC driver, if it is not installed and no connection names another.
void explainMissingDriver(Banner* banner)
{
    runAsync(banner, anyDriverIsInstalled, [banner](bool installed) {
        if (installed) {
            return banner->hide();
        }
        banner->tell(Tone::Accent,
                     "A real account needs Snowflake's ODBC driver. Install its Linux package from\n" +
                         odbcDownloadPage().toString(),
                     {"Open", [] { QDesktopServices::openUrl(odbcDownloadPage()); }});
    });
}

} // namespace

WelcomePage::WelcomePage()
    : m_recent(new RowModel<QString>(std::identity(), {{"Project", 0, recentCell}}, this)),
      m_driverNotice(new Banner("driverNotice"))
{
    setObjectName("welcomePage");
    auto* list = new TableView("recentProjects", "Recent projects", m_recent);
    list->showAsList();
    list->viewport()->setCursor(Qt::PointingHandCursor);
    m_recentState = new StateView("recentState", list);
    QWidget* card = panel(padded(row({m_recentState}), 3, 3), "card");
    card->setFixedHeight(236);

    QPushButton* browse = primaryButton("openProject", "Open a project…", "folder2-open");
    QPushButton* demo = button("openDemo", "Try the demo", "play-circle");
    QPushButton* create = button("newProject", "New project…", "plus-lg");
    QPushButton* connection = button("newConnection", "Add a connection…", "plug");
    QWidget* content = panel(
        column({row({new IconLabel(40, productIcon()),
                     Space{4},
                     {column({label("Snowdesk", Type::Title),
                              mutedLabel("Ingestion into Snowflake, checked before it is pushed")},
                             2),
                      1}}),
                Space{16}, row({browse, create, connection, demo, Stretch()}),
                paragraph("The demo runs against a simulated account on this machine, and needs no sign-in.",
                          Tone::Neutral),
                Space{4}, m_driverNotice, Space{8}, label("Recent projects", Type::Strong), card}));
    content->setFixedWidth(640);
    setLayout(column({Stretch(), row({Stretch(), content, Stretch()}), Stretch()}));

    connect(browse, &QPushButton::clicked, this, &WelcomePage::browseRequested);
    connect(create, &QPushButton::clicked, this, &WelcomePage::newProjectRequested);
    connect(connection, &QPushButton::clicked, this, &WelcomePage::connectionRequested);
    connect(demo, &QPushButton::clicked, this, &WelcomePage::demoRequested);
    const auto choose = [this](const QModelIndex& index) { emit projectChosen(m_recent->at(index.row())); };
    connect(list, &TableView::clicked, this, choose);
    connect(list, &TableView::activated, this, choose);
    listRecent();
}

void WelcomePage::rememberProject(const QString& root)
{
    QStringList roots = QStringList{root} + m_recent->allRows();
    roots.removeDuplicates();
    QSettings().setValue(recentKey, roots.mid(0, mostProjectsRemembered));
    listRecent();
}

void WelcomePage::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    if (!event->spontaneous()) {
        explainMissingDriver(m_driverNotice);
    }
}

void WelcomePage::listRecent()
{
    m_recent->setRows(QSettings().value(recentKey).toStringList());
    m_recentState->showEmptyIf(m_recent->rowCount() == 0, "folder2", "None yet",
                               "A project is a folder with a Native App's snowflake.yml or a snowdesk.json.");
}

} // namespace snowdesk::ui
