"""All that can be foreseen. Whatever shows the future, or plans for it, asks this package.

| Module         | Tells                                                        | How             |
| `turn`         | What the rest of the turn will bring, with chances           | Plays it out    |
| `consequences` | What a card or a course would really do                      | Plays it out    |
| `answers`      | Where an answer to any question leads                        | Plays it out    |
| `preview`      | An order's cost, and the odds of the fight that it leads to  | Exactly         |
| `routes`       | Where a general can go                                       | Exactly         |
| `invasion`     | The roads that the French may take                           | As things stand |
| `outlook`      | What is already on its way, before any chance                | As things stand |
"""
