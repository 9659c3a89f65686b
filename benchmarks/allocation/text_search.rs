fn main() {
    let levels = ["info", "debug", "warning", "error"];
    let mut log = String::new();
    let mut seed: i64 = 1;
    for _ in 0..40000 {
        seed = seed * 48271 % 2147483647;
        let level = levels[seed as usize % 4];
        log += &format!("{level}: request {seed} from host {} was answered after {} ms\n", seed % 251, seed % 997);
    }
    let mut positions = 0;
    for host in 240..300 {
        positions += log.find(&format!("from host {host} was answered after 99")).map_or(-1, |at| at as i64);
    }
    let lines: Vec<&str> = log.lines().collect();
    let mut found = 0;
    for host in 0..60 {
        let phrase = format!("host {host} ");
        found += lines.iter().filter(|line| line.contains(&phrase) && !line.starts_with("debug")).count();
    }
    println!("{positions} {found}");
}
