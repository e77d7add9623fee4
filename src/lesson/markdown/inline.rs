//! Markdown's events as the tokens of prose.

use pulldown_cmark::{Event, HeadingLevel, LinkType, Tag};

use super::Reader;
use crate::figure::Role;
use crate::lesson::{Fault, Quote, Token};

/// Elements nested deeper than this add only their text. A browser has a limit too.
const DEEPEST: usize = 16;

/// Typesetting takes longer than linear time.
const LONGEST_FORMULA: usize = 2000;

pub fn role(name: &str) -> Option<Role> {
    let roles = [
        ("prior", Role::Prior),
        ("bound", Role::Bound),
        ("data", Role::Data),
        ("compare", Role::Compare),
    ];
    roles.into_iter().find(|(other, _)| *other == name).map(|(_, role)| role)
}

fn element(tag: &'static str) -> Token {
    Token::Element { tag }
}

fn text(text: impl Into<String>) -> Token {
    Token::Text { text: text.into() }
}

/// `None` for an address that must not be followed.
fn link(address: &str, line: usize) -> Option<Token> {
    let starts = |start: &&str| {
        address.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
    };
    if let Some(keys) = address.strip_prefix("set:") {
        Some(Token::Phrase { keys: keys.into(), line })
    } else if ["http://", "https://", "mailto:", "#/"].iter().any(starts) {
        Some(Token::Link { href: address.into() })
    } else {
        address.strip_prefix('#').and_then(role).map(|role| Token::Colour { role })
    }
}

/// What opens an element, and what closes it.
fn ends_of(tag: Tag, line: usize) -> (Option<Token>, Option<Token>) {
    let opening = match tag {
        Tag::Paragraph | Tag::HtmlBlock => element("p"),
        Tag::Heading { level, .. } if level <= HeadingLevel::H3 => element("h3"),
        Tag::Heading { .. } => element("h4"),
        Tag::BlockQuote(_) => element("blockquote"),
        Tag::CodeBlock(_) => element("pre"),
        Tag::List(None) => element("ul"),
        Tag::List(Some(start)) => Token::Numbered { start: start.try_into().unwrap_or(1) },
        Tag::Item => element("li"),
        Tag::Table(_) => element("table"),
        Tag::TableHead => element("thead"),
        Tag::TableRow => element("tr"),
        Tag::TableCell => element("td"),
        Tag::Emphasis => element("em"),
        Tag::Strong => element("strong"),
        Tag::Link { link_type: LinkType::WikiLink { .. }, dest_url, .. } => {
            Token::Term { name: dest_url.replace('\n', " "), line }
        }
        Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
            Token::Link { href: format!("mailto:{dest_url}") }
        }
        // An image would be a request, so it is a link as well.
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => match link(&dest_url, line) {
            Some(token) => token,
            None => {
                return (None, Some(text(format!(" ({})", crate::notation::cut(&dest_url, 80)))));
            }
        },
        _ => return (None, None),
    };
    (Some(opening), Some(Token::End))
}

impl Reader {
    pub(super) fn prose(&mut self, event: Event, line: usize) {
        let tokens = match event {
            Event::Start(tag) => {
                let mention = matches!(tag, Tag::Image { .. }).then(|| text("Image: "));
                let (opening, closing) =
                    if self.open.len() < DEEPEST { ends_of(tag, line) } else { (None, None) };
                self.open.push(closing);
                opening.into_iter().chain(mention).collect()
            }
            Event::End(_) => self.open.pop().flatten().into_iter().collect(),
            Event::Text(words) | Event::Html(words) | Event::InlineHtml(words) => vec![text(words)],
            Event::Code(code) => {
                match code.strip_prefix('{').and_then(|rest| Quote::parse(rest.strip_suffix('}')?))
                {
                    Some(quote) => vec![Token::Readout { quote, line }],
                    None => vec![element("code"), text(code), Token::End],
                }
            }
            Event::InlineMath(tex) | Event::DisplayMath(tex) if tex.len() > LONGEST_FORMULA => {
                let problem = format!("a formula may have at most {LONGEST_FORMULA} characters");
                self.faults.push(Fault { line, problem });
                vec![element("code"), text(tex), Token::End]
            }
            Event::InlineMath(tex) => {
                vec![Token::Formula { tex: tex.into(), is_displayed: false, line }]
            }
            Event::DisplayMath(tex) => {
                vec![Token::Formula { tex: tex.into(), is_displayed: true, line }]
            }
            Event::SoftBreak => vec![text(" ")],
            Event::HardBreak => vec![element("br"), Token::End],
            Event::Rule => vec![element("hr"), Token::End],
            Event::FootnoteReference(_) | Event::TaskListMarker(_) => Vec::new(),
        };
        let prose = self.current_prose();
        for token in tokens {
            match (prose.last_mut(), token) {
                (Some(Token::Text { text }), Token::Text { text: more }) => text.push_str(&more),
                (_, token) => prose.push(token),
            }
        }
    }
}
