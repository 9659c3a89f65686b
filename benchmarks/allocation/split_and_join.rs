fn main() {
    let mut table = String::new();
    let mut seed: i64 = 1;
    for row in 0..40000 {
        seed = seed * 48271 % 2147483647;
        table += &format!("{row}, customer {} ,north street {}, {}.50,paid in full\n", seed % 1000, seed % 97, seed % 10000);
    }
    let mut total = 0;
    for _ in 0..6 {
        let mut rows = Vec::new();
        for line in table.lines() {
            let fields: Vec<String> = line.split(',').map(|field| field.trim().replace("street", "st.")).collect();
            rows.push(fields.join(";").to_ascii_uppercase());
        }
        total += rows.join("\n").len();
    }
    println!("{total}");
}
