"""The entry points of the parser, and the grammar of definitions."""

import math
from collections.abc import Sequence
from dataclasses import replace

from leanbridge.errors import ErrorCollector, SourceError
from leanbridge.source_text import Text
from leanbridge.syntax.ast import AstNode, Definition
from leanbridge.syntax.expressions import ExpressionParser
from leanbridge.syntax.lexer import Token, find_lexical_error


def parse_expression(text: Text) -> AstNode:
    """Parse a claim or a value."""
    parser = ExpressionParser(text, keep_newlines=False)
    try:
        expression = parser.parse_expression()
        while parser.accept_token("newline"):
            pass
        parser.expect_token("end", "an operator or the end")
    except SourceError as error:
        raise find_lexical_error(text, parser.tokens) or error from None
    return expression


def parse_definitions(
    text: Text, *, allow_annotations: bool = False, errors: ErrorCollector | None = None
) -> list[Definition]:
    """Parse a `let` block. `allow_annotations` allows the prelude's annotations.

    With `errors`, a line that does not parse is recorded there, and gives its names a body of kind `invalid`.
    """
    parser = _DefinitionParser(text, keep_newlines=True)
    definitions: list[Definition] = []
    while parser.kind != "end":
        if parser.accept_token("newline"):
            continue
        start_index = parser.index
        try:
            parsed = parser.parse_import() or [parser.parse_definition(allow_annotations)]
            if parser.kind != "end":
                parser.expect_token("newline", "an operator or the end of the line")
        except SourceError as syntax_error:
            line = parser.skip_line(start_index)
            error = find_lexical_error(text, line) or syntax_error
            if errors is None:
                raise error from None
            errors.add_error(error)
            parsed = _list_invalid_definitions(text, line)
        definitions += parsed
    return definitions


def _list_invalid_definitions(text: Text, line: Sequence[Token]) -> list[Definition]:
    """A placeholder for each name that the tokens of `line` may be meant to define."""
    line = line[1:] if line[0][1] == "def" and line[1:] else line
    kinds = [token[0] for token in line]
    # An unclosed bracket has swallowed the lines below it.
    count = kinds.index("=") if "=" in kinds and "unclosed" not in kinds else len(line)
    names = [
        AstNode("name", (), lexeme, text, start, end) for kind, lexeme, start, end in line[:count] if kind == "name"
    ]
    if kinds[:2] == ["name", "("] and "unclosed" not in kinds:
        names = names[:1]
    return [Definition(name, None, replace(name, kind="invalid")) for name in names]


