"""Render the site's files from a catalogue."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache, cached_property, partial
from pathlib import Path

import jinja2
from markupsafe import Markup

from leanbridge.errors import SourceError
from leanbridge.prose.fragments import list_prose_fields
from leanbridge.prose.precheck import parse_citation
from leanbridge.recursion import run_with_large_stack
from leanbridge.site import graph, mathml
from leanbridge.site.catalogue import MAX_LISTED_DEPENDENCIES, Catalogue, Entry, Topic, Totals, classify_step
from leanbridge.site.prose_renderer import ProseRenderer, is_web_url
from leanbridge.sources.model import KINDS, PROVENANCE_VALUES, Statement
from leanbridge.version import __version__

_ASSETS = Path(__file__).with_name("assets")
_MAX_INDEXED_CHARACTERS = 5_000  # per field
_WORD = re.compile(r"\w+(?:[-.'/]\w+)*")
_ORIGIN_NAMES = {origin: origin.replace("ai-", "AI-") for origin in PROVENANCE_VALUES}
# No resource is loaded from another origin, and no inline script runs.
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self' file:; style-src 'self' file: 'unsafe-inline'; font-src 'self' file:; "
    "img-src 'self' file:; connect-src 'self'; base-uri 'none'; form-action 'none'"
)


class Site:
    """Renders the files of one catalogue on demand. `revision` is set on a live site, and changes with each check."""

    def __init__(self, catalogue: Catalogue, *, revision: str | None = None) -> None:
        self.catalogue, self.revision = catalogue, revision

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """The statements, keyed on their page's path."""
        return {entry.page_path: entry for entry in self.catalogue.entries}

    @cached_property
    def files(self) -> dict[str, Callable[[], bytes]]:
        """A function that renders each file, keyed on its path."""
        files: dict[str, Callable[[], bytes]] = {"index.html": self._render_index_page}
        files |= {f"assets/{file.name}": file.read_bytes for file in sorted(_ASSETS.iterdir())}
        for topic in self.catalogue.topics.values():  # a topic's page reuses the cached prose of its statements
            files |= {entry.page_path: partial(self.render_statement_page, entry) for entry in topic.entries}
            files[topic.page_path] = partial(self._render_topic_page, topic)
        if self.revision is None:
            del files["assets/live.js"]
        return files

    @cached_property
    def _prose_renderers(self) -> dict[Entry, ProseRenderer]:
        return {entry: self._create_prose_renderer(entry) for entry in self.catalogue.entries}

    def __reduce__(self) -> tuple[Callable[[Catalogue], Site], tuple[Catalogue]]:
        """Pickle the catalogue without the compiled statements."""
        return partial(Site, revision=self.revision), (self.catalogue,)

    def render_file(self, name: str) -> bytes:
        """Render one of `files`, however deeply its expressions nest."""
        return run_with_large_stack(lambda: self.files[name]())

    def render_checked_inputs(self, entry: Entry, values: Mapping[str, Markup]) -> bytes:
        """Call `render_statement_page` with a stack large enough for deeply nested expressions."""
        return run_with_large_stack(lambda: self.render_statement_page(entry, values))

    def _create_prose_renderer(self, entry: Entry) -> ProseRenderer:
        def find_renderer(id_: str) -> ProseRenderer | None:
            other = self.catalogue.find_entry(entry, id_)
            return self._prose_renderers[other] if other else None

        return ProseRenderer(entry, find_renderer)

    def render_statement_page(self, entry: Entry, values: Mapping[str, Markup] | None = None) -> bytes:
        """Render the page of `entry`, or of a copy with other inputs. `values` are the values that Lean proved."""
        prose = self._prose_renderers.get(entry) or self._create_prose_renderer(entry)
        original, resolved = self.entries[entry.page_path], entry.checked.resolved
        claims = {claim.name: claim for claim in entry.result.claims}
        page = self._render_template(
            "statement.html",
            "../",
            entry=entry,
            statement=entry.statement,
            result=entry.result,
            prose=prose,
            view=prose.view,
            topic=self.catalogue.topics[entry.statement.topic],
            coverage=[classify_step(step, claims) for step in entry.statement.steps],
            graph=graph.build_neighbourhood(original) if entry.depends_on else None,
            overrides=resolved.overrides if resolved else {},
            values=values or {},
            find_entry=partial(self.catalogue.find_entry, entry),
        )
        vars(prose).pop("view", None)  # free the compiled statement, to bound memory on a large library
        return page

    def _render_topic_page(self, topic: Topic) -> bytes:
        dependency_graph = graph.build_flowchart(topic)
        return self._render_template(
            "topic.html", "../", topic=topic, graph=dependency_graph if dependency_graph.columns else None
        )

    def _render_index_page(self) -> bytes:
        return self._render_template("index.html", "", catalogue=self.catalogue)

    def _render_template(self, template: str, root: str, **values: object) -> bytes:
        page = _get_template_environment().get_template(template).render(site=self, root=root, **values)
        return page.encode(errors="xmlcharrefreplace")

    def get_prose(self, entry: Entry) -> ProseRenderer:
        """Return the prose renderer of `entry`."""
        return self._prose_renderers[entry]

    def render_graph(self, dependency_graph: graph.Graph) -> Markup:
        """Render `dependency_graph` as SVG."""
        return graph.render_svg(dependency_graph, lambda entry: self._prose_renderers[entry].label)


def _pluralize(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _render_code_spans(message: str) -> Markup:
    """Escape `message`, and convert its backtick spans to `code` elements."""
    parts = message.split("`")
    if len(parts) % 2 == 0:
        return Markup.escape(message)
    return Markup().join(Markup("<code>%s</code>") % part if index % 2 else part for index, part in enumerate(parts))


def _format_error(error: SourceError, entry: Entry) -> str:
    """Return the error's message without the path of the library's parent directory."""
    parent = os.path.dirname(entry.checked.library.root)
    return error.message.replace(os.path.join(parent, ""), "") if parent.strip(os.sep) else error.message


def _extract_search_terms(statement: Statement) -> str:
    """Return the distinct words under which the index page's search finds `statement`."""
    fields = [statement.id, *list_prose_fields(statement), *(source.cite for source in statement.sources)]
    fields += [part for claim in statement.claims for part in (claim.name, claim.claim)]
    text = " ".join([statement.topic, *(field.value[:_MAX_INDEXED_CHARACTERS] for field in fields)])
    return " ".join(dict.fromkeys(_WORD.findall(text.lower())))


def _count_verdicts(entry: Entry) -> list[tuple[str, int]]:
    """Count the claims by verdict, separating expected verdicts from unexpected ones."""
    return Counter(
        claim.status
        if claim.status == claim.expect == "proved" or claim.status == "unknown"
        else f"{claim.status} {'as expected' if claim.as_expected else 'unexpectedly'}"
        for claim in entry.result.claims
    ).most_common()


@cache
def _get_template_environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters.update(
        pluralize=_pluralize, code_spans=_render_code_spans, math=mathml.to_html, shell=shlex.quote
    )
    environment.tests.update(web_url=is_web_url)
    environment.globals.update(
        citation=parse_citation,
        extract_search_terms=_extract_search_terms,
        compute_totals=Totals.from_entries,
        count_verdicts=_count_verdicts,
        format_error=_format_error,
        KINDS=KINDS,
        MAX_LISTED_DEPENDENCIES=MAX_LISTED_DEPENDENCIES,
        ORIGIN_NAMES=_ORIGIN_NAMES,
        CONTENT_SECURITY_POLICY=CONTENT_SECURITY_POLICY,
        VERSION=__version__,
    )
    return environment
