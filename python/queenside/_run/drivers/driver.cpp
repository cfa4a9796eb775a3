// Calls a function of n. CALL is defined on the command line.
#ifdef SUPPLY_HEADERS
#include "include/bits/stdc++.h"
using namespace std;
#endif

#define main its_own_main
#include "Main.cpp"
#undef main

#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace queenside {
template <class Number> void write(std::ostream& file, const Number& value) {
    file << std::boolalpha << value;
}
void write(std::ostream& file, const std::string& text) {
    file << '"';
    for (char letter : text) {
        if (letter == '\n') file << "\\n";
        else file << (letter == '"' || letter == '\\' ? "\\" : "") << letter;
    }
    file << '"';
}
void write(std::ostream& file, char letter) { write(file, std::string(1, letter)); }
template <class Item> void write(std::ostream& file, const std::vector<Item>& items) {
    file << '[';
    for (std::size_t at = 0; at < items.size(); at++) write(file << (at ? "," : ""), items[at]);
    file << ']';
}

template <class Value> void report(std::ostream& file, const Value& value) {
    write(file << "{\"value\": ", value);
    file << "}\n";
}
template <class Item> void report(std::ostream& file, const std::vector<Item>& items) {
    file << "{}";
    for (const Item& item : items) write(file << '\n', item);
}
}  // namespace queenside

int main() {
    int queenside_n;
    std::cin >> queenside_n;
    auto queenside_result = CALL(queenside_n);
    std::ofstream queenside_file("result.jsonl");
    queenside::report(queenside_file, queenside_result);
}
