"""Values that are known at compile time: how they are computed, and how they are written."""
