"""The rules of the type system: conversions, traits, inference and the choice of an overload."""
