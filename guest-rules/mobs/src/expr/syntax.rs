//! The grammar of expressions. Names have no meaning yet.

use std::ops::Range;

use super::lexer::{Token, tokens};

const MAX_NESTING: u32 = 32;

/// A part of an expression, with the text that it was read from.
#[derive(Debug)]
pub struct Syntax<'s> {
    pub text: &'s str,
    pub form: Form<'s>,
}

#[derive(Debug)]
pub enum Form<'s> {
    Number(f64),
    Time(f64),
    Text(String),
    /// `name`, `name(..)`, `of.name` or `of.name(..)`.
    Name {
        of: Option<Box<Syntax<'s>>>,
        name: String,
        arguments: Option<Vec<Syntax<'s>>>,
    },
    Prefix(&'static str, Box<Syntax<'s>>),
    Infix(&'static str, Box<Syntax<'s>>, Box<Syntax<'s>>),
    In(Box<Syntax<'s>>, Vec<Syntax<'s>>),
}

pub fn parse(source: &str) -> Result<Syntax<'_>, String> {
    let mut parser = Parser { source, tokens: tokens(source)?, next: 0, nesting: 0 };
    let syntax = parser.expression(0)?;
    match parser.peek() {
        None => Ok(syntax),
        Some(_) => Err(parser.expected("an operator, such as `+` or `and`,")),
    }
}

/// How tightly an operator holds what is on its left, and on its right.
fn binding(operator: &str) -> Option<(u8, u8)> {
    Some(match operator {
        "||" => (1, 2),
        "&&" => (3, 4),
        "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" => (5, 6),
        "??" => (7, 8),
        "+" | "-" => (9, 10),
        "*" | "/" | "%" => (11, 12),
        "^" => (14, 13),
        _ => return None,
    })
}

struct Parser<'s> {
    source: &'s str,
    tokens: Vec<(Token, Range<usize>)>,
    next: usize,
    nesting: u32,
}

impl<'s> Parser<'s> {
    fn peek(&self) -> Option<&Token> {
        self.tokens.get(self.next).map(|token| &token.0)
    }

    fn take(&mut self, mark: &'static str) -> bool {
        let found = self.peek() == Some(&Token::Mark(mark));
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, mark: &'static str) -> Result<(), String> {
        if self.take(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    fn expected(&self, what: &str) -> String {
        match self.tokens.get(self.next) {
            Some((_, span)) => format!("expected {what} before `{}`", &self.source[span.clone()]),
            None => format!("expected {what} at the end"),
        }
    }

    /// The part that began at token `first` and has just ended.
    fn since(&self, first: usize, form: Form<'s>) -> Syntax<'s> {
        let span = self.tokens[first].1.start..self.tokens[self.next - 1].1.end;
        Syntax { text: &self.source[span], form }
    }

    fn expression(&mut self, least: u8) -> Result<Syntax<'s>, String> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(format!("it is nested more than {MAX_NESTING} deep"));
        }
        let first = self.next;
        let mut left = self.operand()?;
        while let Some(&Token::Mark(operator)) = self.peek()
            && let Some((_, right)) = binding(operator).filter(|binding| binding.0 >= least)
        {
            self.next += 1;
            let form = if operator == "in" {
                self.expect("[")?;
                Form::In(left.into(), self.list("]")?)
            } else {
                Form::Infix(operator, left.into(), self.expression(right)?.into())
            };
            left = self.since(first, form);
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Syntax<'s>, String> {
        let first = self.next;
        let token = self.peek().cloned();
        self.next += 1;
        let form = match token {
            Some(Token::Number(number)) => Form::Number(number),
            Some(Token::Time(ticks)) => Form::Time(ticks),
            Some(Token::Text(text)) => Form::Text(text),
            Some(Token::Word(name)) => self.name(None, name)?,
            Some(Token::Mark("!")) => Form::Prefix("!", self.expression(5)?.into()),
            Some(Token::Mark("-")) => Form::Prefix("-", self.expression(13)?.into()),
            Some(Token::Mark("(")) => {
                let inner = self.expression(0)?;
                self.expect(")")?;
                inner.form
            }
            _ => {
                self.next = first;
                return Err(self.expected("a value"));
            }
        };
        let mut operand = self.since(first, form);
        while self.take(".") {
            let Some(Token::Word(name)) = self.peek().cloned() else {
                return Err(self.expected("a name"));
            };
            self.next += 1;
            let form = self.name(Some(operand.into()), name)?;
            operand = self.since(first, form);
        }
        Ok(operand)
    }

    fn name(&mut self, of: Option<Box<Syntax<'s>>>, name: String) -> Result<Form<'s>, String> {
        let arguments = if self.take("(") { Some(self.list(")")?) } else { None };
        Ok(Form::Name { of, name, arguments })
    }

    fn list(&mut self, close: &'static str) -> Result<Vec<Syntax<'s>>, String> {
        let mut members = Vec::new();
        while !self.take(close) {
            members.push(self.expression(0)?);
            if !self.take(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(members)
    }
}
