#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    std::vector<int> items;
    long seed = 1;
    for (int i = 0; i < 2000000; i++) {
        seed = seed * 48271 % 2147483647;
        items.push_back(seed);
    }
    std::stable_sort(items.begin(), items.end());
    printf("%d %d %d\n", items[0], items[1000000], items[1999999]);
}
