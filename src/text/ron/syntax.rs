//! From text to a tree. A typo is blamed on the line where it was made, which is often before the
//! place where the text stops making sense.

use super::error::{Fault, excerpt};
use super::tree::{Item, Value, is_word_character};

const MAX_DEPTH: usize = 64;
/// A value costs far more memory than its text.
const MAX_VALUES: usize = 1_500_000;

type Parsed<T> = Result<T, Box<Fault>>;

pub fn parse(text: &str) -> Parsed<Value<'_>> {
    let mut parser = Parser::new(text);
    parser.skip_attributes()?;
    if parser.rest.is_empty() {
        return Err(Fault::at(text, "the file is empty"));
    }
    let root = parser.value(0)?;
    parser.skip_space()?;
    match parser.peek() {
        None => Ok(root),
        _ if root.bracket().is_none() => {
            Err(Fault::at(root.source, "the file must begin with `(` and end with `)`"))
        }
        Some(_) => Err(parser.closed_early.take().unwrap_or_else(|| {
            let stray = excerpt(parser.rest);
            Fault::at(
                parser.rest,
                format_args!("`{stray}` stands after the file's closing bracket"),
            )
        })),
    }
}

/// The document's `version`. Nothing after that field is read, so it may be in any format.
pub fn version(text: &str) -> Option<Value<'_>> {
    let mut parser = Parser::new(text);
    parser.skip_attributes().ok()?;
    parser.word();
    parser.skip_space().ok()?;
    let mut separator = '(';
    while parser.eat(separator).ok()? {
        let item = parser.item(1).ok()?;
        if item.is_named("version") {
            return Some(item.value);
        }
        separator = ',';
    }
    None
}

/// `text` from its first character that is neither white space nor part of a comment.
pub fn after_space(text: &str) -> &str {
    let mut parser = Parser::new(text);
    parser.skip_space().map_or("", |()| parser.rest)
}

struct Parser<'a> {
    rest: &'a str,
    values: usize,
    /// The indentation of this line.
    indent: usize,
    /// Whether the next character is the first on its line.
    begins_line: bool,
    /// Brackets that do not balance show only at the end of the file. These are the first places
    /// where the indentation suggested one too few, and one too many.
    left_open: Option<Box<Fault>>,
    closed_early: Option<Box<Fault>>,
}

impl<'a> Parser<'a> {
    fn new(rest: &'a str) -> Self {
        let (left_open, closed_early) = (None, None);
        Self { rest, values: 0, indent: 0, begins_line: true, left_open, closed_early }
    }

    fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.begins_line &= bytes == 0;
        taken
    }

    /// Takes `c` and the space after it, if it is next.
    fn eat(&mut self, c: char) -> Parsed<bool> {
        let is_next = self.rest.starts_with(c);
        if is_next {
            self.take(1);
            self.skip_space()?;
        }
        Ok(is_next)
    }

    fn skip_space(&mut self) -> Parsed<()> {
        loop {
            let length = match self.rest.as_bytes() {
                [b'\n', ..] => {
                    (self.indent, self.begins_line) = (0, true);
                    1
                }
                [space @ (b' ' | b'\t'), ..] => {
                    let columns = if *space == b' ' { 1 } else { 4 };
                    self.indent += if self.begins_line { columns } else { 0 };
                    1
                }
                [b'\r' | 0x0b | 0x0c, ..] => 1,
                [b'/', b'/', ..] => self.rest.find('\n').unwrap_or(self.rest.len()),
                [b'/', b'*', ..] => self.block_comment_length()?,
                [0x80..=0xff, ..] => match self.peek() {
                    Some(c @ ('\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')) => {
                        c.len_utf8()
                    }
                    _ => return Ok(()),
                },
                _ => return Ok(()),
            };
            self.rest = &self.rest[length..];
        }
    }

    fn block_comment_length(&self) -> Parsed<usize> {
        let (mut depth, mut length) = (1, 2);
        while depth > 0 {
            (depth, length) = match self.rest.as_bytes()[length..] {
                [b'/', b'*', ..] => (depth + 1, length + 2),
                [b'*', b'/', ..] => (depth - 1, length + 2),
                [_, ..] => (depth, length + 1),
                [] => return Err(Fault::at(self.rest, "this comment lacks its closing `*/`")),
            };
        }
        Ok(length)
    }

    /// `#![enable(..)]` switches on extensions of RON, which are always on here.
    fn skip_attributes(&mut self) -> Parsed<()> {
        self.skip_space()?;
        while self.rest.starts_with("#![") {
            self.take(2);
            self.value(0)?;
            self.skip_space()?;
        }
        Ok(())
    }

    fn word(&mut self) -> &'a str {
        let prefix = if self.rest.starts_with("r#") { 2 } else { 0 };
        let after = self.rest[prefix..].trim_start_matches(is_word_character);
        let length = self.rest.len() - after.len();
        self.take(if length > prefix { length } else { length.min(1) })
    }

    fn value(&mut self, depth: usize) -> Parsed<Value<'a>> {
        let start = self.rest;
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(Fault::at(start, format_args!("a file holds at most {MAX_VALUES} values")));
        }
        let mut items = Vec::new();
        let is_raw = |rest: &str| rest.trim_start_matches('#').starts_with('"');
        if start.starts_with('"') || start.strip_prefix('r').is_some_and(is_raw) {
            self.string()?;
        } else if start.starts_with(['(', '[', '{']) {
            items = self.items(depth + 1)?;
        } else if self.word().is_empty() {
            return Err(self.stray_character());
        } else if after_space(self.rest).starts_with('(') && start.starts_with(char::is_alphabetic)
        {
            self.skip_space()?;
            items = self.items(depth + 1)?;
        }
        Ok(Value { source: &start[..start.len() - self.rest.len()], items: items.into() })
    }

    fn string(&mut self) -> Parsed<()> {
        let start = self.rest;
        let opening = start.find('"').unwrap_or_default() + 1;
        let length = if opening > 1 {
            let closing = format!("\"{}", &start[1..opening - 1]);
            start[opening..].find(&closing).map(|at| opening + at + closing.len())
        } else {
            let mut is_escaped = false;
            let is_closing = |byte| {
                let closes = byte == b'"' && !is_escaped;
                is_escaped = byte == b'\\' && !is_escaped;
                closes
            };
            start.bytes().skip(1).position(is_closing).map(|at| at + 2)
        };
        // Text whose closing quote is missing runs on to the next opening one, which no comma follows.
        let is_closed = |&length: &usize| {
            !start[..length].contains('\n')
                || after_space(&start[length..]).starts_with([',', ')', ']', '}'])
        };
        let missing = || format!("the closing quote of `{}` is missing", excerpt(start));
        self.take(length.filter(is_closed).ok_or_else(|| Fault::at(start, missing()))?);
        Ok(())
    }

    /// Takes the space after the item too.
    fn item(&mut self, depth: usize) -> Parsed<Item<'a>> {
        let first = self.value(depth)?;
        self.skip_space()?;
        if !self.eat(':')? {
            return Ok(Item { key: None, value: first });
        }
        let no_value = |advice| {
            Fault::at(
                first.source,
                format_args!("`{}` has no value{advice}", excerpt(first.source)),
            )
        };
        if matches!(self.peek(), Some(',' | ')' | ']' | '}')) {
            return Err(no_value(""));
        }
        let value = self.value(depth)?;
        self.skip_space()?;
        if self.peek() == Some(':') && value.source.starts_with(char::is_alphabetic) {
            return Err(no_value(", or a `(` is missing after it"));
        }
        Ok(Item { key: Some(first), value })
    }

    /// From an opening bracket to its closing one.
    fn items(&mut self, depth: usize) -> Parsed<Vec<Item<'a>>> {
        if depth > MAX_DEPTH {
            let cause = format_args!("brackets may be nested at most {MAX_DEPTH} deep");
            return Err(Fault::at(self.rest, cause));
        }
        let (indent, opening) = (self.indent, Opening(self.take(1)));
        self.skip_space()?;
        let (is_block, mut items) = (self.begins_line, Vec::new());
        loop {
            let is_closing = matches!(self.peek(), None | Some(')' | ']' | '}'));
            let is_outdented = self.indent < indent || (self.indent == indent && !is_closing);
            if self.begins_line && indent > 0 && is_outdented {
                self.left_open.get_or_insert_with(|| opening.never_closed());
            }
            if is_closing {
                break;
            }
            let item = self.item(depth)?;
            if !self.eat(',')? && !matches!(self.peek(), None | Some(')' | ']' | '}')) {
                return Err(self.missing_separator(&item));
            }
            opening.check_key(items.first(), &item)?;
            items.push(item);
        }
        match self.peek() {
            Some(c) if c == opening.closing() => {}
            Some(c) if !self.begins_line => {
                let cause = format_args!(
                    "`{c}` cannot close `{}`; a bracket is wrong or missing",
                    opening.0
                );
                return Err(self
                    .closed_early
                    .take()
                    .unwrap_or_else(|| Fault::at(self.rest, cause)));
            }
            _ => return Err(self.left_open.take().unwrap_or_else(|| opening.never_closed())),
        }
        if is_block && !self.begins_line && self.indent > indent && self.closed_early.is_none() {
            let closing = opening.closing();
            let cause =
                format_args!("there is one `{closing}` too many, or a `{}` too few", opening.0);
            self.closed_early = Some(Fault::at(self.rest, cause));
        }
        self.take(1);
        Ok(items)
    }

    /// Why `item` is followed by neither a comma nor a closing bracket.
    fn missing_separator(&self, item: &Item) -> Box<Fault> {
        let (value, next) = (&item.value, self.peek().unwrap_or_default());
        if !is_word_character(next) && !matches!(next, '"' | '(' | '[' | '{') {
            return self.stray_character();
        }
        let end = &value.source[value.source.len()..];
        let last_line = value.source.rsplit('\n').next().unwrap_or_default();
        let (shown, touches) = (excerpt(last_line.trim()), end.as_ptr() == self.rest.as_ptr());
        let after_word = self.rest.trim_start_matches(is_word_character);
        let is_field_next = after_word.len() < self.rest.len() && after_word.starts_with(':');
        let is_word = value.word().is_some_and(|word| word.starts_with(char::is_alphabetic));
        let is_name = is_word && item.key.is_none() && shown.starts_with(char::is_lowercase);
        let cause = match () {
            _ if self.begins_line => format!("a comma is missing after `{shown}`"),
            _ if touches && next == '"' && value.word().is_some() => {
                format!("an opening quote is missing before `{shown}\"`")
            }
            _ if touches && value.is_quoted() => {
                format!("a quote is missing or stray near `{shown}`; within text, write \\\"")
            }
            _ if is_name && is_field_next => format!("write `_` for the space after `{shown}`"),
            _ if is_name => format!("a colon is missing after `{shown}`"),
            _ if is_word && !is_field_next => {
                format!(
                    "after `{shown}` a comma or `(` is missing, or this is text without its quotes"
                )
            }
            _ if item.key.is_some() && next.is_alphabetic() && !is_field_next => {
                format!(
                    "`{}` does not belong after `{shown}`",
                    excerpt(&self.rest[..self.rest.len() - after_word.len()])
                )
            }
            _ => format!("a comma is missing after `{shown}`"),
        };
        Fault::at(end, cause)
    }

    /// Most are brought in from other formats, word processors and web pages.
    fn stray_character(&self) -> Box<Fault> {
        let is_colour = || self.rest.bytes().skip(1).take_while(u8::is_ascii_hexdigit).count() >= 6;
        let cause = match self.peek() {
            None => "the file ends before this value".into(),
            Some('#') if is_colour() => "a colour goes in double quotes".into(),
            Some('#') => "a comment begins with //".into(),
            Some('/' | '*') if self.begins_line => "a comment begins with //".into(),
            Some('\'') => "text goes in double quotes, not in single ones".into(),
            Some('=') => "write `:` instead of `=`".into(),
            Some(';') => "write `,` instead of `;`".into(),
            Some(',') => "there is one comma too many".into(),
            Some(c) if c.is_ascii_graphic() => format!("`{c}` does not belong here"),
            Some(c) if c.is_control() => {
                format!("the control character U+{:04X} does not belong here", c as u32)
            }
            Some(c) => format!(
                "U+{:04X} ({c}) does not belong here; type plain spaces and quotes",
                c as u32
            ),
        };
        Fault::at(self.rest, cause)
    }
}

