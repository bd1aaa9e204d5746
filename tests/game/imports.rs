//! The order of imports, which `docs/architecture.md` explains.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const LAYERS: &str =
    "base files language map colony emotion commander champion game story runtime editor lab intake gui cli";
const WINDOW_LAYERS: &str = "app settings widgets camera input world sound hud screens plugin launch headless tests";

type Module = Vec<String>;

fn read(folder: &Path, module: &Module, files: &mut Vec<(Module, String)>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner = if name == "mod" { module.clone() } else { [&module[..], &[name]].concat() };
        if path.is_dir() {
            read(&path, &inner, files);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            files.push((inner, fs::read_to_string(path).unwrap()));
        }
    }
}

/// Every path that starts with `crate` or `super`, from the crate's root.
fn paths_in(module: &Module, text: &str) -> Vec<Module> {
    let (mut paths, mut own) = (Vec::new(), module.clone());
    for part in text.split("mod tests {") {
        let code: String = part.lines().flat_map(|line| [line.split("//").next().unwrap(), " "]).collect();
        let code = ["::", "{", "}", ",", ";", "(", ")", "<", "&", "["]
            .iter()
            .fold(code, |code, mark| code.replace(mark, &format!(" {mark} ")));
        let mut words = code.split_whitespace().peekable();
        while let Some(word) = words.next() {
            if word == "crate" || word == "super" {
                let start = if word == "crate" { Vec::new() } else { own[..own.len() - 1].to_vec() };
                follow(start, &mut words, &mut paths);
            }
        }
        own.push("tests".to_owned());
    }
    paths
}

fn follow(mut path: Module, words: &mut std::iter::Peekable<std::str::SplitWhitespace>, paths: &mut Vec<Module>) {
    while words.next_if_eq(&"::").is_some() {
        match words.next().unwrap() {
            "super" => _ = path.pop(),
            "{" => {
                while let Some(word) = words.next().filter(|&word| word != "}") {
                    follow([&path[..], &[word.to_owned()]].concat(), words, paths);
                }
            }
            word => path.push(word.to_owned()),
        }
    }
    paths.push(path);
}

/// For each folder, which of its modules import which.
fn imports(files: &[(Module, String)]) -> BTreeMap<Module, BTreeSet<(String, String)>> {
    let mut edges = BTreeMap::<_, BTreeSet<_>>::new();
    for (module, text) in files {
        for path in paths_in(module, text) {
            let shared = module.iter().zip(&path).take_while(|(a, b)| a == b).count();
            if shared < module.len().min(path.len()) && files.iter().any(|(it, _)| *it == path[..=shared]) {
                edges
                    .entry(module[..shared].to_vec())
                    .or_default()
                    .insert((module[shared].clone(), path[shared].clone()));
            }
        }
    }
    edges
}

fn source_imports() -> BTreeMap<Module, BTreeSet<(String, String)>> {
    let mut files = Vec::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut files);
    imports(&files)
}

/// The imports that are left once every module that imports nothing has been taken away, again and again.
fn circles(mut edges: BTreeSet<(String, String)>) -> BTreeSet<(String, String)> {
    loop {
        let before = edges.clone();
        edges.retain(|(_, to)| before.iter().any(|(from, _)| from == to));
        if edges == before {
            return edges;
        }
    }
}

#[test]
fn each_folder_imports_only_from_those_before_it() {
    let imports = source_imports();
    for (folder, order) in [(vec![], LAYERS), (vec!["gui".to_owned()], WINDOW_LAYERS)] {
        let place =
            |name: &str| order.split(' ').position(|it| it == name).unwrap_or_else(|| panic!("{name} has no place"));
        assert!(imports[&folder].len() > 20);
        for (from, to) in &imports[&folder] {
            assert!(place(to) < place(from), "{from} imports {to}, which comes after it");
        }
    }
}

#[test]
fn no_modules_of_the_window_import_each_other_in_a_circle() {
    for (folder, edges) in
        source_imports().into_iter().filter(|(folder, _)| folder.first().is_some_and(|it| it == "gui"))
    {
        assert_eq!(circles(edges), BTreeSet::new(), "in {}", folder.join("/"));
    }
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let files = [
        ("a", "use super::{b::B, d};"),
        ("b", "fn f() { crate::x::c::g(); }"),
        ("c", "use crate::x::{\n a,\n};"),
        ("d", ""),
    ];
    let files = files.map(|(name, text)| (vec!["x".to_owned(), name.to_owned()], text.to_owned()));
    let circle = circles(imports(&files).into_values().next().unwrap());
    assert_eq!(circle.into_iter().map(|(from, to)| from + &to).collect::<Vec<_>>(), ["ab", "bc", "ca"]);
}
