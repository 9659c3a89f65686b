use std::collections::HashMap;

fn main() {
    let words = ["我们", "今天", "学习", "程序", "语言", "的", "和", "数据", "结构", "非常", "有趣", "Xero", "编译器", "，", "。"];
    let mut text = String::new();
    let mut seed: i64 = 1;
    for _ in 0..700000 {
        seed = seed * 48271 % 2147483647;
        text += words[seed as usize % 15];
    }
    let mut pairs: HashMap<String, i32> = HashMap::new();
    let mut mentions = 0;
    for sentence in text.replace("程序语言", "编程语言").split('。') {
        if sentence.contains("数据结构") {
            mentions += 1;
        }
        let characters: Vec<char> = sentence.chars().collect();
        for pair in characters.windows(2) {
            *pairs.entry(pair.iter().collect()).or_insert(0) += 1;
        }
    }
    println!("{mentions} {} {}", pairs.len(), pairs["编程"]);
}
