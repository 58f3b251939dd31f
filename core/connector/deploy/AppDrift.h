#pragma once

#include "core/checkout/Checkout.h"
#include "core/connector/deploy/AppFolder.h"

namespace snowdesk {

// Judges whether what a deploy would replace came from a version that the checkout has held. Each answer says
// why it is drift, and is empty if it is not.
class AppDrift {
public:
    // `own` is what the checkout would deploy now.
    AppDrift(const NativeApp& app, const AppFolder& folder, const Checkout& checkout, const Deploy& own,
             const Claim& claim);

    // Nothing when no deploy claims the file.
    std::optional<QString> ofClaimed(const QString& path, const StagedFile& staged);
    QString ofUnclaimed(const QString& path, const StagedFile& staged);
    // For a file of the project that the stage lacks.
    QString ofAbsent(const QString& path);
    // Whether a staged file that the project lacks is one that someone else has added.
    bool isOthersAddition(const QString& path);
    // For the files that the application runs by this receipt, where the stage has moved on.
    QString ofInstalled(const StagedFile& receipt, const StagedFiles& staged);

private:
    bool isStaleBuild(const QString& path) const;
    bool hadFile(const Deploy& deploy, const QString& path);
    bool hadSources(const Deploy& deploy, const QString& path);
    bool hadSource(const Deploy& deploy, const QString& source);
    bool hadSince(const Origin& origin, const QString& name, const QString& sum) const;
    bool wasCommitted(const Origin& origin, const QString& source, const FileVersion& theirs,
                      const FileVersion& own);
    bool buildHasCopy(const QString& path, const QString& sum) const;
    QStringList commitsSince(const Origin& origin);

    const NativeApp& m_app;
    const AppFolder& m_folder;
    const Checkout& m_checkout;
    const Deploy& m_own;
    const Claim& m_claim;
    QHash<QStringList, QStringList> m_commits;
    QHash<std::pair<const Deploy*, QString>, bool> m_sourcesHad;
};

} // namespace snowdesk
