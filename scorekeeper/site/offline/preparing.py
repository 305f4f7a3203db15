"""Renders a template as far as Django can without an evening. screens/fill.js does the rest.

Inheritance, translations and addresses are settled here. What remains is JSON: text, and a list
for each value, condition, loop or include. In it an expression is a variable's path, a constant as
`{"is": value}`, or a list of a function's name and its arguments.
"""

import re
from collections.abc import Iterable, Mapping
from functools import singledispatchmethod
from typing import Any

from django.template import Context, Engine, defaulttags, loader_tags
from django.template.base import FilterExpression, Node, Template, TextNode, Variable, VariableNode
from django.template.library import InclusionNode, SimpleBlockNode, SimpleNode
from django.templatetags import i18n
from django.templatetags.cache import CacheNode
from django.templatetags.static import StaticNode
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from scorekeeper.common.sentences import plural_forms

Prepared = list[Any]

# These need what only the server knows. A page gets them when it catches up.
LEFT_OUT = re.compile(
    r"clubs/|common/(chart|pages|list_preview)\.html|play/link_preview\.html|list_offer"
)
FILTERS_LEFT_OUT = ("is_on_paper",)
SAME_ON_EVERY_PAGE = ("htmx_script", "card_counter")
WITHOUT_OUTPUT = (
    defaulttags.CommentNode,
    defaulttags.LoadNode,
    defaulttags.RegroupNode,
    i18n.GetCurrentLanguageNode,
)
HOLE = "-hole-"


def _compact(text: str) -> str:
    return re.sub(r"\s*\n\s*", " ", text)


def _value(value: object) -> Any:
    if not isinstance(value, Variable):
        return {"is": str(value)}
    if value.lookups is None:
        constant = value.resolve(Context())
        return {"is": constant if isinstance(constant, int) else str(constant)}
    return {"is": Context()[value.var]} if value.var in ("None", "True", "False") else value.var


def _expression(source: Any) -> Any:
    result = _value(source.var)
    for function, arguments in source.filters:
        if function._filter_name in FILTERS_LEFT_OUT:
            return {"is": None}
        result = [function._filter_name, result, *(_value(each) for _is_lookup, each in arguments)]
    return result


def _condition(source: Any) -> Any:
    if isinstance(source, defaulttags.TemplateLiteral):
        return _expression(source.value)
    return [source.id, *(_condition(side) for side in (source.first, source.second) if side)]


def _with(values: Mapping[Any, FilterExpression], body: Prepared) -> Prepared:
    named = {name: _expression(value) for name, value in values.items()}
    return [["with", named, body]] if named else body


def _address(function: str, route: FilterExpression, arguments: list[Any], count: int) -> Any:
    """Where the route is a variable, the phone gives the pattern itself."""
    pattern = _expression(route)
    if isinstance(pattern, dict):
        pattern = {"is": reverse(pattern["is"], args=[HOLE] * count).replace(HOLE, "%s")}
    return [function, pattern, *map(_expression, arguments)]


def _output(expression: Any, variable: str | None) -> Prepared:
    return [["set", variable, expression] if variable else ["print", expression]]


def _unfillable(node: Node) -> TypeError:
    return TypeError(f"A phone cannot fill in {node.token} of {node.origin}.")


