#pragma once

#include "core/base/Result.h"

#include <QTest>

namespace snowdesk::test {

// Adds a test class to the program. main.cpp runs each of its functions in a process of its own, so members,
// settings, the data folder and the environment start afresh. Only the rows of one function share them.
bool registerTest(const QMetaObject& type, QObject* (*create)());

} // namespace snowdesk::test

#define SNOWDESK_TEST(Class)                                                                                 \
    const bool registered##Class =                                                                           \
        ::snowdesk::test::registerTest(Class::staticMetaObject, []() -> QObject* { return new (Class); })

// Qt's own five seconds are too few on a busy machine, and Qt 6.4 has no setting for them.
#undef QTRY_VERIFY
#define QTRY_VERIFY(condition) QTRY_VERIFY_WITH_TIMEOUT((condition), 30000)
#undef QTRY_COMPARE
#define QTRY_COMPARE(actual, expected) QTRY_COMPARE_WITH_TIMEOUT((actual), expected, 30000)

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
