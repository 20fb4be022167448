"""Objects by what they are rather than by name: type, feature, or an attribute from a table."""

from collections.abc import Sequence

from correlator.language.words.taxonomy import spellings, types_of_class
from correlator.model.patterns import Condition
from correlator.model.text import fold
from correlator.pattern.ends import Grounded
from correlator.store.catalog import Catalog, Trait

_TYPE_KEYS = ("type", "domain", "system_class")

Classes = dict[str, list[str]]
"""The values of ``type`` and ``feature`` in scope."""

_MOST_SHOWN, _LONGEST_SHOWN = 40, 50


def having(
    catalog: Catalog, conditions: Sequence[Condition], among: Sequence[int] | None = None
) -> list[Grounded]:
    """Return the objects that meet all the conditions, by name."""
    traits = [_trait(condition.key, condition.values) for condition in conditions]
    return [Grounded(number, name, reason="attributes") for number, name in catalog.having(traits, among)]


def values_in_scope(catalog: Catalog, key: str, most: int) -> list[str]:
    """Return the commonest values that a key has."""
    return catalog.values(_trait(key, ()), most)


def _trait(key: str, values: Sequence[str]) -> Trait:
    if key in _TYPE_KEYS:
        return Trait(
            "type",
            [form for value in values for form in spellings("type", value)],
            class_types=[form for value in values for form in types_of_class(value)],
        )
    if key == "feature":
        return Trait("feature", [form for value in values for form in spellings("feature", value)])
    return Trait("attribute", [fold(value) for value in values], fold(key))


def classes_in(catalog: Catalog) -> Classes:
    """Return all that an LLM is shown of the store. It sees no object's name and no document."""
    values = {key: values_in_scope(catalog, key, _MOST_SHOWN) for key in ("type", "feature")}
    return {key: [value for value in each if len(value) <= _LONGEST_SHOWN] for key, each in values.items()}
