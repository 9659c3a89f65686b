"""Semantic analysis: syntax trees in, typed trees and problems out.

`types`, `symbols` and `typed` are the vocabulary. `check/` builds the typed tree, one file for each kind of construct.
`program` is what the back end asks; `mentions` is what the editor asks. `queries` keeps all of it incremental.
"""
