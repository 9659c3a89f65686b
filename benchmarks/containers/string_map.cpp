#include <cstdio>
#include <string>
#include <unordered_map>

int main() {
    std::unordered_map<std::string, int> counts;
    long seed = 1;
    for (int i = 0; i < 2000000; i++) {
        seed = seed * 48271 % 2147483647;
        counts["word" + std::to_string(seed % 50000)] += 1;
    }
    printf("%zu %d\n", counts.size(), counts["word7"]);
}
