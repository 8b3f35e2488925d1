"""Render an author's prose as HTML. Embedded markup is escaped, and only HTTP and HTTPS URLs become links."""

import html
import re
from collections.abc import Callable
from functools import cache, cached_property

from markupsafe import Markup, escape
lazy from markdown_it import MarkdownIt

from leanbridge.prose.fragments import Fragment, convert_latex, iter_fragments
from leanbridge.prose.quotations import get_quotation_key
from leanbridge.site.catalogue import Entry
from leanbridge.site.mathml import make_identifier, to_html
from leanbridge.site.statement_view import StatementView, build_statement_view, make_anchor
from leanbridge.source_text import Text

# During Markdown parsing, each fragment is replaced by its index between two Unicode noncharacters.
_PLACEHOLDER_START, _PLACEHOLDER_END = "\ufdd0", "\ufdd1"
_PLACEHOLDER_OR_TAG = re.compile(f"<[^>]*>|{_PLACEHOLDER_START}([0-9]{{1,9}}){_PLACEHOLDER_END}([.,;:)?!]*)")
_MAYBE_MARKDOWN = re.compile(r"[\\`*_\[<&#|~]|\n\s*\n|^\s*(?:[-+>=]|\d+[.)])|  $", re.MULTILINE)
_WEB_URL = re.compile(r"https?://[^\s/\\\x00-\x1f][^\s\x00-\x1f]*", re.IGNORECASE)
_HEADING = re.compile(r"(?<=<)(/?)h[1-6](?=>)")
_TAG = re.compile("<[^>]*>")
_TWO_DIMENSIONAL = re.compile("<m(?:sub|sup|frac|sqrt|root|under|over|table)")


def is_web_url(url: str) -> bool:
    """Return whether `url` may be rendered as a link."""
    return bool(_WEB_URL.fullmatch(url))


@cache
def _get_markdown_parser(*, links: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["image", "code"])
    parser.validateLink = is_web_url  # type: ignore[method-assign]
    return parser if links else parser.disable(["link", "autolink"])


