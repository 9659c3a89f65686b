local editor = require('editor')

editor.open('main.xe', 'fn main() { println(1); }')
editor.wait_for_lens_on(1)

-- The later edits come while the answer about the first is awaited.
editor.type('O# One.<Esc>O# Two.<Esc>O# Three.<Esc>')
editor.wait_for_lens_on(4)
