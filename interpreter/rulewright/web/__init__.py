"""The local server of the workbench, and the processes that do its work."""
