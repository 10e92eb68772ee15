"""The rules. Comments cite the numbers of docs/rules.md; no id of any scenario appears here."""
