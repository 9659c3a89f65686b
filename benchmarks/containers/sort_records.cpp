#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

struct person {
    std::string name;
    int age;
};

int main() {
    std::vector<person> people;
    long seed = 1;
    for (int i = 0; i < 300000; i++) {
        seed = seed * 48271 % 2147483647;
        people.push_back({"n" + std::to_string(seed % 100000), int(seed % 97)});
    }
    std::stable_sort(people.begin(), people.end(), [](const person &a, const person &b) { return a.name < b.name; });
    std::stable_sort(people.begin(), people.end(), [](const person &a, const person &b) { return a.age < b.age; });
    printf("%s %s %s\n", people[0].name.c_str(), people[150000].name.c_str(), people[299999].name.c_str());
}
