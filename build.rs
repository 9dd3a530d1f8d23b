//! Rebuilds the program when its built-in assets change.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
