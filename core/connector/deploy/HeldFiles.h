#pragma once

#include "core/checkout/Checkout.h"
#include "core/connector/deploy/AppFolder.h"

// What a checkout remembers of its app's files.
namespace snowdesk {

// The names under which it holds them. A path follows the first three.
inline const QString heldFile = QStringLiteral("app file ");
inline const QString heldSource = QStringLiteral("app source ");
inline const QString heldBuild =
    QStringLiteral("app build "); // with the sumOfSources that it was first seen with
inline const QString heldSourceList = QStringLiteral("app sources");

QString sumOfNames(const FileVersions& sources);
QByteArray sumOfSources(const Deploy& deploy, const QString& path, const AppFolder& folder);

// Notes the files and sources of `own`, apart from those that `noted` had too.
Status noteHeld(Checkout& checkout, const AppFolder& folder, const AppFiles& files, const Deploy& own,
                const Deploy& noted);

// The same for the files that a build is about to replace, which another tool may have staged.
Status noteHeldBeforeBuild(const NativeApp& app);

// Saves downloading, for its diff, a staged file that is an earlier version of one of `files`.
void recallTexts(const Checkout& checkout, const AppFiles& files, StagedFiles& staged);

} // namespace snowdesk
