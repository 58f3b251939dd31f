#include "core/connector/deploy/Review.h"

#include "core/account/AccountErrors.h"
#include "core/connector/deploy/AppDrift.h"
#include "core/connector/deploy/HeldFiles.h"
#include "core/connector/deploy/LiveApp.h"
#include "core/connector/deploy/StagedContents.h"

#include <QDateTime>
#include <QSet>

namespace snowdesk {
namespace {

Deploy deployOf(const Review& review, const AppFolder& folder)
{
    Deploy deploy{.receipt = md5Hex(review.receipt.bytes()),
                  .sources = folder.sourcesOf(review.shipment.files)};
    for (const auto& [path, file] : review.shipment.files.asKeyValueRange()) {
        const ContentSummary& content = *file->content();
        ClaimedFile claimed{content.md5, folder.relative(file->source()), FileVersion::of(content)};
        if (folder.isBuilt(claimed.source)) {
            claimed.version.lines.clear(); // git never merges it
        }
        deploy.files.insert(path, claimed);
    }
    return deploy;
}

// The lines of the newest receipts from version 0.2.0. They do not say where their files came from.
Result<QSet<QString>> readOldReceipts(Connection& connection, LiveApp& live, const std::stop_token& stop)
{
    constexpr qsizetype mostRead = 3;
    StagedFiles& staged = *live.staged;
    QStringList paths = staged.keys();
    paths.removeIf([&](const QString& path) {
        return !path.startsWith(receiptFolder) || path == claimPath ||
               std::ranges::count(live.claim, staged[path].sum(), &Deploy::receipt) > 0;
    });
    std::ranges::sort(paths, std::greater(), [&](const QString& path) { return staged[path].uploadedAt(); });
    QSet<QString> lines;
    for (const QString& path : paths.mid(0, mostRead)) {
        std::optional<QString>& text = staged[path].text;
        if (!text) {
            TRY_LET(bytes, unlessRefused(download(connection, live.stage, path, stop)));
            text = QString::fromUtf8(bytes.value_or(QByteArray()));
        }
        for (const QString& line : text->startsWith('#') ? QStringList() : text->split('\n')) {
            lines.insert(line);
        }
    }
    return lines;
}

Status findDrift(Review& review, AppDrift& judge, Connection& connection, LiveApp& live,
                 const std::stop_token& stop)
{
    QStringList unclaimed;
    for (const auto& [path, file] : review.shipment.files.asKeyValueRange()) {
        if (!live.staged->contains(path)) {
            review.drift.insert(path, judge.ofAbsent(path));
        } else if (const StagedFile staged = live.staged->value(path); !staged.holds(*file->content())) {
            const std::optional<QString> drift = judge.ofClaimed(path, staged);
            review.drift.insert(path, drift.value_or(QString()));
            if (!drift) {
                unclaimed.append(path);
            }
        }
    }
    TRY_LET(receipted, unclaimed.isEmpty() ? QSet<QString>() : readOldReceipts(connection, live, stop));
    for (const QString& path : unclaimed) {
        if (const StagedFile staged = live.staged->value(path);
            !receipted.contains(staged.sum() + "  " + path)) {
            review.drift.insert(path, judge.ofUnclaimed(path, staged));
        }
    }
    review.leftovers = live.staged->keys();
    review.leftovers.removeIf([&](const QString& path) {
        return review.shipment.files.contains(path) || path.startsWith(receiptFolder) ||
               judge.isOthersAddition(path);
    });
    if (live.installed) {
        review.installedDrift = judge.ofInstalled(live.staged->value(live.receiptPath()), *live.staged);
    }
    return {};
}

} // namespace

Result<Review> Review::make(Connection& connection, const NativeApp& app, LiveApp& live,
                            const std::stop_token& stop)
{
    TRY_LET(checkout, Checkout::open(app.root));
    const AppFolder folder(app, checkout.git());
    Review review{app.files, Shipment::of(app, folder)};
    auto receipt = Receipt::of(review.shipment.files);
    if (!receipt) {
        review.shipment.notes.append(Diagnostic::from("cannot-deploy", receipt.error()));
    }
    if (hasErrors(review.shipment.notes)) {
        return review;
    }
    review.receipt = std::move(*receipt);
    review.own = deployOf(review, folder);
    TRY(noteHeld(checkout, folder, review.shipment.files, review.own, live.review.own));
    review.records = review.own.record();
    if (live.staged) {
        recallTexts(checkout, review.shipment.files, *live.staged);
        TRY(examineStaged(connection, live.stage, review.shipment.files, *live.staged, stop));
        AppDrift judge(app, folder, checkout, review.own, live.claim);
        TRY(findDrift(review, judge, connection, live, stop));
        review.records += recordsToKeep(live.claim, *live.staged);
    }
    return review;
}

} // namespace snowdesk
