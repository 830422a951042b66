#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <vector>

namespace heuriscope::python {

namespace nb = nanobind;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;
using VectorIn = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using MatrixIn = nb::ndarray<const double, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

/// A NumPy array that owns the values, in rows of that many.
inline nb::object matrixOf(std::vector<double> values, std::size_t columns) {
    using Values = std::vector<double>;
    auto* held = new Values(std::move(values));
    const nb::capsule owner(held, [](void* pointer) noexcept { delete static_cast<Values*>(pointer); });
    return nb::ndarray<nb::numpy, double>(held->data(), {held->size() / columns, columns}, owner).cast();
}

template <class Array>
std::vector<double> valuesOf(const Array& array) {
    return {array.data(), array.data() + array.size()};
}

// Each adds its part of the module.
void bindInstances(nb::module_& module);
void bindRuns(nb::module_& module);
void bindStudies(nb::module_& module);

}  // namespace heuriscope::python
