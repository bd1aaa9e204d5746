//! Where in a RON text a field is written.

use ron2::ast::{Expr, StructBody, StructField, TupleElement, parse_document, parse_document_lossy};

use super::Position;

/// The place of the value at `path`, or of as much of the path as the text spells out.
pub(super) fn locate(text: &str, path: &[String]) -> Option<Position> {
    let document = parse_document(text).ok()?;
    let mut value = document.value.as_ref()?;
    for step in path {
        match child(text, value, step) {
            Some(inner) => value = inner,
            None => break,
        }
    }
    let before = text.get(..value.span().start_offset)?;
    let line = before.rsplit('\n').next()?;
    Some(Position { line: before.matches('\n').count() + 1, column: line.chars().count() + 1 })
}

pub(super) fn top_fields(text: &str) -> Vec<String> {
    let fields = match parse_document_lossy(text).0.value {
        Some(Expr::AnonStruct(body)) => body.fields,
        _ => Vec::new(),
    };
    fields.into_iter().map(|field| field.name.name.into_owned()).collect()
}

fn child<'a, 't>(text: &str, parent: &'a Expr<'t>, step: &str) -> Option<&'a Expr<'t>> {
    let field =
        |fields: &'a [StructField<'t>]| fields.iter().find(|field| field.name.name == step).map(|field| &field.value);
    let element = |elements: &'a [TupleElement<'t>]| elements.get(step.parse::<usize>().ok()?).map(|item| &item.expr);
    match parent {
        Expr::AnonStruct(body) => field(&body.fields),
        Expr::Struct(named) => match named.body.as_ref()? {
            StructBody::Fields(body) => field(&body.fields),
            StructBody::Tuple(body) => element(&body.elements),
        },
        Expr::Tuple(tuple) => element(&tuple.elements),
        Expr::Seq(list) => list.items.get(step.parse::<usize>().ok()?).map(|item| &item.expr),
        Expr::Map(map) => {
            let spelling = |key: &Expr| text[key.span().start_offset..key.span().end_offset].trim_matches('"');
            map.entries.iter().find(|entry| spelling(&entry.key) == step).map(|entry| &entry.value)
        }
        Expr::Option(option) => child(text, &option.value.as_ref()?.expr, step),
        _ => None,
    }
}
