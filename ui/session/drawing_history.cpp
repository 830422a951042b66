#include "ui/session/drawing_history.hpp"

namespace heuriscope::ui {

void DrawingHistory::startFrom(const Entry& entry) {
    if (present_ >= 0 && entries_[present_] == entry) return;
    entries_ = {entry};
    present_ = 0;
    Q_EMIT historyChanged();
}

void DrawingHistory::draw(Instance instance) {
    if (!instance.name.ends_with("-drawn")) {
        instance.comment = "Drawn in Heuriscope, from " + instance.name;
        instance.name += "-drawn";
    }
    add(std::move(instance), entries_[present_]->lineage);
}

void DrawingHistory::replace(Instance instance) {
    add(std::move(instance), std::nullopt);
}

void DrawingHistory::add(Instance instance, std::optional<std::uint64_t> lineage) {
    constexpr int kMostCitiesKept = 4'000'000;
    try {
        const std::string source = instance.name + " (not saved)";
        Entry entry =
            prepareForDisplay(source, std::make_shared<const Instance>(std::move(instance)), lineage);
        entries_.resize(present_ + 1);
        for (; present_ > 0 && present_ > kMostCitiesKept / entry->instance->size; --present_)
            entries_.erase(entries_.begin());
        entries_.push_back(std::move(entry));
        moveTo(present_ + 1);
    } catch (const InputError& error) {
        Q_EMIT failed(error.what());
    }
}

void DrawingHistory::moveTo(int index) {
    const bool related = present_ >= 0 && entries_[present_]->lineage == entries_[index]->lineage;
    present_ = index;
    Q_EMIT historyChanged();
    Q_EMIT moved(Entry(entries_[index]), related);
}

}  // namespace heuriscope::ui
