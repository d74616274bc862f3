"""Forms for the members of a party and the entries of a roster, drawn from a book's sheets."""
