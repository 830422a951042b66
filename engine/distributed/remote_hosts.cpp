#include "engine/distributed/remote_hosts.hpp"

#include <algorithm>

#include "engine/run/state/usage_json.hpp"
#include "engine/storage/files.hpp"
#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

namespace fs = std::filesystem;

constexpr int kFileVersion = 1;

fs::path hostsFile() {
    return settingsFolder() / "engines.json";
}

void store(const std::vector<RemoteHost>& hosts) {
    Json all = Json::array();
    for (const RemoteHost& host : hosts) {
        Json devices = Json::array();
        for (const DeviceInfo& device : host.devices) devices.push_back(toJson(device));
        all.push_back({{"name", host.name},
                       {"address", host.address},
                       {"prefix", host.prefix},
                       {"program", host.program},
                       {"ranks", host.ranks},
                       {"devices", devices}});
    }
    makeFolder(hostsFile().parent_path());
    writeFile(hostsFile(), dumpJson({{"version", kFileVersion}, {"engines", all}}, 2) + '\n');
}

std::vector<RemoteHost> hostsOtherThan(const std::string& name) {
    std::vector<RemoteHost> hosts = knownHosts();
    std::erase_if(hosts, [&name](const RemoteHost& host) { return host.name == name; });
    return hosts;
}

}  // namespace

void validate(const RemoteHost& host) {
    const auto isWord = [](const std::string& text) { return !text.empty() && printable(text) == text; };
    if (!isWord(host.address) || host.address.starts_with('-') || words(host.address).size() != 1)
        throw InputError("a host is one word as ssh takes it, such as me@gpu.example.org; not " +
                         inQuotes(host.address));
    if (!isWord(host.name) || host.name.find_first_of("/,") != std::string::npos)
        throw InputError("an engine needs a name without slashes or commas; not " + inQuotes(host.name));
    if (!isWord(host.program) || !std::ranges::all_of(host.prefix, isWord))
        throw InputError("the program, and each word before it, must be text on one line");
}

std::vector<RemoteHost> knownHosts() {
    const fs::path file = hostsFile();
    if (std::error_code absent; !fs::exists(file, absent)) return {};
    std::vector<RemoteHost> hosts;
    const Json document = parseJson(readOwnFile(file), file.string());
    try {
        const JsonField json(document);
        if (json.at("version").get<int>() > kFileVersion) throw InputError("a newer Heuriscope wrote it");
        for (const JsonField& noted : json.at("engines").elements()) {
            RemoteHost host{noted.at("name"), noted.at("address")};
            host.prefix = noted.value("prefix", host.prefix);
            host.program = noted.value("program", host.program);
            host.ranks = noted.value("ranks", host.ranks);
            for (const JsonField& device : noted.elementsAt("devices"))
                host.devices.push_back(deviceFromJson(device));
            hosts.push_back(std::move(host));
        }
    } catch (const InputError& error) {
        throw InputError(file.string() + ": " + error.what());
    }
    return hosts;
}

void rememberHost(const RemoteHost& host) {
    validate(host);
    std::vector<RemoteHost> hosts = hostsOtherThan(host.name);
    hosts.push_back(host);
    store(hosts);
}

void forgetHost(const std::string& name) {
    store(hostsOtherThan(name));
}

DeviceRequest DeviceRequest::parse(const std::string& text) {
    const auto slash = text.find('/');
    return slash == std::string::npos ? DeviceRequest{{}, text}
                                      : DeviceRequest{text.substr(0, slash), text.substr(slash + 1)};
}

RemoteHost findHost(const std::string& name) {
    for (const RemoteHost& host : knownHosts()) {
        if (host.name == name) return host;
    }
    throw InputError("there is no engine called " + inQuotes(name) +
                     "; add it in the window's list of devices");
}

}  // namespace heuriscope
