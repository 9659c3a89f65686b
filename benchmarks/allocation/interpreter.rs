use std::collections::HashMap;

enum Expression {
    Number(i64),
    Variable(String),
    Binary(char, Box<Expression>, Box<Expression>),
    Choice(Box<Expression>, Box<Expression>, Box<Expression>),
    Call(String, Vec<Expression>),
}
use Expression::*;

struct Definition {
    parameters: Vec<String>,
    body: Expression,
}

fn value_of(e: &Expression, variables: &HashMap<String, i64>, functions: &HashMap<String, Definition>) -> i64 {
    match e {
        Number(n) => *n,
        Variable(name) => variables[name],
        Binary(operator, left, right) => {
            let a = value_of(left, variables, functions);
            let b = value_of(right, variables, functions);
            match operator {
                '+' => a + b,
                '-' => a - b,
                _ => (a < b) as i64,
            }
        }
        Choice(condition, yes, no) => {
            value_of(if value_of(condition, variables, functions) != 0 { yes } else { no }, variables, functions)
        }
        Call(name, arguments) => {
            let callee = &functions[name];
            let mut inner = HashMap::new();
            for (parameter, argument) in callee.parameters.iter().zip(arguments) {
                inner.insert(parameter.clone(), value_of(argument, variables, functions));
            }
            value_of(&callee.body, &inner, functions)
        }
    }
}

fn with_n(operator: char, number: i64) -> Expression {
    Binary(operator, Box::new(Variable("n".into())), Box::new(Number(number)))
}

fn fibonacci(argument: Expression) -> Expression {
    Call("fibonacci".into(), vec![argument])
}

fn main() {
    let sum = Binary('+', Box::new(fibonacci(with_n('-', 1))), Box::new(fibonacci(with_n('-', 2))));
    let body = Choice(Box::new(with_n('<', 2)), Box::new(Variable("n".into())), Box::new(sum));
    let functions = HashMap::from([("fibonacci".into(), Definition { parameters: vec!["n".into()], body })]);
    println!("{}", value_of(&fibonacci(Number(27)), &HashMap::new(), &functions));
}
