fn main() {
    let mut paths = Vec::new();
    let mut seed: i64 = 1;
    for _ in 0..300000 {
        seed = seed * 48271 % 2147483647;
        paths.push(format!("photos/{}/{}.jpg", 2000 + seed % 25, seed % 1000003));
    }
    paths.sort();
    let repeats = paths.windows(2).filter(|pair| pair[0] == pair[1]).count();
    println!("{} {} {repeats}", paths[0], paths[150000]);
}
