// Times lifelib's tile engine, which its Python package does not expose: lifelib_tiles FILE.rle N.
// It prints the seconds from loading to counting, and the population. peers.rs compiles it.

#include <chrono>
#include <fstream>
#include <iostream>
#include <string>

#include "upattern.h"

int main(int, char **arguments) {
    auto began = std::chrono::steady_clock::now();
    std::ifstream file(arguments[1]);
    std::string cells;
    for (std::string line; std::getline(file, line);) {
        bool is_heading = line.empty() || line[0] == '#' || line[0] == 'x';
        if (!is_heading) {
            cells += line;
        }
    }
    apg::upattern<apg::VTile28, 28> tiles;
    tiles.insertPattern(cells);
    tiles.advance(0, 0, std::stoull(arguments[2]));
    int population = tiles.totalPopulation();
    std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    std::cout << taken.count() << " " << population << "\n";
}
