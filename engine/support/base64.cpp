#include "engine/support/base64.hpp"

#include <array>

namespace heuriscope {
namespace {

constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr std::array<int, 256> kValues = [] {
    std::array<int, 256> values{};
    values.fill(-1);
    for (int value = 0; const unsigned char digit : kDigits) values[digit] = value++;
    return values;
}();

}  // namespace

std::string toBase64(std::span<const std::uint8_t> bytes) {
    std::string text;
    text.reserve(bytes.size() / 3 * 4 + 4);
    unsigned pending = 0;
    int bits = 0;
    for (const std::uint8_t byte : bytes) {
        pending = pending << 8 | byte;
        for (bits += 8; bits >= 6; bits -= 6) text += kDigits[pending >> (bits - 6) & 63];
    }
    if (bits > 0) text += kDigits[pending << (6 - bits) & 63];
    return text.append((4 - text.size() % 4) % 4, '=');
}

Bytes fromBase64(std::string_view text) {
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3);
    unsigned pending = 0;
    int bits = 0;
    for (const unsigned char digit : text.substr(0, text.find_last_not_of('=') + 1)) {
        if (kValues[digit] < 0) throw Damaged("a base64 text");
        pending = pending << 6 | kValues[digit];
        bits += 6;
        if (bits < 8) continue;
        bits -= 8;
        bytes.push_back(static_cast<std::uint8_t>(pending >> bits));
    }
    return bytes;
}

}  // namespace heuriscope
