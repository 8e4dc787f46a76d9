//! Makes one script of a file in TypeScript or with imports, by running the author's esbuild.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, ErrorKind},
    path::{Component, Path, PathBuf},
    process::{Command, Stdio},
};

use percent_encoding::percent_decode_str;
use serde::{Deserialize, de::IgnoredAny};

use super::source_map::SourceMap;
use crate::custom::error::LoadError;

const ESBUILD: &str = if cfg!(windows) { "esbuild.cmd" } else { "esbuild" };
/// For the browser, libraries leave out Node's modules, which a script does not have either.
const FLAGS: [&str; 10] = [
    "--bundle",
    "--format=esm",
    "--platform=browser",
    "--target=es2022",
    "--define:process.env.NODE_ENV=\"production\"",
    "--legal-comments=inline",
    "--sourcemap=external",
    "--sources-content=false",
    "--log-level=error",
    "--color=false",
];

pub struct Bundle {
    pub text: String,
    pub map: SourceMap,
    /// Each file that went into it.
    pub inputs: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Metafile {
    inputs: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
struct MapFile {
    sources: Vec<String>,
    mappings: String,
}

pub fn bundle(file: &Path) -> Result<Bundle, LoadError> {
    try_bundle(file).unwrap_or_else(|why| {
        Err(LoadError(format!("{}: it cannot be bundled: {why}", file.display())))
    })
}

fn try_bundle(file: &Path) -> io::Result<Result<Bundle, LoadError>> {
    let (entry, scratch) = (file.canonicalize()?, tempfile::tempdir()?);
    let (folder, out) = (entry.parent().unwrap_or(&entry), scratch.path().canonicalize()?);
    // As the author would write it from where the command runs.
    let name = |path: PathBuf| match resolved(&path) {
        path if path == entry => file.into(),
        path => match path.strip_prefix(folder) {
            Ok(inner) if !file.is_symlink() => file.with_file_name(inner),
            _ => path,
        },
    };
    let mut installed = folder.ancestors().map(|it| it.join("node_modules/.bin").join(ESBUILD));
    let ran = Command::new(installed.find(|it| it.is_file()).unwrap_or(ESBUILD.into()))
        .arg(Path::new(".").join(entry.file_name().unwrap_or_default()))
        .args(FLAGS)
        .arg(format!("--outfile={}", out.join("bundle.js").display()))
        .arg(format!("--metafile={}", out.join("meta.json").display()))
        .current_dir(folder)
        .stdin(Stdio::null())
        .output();
    let ran = ran.map_err(|why| match why.kind() {
        ErrorKind::NotFound => io::Error::other(
            "TypeScript and imports need esbuild, which is in no node_modules above the file and \
             not on the PATH; run `npm install --save-dev esbuild` in its folder",
        ),
        _ => io::Error::other(format!("esbuild does not start: {why}")),
    })?;
    if !ran.status.success() {
        let said = String::from_utf8_lossy(&ran.stderr);
        let (problem, place) = first_error(&said);
        let (source, place) =
            place.ok_or_else(|| io::Error::other(format!("esbuild: {problem}")))?;
        let source = name(folder.join(source));
        return Ok(Err(LoadError(format!("{}:{place}: {problem}", source.display()))));
    }
    let Metafile { inputs } = serde_json::from_slice(&fs::read(out.join("meta.json"))?)?;
    let MapFile { sources, mappings } =
        serde_json::from_slice(&fs::read(out.join("bundle.js.map"))?)?;
    let source = |url: &String| name(out.join(&*percent_decode_str(url).decode_utf8_lossy()));
    Ok(Ok(Bundle {
        text: without_paths(&fs::read_to_string(out.join("bundle.js"))?, &inputs),
        map: SourceMap::new(sources.iter().map(source).collect(), &mappings),
        inputs: inputs.keys().map(|input| name(folder.join(input))).collect(),
    }))
}

/// Without its `..`s, as esbuild means them.
fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir { _ = resolved.pop() } else { resolved.push(part) }
    }
    resolved
}

/// The problem, and its file with `line:column`. esbuild has no other form for them than this:
///
/// ```text
/// ✘ [ERROR] Could not resolve "./cards"
///
///     game.ts:1:14:
/// ```
fn first_error(said: &str) -> (&str, Option<(&str, String)>) {
    let error = said.split_once("[ERROR] ").map_or(said, |(_, error)| error);
    let mut lines = error.lines().map(str::trim).filter(|line| !line.is_empty());
    let problem = lines.next().unwrap_or("it failed, and gave no reason");
    let place = lines.next().and_then(|place| {
        let (rest, column) = place.strip_suffix(':')?.rsplit_once(':')?;
        let (file, line) = rest.rsplit_once(':')?;
        Some((file, format!("{line}:{}", column.parse::<u64>().ok()? + 1)))
    });
    (problem, place)
}

/// esbuild names each file in a comment, and in the wrapper of a CommonJS module. That would make
/// the version depend on where the libraries lie. Every line stays in its place, for the source map.
fn without_paths(text: &str, inputs: &BTreeMap<String, IgnoredAny>) -> String {
    let (mut plain, mut is_wrapper) = (String::new(), false);
    for line in text.split_inclusive('\n') {
        let path = line.split_once('"').zip(line.rsplit_once("\"(")).filter(|_| is_wrapper);
        if let Some(((before, _), (_, after))) = path {
            plain.extend([before, "module(", after]);
        } else if line.strip_prefix("// ").is_some_and(|it| inputs.contains_key(it.trim_end())) {
            plain.push('\n');
        } else {
            plain.push_str(line);
        }
        is_wrapper = line.ends_with(" = __commonJS({\n") || line.ends_with(" = __esm({\n");
    }
    plain
}
