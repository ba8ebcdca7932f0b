//! Reads TOML with loosely matched keys, and keeps the span of every value.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::{EDITS_FORMAT, FORMAT, Mistake, Mistakes, Placed, choose, fold, number_in, printable, quote, unknown};
use crate::diagnostic::Code;

/// The limit on tables and lists in a file. Each costs the parser 1,000 bytes, and a dotted key makes one from 2 bytes.
const MAX_NESTINGS: usize = 100_000;

/// A TOML value with its key.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// The key, which all the items of a list share.
    pub key: Arc<str>,
    pub key_span: Range<usize>,
    pub span: Range<usize>,
    /// Where a scalar's text starts in the file, unless it is written there with escapes.
    text_start: Option<usize>,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Scalar(String),
    List(Vec<Node>),
    Table(TomlTable),
}

#[derive(Clone, Debug)]
pub(crate) struct TomlTable {
    pub nodes: Vec<Node>,
    pub span: Range<usize>,
}

/// Parses a stored file and checks its `format`, which a hand-written file may leave out.
pub(crate) fn parse_toml(text: &str) -> Result<TomlTable, Mistake> {
    let mut root = parse(text)?;
    root.take_format(FORMAT)?;
    Ok(root)
}

/// Parses a file of edits, and returns it with its `format`, if it gives one.
///
/// A `[mod]` that is typed at the very top of a file captures the keys below it, so `top_keys` are moved back out of
/// it.
pub(crate) fn parse_edits(text: &str, top_keys: &[&str]) -> Result<(TomlTable, Option<u32>), Mistake> {
    let mut root = parse(text)?;
    let is_top_key = |node: &mut Node| ["format"].iter().chain(top_keys).any(|key| fold(key) == fold(&node.key));
    if let Some(Content::Table(about)) =
        root.nodes.iter_mut().find(|node| fold(&node.key) == "mod").map(|node| &mut node.content)
    {
        let captured = Vec::from_iter(about.nodes.extract_if(.., is_top_key));
        root.nodes.extend(captured);
    }
    let format = root.take_format(EDITS_FORMAT)?;
    Ok((root, format))
}

fn parse(text: &str) -> Result<TomlTable, Mistake> {
    limit_nestings(text)?;
    let root = DeTable::parse(text).map_err(|error| {
        let cause = format!("this is not valid TOML: {}", printable(error.message()));
        let help = "write `key = value` lines, with names in straight double quotes";
        Mistake::of(Code::Syntax, cause, help).placed_at(error.span())
    })?;
    TomlTable::new(root.get_ref(), 0..0, text)
}

fn limit_nestings(text: &str) -> Result<(), Mistake> {
    let opens = [TokenKind::Dot, TokenKind::LeftSquareBracket, TokenKind::LeftCurlyBracket];
    let mut nestings = toml_parser::Source::new(text).lex().filter(|token| opens.contains(&token.kind()));
    let Some(extra) = nestings.nth(MAX_NESTINGS) else { return Ok(()) };
    let cause = format!(
        "the file is too complex to read: it has more than {MAX_NESTINGS} opening brackets and dots outside quotes"
    );
    let mistake = Mistake::of(Code::PastLimit, cause, "check that this is the file you meant");
    Err(mistake.at(&(extra.span().start()..extra.span().end())))
}

impl TomlTable {
    fn new(table: &DeTable<'_>, span: Range<usize>, file: &str) -> Result<Self, Mistake> {
        let mut seen = std::collections::HashSet::new();
        let mut nodes = Vec::new();
        for (key, value) in table {
            if !seen.insert(fold(key.get_ref())) {
                return Err(Mistake::given_twice(&quote(key.get_ref())).at(&key.span()));
            }
            nodes.push(Node::new(&key.get_ref().as_ref().into(), key.span(), value, file)?);
        }
        Ok(Self { nodes, span })
    }

    /// Removes the key `format`, and returns its value if that is known.
    fn take_format(&mut self, newest: u32) -> Result<Option<u32>, Mistake> {
        let mut format = None;
        for node in self.nodes.extract_if(.., |node| fold(&node.key) == "format") {
            let given = node.number(0..=u32::MAX.into())?;
            if !(1..=newest).contains(&given) {
                return Err(Mistake::unknown_format(given, newest).at(&node.span));
            }
            format = Some(given);
        }
        Ok(format)
    }

    /// Refuses any key that is not in `keys`, so that a misspelt one is not silently ignored.
    pub fn only(&self, keys: &[&str]) -> Result<&Self, Mistake> {
        let is_stray = |node: &&Node| keys.iter().all(|key| fold(key) != fold(&node.key));
        let strays = self.nodes.iter().filter(is_stray);
        Mistakes::all::<()>(strays.map(|node| Err(unknown("key", &node.key, keys).at(&node.key_span))))?;
        Ok(self)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.nodes.iter().find(|node| fold(&node.key) == fold(key))
    }