class ProseRenderer:
    """Renders the prose of one statement. `find_renderer` maps a statement id to its renderer."""

    def __init__(self, entry: Entry, find_renderer: Callable[[str], ProseRenderer | None]) -> None:
        self.entry, self._find_renderer = entry, find_renderer

    @cached_property
    def view(self) -> StatementView:
        """The statement's typeset claims and definitions."""
        return build_statement_view(self.entry)

    @cached_property
    def title(self) -> Markup:
        """The title without links, so that it can be nested in a link."""
        title = self.entry.statement.title
        return self._render(title.value, inline=True, links=False) if title else escape(self.entry.result.id)

    @cached_property
    def label(self) -> str:
        """The title as plain text. A formula with two-dimensional layout is kept as LaTeX."""
        title = self.entry.statement.title
        if not title:
            return self.entry.result.id

        def render_plain_text(fragment: Fragment) -> str:
            markup = self._render_fragment(fragment, title.value, links=False)
            return escape(fragment.content if _TWO_DIMENSIONAL.search(markup) else Markup(markup))

        rendered = _render_markdown(title.value, render_plain_text, inline=True, links=False)
        return " ".join(html.unescape(_TAG.sub("", rendered)).split())

    @cached_property
    def text(self) -> Markup:
        """The statement's `text`, rendered."""
        return self.render_blocks(self.entry.statement.text)

    def render_blocks(self, text: Text | None) -> Markup:
        """Render `text` as block elements."""
        return self._render(text.value, inline=False) if text else Markup()

    def render_inline(self, text: Text) -> Markup:
        """Render `text` as inline elements."""
        return self._render(text.value, inline=True)

    def render_symbol(self, name: Text) -> Markup:
        """Render a key of `symbols`. An identifier is typeset as in the claims."""
        return (
            to_html(make_identifier(name.value), display=False)
            if name.value.isidentifier()
            else self.render_inline(name)
        )

    @cached_property
    def anchors(self) -> dict[str, dict[str, str]]:
        """The element id of each fact and step."""
        statement = self.entry.statement
        names = {"fact": [fact.label for fact in statement.facts], "step": [step.id for step in statement.steps]}
        return {
            kind: {name.value: make_anchor(kind, name.value, index) for index, name in enumerate(labels, 1)}
            for kind, labels in names.items()
        }

    def _render(self, prose: str, *, inline: bool, links: bool = True) -> Markup:
        return Markup(
            _render_markdown(prose, lambda fragment: self._render_fragment(fragment, prose, links), inline, links)
        )

    def _render_fragment(self, fragment: Fragment, prose: str, links: bool) -> str:
        kind, content = fragment.kind, fragment.content
        if kind in ("inline", "display"):
            try:
                formula = convert_latex(content, kind == "display")
            except ValueError:
                pass
            else:
                return formula if kind == "inline" else f'<span class="display">{formula}</span>'
        elif kind == "quotation" and (quoted := self._render_quotation(content, links)):
            return quoted
        elif kind == "statement":
            other = self._find_renderer(content) if links else None
            return _render_link(other.entry.page_path, other.title) if other else escape(content)
        elif target := self.anchors.get(kind, {}).get(content):
            name = escape(prose[fragment.start : fragment.end])
            return _render_link(f"{self.entry.page_path}#{target}", name) if links else name
        return f'<code class="unresolved">{escape(prose[fragment.start : fragment.end])}</code>'

    def _render_quotation(self, name: str, links: bool) -> str | None:
        quotation = self.view.quotations.get(get_quotation_key(name))
        if quotation is None:
            return None
        markup: str = self.view.render_quotation(quotation)
        if quotation.kind == "input":
            return markup
        claim = self.view.claims[quotation.name]
        status = claim.result.status
        if status != "proved":
            status_note = status if quotation.kind == "claim" else f"its claim is {status}"
            markup = f'<span class="unproved">{markup}</span> <small>({status_note})</small>'
        attributes = f'class="quotation {status}" title="Claim {escape(quotation.name)}: {status}"'
        if links:
            return f'<a {attributes} href="../{self.entry.page_path}#{claim.anchor}">{markup}</a>'
        return f"<span {attributes}>{markup}</span>"


def _render_link(page_path: str, markup: str) -> str:
    return f'<a href="../{page_path}">{markup}</a>'


def _render_markdown(prose: str, render_fragment: Callable[[Fragment], str], inline: bool, links: bool) -> str:
    """Render Markdown with placeholders for the fragments, then substitute each one that is not inside a tag."""
    fragments, parts, end = list(iter_fragments(prose)), [], 0
    for index, fragment in enumerate(fragments):
        parts += [
            prose[end : fragment.start].replace(_PLACEHOLDER_START, ""),
            f"{_PLACEHOLDER_START}{index}{_PLACEHOLDER_END}",
        ]
        end = fragment.end
    source = "".join([*parts, prose[end:].replace(_PLACEHOLDER_START, "")]).strip()
    if not _MAYBE_MARKDOWN.search(source):
        rendered = html.escape(source) if inline else f"<p>{html.escape(source)}</p>"
    elif inline:
        rendered = _get_markdown_parser(links=links).renderInline(source)
    else:
        rendered = _HEADING.sub(r"\1h4", _get_markdown_parser(links=links).render(source))

    def substitute_placeholder(match: re.Match[str]) -> str:
        if not match[1] or int(match[1]) >= len(fragments):
            return match[0]
        fragment, punctuation = fragments[int(match[1])], match[2]
        if punctuation and fragment.kind in ("inline", "quotation"):
            return f'<span class="nowrap">{render_fragment(fragment)}{punctuation}</span>'  # prevents a line break
        return f"{render_fragment(fragment)}{punctuation}"

    return _PLACEHOLDER_OR_TAG.sub(substitute_placeholder, rendered) if fragments else rendered
