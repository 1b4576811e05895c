//! Finding the line of a value that parsed, and was refused afterwards.

use std::collections::VecDeque;

use super::error::line_at;
use super::syntax;
use super::tree::{Item, Value, offset};

/// Several structs may have a field of one name. The one meant is the one that holds the value
/// that `cause` quotes, or lacks the field that it misses, or else the outermost.
pub fn line_of_field(text: &str, field: &str, cause: &str) -> Option<usize> {
    let text = super::without_bom(text);
    let root = syntax::parse(text).ok()?;
    let quoted = quoted_value(cause);
    let is_quoted =
        |value: &Value| quoted.is_some_and(|quoted| value.name().eq_ignore_ascii_case(quoted));

    let named = || descendants(&root).filter(|(_, item)| item.is_named(field));
    let holds_value = named().find_map(|(parent, item)| {
        // A piece's letter is the key of the struct that has the field.
        let is_of_piece = parent.and_then(|parent| parent.key.as_ref()).is_some_and(is_quoted);
        let within = descendants(&item.value).map(|(_, item)| &item.value);
        [&item.value].into_iter().chain(within).find(|value| is_of_piece || is_quoted(value))
    });
    let lacked = cause.split_once("lacks `").and_then(|(_, rest)| rest.split('`').next());
    let lacks_it = |item: &&Item| lacked.is_none_or(|lacked| item.value.field(lacked).is_none());
    let found =
        holds_value.or_else(|| named().map(|(_, item)| item).find(lacks_it)?.key.as_ref())?;
    Some(line_at(text, offset(text, found.source)))
}

/// The value in a message such as `"srs2" is unknown`, `must be 1 to 9, not 0` or `of T must be`.
fn quoted_value(cause: &str) -> Option<&str> {
    let word_after = |mark| cause.split_once(mark)?.1.split([' ', ';', ',']).next();
    cause.split('"').nth(1).or_else(|| word_after(", not ")).or_else(|| word_after("` of "))
}

/// Every item within `value` with the item that holds it, the outermost first.
fn descendants<'a>(
    value: &'a Value<'a>,
) -> impl Iterator<Item = (Option<&'a Item<'a>>, &'a Item<'a>)> {
    let mut waiting: VecDeque<_> = value.items.iter().map(|item| (None, item)).collect();
    std::iter::from_fn(move || {
        let (parent, item) = waiting.pop_front()?;
        waiting.extend(item.value.items.iter().map(|child| (Some(item), child)));
        Some((parent, item))
    })
}
