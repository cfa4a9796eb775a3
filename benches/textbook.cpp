// The six textbook methods in plain C++, step for step as in queenside.reference.
// compilers.py builds this as a library, with `g++ -O2`, and calls each count_NAME(n).
#include <cstdlib>

namespace {

const int MAX_SIZE = 30;
int n;

namespace promising {

int columns[MAX_SIZE];

bool is_promising(int row) {
    for (int earlier = 0; earlier < row; earlier++) {
        if (columns[earlier] == columns[row] || std::abs(columns[earlier] - columns[row]) == row - earlier) {
            return false;
        }
    }
    return true;
}

long long search(int row) {
    if (row == n) return 1;
    long long total = 0;
    for (int column = 0; column < n; column++) {
        columns[row] = column;
        if (is_promising(row)) total += search(row + 1);
    }
    return total;
}

}  // namespace promising

namespace dfs {

int columns[MAX_SIZE];

bool is_peaceful() {
    for (int row = 0; row < n; row++) {
        for (int earlier = 0; earlier < row; earlier++) {
            if (columns[earlier] == columns[row] || std::abs(columns[earlier] - columns[row]) == row - earlier) {
                return false;
            }
        }
    }
    return true;
}

long long search(int row) {
    if (row == n) return is_peaceful();
    long long total = 0;
    for (int column = 0; column < n; column++) {
        columns[row] = column;
        total += search(row + 1);
    }
    return total;
}

}  // namespace dfs

namespace cell_scan {

bool board[MAX_SIZE * MAX_SIZE];

bool is_safe(int row, int column) {
    for (int other = 0; other < n; other++) {
        if (other != column && board[row * n + other]) return false;
        if (other != row) {
            int gap = std::abs(other - row);
            int above_or_below = other * n + column;
            if (board[above_or_below] || (column - gap >= 0 && board[above_or_below - gap]) ||
                (column + gap < n && board[above_or_below + gap])) {
                return false;
            }
        }
    }
    return true;
}

long long search(int queens, int start) {
    if (queens == n) return 1;
    long long total = 0;
    for (int cell = start; cell < n * n; cell++) {
        int row = cell / n, column = cell % n;
        board[cell] = true;
        if (is_safe(row, column)) total += search(queens + 1, (row + 1) * n);
        board[cell] = false;
    }
    return total;
}

}  // namespace cell_scan

namespace attack_map {

int attackers[MAX_SIZE * MAX_SIZE];

void mark(int cell, int change) {
    int row = cell / n, column = cell % n;
    for (int other = 0; other < n; other++) {
        attackers[row * n + other] += change;
        if (other != row) {
            int gap = std::abs(other - row);
            int above_or_below = other * n + column;
            attackers[above_or_below] += change;
            if (column - gap >= 0) attackers[above_or_below - gap] += change;
            if (column + gap < n) attackers[above_or_below + gap] += change;
        }
    }
}

long long search(int queens, int start) {
    if (queens == n) return 1;
    long long total = 0;
    for (int cell = start; cell < n * n; cell++) {
        if (attackers[cell] == 0) {
            mark(cell, +1);
            total += search(queens + 1, cell + 1);
            mark(cell, -1);
        }
    }
    return total;
}

}  // namespace attack_map

namespace flags {

bool columns[MAX_SIZE], rising[2 * MAX_SIZE], falling[2 * MAX_SIZE];

long long search(int row) {
    if (row == n) return 1;
    long long total = 0;
    for (int column = 0; column < n; column++) {
        if (!(columns[column] || rising[row + column] || falling[row - column + n])) {
            columns[column] = rising[row + column] = falling[row - column + n] = true;
            total += search(row + 1);
            columns[column] = rising[row + column] = falling[row - column + n] = false;
        }
    }
    return total;
}

}  // namespace flags

namespace bitmask {

unsigned every_column;

long long search(unsigned columns, unsigned falling, unsigned rising) {
    if (columns == every_column) return 1;
    long long total = 0;
    unsigned open = every_column & ~(columns | falling | rising);
    while (open) {
        unsigned bit = open & -open;
        open ^= bit;
        total += search(columns | bit, (falling | bit) << 1, (rising | bit) >> 1);
    }
    return total;
}

}  // namespace bitmask

}  // namespace

extern "C" {

long long count_dfs(int size) {
    n = size;
    return dfs::search(0);
}

long long count_cell_scan(int size) {
    n = size;
    return cell_scan::search(0, 0);
}

long long count_attack_map(int size) {
    n = size;
    return attack_map::search(0, 0);
}

long long count_promising(int size) {
    n = size;
    return promising::search(0);
}

long long count_flags(int size) {
    n = size;
    return flags::search(0);
}

long long count_bitmask(int size) {
    bitmask::every_column = (1u << size) - 1;
    return bitmask::search(0, 0, 0);
}
}
