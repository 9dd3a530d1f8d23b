//! Bulls-and-cows benchmarks.

fn main() {}
