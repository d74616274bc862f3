"""From bytes to schema-valid YAML nodes that know where each character stands."""
