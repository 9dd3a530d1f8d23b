//! Prints the text of `src/opponents/master/safe.txt`. It takes minutes, so build it with `--release`.

fn main() {
    print!("{}", tiltyard_bulls::derive_safe_mix());
}
