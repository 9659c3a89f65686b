enum Tree {
    Leaf,
    Node(Box<(Tree, i64, Tree)>),
}

fn node(left: Tree, key: i64, right: Tree) -> Tree {
    Tree::Node(Box::new((left, key, right)))
}

fn with(t: Tree, key: i64) -> Tree {
    match t {
        Tree::Leaf => node(Tree::Leaf, key, Tree::Leaf),
        Tree::Node(parts) => {
            let (left, own, right) = *parts;
            if key < own { node(with(left, key), own, right) } else { node(left, own, with(right, key)) }
        }
    }
}

fn depths(t: &Tree, depth: i64) -> i64 {
    match t {
        Tree::Leaf => 0,
        Tree::Node(parts) => depth + depths(&parts.0, depth + 1) + depths(&parts.2, depth + 1),
    }
}

fn main() {
    let mut seed: i64 = 1;
    for _ in 0..4 {
        let mut t = Tree::Leaf;
        for _ in 0..60000 {
            seed = seed * 48271 % 2147483647;
            t = with(t, seed);
        }
        println!("{}", depths(&t, 1));
    }
}
