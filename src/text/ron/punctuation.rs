//! Missing and stray commas, colons, quotes and brackets.
//!
//! `ron` names the place where a document stops making sense, which may be many lines after the
//! typo. These checks name the line where it was made.

use super::mistake::{Mistake, excerpt};
use super::tokens::{Kind, Token, Tokens};

pub fn check(tokens: &Tokens) -> Result<(), Mistake> {
    if tokens.is_empty() {
        return Err(Mistake::new(tokens.document, 0, "the file is empty"));
    }
    if tokens[0].kind == Kind::Word && tokens.kind(1) == Some(Kind::Colon) {
        return Err(tokens.mistake(tokens[0].text, "the file must begin with `(` and end with `)`"));
    }
    for (index, token) in tokens.iter().enumerate() {
        if let Some(cause) = typo_at(tokens, index) {
            return Err(tokens.mistake(token.text, cause));
        }
    }
    check_brackets(tokens)
}

/// What is wrong with the token at `index`, going by the tokens beside it.
fn typo_at(tokens: &Tokens, index: usize) -> Option<String> {
    use Kind::*;
    let token = &tokens[index];
    let next = tokens.kind(index + 1);
    let is_last_of_item = matches!(next, Some(Comma | Close));
    match (token.kind, next) {
        (Stray, _) => Some(stray_character(tokens, token)),
        // Text whose closing quote is missing runs on to the next opening one, which no comma follows.
        (UnclosedText, _) => Some(missing_quote(token)),
        (Text, _) if token.text.contains('\n') && !is_last_of_item => Some(missing_quote(token)),
        (Comma, _) if matches!(tokens.kind_before(index), Some(Comma | Open)) => {
            Some("there is one comma too many".into())
        }
        (Colon, _) if matches!(tokens.kind_before(index), Some(Colon | Comma | Open)) => {
            Some("`:` does not belong here".into())
        }
        (FieldName, _) => match tokens.kind(index + 2)? {
            Comma | Close => Some(format!("`{}` has no value", excerpt(token.text))),
            FieldName if tokens[index + 2].text.starts_with(char::is_alphabetic) => Some(format!(
                "`{}` has no value, or a `(` is missing after it",
                excerpt(token.text)
            )),
            _ => None,
        },
        (Word, _) if tokens.names_parentheses(index) => None,
        (Word | Text | Close, Some(FieldName | Word | Text | UnclosedText | Open)) => {
            Some(missing_separator(tokens, index))
        }
        _ => None,
    }
}

fn missing_quote(token: &Token) -> String {
    format!("the closing quote of `{}` is missing", excerpt(token.text))
}

/// Why the value that ends at `index` is followed by another, with nothing between them.
fn missing_separator(tokens: &Tokens, index: usize) -> String {
    let token = &tokens[index];
    let next = &tokens[index + 1];
    let last_line = tokens.value(index).rsplit('\n').next().unwrap_or_default();
    let shown = excerpt(last_line.trim());

    let touches_next =
        tokens.offset_of(token.text) + token.text.len() == tokens.offset_of(next.text);
    let is_word = token.kind == Kind::Word && token.text.starts_with(char::is_alphabetic);
    let follows_colon = tokens.kind_before(index) == Some(Kind::Colon);
    let looks_like_field = is_word && !follows_colon && shown.starts_with(char::is_lowercase);
    let is_field_next = next.kind == Kind::FieldName;

    if next.begins_line {
        format!("a comma is missing after `{shown}`")
    } else if touches_next && token.kind == Kind::Word && next.text.starts_with('"') {
        format!("an opening quote is missing before `{shown}\"`")
    } else if touches_next && token.kind == Kind::Text {
        format!("a quote is missing or stray near `{shown}`; within text, write \\\"")
    } else if looks_like_field && is_field_next {
        format!("write `_` for the space after `{shown}`")
    } else if looks_like_field {
        format!("a colon is missing after `{shown}`")
    } else if is_word && !is_field_next {
        format!("after `{shown}` a comma or `(` is missing, or this is text without its quotes")
    } else if follows_colon && !is_field_next && next.text.starts_with(char::is_alphabetic) {
        format!("`{}` does not belong after `{shown}`", excerpt(next.text))
    } else {
        format!("a comma is missing after `{shown}`")
    }
}

