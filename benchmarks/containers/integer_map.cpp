#include <cstdio>
#include <unordered_map>

int main() {
    std::unordered_map<long, int> counts;
    long seed = 1, found = 0;
    for (int i = 0; i < 2000000; i++) {
        seed = seed * 48271 % 2147483647;
        counts[seed % 200000 * 7919] += 1;
    }
    for (int i = 0; i < 2000000; i++) {
        seed = seed * 48271 % 2147483647;
        long key = seed % 400000 * 7919;
        auto entry = counts.find(key);
        if (entry != counts.end())
            found += entry->second;
        if (i % 16 == 0)
            counts.erase(key);
    }
    printf("%zu %ld\n", counts.size(), found);
}
