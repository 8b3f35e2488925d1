"""The grammar of expressions, as a precedence-climbing parser."""

from collections.abc import Sequence
from typing import Any

from leanbridge.errors import SourceError
from leanbridge.source_text import Text
from leanbridge.syntax.ast import AstNode, Parameter
from leanbridge.syntax.lexer import KEYWORDS, Token, read_numeral, tokenize

# The precedence levels, lowest first.
CONDITIONAL, IFF, IMPLIES, OR, AND, NOT, COMPARISON = range(1, 8)
BITWISE_OR, BITWISE_AND, RANGE, SUM, PRODUCT, SIGN, POWER, POSTFIX = range(8, 16)
PRECEDENCE = {
    **{"if": CONDITIONAL, "iff": IFF, "implies": IMPLIES, "or": OR, "and": AND, "..": RANGE, "^": POWER},
    **{"|": BITWISE_OR, "&": BITWISE_AND},
    **dict.fromkeys(["=", "!=", "<", "<=", ">", ">=", "≈", "in", "not", "∉"], COMPARISON),
    **dict.fromkeys(["+", "-"], SUM),
    **dict.fromkeys(["*", "/", "//", "%", "@"], PRODUCT),
    **dict.fromkeys(["(", "[", "."], POSTFIX),
}
# `and` and `or` are associative; nested to the right, their definedness conditions repeat no operand.
_RIGHT_ASSOCIATIVE = (IMPLIES, OR, AND)


