"""What Sema holds about the built-ins is what their documentation says."""

import re

from tests.support.natives import natives
from xero_core.sema.model.native_effects import fault_of_native, is_changing_native
from xero_core.sema.resolve.signatures import signature_of
from xero_lsp.ide.shared.show.descriptions import documentation_of


def test_a_built_in_has_the_fault_that_it_documents():
    named = [function for function in natives() if not function.name.startswith("@")]
    documented = {one: found[1] for one in named if (found := re.search(r"`([a-z-]+)` fault", documentation_of(one)))}
    assert {one: fault.value for one in named if (fault := fault_of_native(one))} == documented


def test_only_the_methods_that_resize_or_release_change_their_receiver():
    changing = {function.name for function in natives() if is_changing_native(signature_of(function))}
    assert changing == {"@release", "clear", "insert", "remove", "push_front", "push_back", "pop_front", "pop_back"}
