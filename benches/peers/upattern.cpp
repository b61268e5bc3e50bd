// Times lifelib's tile engine on Life: upattern SECONDS RUNS GENERATIONS FILE [each]
//
// FILE has one pattern a line, as the body of an RLE. With `each`, making each universe is timed too.
// Prints the least time in seconds, and the sum of the populations.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include <upattern.h>

using Clock = std::chrono::steady_clock;

static double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

int main(int count, char** arguments) {
    if (count < 5) return 2;
    const double budget = std::stod(arguments[1]);
    const int least_runs = std::stoi(arguments[2]);
    const std::uint64_t generations = std::stoull(arguments[3]);
    const bool times_making = count > 5;

    std::vector<std::vector<apg::bitworld>> patterns;
    std::ifstream file(arguments[4]);
    for (std::string line; std::getline(file, line);) patterns.push_back(apg::rle2vec(line));

    const auto began = Clock::now();
    double least = 1e9;
    long population = 0;
    for (int runs = 0; runs < least_runs || seconds_since(began) < budget; ++runs) {
        double total = 0;
        population = 0;
        for (auto& pattern : patterns) {
            auto started = Clock::now();
            apg::upattern<apg::VTile28, 28, 28> universe;
            universe.insertPattern(pattern);
            if (!times_making) started = Clock::now();
            universe.advance(0, 0, generations);
            population += universe.totalPopulation();
            total += seconds_since(started);
        }
        least = std::min(least, total);
    }
    std::cout << least << ' ' << population << '\n';
}