class ExpressionParser:
    """A cursor over the tokens of one text, with a method for each rule of the grammar."""

    def __init__(self, text: Text, *, keep_newlines: bool) -> None:
        self.text = text
        self.tokens = tokenize(text, keep_newlines=keep_newlines)
        self.index = 0
        self.kind = self.tokens[0][0]

    def read_token(self) -> Token:
        token = self.tokens[self.index]
        if self.kind != "end":
            self.index += 1
            self.kind = self.tokens[self.index][0]
        return token

    def accept_token(self, kind: str) -> bool:
        if self.kind != kind:
            return False
        self.read_token()
        return True

    def expect_token(self, kind: str, expected: str = "") -> Token:
        if self.kind != kind:
            raise self.make_syntax_error(expected or f"`{kind}`")
        return self.read_token()

    def make_syntax_error(self, expected: str) -> SourceError:
        kind, lexeme, start, end = self.tokens[self.index]
        previous = self.tokens[max(self.index - 1, 0)]
        if kind in ("end", "newline"):
            return self.text.make_error(f"expected {expected}, but the line ends", previous[2], previous[3])
        if self.index and kind in ("name", "(") and previous[0] in ("number", ")"):
            product = f"{previous[1]}*{lexeme}"
            return self.text.make_error(f"a product needs an operator: write `{product}`", previous[2], end)
        if kind == "|":
            return self.text.make_error("`|` combines truth values: write an absolute value as `abs(x)`", start, end)
        if kind in KEYWORDS and expected == "a name":
            return self.text.make_error(f"`{lexeme}` is a keyword, so it cannot be a name", start, end)
        return self.text.make_error(f"expected {expected}, but found `{lexeme}`", start, end)

    def make_node(self, kind: str, args: Sequence[AstNode], start: int, value: Any = None) -> AstNode:
        return AstNode(kind, args, value, self.text, start, self.tokens[self.index - 1][3])

    def parse_name(self) -> AstNode:
        _, lexeme, start, _ = self.expect_token("name", "a name")
        return self.make_node("name", (), start, lexeme)

    def parse_parameters(self, closing: str, *, allow_annotations: bool) -> list[Parameter]:
        parameters: list[Parameter] = []
        while not self.accept_token(closing):
            name = self.parse_name()
            if any(name.value == other.name for other in parameters):
                raise name.make_error(f"the parameter `{name.value}` is repeated")
            annotation = self.parse_name().value if allow_annotations and self.accept_token(":") else None
            default = self.parse_expression() if self.accept_token("=") else None
            parameters.append(Parameter(name.value, annotation, default))
            if self.kind != closing:
                self.expect_token(",", f"`,` or `{closing}`")
        return parameters

    def parse_expression(self, min_precedence: int = CONDITIONAL) -> AstNode:
        left = self.parse_operand(min_precedence)
        while (precedence := PRECEDENCE.get(self.kind, 0)) >= min_precedence:
            if precedence == POSTFIX:
                left = self.parse_postfix(left)
            elif precedence == COMPARISON:
                left = self.parse_chain(left)
            elif precedence == CONDITIONAL:
                self.read_token()
                condition = self.parse_expression(IFF)
                self.expect_token("else")
                left = self.make_node("if", (condition, left, self.parse_expression()), left.start)
            else:
                operator, lexeme, _, _ = self.read_token()
                right_precedence = precedence if precedence in _RIGHT_ASSOCIATIVE else precedence + 1
                right = self.parse_expression(SIGN if precedence == POWER else right_precedence)
                left = self.make_node(operator, (left, right), left.start, lexeme)
        return left

    def parse_chain(self, first: AstNode) -> AstNode:
        operators, operands = [], [first]
        while PRECEDENCE.get(self.kind) == COMPARISON:
            operator, lexeme, _, _ = self.read_token()
            if operator == "not":
                self.expect_token("in")
            is_keyword_negation = self.kind == "not" and lexeme == "=" and first.kind == "name"  # as in `f(b=not c)`
            operand = self.parse_expression(NOT if is_keyword_negation else BITWISE_OR)
            if operator == "≈" and self.accept_token("±"):
                operand = self.make_node("±", (operand, self.parse_expression(RANGE)), operand.start)
            operators.append("not in" if operator in ("not", "∉") else lexeme if lexeme == "==" else operator)
            operands.append(operand)
        return self.make_node("compare", operands, first.start, operators)

    def parse_postfix(self, left: AstNode) -> AstNode:
        if self.accept_token("."):
            name = self.parse_name().value
            if self.accept_token("("):
                return self.make_node("method", (left, *self.parse_elements(")", "bare")), left.start, name)
            return self.make_node("field", (left,), left.start, name)
        if self.accept_token("["):
            subscripts = [self.parse_subscript()]
            while self.accept_token(","):
                subscripts.append(self.parse_subscript())
            self.expect_token("]")
            return self.make_node("index", (left, *subscripts), left.start)
        if left.kind not in ("name", "call", "lambda") or left.is_parenthesized != (left.kind == "lambda"):
            raise self.make_syntax_error("an operator")
        self.read_token()
        if left.kind != "name":
            return self.make_node("apply", (left, *self.parse_elements(")", "bare")), left.start)
        return self.make_node("call", self.parse_elements(")", "bare"), left.start, left.value)

    def parse_subscript(self) -> AstNode:
        start = self.tokens[self.index][2]
        if self.kind in (",", "]"):
            raise self.make_syntax_error("an index")
        if self.accept_token("..."):
            return self.make_node("ellipsis", (), start)
        components: list[AstNode] = []
        while not components or (len(components) < 3 and self.accept_token(":")):
            components.append(
                self.make_node("omitted", (), start) if self.kind in (":", ",", "]") else self.parse_expression()
            )
        if len(components) == 1:
            return components[0]
        return self.make_node("slice", [*components, self.make_node("omitted", (), start)][:3], start)

    def parse_operand(self, min_precedence: int) -> AstNode:
        kind = self.kind
        if kind not in _OPERAND_STARTS or (kind == "not" and min_precedence > NOT):
            raise self.make_syntax_error("a value")
        _, lexeme, start, end = self.read_token()
        if kind == "name":
            if lexeme == "lambda" and self.kind == "name":
                return self.parse_lambda(start)
            return AstNode("name", (), lexeme, self.text, start, end)
        if kind == "number":
            return self.parse_number(lexeme, start, end)
        if kind in _PREFIX_OPERATORS:
            return self.make_node(_PREFIX_OPERATORS[kind], (self.parse_expression(SIGN),), start)
        if kind == "not":
            return self.make_node("not", (self.parse_expression(NOT),), start)
        if kind == "string":
            return self.make_node("string", (), start, lexeme[1:-1])
        if kind in ("true", "false"):
            return self.make_node("truth", (), start, kind == "true")
        return self.parse_brackets(kind, start)

    def parse_lambda(self, start: int) -> AstNode:
        parameters = self.parse_parameters(":", allow_annotations=False)
        defaults = [parameter.default for parameter in parameters if parameter.default]
        return self.make_node("lambda", (self.parse_expression(), *defaults), start, parameters)

    def parse_number(self, lexeme: str, start: int, end: int) -> AstNode:
        if lexeme[0] == "0" and len(lexeme) > 1 and lexeme.replace("_", "").isdigit():
            stripped = lexeme.lstrip("0_") or "0"
            raise self.text.make_error(
                f"`{lexeme}` starts with a zero: write `{stripped}` (and thousands as `1_000`)", start, end
            )
        try:
            numeral = read_numeral(lexeme)
        except ValueError as error:
            raise self.text.make_error(str(error), start, end) from None
        return self.make_node(
            "number", (), start, numeral._replace(is_truncated=True) if self.accept_token("...") else numeral
        )

    def parse_brackets(self, opening: str, start: int) -> AstNode:
        closing, kind = _BRACKETS[opening]
        elements = self.parse_elements(closing, "bare" if kind == "tuple" else kind)
        if len(elements) == 1 and self.tokens[self.index - 2][0] != ",":
            inner = elements[0]
            if kind == "tuple" or (inner.kind == "comprehension" and not inner.is_parenthesized):
                inner.start, inner.end, inner.is_parenthesized = start, self.tokens[self.index - 1][3], True
                return inner
        is_pair = [element.value == ":" and element.kind == "tuple" for element in elements]
        collection = self.make_node("dict" if any(is_pair) else kind, elements, start)
        if any(is_pair) and not all(is_pair):
            raise collection.make_error("write every entry as `outcome: probability`, or none")
        return collection

    def parse_elements(self, closing: str, comprehension: str) -> list[AstNode]:
        elements: list[AstNode] = []
        while not self.accept_token(closing):
            start = self.tokens[self.index][2]
            if self.accept_token("*"):
                element = self.make_node("starred", (self.parse_expression(BITWISE_OR),), start)
            else:
                element = self.parse_expression()
            if closing == "}" and self.accept_token(":"):
                element, comprehension = (
                    self.make_node("tuple", (element, self.parse_expression()), element.start, ":"),
                    "dict",
                )
            if self.kind == "for":
                element = self.make_node(
                    "comprehension", (element, *self.parse_clauses()), element.start, comprehension
                )
                if elements or self.kind == ",":
                    raise element.make_error("put brackets around a `for` expression that stands beside other entries")
            elements.append(element)
            if self.kind != closing:
                self.expect_token(",", f"`,` or `{closing}`")
        return elements

    def parse_clauses(self) -> list[AstNode]:
        clauses = []
        while self.kind in ("for", "if"):
            kind, _, start, _ = self.read_token()
            if kind == "if":
                clauses.append(self.make_node("where", (self.parse_expression(IFF),), start))
            else:
                pattern = self.parse_pattern()
                self.expect_token("in")
                clauses.append(self.make_node("for", (pattern, self.parse_expression(IFF)), start))
        return clauses

    def parse_pattern(self) -> AstNode:
        components: list[AstNode] = []
        while not components or self.accept_token(","):
            if self.kind in ("(", "["):
                closing = _BRACKETS[self.read_token()[0]][0]
                components.append(self.parse_pattern())
                self.expect_token(closing)
                if closing == "]" and components[-1].kind == "name":
                    components[-1] = self.make_node("tuple", (components[-1],), components[-1].start)
            else:
                components.append(self.parse_name())
        return components[0] if len(components) == 1 else self.make_node("tuple", components, components[0].start)


_BRACKETS = {"(": (")", "tuple"), "[": ("]", "list"), "{": ("}", "set")}
_PREFIX_OPERATORS = {"-": "neg", "+": "pos", "~": "~"}
_OPERAND_STARTS = frozenset(["name", "number", "string", "true", "false", "not", *_PREFIX_OPERATORS, *_BRACKETS])
