"""The lowered form that every back end runs: only a throw and a choice are uncertain."""
