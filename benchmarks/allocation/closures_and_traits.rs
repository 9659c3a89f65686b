trait Shape {
    fn area(&self) -> i64;
}

struct Square {
    side: i64,
}

impl Shape for Square {
    fn area(&self) -> i64 {
        self.side * self.side
    }
}

struct Triangle {
    base: i64,
    height: i64,
}

impl Shape for Triangle {
    fn area(&self) -> i64 {
        self.base * self.height / 2
    }
}

fn scaling(factor: i64, offset: i64) -> Box<dyn Fn(i64) -> i64> {
    Box::new(move |x| x * factor + offset)
}

fn main() {
    let mut seed: i64 = 1;
    let mut total = 0;
    for _ in 0..20 {
        let mut shapes: Vec<Box<dyn Shape>> = Vec::new();
        let mut prices = Vec::new();
        for _ in 0..100000 {
            seed = seed * 48271 % 2147483647;
            if seed % 3 == 0 {
                shapes.push(Box::new(Square { side: seed % 100 }));
            } else {
                shapes.push(Box::new(Triangle { base: seed % 50, height: seed % 70 }));
            }
            prices.push(scaling(seed % 7, seed % 11));
        }
        for (price, shape) in prices.iter().zip(&shapes) {
            total += price(shape.area());
        }
    }
    println!("{total}");
}
