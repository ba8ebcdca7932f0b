//! The grammar of a formula.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = factor { ("*" | "/") factor }
//! factor  = "-" factor | "(" sum ")" | number | variable | parameter | ("min" | "max") "(" sum "," sum { "," sum } ")"
//! ```

use std::ops::Range;

use nom::bytes::complete::take_while1;
use nom::character::complete::{multispace0, one_of};
use nom::error::{ErrorKind, ParseError};
use nom::multi::{many0, separated_list1};
use nom::sequence::preceded;
use nom::{Offset, Parser};

use super::expression::LARGEST_VALUE;
use super::{Expression, Operator, Parameters, Term, Variable};
use crate::diagnostic::{self, Code, message};
use crate::text::{Mistake, number, quote, unknown};

/// The most characters in a formula, not counting spaces.
const LONGEST: usize = 200;
/// The deepest nesting of brackets.
const DEEPEST: usize = 16;

const FUNCTIONS: [(&str, Operator); 2] = [("min", Operator::Min), ("max", Operator::Max)];

/// A parse failure. It holds a mistake if no other rule can match, and `None` if the parser may backtrack.
struct Stop(Option<Mistake>);

impl ParseError<&str> for Stop {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self(None)
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

type Parsed<'a, T> = nom::IResult<&'a str, T, Stop>;

fn refuse<T>(mistake: Mistake, span: Range<usize>) -> Result<T, nom::Err<Stop>> {
    Err(nom::Err::Failure(Stop(Some(mistake.at(&span)))))
}

/// Parses the next non-space character, if it is one of `marks`.
fn mark<'a>(marks: &'static str) -> impl Parser<&'a str, Output = char, Error = Stop> {
    preceded(multispace0, one_of(marks))
}

/// Parses a name or a number. A decimal point is consumed too, so that a fraction is rejected as a whole.
fn word(input: &str) -> Parsed<'_, &str> {
    preceded(multispace0, take_while1(|letter: char| letter.is_ascii_alphanumeric() || "_$.".contains(letter)))
        .parse(input)
}

pub fn formula(text: &str, variables: &[Variable], parameters: Option<&Parameters>) -> Result<Expression, Mistake> {
    if let Some((extra, _)) = text.char_indices().filter(|(_, letter)| !letter.is_whitespace()).nth(LONGEST) {
        let cause = format!("the formula is too long: the limit is {LONGEST} characters, not counting spaces");
        return Err(Mistake::of(Code::PastLimit, cause, "shorten it").at(&(extra..text.len())));
    }
    let grammar = Grammar { text, variables, parameters, depth: 0 };
    match grammar.whole(text) {
        Ok((_, expression)) => Ok(expression),
        Err(nom::Err::Failure(Stop(Some(mistake)))) => Err(mistake),
        Err(_) => unreachable!("a factor that does not match gives a mistake"),
    }
}

#[derive(Clone, Copy)]
struct Grammar<'a> {
    text: &'a str,
    variables: &'a [Variable],
    /// `None` in a formula that cannot have parameters.
    parameters: Option<&'a Parameters>,
    /// How many brackets are open.
    depth: usize,
}

