"""Read claims from Polish prose.

Polish is read by case and agreement: spaCy's tagger chooses each word's class, and the Morfeusz dictionary
(BSD licence) gives all its cases. No dependency parse is used, so word order is free. A claim records its
rule as ``pl verb``, and takes the rule's confidence from ``confidence.toml``:

- ``verb``: Susze powodują wzrost cen żywności. (susze -> ceny żywności +)
- ``participle``: Wzrost płac napędza konsumpcję, zwiększając import. (płace -> import +)
- ``passive``: Inflacja jest spowodowana wzrostem cen paliw. (ceny paliw -> inflacja +)
- ``adjective``: Plony są uzależnione od pogody. (pogoda -> plony ?)
- ``origin``: Deficyt budżetowy wynika ze spadku wpływów podatkowych.
  (wpływy podatkowe -> deficyt budżetowy -)
- ``noun``: Główną przyczyną smogu jest spalanie węgla. (spalanie węgla -> smog +)
- ``preposition``: Z powodu suszy ceny zbóż wzrosły. (susza -> ceny zbóż +)
- ``connective``: Bezrobocie rośnie, ponieważ spada eksport. (eksport -> bezrobocie -)
- ``clause``: Ceny węgla spadły. Obniżyło to koszty ogrzewania. (ceny węgla -> koszty ogrzewania +)
- ``enabling``: Dotacje pozwoliły obniżyć koszty ogrzewania. (dotacje -> koszty ogrzewania -)
- ``aim``: Celem reformy jest zmniejszenie deficytu. (reforma -> deficyt -, intended)
- ``dealing``: Rosja dostarcza gaz do Niemiec. (Rosja -> Niemcy, supply)

The other rules are ``actor`` (someone does it), ``association`` (wiązać się z), ``grounds`` (ze względu na),
``means`` (poprzez), ``nominalisation`` (wpływ A na B) and ``topic`` (a clause stands for its subject). A
subject that is a pronoun, is left out or is an empty noun gives no claim. Nor does "wynika z ustawy", which
gives legal grounds.

Where Morfeusz has no wheel the tagger's guesses stand in: fewer claims are read, and some keys differ.
"""
