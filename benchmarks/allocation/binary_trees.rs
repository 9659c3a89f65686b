enum Tree {
    Leaf,
    Node(Box<(Tree, Tree)>),
}

fn grown(depth: i32) -> Tree {
    if depth == 0 { Tree::Leaf } else { Tree::Node(Box::new((grown(depth - 1), grown(depth - 1)))) }
}

fn size(t: &Tree) -> i64 {
    match t {
        Tree::Leaf => 0,
        Tree::Node(kids) => 1 + size(&kids.0) + size(&kids.1),
    }
}

fn main() {
    let lasting = grown(19);
    for depth in (4..=16).step_by(4) {
        let total: i64 = (0..1 << (20 - depth)).map(|_| size(&grown(depth))).sum();
        println!("{depth} {total}");
    }
    println!("{}", size(&lasting));
}
