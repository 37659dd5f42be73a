//! The links between pages lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag};

fn pages() -> Vec<PathBuf> {
    let entries = ["../..", "../../docs"].into_iter().flat_map(|dir| fs::read_dir(dir).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap().to_lowercase();
    text.lines().filter_map(|line| line.trim_start_matches('#').strip_prefix(' ')).any(|title| {
        let kept = title.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        kept.replace(' ', "-") == anchor
    })
}

#[test]
fn every_local_link_has_a_target() {
    let mut broken = Vec::new();
    for page in pages() {
        for event in Parser::new(&fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url: url, .. } | Tag::Image { dest_url: url, .. }) =
                event
            else {
                continue;
            };
            let (file, anchor) = url.split_once('#').unwrap_or((&url, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_sound = target.exists() && (anchor.is_empty() || has_heading(&target, anchor));
            if !is_sound && !url.contains("://") {
                broken.push(format!("{}: {url}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