/// An opening bracket, as a slice of the text.
struct Opening<'a>(&'a str);

impl Opening<'_> {
    fn closing(&self) -> char {
        match self.0 {
            "(" => ')',
            "[" => ']',
            _ => '}',
        }
    }

    fn never_closed(&self) -> Box<Fault> {
        let cause =
            format_args!("a `{}` on this line lacks its closing `{}`", self.0, self.closing());
        Fault::at(self.0, cause)
    }

    /// The items of a map have keys and those of a list have none. Parentheses hold one kind or the other.
    fn check_key(&self, first: Option<&Item>, item: &Item) -> Parsed<()> {
        let needs_key = match self.0 {
            "(" => first.unwrap_or(item).key.is_some(),
            bracket => bracket == "{",
        };
        let lacks_key = |Item { value, .. }: &Item| {
            let cause = if value.source.starts_with(char::is_lowercase) {
                format!("a colon and a value must follow `{}`", excerpt(value.name()))
            } else {
                format!("`{}` needs a name and a colon before it", excerpt(value.source))
            };
            Fault::at(value.source, cause)
        };
        match (&item.key, first) {
            (None, _) if needs_key => Err(lacks_key(item)),
            (Some(_), _) if needs_key => Ok(()),
            (Some(_), Some(first)) if first.value.source.starts_with(char::is_lowercase) => {
                Err(lacks_key(first))
            }
            (Some(key), None) => {
                Err(Fault::at(key.source, "fields go in parentheses, not in square brackets"))
            }
            (Some(_), _) => Err(self.never_closed()),
            (None, _) => Ok(()),
        }
    }
}
