#pragma once

#include "core/base/FileEdit.h"

#include <QMap>

namespace snowdesk {

// A UTF-8 file as it was read.
struct SourceFile {
    QString path; // on disk
    QByteArray bytes;
    QString text;
};

// Collects changes to files and leaves every other byte alone. Positions are those of the text as it was
// read. New text takes the file's own line ends.
class SourceEdits {
public:
    void replace(const SourceFile& file, qsizetype begin, qsizetype end, const QString& text);
    void insert(const SourceFile& file, qsizetype position, const QString& text)
    {
        replace(file, position, position, text);
    }
    // For an editor's text, whose lines end in LF. What it starts and ends with unchanged keeps its bytes.
    void replaceAll(const SourceFile& file, const QString& text);
    void create(const QString& path, const QString& text);
    void remove(const SourceFile& file);

    FileEdits finish() const;

private:
    struct Splice {
        qsizetype begin = 0;
        qsizetype end = 0;
        QString text;
    };

    QMap<QString, std::pair<SourceFile, QList<Splice>>> m_changed;
    FileEdits m_wholeFiles;
};

} // namespace snowdesk
