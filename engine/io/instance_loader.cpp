#include "engine/io/instance_loader.hpp"

#include <algorithm>

#include "engine/io/files.hpp"
#include "engine/io/instance_readers.hpp"
#include "engine/support/embedded.hpp"

namespace heuriscope {
namespace {

Instance readAnyFormat(std::string_view text, Scanner& scanner) {
    constexpr std::size_t kHeaderLength = 1024;
    const std::string header = upperCased(text.substr(0, kHeaderLength));
    if (scanner.atEnd()) scanner.fail("the file is empty");
    if (header.find('\0') != std::string::npos) scanner.fail("this is not a plain ASCII or UTF-8 text file");
    if (parseInteger(scanner.peekLine())) return readSalehipourWithProfits(scanner);
    const bool salehipour = header.find("NUMBER-OF-MACHINES") != std::string::npos &&
                            header.find("DIMENSION") == std::string::npos;
    return salehipour ? readSalehipour(scanner) : readTsplib(scanner);
}

std::string nameOf(const std::filesystem::path& file) {
    return printable(file.stem().string());
}

}  // namespace

Instance parseInstance(std::string_view text, const std::string& file) {
    Scanner scanner(text, file);
    Instance instance = readAnyFormat(text, scanner);
    instance.name = nameOf(file);
    return instance;
}

std::shared_ptr<const Instance> loadInstance(const std::string& source) {
    std::error_code unreadable;
    const auto status = std::filesystem::status(source, unreadable);
    if (!std::filesystem::is_regular_file(status)) {
        for (const EmbeddedFile& file : embeddedInstances()) {
            if (nameOf(file.name) != source) continue;
            return std::make_shared<Instance>(parseInstance(file.text, std::string(file.name)));
        }
    }
    if (status.type() == std::filesystem::file_type::not_found) {
        throw InputError(printable(source) +
                         ": there is no such file, and no bundled instance or function of that name");
    }
    return std::make_shared<Instance>(parseInstance(readFile(source), source));
}

std::vector<Instance> bundledInstances() {
    std::vector<Instance> instances;
    for (const EmbeddedFile& file : embeddedInstances()) {
        instances.push_back(parseInstance(file.text, std::string(file.name)));
    }
    std::ranges::stable_sort(instances, {}, &Instance::size);
    return instances;
}

}  // namespace heuriscope
