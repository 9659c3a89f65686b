local editor = require('editor')

local function wait_for_lens_on(line)
  editor.wait_for('a lens on line ' .. line, function()
    -- Neovim 0.12 takes a filter, and pairs each lens with its client.
    local found = vim.lsp.codelens.get(vim.lsp.codelens.enable and { bufnr = 0 } or 0)[1]
    return found and (found.lens or found).range.start.line + 1 == line
  end)
end

editor.open('main.xe', 'fn main() { println(1); }')
wait_for_lens_on(1)

-- The later edits come while the answer about the first is awaited.
editor.type('O# One.<Esc>O# Two.<Esc>O# Three.<Esc>')
wait_for_lens_on(4)
