//! Rebuilds when an embedded file is added, changed or removed.

fn main() {
    for folder in ["assets", "maps", "ron_configs"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
