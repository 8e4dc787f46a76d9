//! Generates the API's Rust code with protox, so that nobody needs protoc.
//!
//! | File in `OUT_DIR` | Holds |
//! |---|---|
//! | `api.rs`, `descriptors.bin` | `tidelog::api`, from `proto/` |
//! | `plain.rs` | The same as prost writes it for anyone, for the tests and benchmarks |
//! | `npm_package.rs` | The built files of `clients/typescript`, for `tidelog new --typescript` |
//! | `web_page.rs` | The built files of `web`, for `serve --web` |

mod growth;
mod setters;

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use tonic_prost_build::{Config, FileDescriptorSet};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const CODEC: &str = "crate::codec::Codec";
const SERVER_CODEC: &str = "crate::server::ServerCodec";

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=proto");
    let out = PathBuf::from(env::var("OUT_DIR")?);

    let compiler = compile_protos()?;
    let plain = generate(compiler.file_descriptor_set())?;
    let api = with_server_codec(&growth::leave_room(&plain)?)
        + &setters::generate(&compiler.descriptor_pool());
    fs::write(out.join("api.rs"), api)?;
    fs::write(out.join("descriptors.bin"), compiler.encode_file_descriptor_set())?;
    fs::write(out.join("plain.rs"), plain.replace(CODEC, "tonic_prost::ProstCodec"))?;

    for (package, file) in [("clients/typescript", "npm_package.rs"), ("web", "web_page.rs")] {
        println!("cargo::rerun-if-changed={package}/dist");
        fs::write(out.join(file), format!("[{}]", embed(package, "dist")?))?;
    }
    Ok(())
}

/// `(path, text),` for each file in a folder of an npm package.
fn embed(package: &str, path: &str) -> Result<String> {
    let whole = format!("{package}/{path}");
    if !Path::new(&whole).is_dir() {
        let file = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/", {whole:?})"#);
        return Ok(format!("({path:?}, include_str!({file})),\n"));
    }
    let names = fs::read_dir(whole)?.map(|entry| Ok(entry?.file_name().display().to_string()));
    let mut names = names.collect::<Result<Vec<_>>>()?;
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names.iter().map(|name| embed(package, &format!("{path}/{name}"))).collect()
}

/// Gives the servers a codec of their own. tonic takes only one, for the clients too.
fn with_server_codec(generated: &str) -> String {
    let (mut code, mut is_server) = (String::new(), false);
    for line in generated.lines() {
        if line.ends_with("_service_server {") {
            code += "#[cfg(feature = \"server\")]\n";
        }
        is_server = line.ends_with("_service_server {") || is_server && line != "}";
        code.extend([&line.replace(CODEC, if is_server { SERVER_CODEC } else { CODEC }), "\n"]);
    }
    code
}

fn compile_protos() -> Result<protox::Compiler> {
    let mut files = fs::read_dir("proto/tidelog/v1")?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<PathBuf>>>()?;
    files.retain(|path| path.extension().is_some_and(|extension| extension == "proto"));
    files.sort();

    let mut compiler = protox::Compiler::new(["proto"])?;
    // Source info holds the comments, which reflection shows to clients.
    compiler.include_source_info(true).include_imports(true).open_files(files)?;
    Ok(compiler)
}

/// The messages, clients and servers of the package `tidelog.v1`.
fn generate(descriptors: FileDescriptorSet) -> Result<String> {
    let mut config = Config::new();
    // Unformatted, each attribute stays on one line, where `growth` can find it.
    config.format(false);
    tonic_prost_build::configure()
        // Sorted labels encode to the same bytes every time, which receipts rely on.
        .btree_map(".")
        .codec_path(CODEC)
        .compile_fds_with_config(descriptors, config)?;
    Ok(fs::read_to_string(PathBuf::from(env::var("OUT_DIR")?).join("tidelog.v1.rs"))?)
}
