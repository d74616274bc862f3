"""The workbench: a local server, the processes that do its work, and the page in `static/`."""