impl<'a> Grammar<'a> {
    fn whole(self, input: &'a str) -> Parsed<'a, Expression> {
        let (rest, expression) = self.sum(input)?;
        match multispace0(rest)? {
            ("", _) => Ok(("", expression)),
            (rest, _) if rest.starts_with(')') => {
                let mistake = Mistake::of(Code::Syntax, "this `)` has no matching `(`", "remove it, or add a `(`");
                refuse(mistake, self.next_span(rest))
            }
            _ => self.needs_operator(rest),
        }
    }

    fn sum(self, input: &'a str) -> Parsed<'a, Expression> {
        chain(input, "+-", |input| self.product(input))
    }

    fn product(self, input: &'a str) -> Parsed<'a, Expression> {
        chain(input, "*/", |input| self.factor(input))
    }

    fn factor(self, input: &'a str) -> Parsed<'a, Expression> {
        let span = self.next_span(input);
        if let Ok((rest, _)) = mark("-").parse(input) {
            let (rest, operand) = self.factor(rest)?;
            let zero = Expression { term: Term::Number(0), span };
            return Ok((rest, Expression::operation(Operator::Subtract, zero, operand)));
        }
        if let Ok((rest, _)) = mark("(").parse(input) {
            let (rest, mut inner) = self.inside(&span)?.sum(rest)?;
            let (rest, ()) = self.close(rest, &span)?;
            inner.span = span.start..self.text.offset(rest);
            return Ok((rest, inner));
        }
        let Ok((rest, word)) = word(input) else {
            let cause = format!("expected a value {}", self.before(input));
            let help = format!("write a whole number, a bracket, or one of {}", self.names().join(", "));
            return refuse(Mistake::of(Code::Syntax, cause, help), span);
        };
        if let Some((_, operator)) = FUNCTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
            return self.call(rest, *operator, span);
        }
        match self.value(word) {
            Ok(term) => Ok((rest, Expression { term, span })),
            Err(mistake) => refuse(mistake, span),
        }
    }

    fn value(self, word: &str) -> Result<Term, Mistake> {
        if word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            let variable = self.variables.iter().find(|variable| variable.name().eq_ignore_ascii_case(word));
            let parameter = || self.parameters?.get(word).map(Term::Number);
            return variable.copied().map(Term::Variable).or_else(parameter).ok_or_else(|| self.unknown_name(word));
        }
        match number(word).map(i32::try_from) {
            Some(Ok(number)) => Ok(Term::Number(number)),
            Some(Err(_)) => {
                let help = format!("give at most {LARGEST_VALUE}");
                Err(Mistake::of(Code::OutOfRange, format!("{} is too large", quote(word)), help))
            }
            None => {
                let help = "write every `*` explicitly, and write a fraction like `* 3 / 4`";
                Err(Mistake::of(Code::Syntax, format!("{} is not a whole number", quote(word)), help))
            }
        }
    }

    fn unknown_name(self, word: &str) -> Mistake {
        let mistake = unknown("name", word, &self.names());
        if self.parameters.is_none() || Parameters::split(&format!("{word}="), "").is_err() {
            return mistake;
        }
        mistake.or_help(|help| message![help, "; if it is a parameter, give its value with ", diagnostic::Term::Param])
    }

    /// Parses the arguments of `min` or `max`. `name` is the span of the function's name.
    fn call(self, input: &'a str, operator: Operator, name: Range<usize>) -> Parsed<'a, Expression> {
        let too_few = || {
            let name = &self.text[name.clone()];
            Mistake::of(Code::Syntax, format!("`{name}` takes two or more values"), format!("write {name}(a, b)"))
        };
        let opening = self.next_span(input);
        let Ok((rest, _)) = mark("(").parse(input) else { return refuse(too_few(), name.clone()) };
        let inside = self.inside(&opening)?;
        let (rest, values) = separated_list1(mark(","), |input| inside.sum(input)).parse(rest)?;
        let (rest, ()) = self.close(rest, &opening)?;
        let span = name.start..self.text.offset(rest);
        let has_enough = values.len() > 1;
        match values.into_iter().reduce(|left, right| Expression::operation(operator, left, right)) {
            Some(Expression { term, .. }) if has_enough => Ok((rest, Expression { term, span })),
            _ => refuse(too_few(), span),
        }
    }

    /// The grammar within the bracket at `opening`.
    fn inside(self, opening: &Range<usize>) -> Result<Self, nom::Err<Stop>> {
        if self.depth == DEEPEST {
            let cause = format!("brackets are nested too deeply: the limit is {DEEPEST}");
            return refuse(Mistake::of(Code::PastLimit, cause, "simplify the formula"), opening.clone());
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }

    fn close(self, input: &'a str, opening: &Range<usize>) -> Parsed<'a, ()> {
        match mark(")").parse(input) {
            Ok((rest, _)) => Ok((rest, ())),
            Err(_) if input.trim().is_empty() => {
                refuse(Mistake::of(Code::Syntax, "this `(` is never closed", "add a `)`"), opening.clone())
            }
            Err(_) => self.needs_operator(input),
        }
    }

    fn needs_operator<T>(self, input: &'a str) -> Parsed<'a, T> {
        let cause = format!("expected an operator {}", self.before(input));
        refuse(Mistake::of(Code::Syntax, cause, "a formula can use only + - * /, min and max"), self.next_span(input))
    }

    /// The span of the first word or character of `input`, after any spaces.
    fn next_span(self, input: &'a str) -> Range<usize> {
        let rest = input.trim_ascii_start();
        let start = self.text.offset(rest);
        let length = word(rest).map_or_else(|_| rest.chars().next().map_or(0, char::len_utf8), |(_, word)| word.len());
        start..start + length
    }

    fn before(self, input: &'a str) -> String {
        match &self.text[self.next_span(input)] {
            "" => "at the end of the formula".to_owned(),
            next if next.trim().is_empty() => format!("in place of the space {}", next.escape_unicode()),
            next => format!("in place of {}", quote(next)),
        }
    }

    fn names(self) -> Vec<&'a str> {
        let parameters = self.parameters.into_iter().flat_map(Parameters::iter).map(|(name, _)| name);
        self.variables
            .iter()
            .map(|variable| variable.name())
            .chain(parameters)
            .chain(FUNCTIONS.map(|(name, _)| name))
            .collect()
    }
}

/// Operands with any of `operators` between them, grouped from the left.
fn chain<'a>(
    input: &'a str,
    operators: &'static str,
    operand: impl Fn(&'a str) -> Parsed<'a, Expression>,
) -> Parsed<'a, Expression> {
    let (rest, (first, others)) = (&operand, many0((mark(operators), &operand))).parse(input)?;
    let join = |left, (sign, right)| {
        let operator = match sign {
            '+' => Operator::Add,
            '-' => Operator::Subtract,
            '*' => Operator::Multiply,
            _ => Operator::Divide,
        };
        Expression::operation(operator, left, right)
    };
    Ok((rest, others.into_iter().fold(first, join)))
}
