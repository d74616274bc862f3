"""The back end for fights: compiles maneuvers, and keeps the state that they change."""
