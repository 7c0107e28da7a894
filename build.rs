//! Gives the Windows program its icon, its version and its manifest. The manifest makes UTF-8 the
//! program's code page. Without that, the C library that Lua calls cannot open a path such as
//! `C:\Users\José`.

fn main() {
    println!("cargo::rerun-if-changed=assets/petri.ico");
    println!("cargo::rerun-if-changed=assets/petri.manifest");
    // `cfg!(windows)` would describe the machine that builds, and not the one that is built for.
    #[cfg(feature = "cli")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        winresource::WindowsResource::new()
            .set_icon("assets/petri.ico")
            .set_manifest_file("assets/petri.manifest")
            .set("ProductName", "Petri")
            .set("FileDescription", "Petri")
            .compile_for("petri")
            .expect("the resource compiler is needed: rc.exe on Windows, or llvm-rc elsewhere");
    }
}
