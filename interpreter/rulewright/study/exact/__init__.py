"""Questions about whole fights that are answered without sampling."""
