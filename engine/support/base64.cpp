#include "engine/support/base64.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

namespace heuriscope {

namespace iterators = boost::archive::iterators;

std::string toBase64(std::span<const std::uint8_t> bytes) {
    using Encoder = iterators::base64_from_binary<iterators::transform_width<const std::uint8_t*, 6, 8>>;
    std::string text(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size()));
    return text.append((4 - text.size() % 4) % 4, '=');
}

Bytes fromBase64(std::string_view text) try {
    using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
    text = text.substr(0, text.find_last_not_of('=') + 1);
    if (text.size() % 4 == 1) throw Damaged("a base64 text");  // The decoder would read past the end.
    return {Decoder(text.data()), Decoder(text.data() + text.size())};
} catch (const iterators::dataflow_exception&) {
    throw Damaged("a base64 text");
}

}  // namespace heuriscope