class _DefinitionParser(ExpressionParser):
    def skip_line(self, start_index: int) -> list[Token]:
        """Go to the end of the line or `def` that starts at `start_index`, and return its tokens."""
        self.go_to_token(start_index)
        indentation = self.get_indentation() if self.is_at_def() else math.inf
        while self.kind != "end":
            if self.read_token()[0] == "newline" != self.kind and self.get_indentation() <= indentation:
                break
        return self.tokens[start_index : self.index]

    def go_to_token(self, index: int) -> None:
        self.index, self.kind = index, self.tokens[index][0]

    def accept_word(self, word: str) -> bool:
        """Accept a word that is a keyword only before a name: `def`, `import`, `from` or `as`."""
        is_keyword = self.tokens[self.index][1] == word and self.tokens[self.index + 1][0] == "name"
        return is_keyword and self.accept_token("name")

    def parse_dotted_name(self) -> AstNode:
        names = [self.parse_name()]
        while self.accept_token("."):
            names.append(self.parse_name())
        return self.make_node("name", (), names[0].start, ".".join(name.value for name in names))

    def parse_import(self) -> list[Definition]:
        """One definition for each name that an `import` line binds, or none if the line is no import."""
        prefix, has_brackets = "", False
        if self.accept_word("from"):
            prefix = self.parse_dotted_name().value + "."
            if self.tokens[self.index][1] != "import":
                raise self.make_syntax_error("`import`")
            self.read_token()
            has_brackets = self.accept_token("(")
        elif not self.accept_word("import"):
            return []
        definitions: list[Definition] = []
        while not definitions or (self.accept_token(",") and self.kind != ")"):
            name = self.parse_dotted_name()
            target = self.make_node("import", (), name.start, prefix + name.value)
            if self.accept_word("as"):
                name = self.parse_name()
            elif not prefix:  # `import scipy.special` binds `scipy`
                name.value = target.value = name.value.partition(".")[0]
            definitions.append(Definition(name, None, target))
        if has_brackets:
            self.expect_token(")")
        return definitions

    def parse_definition(self, allow_annotations: bool) -> Definition:
        if self.is_at_def():
            return self.parse_def()
        name, parameters = self.parse_pattern(), None
        if name.kind == "name" and self.accept_token("("):
            parameters = self.parse_parameters(")", allow_annotations=allow_annotations)
        self.expect_token("=", "`=`, as in `name = value` or `f(x) = value`")
        is_constant = name.kind == "name" and parameters is None  # `n = 1,000` must not be a tuple
        body = self.parse_expression() if is_constant else self.parse_expression_list()
        if parameters is None and name.kind == "name" and body.kind == "lambda":
            return Definition(name, body.value, body.args[0])
        return Definition(name, parameters, body)

    def parse_expression_list(self) -> AstNode:
        """An expression, or a tuple without brackets."""
        components = [self.parse_expression()]
        while self.accept_token(","):
            components.append(self.parse_expression())
        return self.make_node("tuple", components, components[0].start) if components[1:] else components[0]

    def is_at_def(self) -> bool:
        return self.tokens[self.index][1] == "def" and self.tokens[self.index + 1][0] == "name"

    def get_indentation(self) -> int:
        """The number of whitespace characters that start the line of the current token."""
        start = self.tokens[self.index][2]
        line = self.text.value[self.text.value.rfind("\n", 0, start) + 1 : start]
        return len(line) - len(line.lstrip())

    def parse_def(self) -> Definition:
        indentation = self.get_indentation()
        self.read_token()
        name = self.parse_name()
        self.expect_token("(")
        parameters = self.parse_parameters(")", allow_annotations=False)
        body = self.parse_block(indentation)
        index = self.index
        while self.accept_token("newline"):
            pass
        if self.kind != "end" and self.get_indentation() > indentation:
            raise self.make_syntax_error("the end of the `def`, after its last `return`")
        self.go_to_token(index)
        return Definition(name, parameters, body)

    def parse_block(self, outer_indentation: int) -> AstNode:
        """A `:`, and the statements on its line or indented below it."""
        self.expect_token(":")
        if self.kind != "newline":
            return self.parse_return()
        while self.accept_token("newline"):
            pass
        if self.kind == "end" or self.get_indentation() <= outer_indentation:
            raise self.make_syntax_error("an indented block")
        return self.parse_statements(self.get_indentation())

    def parse_return(self) -> AstNode:
        if self.tokens[self.index][1] != "return":
            raise self.make_syntax_error("`return`")
        self.read_token()
        return self.parse_expression_list()

    def parse_statements(self, indentation: int) -> AstNode:
        """Assignments and `if` statements, up to a `return` on each path, as one expression."""
        kind, lexeme, start, end = self.tokens[self.index]
        if kind == "for" or lexeme == "while":
            raise self.text.make_error("a loop is not supported: write a recursion or a comprehension", start, end)
        if lexeme == "return":
            return self.parse_return()
        if kind == "if":
            return self.parse_if_statement(indentation)
        pattern = self.parse_pattern()
        if self.tokens[self.index][1] != "=":
            raise self.make_syntax_error("`=`, as in `name = value` (nothing changes in place)")
        self.read_token()
        value = self.parse_expression() if pattern.kind == "name" else self.parse_expression_list()
        self.go_to_statement(indentation)
        return self.make_node("assign", (pattern, value, self.parse_statements(indentation)), start)

    def parse_if_statement(self, indentation: int) -> AstNode:
        start = self.read_token()[2]
        condition, then = self.parse_expression(), self.parse_block(indentation)
        self.go_to_statement(indentation)
        if self.tokens[self.index][1] == "elif":
            otherwise = self.parse_if_statement(indentation)
        else:
            otherwise = (
                self.parse_block(indentation) if self.accept_token("else") else self.parse_statements(indentation)
            )
        return self.make_node("if", (condition, then, otherwise), start)

    def go_to_statement(self, indentation: int) -> None:
        """Go to the next statement, which must be in the same block."""
        index, (_, _, start, end) = self.index, self.tokens[self.index - 1]
        if self.kind != "end":
            self.expect_token("newline", "an operator or the end of the line")
        while self.accept_token("newline"):
            pass
        if self.kind == "end" or self.get_indentation() != indentation:
            self.go_to_token(index)
            raise self.text.make_error("each block of a `def`, also that of an `if`, must end in `return`", start, end)
