#include "core/streaming/Offsets.h"

namespace snowdesk::streaming {
namespace {

struct Counter {
    QStringView prefix;
    QStringView digits; // without leading zeros
    bool present = false;
    bool negative = false;
};

Counter counterOf(QStringView offset)
{
    qsizetype start = offset.size();
    while (start > 0 && offset[start - 1] >= u'0' && offset[start - 1] <= u'9') {
        --start;
    }
    Counter counter{offset.first(start), offset.sliced(start), start < offset.size()};
    while (counter.digits.startsWith(u'0')) {
        counter.digits = counter.digits.sliced(1);
    }
    if (counter.prefix == u"-") {
        counter.prefix = {};
        counter.negative = !counter.digits.isEmpty();
    }
    return counter;
}

Order orderOf(qsizetype difference)
{
    if (difference == 0) {
        return Order::Same;
    }
    return difference < 0 ? Order::Before : Order::After;
}

} // namespace

Order compareOffsets(QStringView offset, QStringView other)
{
    if (offset == other || offset.isEmpty() || other.isEmpty()) {
        return orderOf(offset.size() - other.size());
    }
    const Counter a = counterOf(offset);
    const Counter b = counterOf(other);
    if (!a.present || !b.present || a.prefix != b.prefix) {
        return Order::Unknown;
    }
    if (a.negative != b.negative) {
        return a.negative ? Order::Before : Order::After;
    }
    const qsizetype longer = a.digits.size() - b.digits.size();
    const qsizetype larger = longer != 0 ? longer : a.digits.compare(b.digits);
    return orderOf(a.negative ? -larger : larger);
}

bool naturallyBefore(QStringView text, QStringView other)
{
    const auto parts = [](QStringView name) {
        const Counter counter = counterOf(name);
        return std::tuple(counter.prefix, counter.digits.size(), counter.digits, name);
    };
    return parts(text) < parts(other);
}

QString offsetText(const QString& offset)
{
    return offset.isEmpty() ? "none" : offset;
}

} // namespace snowdesk::streaming
