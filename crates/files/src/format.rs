//! Detects a file's format from its content and name, and parses it.

use crate::assets::has_extension;
use crate::tree::lexical::skip_trivia;
use crate::tree::{Format, Header, Kind, Tree};
use crate::{Diagnostic, Source};

/// The extensions of files that may hold a roster.
pub const ROSTER_EXTENSIONS: [&str; 11] = [
    "ron", "json", "toml", "yaml", "yml", "asset", "tres", "csv", "tsv", "xlsx", "ods",
];
pub const CONVERT_HELP: &str =
    "convert or export it to JSON, TOML, RON, YAML or CSV, and open that";
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// The score of a header row that clearly names three of a warrior's four fields.
pub const CONVINCING_HEADER: usize = 6;

/// The format that a file's extension indicates.
pub fn by_extension(path: &std::path::Path) -> Option<Format> {
    let formats: [(Format, &[&str]); 6] = [
        (Format::Yaml, &["yaml", "yml", "asset"]),
        (Format::Godot, &["tres"]),
        (Format::Ron, &["ron"]),
        (Format::Json, &["json", "jsonc", "json5"]),
        (Format::Toml, &["toml"]),
        (Format::Table, &["csv", "tsv", "tab"]),
    ];
    let mut named = formats
        .into_iter()
        .filter(|(_, extensions)| has_extension(path, extensions));
    named.next().map(|(format, _)| format)
}

/// Detects the format and parses the file. `header_score` rates how likely a row is to be a table's header.
pub fn parse(
    source: &Source,
    header_score: impl Fn(&[String]) -> usize,
) -> Result<Tree, Diagnostic> {
    let promised = by_extension(&source.path);
    let attempts: &[Format] = match promised {
        Some(Format::Ron) => &[Format::Ron],
        // RON under such a name is valid YAML too, but means nothing as that.
        Some(Format::Yaml) => &[Format::Ron, Format::Yaml],
        Some(Format::Godot) => &[Format::Godot],
        Some(Format::Json) => &[Format::Json, Format::Ron],
        Some(Format::Toml) => &[Format::Toml, Format::Ron],
        Some(Format::Table) => &[Format::Json, Format::Ron],
        // A Godot scene, for one, can be valid TOML.
        None if unread_kind(&source.path).is_some() => &[Format::Json, Format::Ron],
        None => &[Format::Json, Format::Ron, Format::Toml],
    };
    let mut refusals = Vec::new();
    for &format in attempts {
        match Tree::of_format(source, format) {
            Ok(tree) if promised == Some(format) || is_unmistakable(&tree) => {
                return Ok(tree);
            }
            Ok(_) => {}
            Err(refusal) => refusals.push((format, refusal)),
        }
    }
    let header = Header::find_in(&source.text, &DELIMITERS, &header_score);
    let score = header
        .as_ref()
        .map_or(0, |header| header_score(&header.titles));
    let bracketed = bracketed_format(&source.text);
    let is_convincing = score >= CONVINCING_HEADER && is_free_of_code(header.as_ref());
    if !is_convincing {
        if let Some(kind) = other_kind(source) {
            return Err(Diagnostic::new(
                source.path.display(),
                format!("this is {kind}, which Tiltyard does not read"),
                CONVERT_HELP,
            ));
        }
        if bracketed.is_none()
            && looks_like_yaml(source, promised)
            && let Ok(tree) = Tree::of_format(source, Format::Yaml)
            && promised != Some(Format::Ron)
        {
            return Ok(tree);
        }
        let meant = promised.or(bracketed);
        if let Some((_, refusal)) = refusals
            .into_iter()
            .find(|(format, _)| Some(*format) == meant)
        {
            return Err(refusal);
        }
    }
    match header {
        Some(header) => Tree::table(source, header),
        None if source.text.trim().is_empty() => Tree::ron(source),
        None if promised == Some(Format::Table) => Err(Diagnostic::new(
            source.path.display(),
            "this is not a table: no row has cells split by commas, semicolons or tabs",
            "save the sheet as CSV, with a header row such as Name,Health,Defense,Offense",
        )),
        None => Err(Diagnostic::new(
            source.path.display(),
            "this is not a roster, and not a table",
            "open a RON, JSON, TOML, YAML, CSV, TSV, XLSX or ODS file",
        )),
    }
}

