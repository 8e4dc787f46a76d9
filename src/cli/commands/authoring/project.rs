//! `tidelog new --typescript`: writes the files in `project/`, and the npm package for them.

use std::{
    fs,
    io::{self, ErrorKind},
    path::Path,
};

use crate::cli::{failure::Failure, output::console::print};

const TEMPLATES: [(&str, &str); 9] = [
    (".gitignore", include_str!("project/gitignore")),
    (".npmrc", include_str!("project/npmrc")),
    ("README.md", include_str!("project/README.md")),
    ("game.test.ts", include_str!("project/game.test.ts")),
    ("game.ts", include_str!("project/game.ts")),
    ("package.json", include_str!("project/package.json")),
    ("public/index.html", include_str!("project/public/index.html")),
    ("public/page.js", include_str!("project/public/page.js")),
    ("tsconfig.json", include_str!("project/tsconfig.json")),
];
const MANIFEST: &str = include_str!("../../../../clients/typescript/package.json");
/// The package's built files, by their paths in it.
static BUILT: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/npm_package.rs"));

pub fn write(name: &str) -> Result<(), Failure> {
    // Half a project would stand in the way of the next try.
    let fill = |()| fill(name).inspect_err(|_| drop(fs::remove_dir_all(name)));
    fs::create_dir(name).and_then(fill).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Failure::new(format!("{name} is there already; choose another name"))
        }
        _ => Failure::new(format!("cannot write {name}: {error}")),
    })?;
    print(format!(
        "Wrote the folder {name}, with rules, a test and a page. Next:\n  cd {name}\n  npm install\n  \
         npm run dev\n  npm test\n  npm start\n"
    ))
}

fn fill(name: &str) -> io::Result<()> {
    let write = |file: &str, text: &str| {
        let path = Path::new(name).join(file);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text))
    };
    for (file, text) in TEMPLATES {
        write(file, &text.replace("GAME-NAME", name))?;
    }
    for (file, text) in BUILT {
        write(&format!("vendor/tidelog/{file}"), text)?;
    }
    write("vendor/tidelog/package.json", &without_tools(MANIFEST))
}

/// npm may install the tools that built a package. They are cut out as text, since parsing would
/// sort the conditions of `exports` and `imports`, whose order counts.
fn without_tools(manifest: &str) -> String {
    let tools = manifest.split_once(",\n  \"devDependencies\": {");
    let cut = tools.and_then(|(before, rest)| Some([before, rest.split_once('}')?.1].concat()));
    cut.unwrap_or_else(|| manifest.into())
}
