"""The classes and functions behind the public API."""
