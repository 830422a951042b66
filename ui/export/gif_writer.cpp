#include <cgif.h>
#include <libimagequant.h>

#include <span>

#include "engine/support/errors.hpp"
#include "ui/export/movie_writer.hpp"

namespace heuriscope::ui {
namespace {

/// One fewer than a GIF allows, which leaves a number for the pixels that do not change.
constexpr int kColours = 255;

void requireEncoded(bool worked) {
    if (!worked) throw InputError("the GIF could not be encoded");
}

struct Paletted {
    std::vector<std::uint8_t> palette;
    std::vector<std::uint8_t> pixels;
};

/// Qt's own conversion dithers to a fixed cube, which spoils lines and flat areas.
Paletted palettedOf(const QImage& picture) {
    const QImage rgba = picture.convertToFormat(QImage::Format_RGBA8888);
    const std::shared_ptr<liq_attr> options(liq_attr_create(), liq_attr_destroy);
    liq_set_max_colors(options.get(), kColours);
    liq_set_speed(options.get(), 7);
    const std::shared_ptr<liq_image> image(
        liq_image_create_rgba(options.get(), rgba.constBits(), rgba.width(), rgba.height(), 0),
        liq_image_destroy);
    const std::shared_ptr<liq_result> colours(liq_quantize_image(options.get(), image.get()),
                                              liq_result_destroy);
    liq_set_dithering_level(colours.get(), 0);
    Paletted result{{}, std::vector<std::uint8_t>(rgba.sizeInBytes() / 4)};
    requireEncoded(liq_write_remapped_image(colours.get(), image.get(), result.pixels.data(),
                                            result.pixels.size()) == LIQ_OK);
    const liq_palette* palette = liq_get_palette(colours.get());
    for (const liq_color& colour : std::span(palette->entries, palette->count))
        result.palette.insert(result.palette.end(), {colour.r, colour.g, colour.b});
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
        requireEncoded(gif_ != nullptr);
    }

    void add(const QImage& picture, int frames) override {
        Paletted paletted = palettedOf(picture);
        // Each picture has its own palette, so cgif could not tell which pixels stay.
        const auto unchanged = static_cast<std::uint8_t>(paletted.palette.size() / 3);
        paletted.palette.resize(paletted.palette.size() + 3);
        const auto* now = reinterpret_cast<const QRgb*>(picture.constBits());
        const auto* before = reinterpret_cast<const QRgb*>(previous_.constBits());
        for (std::size_t at = 0; before != nullptr && at < paletted.pixels.size(); ++at) {
            if (now[at] == before[at]) paletted.pixels[at] = unchanged;
        }
        CGIF_FrameConfig frame{};
        frame.pLocalPalette = paletted.palette.data();
        frame.numLocalPaletteEntries = static_cast<std::uint16_t>(paletted.palette.size() / 3);
        frame.pImageData = paletted.pixels.data();
        frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
        if (!previous_.isNull()) {
            frame.attrFlags |= CGIF_FRAME_ATTR_HAS_SET_TRANS;
            frame.transIndex = unchanged;
        }
        frame.delay = static_cast<std::uint16_t>(100 * frames / kFramesPerSecond);
        requireEncoded(cgif_addframe(gif_.get(), &frame) == CGIF_OK);
        previous_ = picture;
    }

    std::string finish() override {
        requireEncoded(cgif_close(gif_.release()) == CGIF_OK);
        return std::move(bytes_);
    }

private:
    QImage previous_;
    std::string bytes_;
    std::unique_ptr<CGIF, int (*)(CGIF*)> gif_;
};

}  // namespace

std::unique_ptr<MovieWriter> makeGifWriter(QSize size) {
    return std::make_unique<GifWriter>(size);
}

}  // namespace heuriscope::ui
