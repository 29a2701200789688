"""A view is what a page or a program is sent: a `TypedDict` in its feature's `view.py`.

That is its one definition. OpenAPI and the scripts' types are made from it.
"""

from pydantic import with_config

# Deferred, or every start would pay for the schema of every route.
view = with_config(defer_build=True, use_attribute_docstrings=True)
"""Marks a whole answer. The parts inside it need no mark."""
whole = with_config(json_schema_serialization_defaults_required=True)
"""Marks a dataclass in a view: a field with a default is always sent too."""
