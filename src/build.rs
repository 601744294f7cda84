fn main() {
    // The samples are built in, and `include_dir` cannot tell Cargo about files that are added.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=projects");
}
