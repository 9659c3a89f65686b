"""Semantic analysis: syntax trees in, typed trees and problems out.

Each folder builds on those before it: `model/`, `resolve/`, `rules/`, `constants/`, `patterns/`, `check/`, `analysis/`
and `portability/`. `check/` builds the typed tree. `program.py` answers the back end, and `semantics/` the editor.
"""
