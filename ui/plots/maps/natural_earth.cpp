#include "ui/plots/maps/natural_earth.hpp"

#include <QDataStream>
#include <QResource>

namespace heuriscope::ui {
namespace {

int readInt(QDataStream& stream) {
    qint32 value = 0;
    stream >> value;
    return value;
}

std::vector<EarthShape> readShapes(QDataStream& stream, double stepsPerDegree) {
    std::vector<EarthShape> shapes(readInt(stream));
    for (EarthShape& shape : shapes) {
        QPoint at{readInt(stream), readInt(stream)};  // Braces read them in this order.
        std::vector<qint8> moves(2 * static_cast<std::size_t>(readInt(stream)));
        stream.readRawData(reinterpret_cast<char*>(moves.data()), static_cast<int>(moves.size()));
        shape.points << QPointF(at) / stepsPerDegree;
        for (std::size_t move = 0; move < moves.size(); move += 2)
            shape.points << QPointF(at += QPoint(moves[move], moves[move + 1])) / stepsPerDegree;
        // A border along a parallel has no area, and so would meet no view.
        shape.bounds = shape.points.boundingRect().adjusted(0, 0, 1e-6, 1e-6);
    }
    return shapes;
}

}  // namespace

const std::vector<EarthLevel>& naturalEarth() {
    static const std::vector<EarthLevel> kLevels = [] {
        QDataStream stream(qUncompress(QResource(":/maps/natural_earth.bin").uncompressedData()));
        std::vector<EarthLevel> levels;
        while (!stream.atEnd()) {
            const int steps = readInt(stream);
            levels.push_back({steps, readShapes(stream, steps), readShapes(stream, steps)});
        }
        return levels;
    }();
    return kLevels;
}

}  // namespace heuriscope::ui
