"""The workbench as static files, and what runs it inside the browser."""
