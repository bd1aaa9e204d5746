//! Where in a RON text a field is written.

use ron2::ast::{Expr, StructBody, StructField, parse_document, parse_document_lossy};

use super::{Position, Schema};

/// A text's syntax tree can take a hundred times its size, so a longer one is not searched. The largest map fits.
const LONGEST: usize = 2 << 20;

fn searchable(text: &str) -> &str {
    if text.len() <= LONGEST { text } else { "" }
}

/// The place of the value at `path`, or of as much of the path as the text spells out.
pub(super) fn locate(text: &str, path: &[String]) -> Option<Position> {
    let document = parse_document(searchable(text)).ok()?;
    let mut value = document.value.as_ref()?;
    for step in path {
        match children(text, value).into_iter().find(|(name, _)| name == step) {
            Some((_, inner)) => value = inner,
            None => break,
        }
    }
    let before = text.get(..value.span().start_offset)?;
    let line = before.rsplit('\n').next()?;
    Some(Position { line: before.matches('\n').count() + 1, column: line.chars().count() + 1 })
}

pub(super) fn top_fields(text: &str) -> Vec<String> {
    let document = parse_document_lossy(searchable(text)).0;
    document.value.iter().flat_map(|value| children(text, value)).map(|(name, _)| name).collect()
}

/// The path of the first value that should be a number in a range and is not, and what to say of it.
pub(super) fn first_bad_number(text: &str, schema: &Schema) -> Option<(Vec<String>, String)> {
    fn search(text: &str, value: &Expr, schema: &Schema) -> Option<(Vec<String>, String)> {
        let &Schema::Number { min, max, whole } = schema else {
            return children(text, value).into_iter().find_map(|(step, inner)| {
                let (path, message) = search(text, inner, schema.at(std::slice::from_ref(&step))?)?;
                Some(([vec![step], path].concat(), message))
            });
        };
        let typed = spelling(text, value);
        let is_usable = typed.replace('_', "").parse().is_ok_and(|number| (min..=max).contains(&number));
        let (kind, is_wrong_kind) = if whole { ("a whole number, ", typed.contains(['.', 'e'])) } else { ("", false) };
        (!is_usable || is_wrong_kind)
            .then(|| (Vec::new(), format!("{typed:.40} cannot be used; allowed: {kind}{min} to {max}")))
    }
    search(text, parse_document(searchable(text)).ok()?.value.as_ref()?, schema)
}

pub(super) fn spelling<'t>(text: &'t str, value: &Expr) -> &'t str {
    text.get(value.span().start_offset..value.span().end_offset).unwrap_or_default()
}

/// The values within a value, each with its field's name, its key or its index.
pub(super) fn children<'a, 't>(text: &str, parent: &'a Expr<'t>) -> Vec<(String, &'a Expr<'t>)> {
    let named = |fields: &'a [StructField<'t>]| fields.iter().map(|it| (it.name.name.to_string(), &it.value)).collect();
    let numbered = |values: &mut dyn Iterator<Item = &'a Expr<'t>>| {
        values.enumerate().map(|(index, it)| (index.to_string(), it)).collect()
    };
    match parent {
        Expr::AnonStruct(body) => named(&body.fields),
        Expr::Struct(structure) => match &structure.body {
            Some(StructBody::Fields(body)) => named(&body.fields),
            Some(StructBody::Tuple(body)) => numbered(&mut body.elements.iter().map(|it| &it.expr)),
            None => Vec::new(),
        },
        Expr::Tuple(tuple) => numbered(&mut tuple.elements.iter().map(|it| &it.expr)),
        Expr::Seq(list) => numbered(&mut list.items.iter().map(|it| &it.expr)),
        Expr::Map(map) => {
            map.entries.iter().map(|it| (spelling(text, &it.key).trim_matches('"').to_owned(), &it.value)).collect()
        }
        Expr::Option(option) => option.value.iter().flat_map(|inner| children(text, &inner.expr)).collect(),
        _ => Vec::new(),
    }
}
