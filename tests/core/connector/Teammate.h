#pragma once

#include "tests/core/connector/DemoConnector.h"

#include <QTemporaryDir>

namespace snowdesk::test {

// Another folder with the demo's connector in it.
class Teammate {
public:
    // A plain copy.
    explicit Teammate(const DemoConnector& demo);
    // A clone, which is then built.
    Teammate(const Teammate& other, const QStringList& options);

    QString path(const QString& name = {}) const { return m_root + '/' + name; }
    void write(const QString& name, const QByteArray& bytes) const;
    void append(const QString& name, const QByteArray& bytes) const;
    void rename();
    // As Gradle does, it copies app/ and makes a jar that is like no other.
    void build() const;

    void git(const QStringList& arguments) const;
    void startGit(const QByteArray& ignored = "sf_build/\n") const;
    void commit() const;

    Json run(const QStringList& arguments, int exit = 0) const;
    void push() const { run({"push", "--yes"}); }
    // "object: why" for each of the app's files that is drift.
    QStringList drift() const;

private:
    QTemporaryDir m_folder;
    QString m_root = m_folder.filePath("shop");
};

} // namespace snowdesk::test