class Preparer:
    """`templates` are those asked for so far, with all that they include."""

    def __init__(self) -> None:
        self.templates: dict[str, Prepared] = {}
        self._blocks: dict[str, list[loader_tags.BlockNode]] = {}
        self._inherited: list[list[loader_tags.BlockNode]] = []

    def include(self, name: str) -> Prepared:
        if LEFT_OUT.match(name):
            return []
        if name not in self.templates:
            outer, self._blocks = self._blocks, {}
            self.templates[name] = self._all(self._root(Engine.get_default().get_template(name)))
            self._blocks = outer
        return [["include", name]]

    def _root(self, template: Template) -> Iterable[Node]:
        """The nodes of the template that this one extends in the end. Notes each one's blocks."""
        context = Context()
        with context.bind_template(template):
            while True:
                nodes: Any = template.nodelist
                for block in nodes.get_nodes_by_type(loader_tags.BlockNode):
                    self._blocks.setdefault(block.name, []).append(block)
                extends = nodes.get_nodes_by_type(loader_tags.ExtendsNode)
                if not extends:
                    return template.nodelist
                template = extends[0].get_parent(context)

    def _all(self, nodes: Iterable[Any]) -> Prepared:
        prepared: Prepared = []
        for part in (part for node in nodes for part in self._node(node)):
            if isinstance(part, str) and prepared and isinstance(prepared[-1], str):
                prepared[-1] += part.lstrip(" ") if prepared[-1].endswith(" ") else part
            else:
                prepared.append(part)
        return prepared

    def _block(self, versions: list[loader_tags.BlockNode]) -> Prepared:
        self._inherited.append(versions[1:])
        prepared = self._all(versions[0].nodelist)
        self._inherited.pop()
        return prepared

    @singledispatchmethod
    def _node(self, node: Node) -> Prepared:
        is_silent = isinstance(node, defaulttags.CycleNode) and node.silent
        if is_silent or isinstance(node, WITHOUT_OUTPUT):
            return []
        raise _unfillable(node)

    @_node.register
    def _text(self, node: TextNode) -> Prepared:
        return [_compact(node.s)]

    @_node.register
    def _variable(self, node: VariableNode) -> Prepared:
        expression = _expression(node.filter_expression)
        if expression == "block.super":
            return self._block(self._inherited[-1])
        return [["print", expression]]

    @_node.register
    def _named_block(self, node: loader_tags.BlockNode) -> Prepared:
        return self._block(self._blocks[node.name])

    @_node.register
    def _include(self, node: loader_tags.IncludeNode) -> Prepared:
        return _with(node.extra_context, self.include(str(node.template.var)))

    @_node.register
    def _if(self, node: defaulttags.IfNode) -> Prepared:
        branches = [
            [_condition(condition) if condition else {"is": True}, self._all(nodes)]
            for condition, nodes in node.conditions_nodelists
        ]
        return [["if", branches]]

    @_node.register
    def _for(self, node: defaulttags.ForNode) -> Prepared:
        if node.is_reversed:
            raise _unfillable(node)
        bodies = self._all(node.nodelist_loop), self._all(node.nodelist_empty)
        return [["for", node.loopvars, _expression(node.sequence), *bodies]]

    @_node.register
    def _with_tag(self, node: defaulttags.WithNode) -> Prepared:
        return _with(node.extra_context, self._all(node.nodelist))

    @_node.register
    def _spaceless(self, node: defaulttags.SpacelessNode) -> Prepared:
        return [["spaceless", self._all(node.nodelist)]]

    @_node.register
    def _cache(self, node: CacheNode) -> Prepared:
        return self._all(node.nodelist)

    @_node.register
    def _url(self, node: defaulttags.URLNode) -> Prepared:
        return _output(_address("url", node.view_name, node.args, len(node.args)), node.asvar)

    @_node.register
    def _static(self, node: StaticNode) -> Prepared:
        return [node.render(Context())]

    @_node.register
    def _csrf_token(self, node: defaulttags.CsrfTokenNode) -> Prepared:
        before, after = node.render(Context({"csrf_token": HOLE})).split(HOLE)
        return [before, ["print", "csrf_token"], after]

    @_node.register
    def _translate(self, node: i18n.TranslateNode) -> Prepared:
        text = node.render(context := Context())
        return [["set", node.asvar, {"is": str(context[node.asvar])}]] if node.asvar else [text]

    @_node.register
    def _block_translate(self, node: i18n.BlockTranslateNode) -> Prepared:
        if node.asvar or node.message_context:
            raise _unfillable(node)
        singular, plural = (
            node.render_token_list(each or [])[0] for each in (node.singular, node.plural)
        )
        if not node.counter:
            return _with(node.extra_context, [["say", gettext(singular)]])
        forms = plural_forms(lambda count: ngettext(singular, plural, count))
        values = node.extra_context | {node.countervar: node.counter}
        return _with(values, [["say", forms, node.countervar]])

    @_node.register(SimpleNode)
    @_node.register(InclusionNode)
    def _own_tag(self, node: SimpleNode) -> Prepared:
        name = node.func.__name__
        if name in SAME_ON_EVERY_PAGE:
            return [_compact(self._rendered(node))]
        if name == "board_url":
            return _output(_address(name, node.args[0], node.args[1:], len(node.args) - 1), None)
        if name == "guard_fields":
            version = _expression(node.args[0]) if node.args else {"is": None}
            return [
                [
                    "with",
                    {"key": ["new_key"], "version": version},
                    self.include("common/guard.html"),
                ]
            ]
        if isinstance(node, SimpleBlockNode):
            values = dict(zip(("name", "title"), node.args, strict=True)) | node.kwargs
            door = _with(values, self.include(f"play/entry/{name}.html"))
            return [["wrap", self._all(node.nodelist), door]]
        # A later package's tag, which looks something up for a variable.
        if LEFT_OUT.match(name) or node.target_var:
            return []
        raise _unfillable(node)

    @staticmethod
    def _rendered(node: Node) -> str:
        with (context := Context()).bind_template(Template("")):
            return node.render(context)
