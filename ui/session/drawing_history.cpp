#include "ui/session/drawing_history.hpp"

namespace heuriscope::ui {

void DrawingHistory::startFrom(const Entry& page) {
    if (present_ >= 0 && pages_[present_] == page) return;
    pages_ = {page};
    present_ = 0;
    Q_EMIT historyChanged();
}

void DrawingHistory::draw(Instance instance) {
    if (!instance.name.ends_with("-drawn")) {
        instance.comment = "Drawn in Heuriscope, from " + instance.name;
        instance.name += "-drawn";
    }
    add(std::move(instance), pages_[present_]->lineage);
}

void DrawingHistory::replace(Instance instance) {
    add(std::move(instance), std::nullopt);
}

void DrawingHistory::add(Instance instance, std::optional<std::uint64_t> lineage) {
    constexpr int kMostCitiesKept = 4'000'000;
    try {
        const std::string source = instance.name + " (not saved)";
        Entry page =
            prepareForDisplay(source, std::make_shared<const Instance>(std::move(instance)), lineage);
        pages_.resize(present_ + 1);
        for (; present_ > 0 && present_ > kMostCitiesKept / page->instance->size; --present_)
            pages_.erase(pages_.begin());
        pages_.push_back(std::move(page));
        turnTo(present_ + 1);
    } catch (const InputError& error) {
        Q_EMIT failed(error.what());
    }
}

void DrawingHistory::turnTo(int page) {
    const bool related = present_ >= 0 && pages_[present_]->lineage == pages_[page]->lineage;
    present_ = page;
    Q_EMIT historyChanged();
    Q_EMIT turned(Entry(pages_[page]), related);
}

}  // namespace heuriscope::ui
