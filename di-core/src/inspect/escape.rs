//! Keeps users' names from being read as markup, in each language that they are written into.

use std::fmt::{self, Display, Write};

/// Spells out the characters that would break a line, drive a terminal or turn the text around.
pub(super) fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let is_layout = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || is_layout || matches!(c, '\u{fffe}' | '\u{ffff}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

fn escaped(text: &str, spell: fn(char, &mut fmt::Formatter<'_>) -> fmt::Result) -> impl Display {
    struct Escaped(String, fn(char, &mut fmt::Formatter<'_>) -> fmt::Result);
    impl Display for Escaped {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_char('"')?;
            self.0.chars().try_for_each(|c| self.1(c, f))?;
            f.write_char('"')
        }
    }
    Escaped(visible(text), spell)
}

/// A JSON string that cannot end the `<script>` element around it.
pub(super) fn json(text: &str) -> impl Display {
    escaped(text, |c, f| match c {
        '"' | '\\' | '<' => write!(f, "\\u{:04x}", u32::from(c)),
        _ => f.write_char(c),
    })
}

/// A DOT string. Graphviz reads both backslashes and HTML entities in one.
pub(super) fn dot(text: &str) -> impl Display {
    escaped(text, |c, f| match c {
        '"' | '\\' => write!(f, "\\{c}"),
        '&' => f.write_str("&amp;"),
        _ => f.write_char(c),
    })
}

/// A Mermaid label. One may hold HTML, Markdown, formulas and directives, so this lists what is safe.
pub(super) fn mermaid(text: &str) -> impl Display {
    escaped(text, |c, f| match c {
        ' ' | ',' | '(' | ')' => f.write_char(c),
        _ if c.is_ascii_alphanumeric() => f.write_char(c),
        _ => write!(f, "#{};", u32::from(c)),
    })
}