    pub fn require(&self, key: &str) -> Result<&Node, Mistake> {
        let missing = || Mistake::of(Code::Missing, format!("`{key}` is missing"), format!("add `{key} = …`"));
        self.get(key).ok_or_else(missing).at(&self.span)
    }

    pub fn number<T: TryFrom<i64>>(&self, key: &str, range: RangeInclusive<i64>) -> Result<Option<T>, Mistake> {
        self.get(key).map(|node| node.number(range)).transpose()
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>, Mistake> {
        self.choice(key, [("true", true), ("false", false)])
    }

    pub fn choice<T, N: AsRef<str>>(
        &self,
        key: &str,
        choices: impl IntoIterator<Item = (N, T)>,
    ) -> Result<Option<T>, Mistake> {
        let pick = |node: &Node| node.parse(|text| choose(&format!("`{key}` value"), text, choices));
        self.get(key).map(pick).transpose()
    }

    /// The entries of the table `key`, whose keys the user chooses. Empty if the table is absent.
    pub fn entries(&self, key: &str) -> Result<&[Node], Mistake> {
        self.get(key).map_or(Ok(&[]), |node| Ok(&node.table()?.nodes))
    }

    /// The tables of `[[key]]`; none if the key is absent.
    pub fn tables(&self, key: &str) -> Result<Vec<&TomlTable>, Mistake> {
        self.get(key).map_or(&[][..], Node::items).iter().map(Node::table).collect()
    }
}

impl Node {
    fn new(key: &Arc<str>, key_span: Range<usize>, value: &Spanned<DeValue<'_>>, file: &str) -> Result<Self, Mistake> {
        let content = match value.get_ref() {
            DeValue::String(text) => Content::Scalar(text.to_string()),
            DeValue::Integer(integer) => Content::Scalar(
                i64::from_str_radix(integer.as_str(), integer.radix())
                    .map_or_else(|_| integer.to_string(), |value| value.to_string()),
            ),
            DeValue::Float(float) => Content::Scalar(float.to_string()),
            DeValue::Boolean(flag) => Content::Scalar(flag.to_string()),
            DeValue::Datetime(moment) => Content::Scalar(moment.to_string()),
            DeValue::Array(items) => {
                let nodes = items.iter().map(|item| Self::new(key, key_span.clone(), item, file));
                Content::List(nodes.collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => Content::Table(TomlTable::new(table, value.span(), file)?),
        };
        let span = value.span();
        let text_start = match &content {
            Content::Scalar(text) => {
                file[span.clone()].find(text).filter(|_| !text.is_empty()).map(|offset| span.start + offset)
            }
            _ => None,
        };
        Ok(Self { key: Arc::clone(key), key_span, span, text_start, content })
    }

    pub fn mistake(&self, code: Code, cause: impl Into<String>, help: impl Into<String>) -> Mistake {
        Mistake::of(code, cause.into(), help.into()).at(&self.span)
    }

    pub fn text(&self) -> Result<&str, Mistake> {
        match &self.content {
            Content::Scalar(text) => Ok(text),
            _ => Err(self.mistake(
                Code::Syntax,
                format!("{} takes one value", quote(&self.key)),
                "give a number or a name in quotes",
            )),
        }
    }

    /// Runs `parser` on the value, and gives any mistake the value's span.
    pub fn parse<T>(&self, parser: impl FnOnce(&str) -> Result<T, Mistake>) -> Result<T, Mistake> {
        parser(self.text()?).map_err(|mistake| mistake.placed_at(Some(self.span.clone())))
    }

    /// Parses the value like [`parse`](Self::parse), but a mistake keeps its exact span within the value.
    pub fn parse_within<T>(&self, parser: impl FnOnce(&str) -> Result<T, Mistake>) -> Result<T, Mistake> {
        match self.text_start {
            Some(start) => parser(self.text()?).map_err(|mistake| mistake.moved_by(start).at(&self.span)),
            None => self.parse(parser),
        }
    }

    pub fn number<T: TryFrom<i64>>(&self, range: RangeInclusive<i64>) -> Result<T, Mistake> {
        let value = self.parse(|text| number_in(text, range, printable(&self.key)))?;
        T::try_from(value).map_err(|_| self.mistake(Code::OutOfRange, "the number is too large", "give a smaller one"))
    }

    pub fn table(&self) -> Result<&TomlTable, Mistake> {
        match &self.content {
            Content::Table(table) => Ok(table),
            _ => Err(self.mistake(
                Code::Syntax,
                format!("{} must be a table", quote(&self.key)),
                "put its keys under a `[heading]`, or between `{` and `}`",
            )),
        }
    }

    /// A list's items; a lone value counts as a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.content {
            Content::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }
}
