"""The conversation of `rulewright fight`."""