/// Whether a successful parse proves the format, even though the extension does not indicate it.
fn is_unmistakable(tree: &Tree) -> bool {
    let Some(root) = tree.root() else {
        return false;
    };
    let is_empty = root.children().next().is_none();
    match tree.format {
        // Broken JSON and some YAML are also valid RON, but neither contains a struct in round brackets.
        Format::Ron => {
            (is_empty && root.kind() == Kind::List)
                || [root]
                    .into_iter()
                    .chain(root.descendants())
                    .any(|node| node.kind() == Kind::Struct)
        }
        _ => !is_empty,
    }
}

/// Whether the header is not really code such as `(name: "A", hp: 1, def: 1, atk: 1)`, which has the same words.
fn is_free_of_code(header: Option<&Header>) -> bool {
    let is_code = |title: &String| title.trim_end_matches(':').contains([':', '=', '{']);
    header.is_some_and(|header| header.titles.iter().filter(|title| is_code(title)).count() < 2)
}

/// Guesses the format from the first lines, to choose which parser's syntax error to show.
fn bracketed_format(text: &str) -> Option<Format> {
    let first = &text[skip_trivia(text, 0, Format::Json)..];
    let after_name = first.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    if first.starts_with("#![") || after_name.starts_with('(') {
        return Some(Format::Ron);
    }
    let mut lines = meaningful_lines(text);
    if lines.any(|line| opens_with_key(line, "=")) {
        return Some(Format::Toml);
    }
    let within = first.strip_prefix(['[', '{'])?;
    let is_json =
        within.lines().take(20).any(|line| line.contains("\":")) && !within.contains("(\n");
    Some(if is_json { Format::Json } else { Format::Ron })
}

/// The name of the format that a file's extension indicates, if that is one that Tiltyard does not read.
pub fn unread_kind(path: &std::path::Path) -> Option<&'static str> {
    let by_name: [(&str, &[&str]); 5] = [
        ("XML", &["xml", "html", "htm", "fods"]),
        ("an INI or configuration file", &["ini", "cfg", "conf"]),
        (
            "a game engine's scene or binary resource",
            &["tscn", "res", "prefab", "uasset"],
        ),
        (
            "source code",
            &["lua", "js", "ts", "py", "gd", "rs", "cs", "c", "h", "cpp"],
        ),
        ("Markdown", &["md"]),
    ];
    let mut named = by_name
        .into_iter()
        .filter(|(_, extensions)| has_extension(path, extensions));
    named.next().map(|(kind, _)| kind)
}

fn other_kind(source: &Source) -> Option<&'static str> {
    let is_xml = meaningful_lines(&source.text)
        .next()
        .is_some_and(|first| first.starts_with('<') && !first.starts_with("<<"));
    unread_kind(&source.path).or(is_xml.then_some("XML"))
}

fn looks_like_yaml(source: &Source, promised: Option<Format>) -> bool {
    let first = meaningful_lines(&source.text).next().unwrap_or_default();
    let is_yaml_line = |line: &str| {
        opens_with_key(line.trim_start_matches(['-', ' ']), ":") && !line.ends_with(',')
    };
    let has_yaml_lines = meaningful_lines(&source.text)
        .take(2)
        .filter(|line| is_yaml_line(line))
        .count()
        == 2;
    let is_yaml = first == "---" || first.starts_with("%YAML") || has_yaml_lines;
    // Two lines of notes above a table's header can look like YAML.
    let has_cells = promised == Some(Format::Table) && source.text.matches(DELIMITERS).count() > 2;
    is_yaml && !has_cells
}

fn meaningful_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).map(str::trim);
    lines
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .take(5)
}

fn opens_with_key(line: &str, mark: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_alphanumeric() || "_-.".contains(c));
    // Excel's `sep=;` line starts a table, and is not a key.
    rest.len() < line.len() && rest.trim_start().starts_with(mark) && !line.starts_with("sep=")
}
