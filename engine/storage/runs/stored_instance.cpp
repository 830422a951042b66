#include "engine/storage/runs/stored_instance.hpp"

#include "engine/storage/packing.hpp"
#include "engine/storage/runs/schema.hpp"

namespace heuriscope {
namespace {

template <class Value, std::size_t N>
Value named(const NameTable<Value, N>& table, const std::string& name) {
    if (const auto value = findIn(table, name)) return *value;
    throw Damaged(inQuotes(name));
}

std::optional<double> coordinate(const std::vector<Point>& points, City city, double Point::*axis) {
    return points.empty() ? std::nullopt : std::optional(points[city].*axis);
}

}  // namespace

void storeInstance(const Database& database, const Instance& instance) {
    StateArchive matrix;
    matrix.put("weights", instance.weights);
    database.run("INSERT INTO instance VALUES (?, ?, ?, ?, ?, ?, ?)", instance.name, instance.comment,
                 instance.size, nameIn(kNormNames, instance.norm), nameIn(kRoundingNames, instance.rounding),
                 nameIn(kObjectiveNames, instance.usualObjective),
                 instance.weights.empty() ? Bytes{} : packed(matrix));
    Query insert(database, "INSERT INTO cities VALUES (?, ?, ?, ?, ?, ?, ?)");
    for (City city = 0; city < instance.size; ++city) {
        insert
            .with(
                city, coordinate(instance.points, city, &Point::x),
                coordinate(instance.points, city, &Point::y), coordinate(instance.points, city, &Point::z),
                coordinate(instance.displayPoints, city, &Point::x),
                coordinate(instance.displayPoints, city, &Point::y),
                instance.names.empty() ? std::nullopt : std::optional<std::string_view>(instance.names[city]))
            .step();
    }
    if (!instance.fixedEdges.empty()) {
        database.execute(kFixedEdgesSchema);
        Query insertEdge(database, "INSERT INTO fixed_edges (one, other) VALUES (?, ?)");
        for (const auto& [one, other] : instance.fixedEdges) insertEdge.with(one, other).step();
    }
    if (instance.ids.empty()) return;
    database.execute(kIdsSchema);
    Query insertId(database, "INSERT INTO ids VALUES (?, ?)");
    for (City city = 0; city < instance.size; ++city) insertId.with(city, instance.ids[city]).step();
}

std::shared_ptr<const Instance> storedInstance(const Database& database) {
    Query row(database, "SELECT name, comment, size, norm, rounding, usual_objective, matrix FROM instance");
    if (!row.step()) return nullptr;
    if (row.getInt(2) < 1 || row.getInt(2) > kMostCities) throw Damaged("the instance's size");
    auto instance = std::make_shared<Instance>();
    instance->name = printable(row.text(0));
    instance->comment = printable(row.text(1));
    instance->size = static_cast<int>(row.getInt(2));
    instance->norm = named(kNormNames, row.text(3));
    instance->rounding = named(kRoundingNames, row.text(4));
    instance->usualObjective = named(kObjectiveNames, row.text(5));
    if (instance->norm == Norm::matrix)
        instance->weights = unpacked(row.bytes(6)).get<double>("weights", row.getInt(2) * row.getInt(2));
    for (Query city(database, "SELECT x, y, z, display_x, display_y, name FROM cities ORDER BY city");
         city.step();) {
        if (!city.isNull(0)) instance->points.push_back({city.real(0), city.real(1), city.real(2)});
        if (!city.isNull(3)) instance->displayPoints.push_back({city.real(3), city.real(4)});
        if (!city.isNull(5)) instance->names.push_back(printable(city.text(5)));
    }
    if (Query(database, "SELECT 1 FROM sqlite_master WHERE name = 'ids'").step()) {
        for (Query id(database, "SELECT id FROM ids ORDER BY city"); id.step();)
            instance->ids.push_back(printable(id.text(0)));
    }
    if (Query(database, "SELECT 1 FROM sqlite_master WHERE name = 'fixed_edges'").step()) {
        for (Query edge(database, "SELECT one, other FROM fixed_edges ORDER BY position"); edge.step();)
            instance->fixedEdges.emplace_back(static_cast<City>(edge.getInt(0)),
                                              static_cast<City>(edge.getInt(1)));
    }
    instance->provenance.source = "a run file";
    if (!isWhole(*instance)) throw Damaged("the instance");
    return instance;
}

}  // namespace heuriscope
