#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>

// libFuzzer calls this with each input.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

inline void require(bool holds)
{
    if (!holds) {
        std::abort();
    }
}
