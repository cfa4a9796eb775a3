// The peer of benches/problems.py: gecode queens|magic N val|bnd|dom size|afc|split
// It prints the number of solutions, and the seconds that building the model and searching took.

#include <chrono>
#include <gecode/int.hh>
#include <gecode/search.hh>
#include <iostream>
#include <memory>
#include <string>

using namespace Gecode;

class Puzzle : public Space {
    IntVarArray cells;

    void queens(int n, IntPropLevel level) {
        cells = IntVarArray(*this, n, 0, n - 1);
        distinct(*this, cells, level);
        for (int step : {1, -1}) distinct(*this, IntArgs::create(n, 0, step), cells, level);
    }

    void magic(int n, IntPropLevel level) {
        cells = IntVarArray(*this, n * n, 1, n * n);
        distinct(*this, cells, level);
        auto line = [&](int first, int step) {
            linear(*this, cells.slice(first, step, n), IRT_EQ, n * (n * n + 1) / 2);
        };
        for (int i = 0; i < n; i++) {
            line(i * n, 1);
            line(i, n);
        }
        line(0, n + 1);
        line(n - 1, n - 1);
    }

  public:
    Puzzle(const std::string& name, int n, const std::string& strength, const std::string& order) {
        IntPropLevel level = strength == "dom" ? IPL_DOM : strength == "bnd" ? IPL_BND : IPL_VAL;
        name == "queens" ? queens(n, level) : magic(n, level);
        branch(*this, cells, order == "size" ? INT_VAR_SIZE_MIN() : INT_VAR_AFC_SIZE_MAX(),
               order == "split" ? INT_VAL_SPLIT_MIN() : INT_VAL_MIN());
    }

    Puzzle(Puzzle& other) : Space(other) { cells.update(*this, other.cells); }

    Space* copy() override { return new Puzzle(*this); }
};

int main(int count, char** words) {
    if (count != 5) return 2;
    auto start = std::chrono::steady_clock::now();
    Puzzle puzzle(words[1], std::stoi(words[2]), words[3], words[4]);
    DFS<Puzzle> search(&puzzle);
    long solutions = 0;
    while (std::unique_ptr<Puzzle>(search.next())) solutions++;
    std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    std::cout << solutions << ' ' << seconds.count() << '\n';
}
