"""A scenario's file and its document: keys, schema, names, saving and undo."""
