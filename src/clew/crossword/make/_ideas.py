"""Which of Clew's own themes a request may have. For a child, a topic stands in for a theme."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from clew.crossword.banks import topics, wording_of
from clew.crossword.design.rows import plans_for
from clew.crossword.make._recipe import Recipe
from clew.crossword.make._request import Request
from clew.crossword.rules import Rules
from clew.errors import InputError
from clew.messages import Message, Option
from clew.rng import Random
from clew.text import counted, excerpt, listed
from clew.words.themes import Theme

FULLEST = 0.26  # of a grid's squares, that a theme may have
SHUFFLING = 1 << 32  # a random stream that no puzzle of a batch has


class Idea(NamedTuple):
    """A theme or a topic, or neither."""

    theme: Theme | None = None
    topic: str | None = None

    @property
    def name(self) -> str | None:
        return self.theme.title if self.theme else self.topic

    def put_in(self, request: Request) -> Request:
        if self.theme is None:
            return request._replace(topic=self.topic)
        return request._replace(
            theme=self.theme.clues,
            revealer=self.theme.revealer,
            title=request.title or self.theme.title,
        )


def _check_alone(recipe: Recipe) -> None:
    request = recipe.request
    if request.theme or request.revealer:
        cause = Message(Option("themed"), " takes one of Clew's themes, in place of your own")
        hint = Message("to have your words beside it, give them with ", Option("also"))
        raise InputError(cause, hint=hint)
    if recipe.bank.topic:
        raise InputError(
            Message("choose ", Option("themed"), " or ", Option("topic"), ", not both")
        )


def _titled(title: str, themes: list[Theme]) -> Theme:
    by_wording = {wording_of(theme.title): theme for theme in themes}
    if theme := by_wording.get(wording_of(title)):
        return theme
    near = [by_wording[each].title for each in get_close_matches(wording_of(title), by_wording)]
    hints: list[str] = [f"did you mean {listed(near, last='or')}?"] if near else []
    hints.append(Message(Option("crossword.themes"), " lists them all"))
    cause = f"no theme has the title {excerpt(title)}"
    raise InputError(cause, hint=Message(*hints, separator=" "))


def _fits(theme: Theme, rules: Rules) -> bool:
    has_room = sum(map(len, theme.entries)) <= FULLEST * rules.height * rules.width
    if rules.style == "arrowword":
        return has_room and max(map(len, theme.entries)) < max(rules.height, rules.width)
    return has_room and bool(plans_for(rules, theme.entries))


def _themes(recipe: Recipe) -> list[Idea]:
    """Those that suit a recipe's region and size, and have no word that it must do without."""
    rules = recipe.rules
    themes = [each for each in recipe.bank.all_themes() if each.region in ("", recipe.bank.region)]
    if not themes:
        raise InputError(f"the {recipe.bank.name} bank has no themes")
    fitting = [theme for theme in themes if _fits(theme, rules)]
    if not fitting:
        hint = Message("they are written for ", Option("size", 15))
        hint = Message(hint, Message("; a small grid can have a ", Option("topic")))
        raise InputError(f"none of Clew's themes fits this {rules.height}x{rules.width}", hint=hint)
    unwelcome = recipe.unwelcome()
    return [Idea(theme) for theme in fitting if unwelcome.isdisjoint(theme.entries)]


def _topics(recipe: Recipe) -> list[Idea]:
    return [Idea(topic=topic.name) for topic in topics(recipe.bank)]


def ideas_for(recipe: Recipe, count: int, taken: Collection[str | None]) -> list[Idea]:
    """The ideas for a `themed` batch of some puzzles, in the order in which to try them.

    None has a name that is `taken`.
    """
    request = recipe.request
    _check_alone(recipe)
    if isinstance(request.themed, str):
        if request.is_for_a_child:
            hint = Message("a child's puzzle can have a ", Option("topic"))
            raise InputError("Clew's themes are written for adults", hint=hint)
        ideas = [Idea(_titled(request.themed, recipe.bank.all_themes()))]
    else:
        every = _topics(recipe) if request.is_for_a_child else _themes(recipe)
        ideas = [idea for idea in every if idea.name not in taken]
    if len(ideas) < count:
        left = counted(len(ideas), "theme")
        raise InputError(
            f"no theme is used twice, and {left} cannot make {counted(count, 'puzzle')}"
        )
    Random(request.seed, SHUFFLING).shuffle(ideas)
    return ideas
