use std::collections::HashMap;

fn main() {
    let mut text = String::new();
    let mut seed: i64 = 1;
    for count in 1..=1000000 {
        seed = seed * 48271 % 2147483647;
        let mut rank = seed % (1 + seed / 7 % 30000) + 30;
        while rank > 0 {
            text.push((97 + rank % 13) as u8 as char);
            rank /= 13;
        }
        text.push(if count % 12 == 0 { '\n' } else { ' ' });
    }
    let mut counts: HashMap<String, i32> = HashMap::new();
    for line in text.lines() {
        for word in line.split_whitespace() {
            *counts.entry(word.to_string()).or_insert(0) += 1;
        }
    }
    let mut ranking: Vec<(i32, &String)> = counts.iter().map(|(word, count)| (-count, word)).collect();
    ranking.sort();
    println!("{}", counts.len());
    for (count, word) in &ranking[0..5] {
        println!("{word} {}", -count);
    }
}
