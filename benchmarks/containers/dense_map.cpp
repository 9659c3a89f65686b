#include <cstdio>
#include <unordered_map>

int main() {
    long total = 0;
    for (int round = 0; round < 4; round++) {
        std::unordered_map<int, long> squares;
        for (int i = 0; i < 500000; i++)
            squares[i] = long(i) * i + round;
        for (int i = 0; i < 1000000; i++)
            if (squares.count(i))
                total += squares[i] % 1000;
    }
    printf("%ld\n", total);
}
