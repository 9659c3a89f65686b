use std::collections::{HashMap, VecDeque};

fn main() {
    let start = b"12345678 ".to_vec();
    let mut moves = HashMap::from([(start.clone(), 0)]);
    let mut waiting = VecDeque::from([start]);
    let mut most = 0;
    while let Some(board) = waiting.pop_front() {
        most = moves[&board];
        let gap = board.iter().position(|&c| c == b' ').unwrap() as i64;
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let (row, column) = (gap / 3 + down, gap % 3 + right);
            if row < 0 || row > 2 || column < 0 || column > 2 {
                continue;
            }
            let mut next = board.clone();
            next.swap(gap as usize, (row * 3 + column) as usize);
            if !moves.contains_key(&next) {
                moves.insert(next.clone(), most + 1);
                waiting.push_back(next);
            }
        }
    }
    println!("{} {most}", moves.len());
}
