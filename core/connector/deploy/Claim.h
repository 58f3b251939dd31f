#pragma once

#include "core/checkout/Origin.h"
#include "core/connector/deploy/Stage.h"

namespace snowdesk {

// The stage's record of who deployed what. A deploy replaces it before anything else.
inline const QString claimPath = receiptFolder + "deploys.claim";

// Tells a file's contents apart, whatever its line ends, without holding its text.
struct FileVersion {
    QString sum;
    QByteArray lines; // a hash of each; empty for a binary file

    static FileVersion of(const ContentSummary& content);
    // Whether this has every change from `base` to `changed`, each in its place, as after a rebase.
    bool includes(const FileVersion& base, const FileVersion& changed) const;
};

using FileVersions = QMap<QString, FileVersion>; // by the path in the project

struct ClaimedFile {
    QString md5;
    QString source; // in the project
    FileVersion version;
};

// What one deploy set out to stage.
struct Deploy {
    Origin origin;
    QString receipt;                  // the MD5 of the one that it leaves when it ends well
    QMap<QString, ClaimedFile> files; // by the path in the app
    FileVersions sources;             // what the built ones among them are made from

    // One line. In a claim, it follows a line with the origin's mark.
    QByteArray record() const;
};

using Claim = QList<Deploy>; // newest first

// Anyone who can write to the stage can change it, so what makes no sense is left out.
Claim parseClaim(const QByteArray& bytes);

// What a new claim must carry over: the last few deploys, and those whose files or receipts are still staged.
QByteArray recordsToKeep(const Claim& claim, const StagedFiles& staged);

// Lists the files that an application or a patch was made from.
struct Receipt {
    QByteArray listing; // alone, it is a receipt of version 0.2.0, which left no claim

    static Result<Receipt> of(const AppFiles& files);
    QByteArray bytes() const { return "# Claimed in deploys.claim\n" + listing; }
    bool isIn(const StagedFile& staged) const;
};

} // namespace snowdesk
