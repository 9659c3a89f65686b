enum Json {
    Number(i64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

struct Parser<'a> {
    source: &'a str,
    at: usize,
}

impl Parser<'_> {
    fn peek(&self) -> u8 {
        self.source.as_bytes()[self.at]
    }

    fn takes(&mut self, c: u8) -> bool {
        if self.peek() != c {
            return false;
        }
        self.at += 1;
        true
    }

    fn quoted(&mut self) -> String {
        self.at += 1;
        let start = self.at;
        while !self.takes(b'"') {
            self.at += 1;
        }
        self.source[start..self.at - 1].to_string()
    }

    fn value(&mut self) -> Json {
        if self.takes(b'[') {
            let mut items = Vec::new();
            while !self.takes(b']') {
                items.push(self.value());
                self.takes(b',');
            }
            return Json::List(items);
        }
        if self.takes(b'{') {
            let mut members = Vec::new();
            while !self.takes(b'}') {
                let key = self.quoted();
                self.takes(b':');
                members.push((key, self.value()));
                self.takes(b',');
            }
            return Json::Object(members);
        }
        if self.peek() == b'"' {
            return Json::Text(self.quoted());
        }
        let mut number = 0;
        while self.peek().is_ascii_digit() {
            number = number * 10 + self.peek() as i64 - 48;
            self.at += 1;
        }
        Json::Number(number)
    }
}

fn write(value: &Json, out: &mut String) {
    match value {
        Json::Number(number) => *out += &number.to_string(),
        Json::Text(text) => *out += &format!("\"{text}\""),
        Json::List(items) => {
            out.push('[');
            for (i, item) in items.iter().enumerate() {
                if i > 0 {
                    out.push(',');
                }
                write(item, out);
            }
            out.push(']');
        }
        Json::Object(members) => {
            out.push('{');
            for (i, (key, member)) in members.iter().enumerate() {
                if i > 0 {
                    out.push(',');
                }
                *out += &format!("\"{key}\":");
                write(member, out);
            }
            out.push('}');
        }
    }
}

fn main() {
    let mut source = String::from("[");
    let mut seed: i64 = 1;
    for id in 0..15000 {
        seed = seed * 48271 % 2147483647;
        source += &format!("{{\"id\":{id},\"name\":\"user {seed}\",\"tags\":[\"new\",\"group {}\"],", seed % 50);
        source += &format!("\"home\":{{\"city\":\"town {}\",\"position\":[{},{}]}}}},", seed % 300, seed % 90, seed % 180);
    }
    source += "0]";
    let mut same = 0;
    for _ in 0..6 {
        let mut out = String::new();
        write(&Parser { source: &source, at: 0 }.value(), &mut out);
        if out == source {
            same += 1;
        }
    }
    println!("{} {same}", source.len());
}
