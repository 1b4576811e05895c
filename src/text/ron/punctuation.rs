//! The typos that `ron` notices only lines later, or has no name for: quotes and brackets that do not
//! pair up, and characters that RON does not have.

use super::mistake::{Mistake, excerpt};
use super::tokens::{Token, is_word_character};
use crate::text::offset_in;

pub fn check(document: &str, tokens: &[Token]) -> Result<(), Mistake> {
    if let [first, Token { text: ":", .. }, ..] = tokens {
        return Err(Mistake::at(document, first, "the file must begin with `(` and end with `)`"));
    }
    for (index, token) in tokens.iter().enumerate() {
        if let Some(cause) = typo(document, token, &tokens[index + 1..]) {
            return Err(Mistake::at(document, token, cause));
        }
    }
    check_brackets(document, tokens)
}

fn typo(document: &str, token: &Token, following: &[Token]) -> Option<String> {
    let rest = &document[offset_in(document, token.text)..];
    let first = rest.chars().next()?;
    let cause = match first {
        '/' if rest.starts_with("/*") => "this comment lacks its closing `*/`",
        _ if token.is_text() => {
            // Text that lacks a quote runs on to the next one, which no comma follows.
            let runs_on = token.text.contains('\n')
                || rest[token.text.len()..].starts_with(is_word_character);
            let is_ended = following.first().is_some_and(Token::ends_value);
            if is_ended || !(runs_on || following.is_empty()) {
                return None;
            }
            "a quote is missing or stray; within text, write \\\""
        }
        ':' => {
            let is_field = |name: &Token, colon: &Token| name.is_name() && colon.text == ":";
            let has_none = matches!(following, [next, after, ..] if next.ends_value() || is_field(next, after));
            let name = excerpt(following.first()?.field?);
            return has_none
                .then(|| format!("`{name}` has no value, or a `(` is missing after it"));
        }
        _ if is_word_character(first) || token.opens() || token.ends_value() => return None,
        '#' if following.first().is_some_and(|next| is_colour(next.text)) => {
            "a colour goes in double quotes"
        }
        '#' => "a comment begins with //",
        '/' | '*' if token.indent.is_some() => "a comment begins with //",
        '\'' => "text goes in double quotes, not in single ones",
        '=' => "write `:` instead of `=`",
        ';' => "write `,` instead of `;`",
        _ if first.is_ascii_graphic() => return Some(format!("`{first}` does not belong here")),
        _ => {
            let code = first as u32;
            return Some(format!(
                "U+{code:04X} ({first}) does not belong here; type plain spaces and quotes"
            ));
        }
    };
    Some(cause.into())
}

fn is_colour(word: &str) -> bool {
    word.len() == 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Brackets that do not balance show only later, often at the end of the file. The blame goes to the
/// first place where the indentation suggested one too few, or one too many.
fn check_brackets(document: &str, tokens: &[Token]) -> Result<(), Mistake> {
    // Each bracket that is open, with the indentation of its line.
    let mut open: Vec<(&Token, u8)> = Vec::new();
    let mut indent = 0;
    let mut left_open = None;
    let mut closed_early = None;
    let never_closed = |opening: &Token| {
        let cause = format!(
            "a `{}` on this line lacks its closing `{}`",
            opening.text,
            closing_of(opening)
        );
        Mistake::at(document, opening, cause)
    };

    for (index, token) in tokens.iter().enumerate() {
        indent = token.indent.unwrap_or(indent);
        if let Some(&(opening, level @ 1..)) = open.last()
            && token.indent.is_some()
            && (indent < level || (indent == level && !token.closes()))
        {
            left_open.get_or_insert(opening);
        }
        if token.opens() {
            open.push((token, indent));
        }
        let Some((opening, level)) = open.pop_if(|_| token.closes()) else { continue };
        if token.text != closing_of(opening) {
            if token.indent.is_some() {
                return Err(never_closed(left_open.unwrap_or(opening)));
            }
            let cause = format!(
                "`{}` cannot close `{}`; a bracket is wrong or missing",
                token.text, opening.text
            );
            return Err(Mistake::at(document, token, cause));
        }
        let after_opening = &document[offset_in(document, opening.text) + 1..];
        if token.indent.is_none() && indent > level && after_opening.starts_with(['\r', '\n']) {
            closed_early.get_or_insert(token);
        }
        if let Some(next) = tokens.get(index + 1).filter(|_| open.is_empty()) {
            let cause = match closed_early {
                Some(closing) => format!(
                    "there is one `{}` too many, or an opening bracket too few",
                    closing.text
                ),
                None => format!("`{}` stands after the file's closing bracket", excerpt(next.text)),
            };
            return Err(Mistake::at(document, closed_early.unwrap_or(next), cause));
        }
    }
    open.last().map_or(Ok(()), |&(opening, _)| Err(never_closed(left_open.unwrap_or(opening))))
}

fn closing_of(opening: &Token) -> &'static str {
    match opening.text {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}
