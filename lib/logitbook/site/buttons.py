"""A Sphinx extension: the repository's address turns on the buttons that need it."""

import re
from typing import Any
from urllib.parse import quote, urlsplit

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

# A GitLab project may be in subgroups. After "/-/" comes a page of the project.
ADDRESS = (
    r"(https://(?:github\.com/[\w.-]+|gitlab\.com(?:/\w[\w.-]*)+)/[\w.-]+?)"
    r"(?:\.git)?/?"
)


def add_buttons(_: Sphinx, config: Config) -> None:
    options = config.html_theme_options
    if not (given := options.get("repository_url")):
        return
    if not (address := re.fullmatch(ADDRESS, given)):
        raise ConfigError(
            f"In _config.yml, the repository's url is {given!r}. Leave it empty, or "
            "write https://github.com/OWNER/NAME or https://gitlab.com/OWNER/NAME."
        )
    options.update(
        repository_url=address[1], use_repository_button=True, use_source_button=True
    )
    launch = options["launch_buttons"]
    launch["binderhub_url"] = launch["binderhub_url"] or "https://mybinder.org"
    launch["notebook_interface"] = "jupyterlab"


def quote_gitlab_path(app: Sphinx, _: str, __: str, context: Any, tree: Any) -> None:
    """Binder takes a GitLab path quoted whole. The theme allows for no subgroup."""
    options = app.config.html_theme_options
    address = urlsplit(options.get("repository_url", ""))
    if address.netloc != "gitlab.com":
        return
    hub = options["launch_buttons"]["binderhub_url"].rstrip("/")
    project = quote(address.path[1:], safe="")
    for group in context["header_buttons"]:
        for button in group.get("buttons", []):
            if button.get("url", "").startswith(f"{hub}/v2/"):
                query = urlsplit(button["url"]).query
                branch = options["repository_branch"]
                button["url"] = f"{hub}/v2/gl/{project}/{branch}?{query}"


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", add_buttons)
    app.connect("html-page-context", quote_gitlab_path, priority=600)  # after the theme
    return {"parallel_read_safe": True, "parallel_write_safe": True}
