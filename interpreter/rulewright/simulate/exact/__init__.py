"""Works out how a whole fight ends, and how one side can best play it, from the graph of its positions."""
