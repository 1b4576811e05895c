//! Rewriting what a person typed into what the parser takes, where only one thing can be meant.

use ron::error::SpannedError;

use super::location::Location;

/// `None` if `error` cannot be mended.
pub fn mend(text: &mut String, error: &SpannedError) -> Option<()> {
    use ron::Error::*;
    let location = Location::of(error, text);
    let (range, mended) = match &error.code {
        NoSuchEnumVariant { expected, found, .. } | NoSuchStructField { expected, found, .. } => {
            let start = text[..location.at].rfind(found.as_str())?;
            (start..start + found.len(), in_right_case(found, expected)?)
        }
        ExpectedIdentifier => {
            let word = location.word()?;
            let unquoted = text[word.clone()].strip_prefix('"')?.strip_suffix('"')?;
            (word, unquoted.to_owned())
        }
        // No choice has such a name, but the next pass then lists the names that there are.
        SuggestRawIdentifier(found) => {
            (location.word().filter(|word| text[word.clone()] == *found)?, format!("r#{found}"))
        }
        _ => {
            let word = location.word()?;
            (word.clone(), in_right_case(&text[word], &["true", "false", "None"])?)
        }
    };
    (text[range.clone()] != mended).then(|| text.replace_range(range, &mended))
}

fn in_right_case(word: &str, known: &[&str]) -> Option<String> {
    known.iter().find(|known| known.eq_ignore_ascii_case(word)).map(|&known| known.to_owned())
}
