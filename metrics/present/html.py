"""All HTML comes from the templates beside this file, which escape every value."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).parent / "templates"
STYLE = TEMPLATES / "style.css"


def fragment(name: str, *values: Any) -> str:
    """One macro of `fragments.html`."""
    return str(getattr(_environment().get_template("fragments.html").module, name)(*values))


def document(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(**values)


@cache
def _environment() -> "Environment":
    import jinja2  # here, so that a command that prints text does not wait for it

    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
