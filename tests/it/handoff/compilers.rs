//! Each text is pasted into a function of its own, and all go through the API's real headers in one run.

use std::path::{Path, PathBuf};
use std::process::Command;

use multiplane::handoff::{Api, code};

use super::reading::between;
use super::run;
use super::states::any_draws;
use crate::support::repository;

const RANDOM_DRAWS: usize = 150;
/// Strict, but for the values that are left for the user to pass on.
const WARNINGS: [&str; 5] = ["-Wall", "-Werror", "-trigraphs", "-Wno-unused-variable", "-Wno-unused-but-set-variable"];

/// `wrap` is given a number for unique names and one draw's code.
fn all_texts(api: Api, wrap: impl Fn(usize, String) -> String) -> String {
    any_draws(RANDOM_DRAWS).iter().enumerate().map(|(number, state)| wrap(number, code(state, api))).collect()
}

/// Saves `source` as `name` and runs `command` on it.
fn run_on(command: &mut Command, name: &str, source: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), source).unwrap();
    run(command.arg(name).current_dir(folder.path()))
}

#[test]
#[ignore = "needs g++-mingw-w64-x86-64"]
fn direct3d_compiles_against_mingw_headers() {
    for (api, headers, parameters) in [
        (Api::D3d9, "d3d9.h", "IDirect3DDevice9* device"),
        (Api::D3d11, "d3d11.h directxmath.h wrl/client.h", "ID3D11Device* device, ID3D11DeviceContext* context"),
        (Api::D3d12, "d3d12.h directxmath.h", "ID3D12GraphicsCommandList* commandList"),
    ] {
        let includes: String = headers.split(' ').map(|header| format!("#include <{header}>\n")).collect();
        let functions = all_texts(api, |number, text| format!("void draw{number}({parameters}) {{\n{text}}}\n"));
        let mut compiler = Command::new("x86_64-w64-mingw32-g++");
        run_on(compiler.args(["-std=c++11", "-fsyntax-only"]).args(WARNINGS), "draws.cpp", &(includes + &functions));
    }
}

#[test]
#[ignore = "needs libvulkan-dev and g++"]
fn vulkan_compiles_as_c_and_as_cpp() {
    let functions = all_texts(Api::Vulkan, |number, text| format!("void draw{number}(void) {{\n{text}}}\n"));
    let source = format!("#include <vulkan/vulkan.h>\n{functions}");
    for (compiler, standard, name) in [("gcc", "-std=c99", "draws.c"), ("g++", "-std=c++20", "draws.cpp")] {
        run_on(Command::new(compiler).args([standard, "-pedantic", "-fsyntax-only"]).args(WARNINGS), name, &source);
    }
}

#[test]
#[ignore = "needs glslang-tools"]
fn the_hlsl_compiles() {
    let functions = all_texts(Api::D3d11, |number, text| {
        between(&text, "sourceHlsl = R\"(", ")\";").replace("source_color", &format!("source_color{number}"))
    });
    let source = functions + "float4 main() : SV_Target { return source_color0(float4(1, 1, 1, 1)); }";
    run_on(Command::new("glslangValidator").args(["-D", "-V", "-S", "frag", "-e", "main"]), "draws.hlsl", &source);
}

#[test]
#[ignore = "needs rustc and the libraries beside the test binary"]
fn wgpu_compiles_against_the_locked_version() {
    let binary = std::env::current_exe().unwrap();
    let libraries = binary.parent().unwrap();
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Dwarnings", "-Aunused_variables"]);
    rustc.arg("-L").arg(libraries).arg(format!("--extern=wgpu={}", locked_wgpu(libraries).display()));
    let functions = all_texts(Api::Wgpu, |number, text| format!("pub fn draw{number}() {{\n{text}}}\n"));
    run_on(&mut rustc, "draws.rs", &functions);
}

/// The newest build of the wgpu that Cargo.lock names. A reused target folder may hold other versions too.
fn locked_wgpu(libraries: &Path) -> PathBuf {
    let lock = std::fs::read_to_string(repository("Cargo.lock")).unwrap();
    let sources = format!("wgpu-{}/", between(between(&lock, "name = \"wgpu\"", "source"), "\"", "\""));
    let builds = libraries.read_dir().unwrap().filter_map(|entry| {
        let name = entry.ok()?.file_name().into_string().ok()?;
        let hash = name.strip_prefix("libwgpu-")?.strip_suffix(".rlib")?;
        let inputs = std::fs::read_to_string(libraries.join(format!("wgpu-{hash}.d"))).ok()?;
        inputs.replace('\\', "/").contains(&sources).then(|| libraries.join(&name))
    });
    builds.max_by_key(|path| path.metadata().unwrap().modified().unwrap()).expect("no build of wgpu")
}

#[test]
#[ignore = "needs nodejs and glslang-tools"]
fn the_scripts_run_and_their_shaders_compile() {
    let webgl =
        all_texts(Api::WebGl, |_, text| format!("{{\n{text}save('frag', sourceGlsl + 'void main() {{}}');\n}}\n"));
    let three = all_texts(Api::ThreeJs, |_, text| format!("{{\n{text}}}\n"));
    let shaders = tempfile::tempdir().unwrap();
    let script = format!("{}{webgl}{three}", include_str!("browser.js"));
    run_on(Command::new("node").env("SHADERS", shaders.path()), "draws.cjs", &script);
    let files: Vec<_> = shaders.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 3 * any_draws(RANDOM_DRAWS).len());
    run(Command::new("glslangValidator").args(files));
}
