#pragma once

#include "core/base/Result.h"

#include <QTest>

namespace snowdesk::test {

// Adds a test class to the program that main.cpp runs.
bool registerTest(QObject* (*create)());

} // namespace snowdesk::test

#define SNOWDESK_TEST(Class)                                                                                 \
    const bool registered##Class = ::snowdesk::test::registerTest([]() -> QObject* { return new (Class); })

// Fails the test with the error's text unless the Result holds a value.
#define VERIFY_OK(...)                                                                                       \
    do {                                                                                                     \
        const auto& verified = (__VA_ARGS__);                                                                \
        QVERIFY2(verified.has_value(), verified ? "" : qPrintable(verified.error().text()));                 \
    } while (false)

// Fails the test unless the Result holds an error whose text contains `part`.
#define VERIFY_FAILS(result, part)                                                                           \
    do {                                                                                                     \
        const auto& verified = (result);                                                                     \
        QVERIFY2(!verified.has_value(), "expected an error");                                                \
        VERIFY_CONTAINS(verified.error().text(), part);                                                      \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString& whole = QString(text);                                                                \
        QVERIFY2(whole.contains(part), qPrintable(whole.left(2000)));                                        \
    } while (false)