/// Most stray characters are brought in from other formats, word processors and web pages.
fn stray_character(tokens: &Tokens, token: &Token) -> String {
    let rest = &tokens.document[tokens.offset_of(token.text)..];
    let is_colour = rest.bytes().skip(1).take_while(u8::is_ascii_hexdigit).count() >= 6;
    match rest.chars().next().unwrap_or_default() {
        '/' if rest.starts_with("/*") => "this comment lacks its closing `*/`".into(),
        '#' if rest.starts_with("#![") => "an attribute here is not one of RON's".into(),
        '#' if is_colour => "a colour goes in double quotes".into(),
        '#' => "a comment begins with //".into(),
        '/' | '*' if token.begins_line => "a comment begins with //".into(),
        '\'' => "text goes in double quotes, not in single ones".into(),
        '=' => "write `:` instead of `=`".into(),
        ';' => "write `,` instead of `;`".into(),
        c if c.is_ascii_graphic() => format!("`{c}` does not belong here"),
        c if c.is_control() => {
            format!("the control character U+{:04X} does not belong here", c as u32)
        }
        c => format!("U+{:04X} ({c}) does not belong here; type plain spaces and quotes", c as u32),
    }
}

/// Brackets that do not balance show only later, often at the end of the file. The blame goes to the
/// first place where the indentation suggested one too few, or one too many.
fn check_brackets(tokens: &Tokens) -> Result<(), Mistake> {
    // The indices of the brackets that are open.
    let mut open: Vec<usize> = Vec::new();
    let mut left_open: Option<&Token> = None;
    let mut closed_early: Option<Mistake> = None;

    for (index, token) in tokens.iter().enumerate() {
        if let Some(&innermost) = open.last()
            && is_outdented(token, &tokens[innermost])
        {
            left_open.get_or_insert(&tokens[innermost]);
        }
        if token.kind == Kind::Open {
            open.push(index);
        }
        if token.kind != Kind::Close {
            continue;
        }
        let Some(opening_index) = open.pop() else {
            return Err(tokens.mistake(token.text, "the file must begin with `(` and end with `)`"));
        };
        let opening = &tokens[opening_index];
        if token.text != closing_of(opening) {
            if token.begins_line {
                return Err(never_closed(tokens, left_open.unwrap_or(opening)));
            }
            let cause = format!(
                "`{}` cannot close `{}`; a bracket is wrong or missing",
                token.text, opening.text
            );
            return Err(closed_early.unwrap_or_else(|| tokens.mistake(token.text, cause)));
        }
        let has_own_lines = tokens[opening_index + 1].begins_line;
        let is_indented = !token.begins_line && token.indent > opening.indent;
        if has_own_lines && is_indented && closed_early.is_none() {
            let cause =
                format!("there is one `{}` too many, or a `{}` too few", token.text, opening.text);
            closed_early = Some(tokens.mistake(token.text, cause));
        }
        if open.is_empty()
            && let Some(next) = tokens.get(index + 1)
        {
            let cause = format!("`{}` stands after the file's closing bracket", excerpt(next.text));
            return Err(closed_early.unwrap_or_else(|| tokens.mistake(next.text, cause)));
        }
    }
    match open.last() {
        Some(&innermost) => Err(never_closed(tokens, left_open.unwrap_or(&tokens[innermost]))),
        None => Ok(()),
    }
}

/// Whether `token` begins a line too far left to lie within the bracket `opening`.
fn is_outdented(token: &Token, opening: &Token) -> bool {
    let is_level = token.indent == opening.indent && token.kind != Kind::Close;
    token.begins_line && opening.indent > 0 && (token.indent < opening.indent || is_level)
}

fn closing_of(opening: &Token) -> &'static str {
    match opening.text {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

fn never_closed(tokens: &Tokens, opening: &Token) -> Mistake {
    let cause =
        format!("a `{}` on this line lacks its closing `{}`", opening.text, closing_of(opening));
    tokens.mistake(opening.text, cause)
}
