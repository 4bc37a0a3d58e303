// Ends the second of two PoCL-Remote servers, and prints what a command on its device then throws.
// It is run by with_two_servers.
#include <clpp.hpp>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

int main() {
    const char* server = std::getenv("SECOND_SERVER");
    if (server == nullptr) {
        std::cerr << "SECOND_SERVER is not set: run this through with_two_servers.\n";
        return 2;
    }
    const clpp::device dev = clpp::devices().at(1);
    const clpp::context ctx{dev};
    const clpp::queue q{ctx};
    const clpp::buffer<int> values{ctx, 3};
    q.write(values, std::vector{1, 2, 3});

    kill(std::stoi(server), SIGKILL);
    while (dev.get_info<CL_DEVICE_AVAILABLE>()) {
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
    try {
        const std::vector<int> unexpected = q.read(values);
        std::cout << "read " << unexpected.size() << " values\n";
    } catch (const clpp::error& failure) {
        std::cout << failure.what() << '\n';
    }
}
