// Goes after a solver, and calls its function of n, whose path takes the place of CALL.
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    // Numbers, strings and vectors are debug-printed as JSON.
    let result = format!("{:?}", CALL(line.trim().parse().unwrap()));
    std::fs::write("result.jsonl", format!("{{\"value\": {}}}\n", result)).unwrap();
}
