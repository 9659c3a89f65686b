fn main() {
    let goods = ["bolt", "washer", "hinge", "padlock", "screwdriver"];
    let mut seed: i64 = 1;
    let mut total = 0;
    for number in 1..=10 {
        let mut page = Vec::new();
        for row in 0..50000 {
            seed = seed * 48271 % 2147483647;
            let code = format!("{}-{:x}", goods[seed as usize % 5], seed % 4096);
            page.push(format!("{row:>6} | {code:<18} | {}.{:02} | page {number}", seed % 1000, seed % 100));
        }
        total += page.iter().map(String::len).sum::<usize>();
        println!("{}", page[49999]);
    }
    println!("{total}");
}
