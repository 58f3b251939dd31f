#pragma once

#include "ui/document/Document.h"
#include "ui/widgets/Page.h"

namespace snowdesk::ui {

// Beside a page's title in the sidebar. Empty text removes it.
struct Badge {
    QString text;
    Tone tone = Tone::Neutral;
};

struct OverviewTile {
    QString figure;
    QString caption;
    std::optional<Tone> tone;
};

// A line of the overview.
struct Attention {
    Tone tone = Tone::Neutral;
    QString text;
    QString detail;
    bool blindSpot = false; // it says only what cannot be seen
};

struct LocatorEntry {
    QString text;
    QString detail;
    QString kind;
    QString icon;
    std::function<void()> go;
};

// These are called off the GUI thread, so they capture by value.
using AttentionSource = std::function<QList<Attention>()>;
using LocatorSource = std::function<QList<LocatorEntry>()>;

// Shows the described page, and returns it.
using OpenPage = std::function<Page*()>;

// All that the window knows of a page. A page is created late, so the functions read the document instead.
// Those after `create` may be left out.
struct PageDescription {
    QString id; // in lower case; settings store it
    QString title;
    QString icon;
    std::function<Page*(Document&)> create;
    bool worksInBackground = false; // so it is created on signing in, without waiting to be shown

    Badge (*badge)(const Document&) = nullptr; // asked again when the plan or the channels change
    OverviewTile (*tile)(const Document&) = nullptr;
    AttentionSource (*attention)(const Document&) = nullptr;
    // Whether a finding in this file is dealt with here. The last page that says so gets it.
    bool (*handlesFile)(const QString& file) = nullptr;
    LocatorSource (*locatorSource)(const Document&, const OpenPage&) = nullptr;
    bool locatedLast = false; // its entries would crowd out those of other pages

    // For a widget that stands for the page: "goTo" gives "goToChanges".
    QString objectName(const QString& prefix) const { return prefix + id.left(1).toUpper() + id.mid(1); }
};

} // namespace snowdesk::ui
