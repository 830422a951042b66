#include <cgif.h>

#include <algorithm>
#include <unordered_map>

#include "engine/support/errors.hpp"
#include "ui/export/movie_writer.hpp"

namespace heuriscope::ui {
namespace {

/// One fewer than a GIF allows, which leaves cgif a number for the pixels that do not change.
constexpr std::size_t kColours = 255;

int difference(QRgb one, QRgb other) {
    const auto square = [](int step) { return step * step; };
    return 3 * square(qRed(one) - qRed(other)) + 4 * square(qGreen(one) - qGreen(other)) +
           2 * square(qBlue(one) - qBlue(other));
}

struct Paletted {
    std::vector<std::uint8_t> palette;
    std::vector<std::uint8_t> pixels;
};

/// Qt's own conversion dithers to a fixed cube, which spoils lines and flat areas. Here each next colour is
/// the one that the palette so far serves worst, for how much it is used.
Paletted palettedOf(const QImage& picture) {
    struct Colour {
        QRgb value;
        double uses = 0;
        int error = INT_MAX;
        std::uint8_t entry = 0;
    };
    std::vector<Colour> colours;
    std::unordered_map<QRgb, std::size_t> places;
    std::vector<std::size_t> ofPixels;
    const auto* first = reinterpret_cast<const QRgb*>(picture.constBits());
    for (const QRgb* pixel = first; pixel != first + picture.sizeInBytes() / sizeof(QRgb); ++pixel) {
        const bool repeated = pixel != first && *pixel == pixel[-1];
        ofPixels.push_back(repeated ? ofPixels.back()
                                    : places.try_emplace(*pixel, colours.size()).first->second);
        if (ofPixels.back() == colours.size()) colours.push_back({*pixel});
        ++colours[ofPixels.back()].uses;
    }
    Paletted result;
    for (std::size_t entry = 0; entry < std::min(kColours, colours.size()); ++entry) {
        const QRgb chosen = std::ranges::max(colours, {}, [](const Colour& colour) {
                                return colour.uses * colour.error;
                            }).value;
        for (const int channel : {qRed(chosen), qGreen(chosen), qBlue(chosen)})
            result.palette.push_back(static_cast<std::uint8_t>(channel));
        for (Colour& colour : colours) {
            if (const int error = difference(colour.value, chosen); error < colour.error)
                colour = {colour.value, colour.uses, error, static_cast<std::uint8_t>(entry)};
        }
    }
    for (const std::size_t place : ofPixels) result.pixels.push_back(colours[place].entry);
    return result;
}

class GifWriter final : public MovieWriter {
public:
    explicit GifWriter(QSize size) : gif_(nullptr, cgif_close) {
        CGIF_Config config{};
        config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
        config.width = static_cast<std::uint16_t>(size.width());
        config.height = static_cast<std::uint16_t>(size.height());
        config.pContext = &bytes_;
        config.pWriteFn = [](void* bytes, const std::uint8_t* data, std::size_t count) {
            static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), count);
            return 0;
        };
        gif_.reset(cgif_newgif(&config));
        check(gif_ != nullptr);
    }

    void add(const QImage& picture, int frames) override {
        Paletted paletted = palettedOf(picture);
        CGIF_FrameConfig frame{};
        frame.pLocalPalette = paletted.palette.data();
        frame.numLocalPaletteEntries = static_cast<std::uint16_t>(paletted.palette.size() / 3);
        frame.pImageData = paletted.pixels.data();
        frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
        frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
        frame.delay = static_cast<std::uint16_t>(100 * frames / kFramesPerSecond);
        check(cgif_addframe(gif_.get(), &frame) == CGIF_OK);
    }

    std::string finish() override {
        check(cgif_close(gif_.release()) == CGIF_OK);
        return std::move(bytes_);
    }

private:
    static void check(bool worked) {
        if (!worked) throw InputError("the GIF could not be encoded");
    }

    std::string bytes_;
    std::unique_ptr<CGIF, int (*)(CGIF*)> gif_;
};

}  // namespace

std::unique_ptr<MovieWriter> makeGifWriter(QSize size) {
    return std::make_unique<GifWriter>(size);
}

}  // namespace heuriscope::ui
