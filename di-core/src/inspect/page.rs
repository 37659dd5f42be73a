//! The web page: its style, its script, and a survey as JSON for the script to show.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use super::escape::json;
use super::saving::{Kept, kept};
use super::survey::{Object, Survey, Value};
use crate::error::Line;
use crate::globals::Origin;
use crate::meta::{Arity, FieldInfo, Mode};
use crate::name::bare;
use crate::tree::{INACTIVE, PAUSED};

const STYLE: &str = include_str!("page/style.css");
const BODY: &str = include_str!("page/body.html");
const SCRIPT: &str = concat!(
    include_str!("page/model.js"),
    include_str!("page/wording.js"),
    include_str!("page/elements.js"),
    include_str!("page/details.js"),
    include_str!("page/list.js"),
    include_str!("page/main.js"),
);

pub(super) struct Page<'a>(pub &'a Survey<'a>);

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}<style>\n{STYLE}</style>\n{BODY}", include_str!("page/head.html"))?;
        f.write_str(r#"<script type="application/json" id="survey">"#)?;
        survey(f, self.0)?;
        writeln!(f, "</script>\n<script type=\"module\">\n{SCRIPT}</script>")
    }
}

/// `page/model.js` reads this. Objects and values are arrays, which halves a large page.
fn survey(f: &mut Formatter<'_>, survey: &Survey<'_>) -> fmt::Result {
    let (mut indexes, mut samples) = (HashMap::new(), Vec::new());
    f.write_str(r#"{"objects":"#)?;
    array(f, &survey.objects, object)?;
    f.write_str(r#","values":"#)?;
    array(f, &survey.values, |f, value| {
        let key = (value.info.ty.id(), value.origin.map(|_| origin(value)));
        let kind = *indexes.entry(key).or_insert_with(|| {
            samples.push(value);
            samples.len() - 1
        });
        write!(f, "[{kind},{},", Nullable(value.object))?;
        write!(f, "{},{:?}]", Nullable(value.name.as_deref().map(json)), value.providers)
    })?;
    f.write_str(r#","kinds":"#)?;
    array(f, samples, kind)?;
    write!(f, r#","globals":{:?}}}"#, survey.globals)
}

fn object(f: &mut Formatter<'_>, object: &Object<'_>) -> fmt::Result {
    let Object { id, name, parent, switches } = *object;
    let [inactive, paused, transient] =
        [switches & INACTIVE != 0, switches & PAUSED != 0, id.is_transient()].map(u8::from);
    write!(f, r#"["{id}",{},{},{inactive},{paused},{transient}]"#, json(name), Nullable(parent))
}

/// What values of one type and origin have in common.
fn kind(f: &mut Formatter<'_>, sample: &Value) -> fmt::Result {
    let (info, recipe) = (sample.info, sample.recipe());
    write!(f, r#"{{"name":{},"path":{},"#, json(&info.name), json(info.ty.name()))?;
    write!(f, r#""order":{},"#, info.order)?;
    write!(f, r#""origin":{},"#, Nullable(sample.origin.map(|_| json(origin(sample)))))?;
    write!(f, r#""builder":{},"#, Nullable(recipe.and_then(|recipe| recipe.function).map(json)))?;
    let kept = kept(info.ty.id()).map(|kept| match kept {
        Kept::Saved => r#""saved""#,
        Kept::Separate => r#""separate""#,
        Kept::Never => r#""never""#,
    });
    write!(f, r#""kept":{},"traits":"#, Nullable(kept))?;
    array(f, info.traits, |f, provision| json(&bare(provision.key_name)).fmt(f))?;
    f.write_str(r#","parameters":"#)?;
    array(f, recipe.into_iter().flat_map(|recipe| &recipe.parameters), field)?;
    f.write_str(r#","fields":"#)?;
    array(f, &info.fields, field)?;
    f.write_str("}")
}

fn origin(global: &Value) -> &'static str {
    match global.origin {
        _ if !global.is_built => "unbuilt",
        Some(Origin::Recipe(recipe)) if recipe.mode == Mode::Lazy => "lazy",
        Some(Origin::Recipe(_)) => "singleton",
        Some(Origin::Builder) => "builder",
        Some(Origin::Registered) => "registered",
        Some(Origin::Object(_)) | None => "attached",
    }
}

fn field(f: &mut Formatter<'_>, field: &FieldInfo) -> fmt::Result {
    let arity = match field.arity {
        Arity::One => "one",
        Arity::Optional => "optional",
        Arity::Many => "many",
    };
    write!(f, r#"{{"path":{},"wants":{},"#, json(&field.path), json(&bare(field.key_name)))?;
    write!(f, r#""name":{},"arity":"{arity}","#, Nullable(field.name.map(json)))?;
    write!(f, r#""scope":"{:?}","site":{}}}"#, field.scope, json(&Line(field.site).to_string()))
}

fn array<T>(
    f: &mut Formatter<'_>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    f.write_str("[")?;
    for (index, item) in items.into_iter().enumerate() {
        f.write_str(if index == 0 { "" } else { "," })?;
        write(f, item)?;
    }
    f.write_str("]")
}

struct Nullable<T>(Option<T>);

impl<T: Display> Display for Nullable<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.write_str("null"),
        }
    }
}
