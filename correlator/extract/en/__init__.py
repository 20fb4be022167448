"""The rules that read English.

Only sentences that hold a cue word are parsed, with spaCy. A claim records its rule as ``en verb``:

- ``verb``: Debt has contributed to unrest. (debt -> unrest +)
- ``passive``: Unrest is caused by debt. (debt -> unrest +)
- ``participle``: The harvest failed, raising food prices. (harvest -> food prices -)
- ``passive participle``: Tourism fell, hurt by poor weather. (bad weather -> tourism -)
- ``relative``: Interest rates rose, which slowed lending. (interest rates -> lending -)
- ``carrier``: Rising tensions sent oil prices higher. (tensions -> oil prices +)
- ``inducing``: Weak exports led firms to cut jobs. (exports -> jobs +)
- ``dependence``: Exports benefit from a weak currency. (currency -> exports -)
- ``attribution``: Economists blame the recession on high interest rates. (interest rates -> recession +)
- ``preposition``: Unemployment fell thanks to strong exports. (exports -> unemployment -)
- ``circumstance``: Investment collapsed amid political instability.
  (political instability -> investment -)
- ``because``, ``as``: Wages rose because labor was scarce. (labor -> wages -)
- ``consequence``: The harvest failed. As a result, food prices soared. (harvest -> food prices -)
- ``noun``: Population growth puts pressure on water supplies. (population -> water supplies -)
- ``passed on``: Builders passed the tariffs on through higher home prices. (tariffs -> home prices +)
- ``purpose``: The government raised taxes to reduce the deficit. (taxes -> deficit -, intended)
- ``supply``: Germany imports gas from Norway. (Norway -> Germany, supply)
- ``control``: Gazprom controls Moldovagaz. (Gazprom -> Moldovagaz ?)

The other rules are ``actor`` (a named actor moves a measure), ``result`` (is the result of), ``from`` (damage
from the storm), ``association`` (losses related to) and ``compound`` (weather-related delays). Each item of a
list makes its own claim, and so does an example of a harm or a thing defined. A claim keeps its speakers'
trade and its place as its context. A link implied only by the order of sentences is not read, and in legal
prose "limit" and "create" seldom state an influence.

The word lists are the TOML files here. After a change, ``python -m benchmarks.train_english DATA`` fits the
confidence again, and ``correlator reextract`` reads a store anew. Links under 0.5 are dropped.
"""
