//! The Unity package, from its tarball and from a git URL.

use super::{expect, unpack, user};
use crate::package::{self, tree::Tree};
use crate::shell::{capture, empty_folder, files, root};
use crate::{csharp, inspect, unity_branch};
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// Commits two versions of a package to a new repository, and clones it by URL, as Unity on Windows would.
fn through_git(package: &Tree, folder: &Path) -> Result<PathBuf> {
    let (repository, clone) = (empty_folder(&folder.join("repository"))?, folder.join("package"));
    for arguments in ["init", "config user.name test", "config user.email test@localhost"] {
        capture(user("git", &repository).args(arguments.split(' ')))?;
    }
    fs::write(repository.join(".git/info/exclude"), "*~\n*.so\n")?;
    let mut older = package.clone();
    older.add("Gone.cs", "");
    let commit = |tree| unity_branch::commit(tree, &repository, "installs/unity-branch");
    let (first, second) = (commit(&older)?, commit(package)?);
    ensure!(first != second && commit(package)? == second, "only a change must make a commit");

    let mut git = user("git", folder);
    git.args(["-c", "core.autocrlf=true", "clone", "--branch", unity_branch::BRANCH]);
    capture(git.arg(format!("file://{}", repository.display())).arg(&clone))?;
    expect(user("git", &clone).args(["rev-parse", "HEAD^"]), &[&first])?;
    let mut cloned = Tree::default();
    cloned.add_folder("", &clone, "")?;
    ensure!(cloned.0 == package.0, "the clone differs from the package");
    Ok(clone)
}

/// Mono runs the package's own C# on its own binary, then with none, a foreign one and an old one.
pub fn install(folder: &Path) -> Result<()> {
    let mut tarball = Tree::default();
    tarball.add_folder("", unpack(&package::unity_archive()?, &folder.join("tarball"))?, "")?;
    inspect::assets::lint(&tarball, &package::present())?;
    let package = through_git(&tarball, folder)?;
    let mut sources =
        [files(package.join("Core"), "cs")?, files(package.join("Editor/Golden"), "cs")?].concat();
    sources.push(root().join("tests/install/Probe.cs"));
    let probe = |symbols: &str, libraries: &Path, words: &[&str]| {
        csharp::compile(
            &folder.join("Probe.exe"),
            &sources,
            &[],
            &[&format!("-define:UNITY_5_3_OR_NEWER;{symbols}")],
        )?;
        expect(user("mono", folder).arg("Probe.exe").env("LD_LIBRARY_PATH", libraries), words)
    };
    let (editor, expected) =
        ("UNITY_EDITOR;UNITY_IOS", "Packages/com.bolide.core/Plugins/linux-x64/libbolide.so");
    probe(editor, &package.join("Plugins/linux-x64"), &["imports bolide\n", "all hashes match"])?;
    probe(editor, folder, &["could not be loaded", expected])?;
    for player in ["UNITY_IOS", "UNITY_WEBGL"] {
        probe(player, folder, &["imports __Internal\n", "libbolide.a"])?;
    }
    for (code, word) in
        [("int other;", "is not Bolide"), ("unsigned bolide_version(void) { return 9; }", "is version 0.0.9")]
    {
        fs::write(folder.join("wrong.c"), code)?;
        capture(user("cc", folder).args(["-shared", "-fPIC", "wrong.c", "-o", "libbolide.so"]))?;
        probe(editor, folder, &[word, expected])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{cargo::version, package::upm::assemble, shell::scratch};

    #[test]
    fn the_unity_package_comes_through_git_unchanged() {
        let mut package = assemble(&[], &version().unwrap()).unwrap();
        package.add("Plugins/libbolide.so", "\n\r\n");
        let clone = through_git(&package, &scratch("installs/git").unwrap()).unwrap();
        assert!(clone.join("Documentation~/index.md").exists());
    }
}
