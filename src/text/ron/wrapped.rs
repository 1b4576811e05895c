//! Undoing the line breaks that mail puts into a document's long lines.

/// A document with all its lines joined into one.
pub struct Joined {
    pub text: String,
    /// Where each of the lines begins in `text`.
    starts: Vec<usize>,
}

/// Mail allows lines of this length, so a document with a longer one was not wrapped.
const MAX_COLUMNS: usize = 998;
/// Room for the largest replay, wrapped narrowly.
const MAX_LINES: usize = 1 << 20;

impl Joined {
    /// Some programs cut a line at the last column. Others break it between words, and drop the
    /// space there, which has to be put back.
    pub fn of(wrapped: &str) -> Option<Self> {
        let lines: Vec<_> = wrapped.lines().take(MAX_LINES + 1).collect();
        let is_comment = |line: &str| line.is_empty() || line.starts_with("//");
        let (heading, body) = lines.split_at(lines.iter().position(|line| !is_comment(line))?);
        // A word that is longer than a line may have been left whole.
        let width =
            body.iter().filter(|line| line.trim().contains(' ')).map(|line| columns(line)).max()?;
        if width > MAX_COLUMNS || !(2..=MAX_LINES).contains(&lines.len()) {
            return None;
        }
        // The lines that the game writes end in a comma or a bracket.
        let ends_early = |line: &&str| {
            line.len() + 3 < width && line.ends_with(|c: char| c == ':' || c.is_alphanumeric())
        };
        let drops_spaces = body[..body.len() - 1].iter().any(ends_early);

        let mut text = String::with_capacity(wrapped.len());
        let mut starts = vec![0; heading.len()];
        for (index, line) in body.iter().enumerate() {
            starts.push(text.len());
            if !drops_spaces {
                text += line;
                continue;
            }
            // Programs that break between words may indent what follows, too.
            text += line.trim_start();
            let next = body.get(index + 1).unwrap_or(&"");
            let ends_in_word = !line.is_empty() && !line.ends_with([' ', '-']);
            if ends_in_word && !is_cut_within_word(line, next, width) {
                text.push(' ');
            }
        }
        Some(Self { text, starts })
    }

    /// The line of the wrapped document, counted from 1, that the byte at `offset` came from.
    pub fn line_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset)
    }
}

fn columns(text: &str) -> usize {
    text.chars().count()
}

/// Whether `line` is full, and ends in the first part of a word that is too long for any line.
fn is_cut_within_word(line: &str, next: &str, width: usize) -> bool {
    let first_part = line.rsplit(' ').next().map_or(0, columns);
    let second_part = next.trim_start().split(' ').next().map_or(0, columns);
    // The program may have counted characters or bytes.
    let is_full = (columns(line)..=line.len()).contains(&width);
    is_full && first_part + second_part > width
}
