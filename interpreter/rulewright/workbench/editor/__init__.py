"""What stands beside the editor, and the edits that are made from there."""
